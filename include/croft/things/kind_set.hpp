// Some kinds, with a quick answer to whether any of them is on the map.
#pragma once

#include <croft/things/things.hpp>

namespace croft {

class KindSet {
public:
    /// Those that have this key, other than as `false`.
    KindSet(const Things& things, std::string_view key) : things_(things) {
        for (const auto has : things.content().read_each<bool>(key, [](const Value&, const Kind&) { return true; })) {
            if (has) {
                kinds_.push_back(KindId::at(has_.size()));
            }
            has_.push_back(has.has_value());
        }
    }

    /// Those that have this key as `true`. It throws BadInput if it is anything but that or `false`.
    static KindSet flagged(const Things& things, std::string_view key) {
        things.content().read_each<bool>(key, [](const Value& value, const Kind&) { return value.boolean(); });
        return {things, key};
    }

    std::span<const KindId> kinds() const { return kinds_; }
    bool contains(KindId kind) const { return has_[kind.index]; }
    /// False for no thing.
    bool contains(ThingId thing) const { return thing && contains(things_.kind_id(thing)); }
    /// Not counting what is held.
    bool any_on_map() const {
        return std::ranges::any_of(kinds_, [&](KindId kind) { return things_.index().has_any(kind.index); });
    }

private:
    const Things& things_;
    std::vector<KindId> kinds_;
    std::vector<bool> has_;
};

} // namespace croft
