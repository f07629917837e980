// A component that is described at run time: a `SchemaRecord` for some things. It is used as a `Pool` is.
#pragma once

#include <croft/world/schema.hpp>

namespace croft {

class SchemaPool final : public Watcher {
public:
    explicit SchemaPool(Schema schema);
    SchemaPool(const SchemaPool&) = delete;
    SchemaPool& operator=(const SchemaPool&) = delete;
    ~SchemaPool() override;

    std::size_t size() const;
    /// Null if the thing has none, or is gone.
    const SchemaRecord* find(ThingId thing) const;
    SchemaRecord* find(ThingId thing);
    /// Gives the thing a record of defaults if it has none. It must be alive.
    SchemaRecord& operator[](ThingId thing);
    void erase(ThingId thing);
    void ending(ThingId thing) override { erase(thing); }
    /// In the order of the things' ids.
    void each(const std::function<void(ThingId, const SchemaRecord&)>& use) const;

    void fields(Visitor& visit);

private:
    SchemaRecord blank_;
    std::unique_ptr<Pool<SchemaRecord>> pool_;
};

} // namespace croft
