// What a cell can have on it, and what crossing it costs.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/id.hpp>
#include <croft/map/way.hpp>

#include <cstdint>

namespace croft {

/// Cell costs are in tenths: bare ground is 10, and a cell of 20 takes twice as long to cross.
inline constexpr int normal_cost = 10;
inline constexpr int max_cost = 100;
inline constexpr int breach_cost = 200;

/// The cost of a walk. A straight step on bare ground costs `cell_cost`.
using Cost = std::int64_t;
inline constexpr Cost cell_cost = Cost{straight_length} * 2 * normal_cost;
/// More than any walk costs.
inline constexpr Cost any_cost = Cost{1} << 56;

struct Terrain {
    Ways ways = land_ways;
    int cost = normal_cost; ///< from 1 to `max_cost`
};

using TerrainId = Id<struct TerrainTag, std::uint8_t>;

enum class Barrier : std::uint8_t { none, wall, door, locked_door };

struct Cover {
    Barrier barrier = Barrier::none;
    int extra_cost = 0;              ///< up to `max_cost`; below 0 for paving, though no cell costs less than 1
    FactionId owner = first_faction; ///< of a door. Nobody's door opens to all

    friend bool operator==(Cover, Cover) = default;
};

} // namespace croft
