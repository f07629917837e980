// Whether a wall, or any building that blocks its cells, can go up now, without shutting anyone or anything in.
#pragma once

#include <croft/rules/deliveries.hpp>

namespace croft {

struct Hindrance {
    /// Empty if the wall can go up.
    std::string reason;
    /// Those who are in the way, and can be sent out of it; and a cell for each to go to.
    std::vector<std::pair<ThingId, Cell>> to_send;
    /// How many cells were looked at.
    std::int64_t cells = 0;
};

Hindrance hindrance_to_wall(const World& world, const Deliveries& deliveries, const CellGrid<bool>& planned_walls,
                            ThingId site);

} // namespace croft
