// Gear, such as tools or weapons. A colonist that has none takes up the nearest that it can reach, and keeps it.
#pragma once

#include <croft/rules/carrying.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

class Equipping {
public:
    /// The gear is the items that have the key `gear`.
    Equipping(Setup& setup, const std::string& gear, const std::string& work, int priority, bool called_for);
    Equipping(const Equipping&) = delete;
    Equipping& operator=(const Equipping&) = delete;

    /// None if it has none.
    ThingId worn_by(ThingId pawn) const;
    /// A job to take some up from within this many cells, or else one with no steps.
    Job plan_near(ThingId pawn, int radius) const;
    /// Colonists go for it only while it is called for.
    void call_for(bool called_for);
    bool is_called_for() const { return called_for_; }

    void fields(Visitor& visit) { visit("called_for", called_for_); }

private:
    ThingId spare_at(Cell cell, FactionId faction) const;
    Job plan_at(Cell cell, FactionId faction) const;

    World& world_;
    Things& things_;
    const Carrying& carrying_;
    KindSet gear_;
    bool called_for_;
    ActionId take_up_;
    WorkId id_;
};

} // namespace croft
