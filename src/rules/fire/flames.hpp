// The cells that are burning. A world has this only if it has the `fire` rule.
#pragma once

#include <croft/core/visitor.hpp>

#include <croft/core/cell_map.hpp>

namespace croft {

inline constexpr int flame_degrees = 900;
inline constexpr int hottest_ignition = 1'000'000;

struct Flames : CellMap<bool> {
    using CellMap::CellMap;
};

} // namespace croft
