// Who a walker is, to a crowd.
#pragma once

#include <croft/core/id.hpp>
#include <croft/map/way.hpp>

#include <cstdint>

namespace croft {

using WalkerId = Id<struct WalkerTag>;

struct Gait {
    Way way = Way::colonist; ///< with the faction whose doors open to it: see `way_for`
    std::uint8_t team = 0;
    std::uint16_t ticks_per_cell = 1; ///< for a straight step on bare ground
    /// Two walkers make way for each other if they are of one team, and their factions are not enemies.
    FactionId faction = first_faction;

    friend bool operator==(Gait, Gait) = default;

    void fields(auto& visit) {
        visit("way", way);
        visit("team", team);
        visit("ticks_per_cell", ticks_per_cell);
        visit("faction", faction);
    }
};

} // namespace croft
