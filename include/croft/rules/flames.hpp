// The cells that are burning. A world has this only if it has the `fire` rule.
#pragma once

#include <croft/core/cell_flags.hpp>

namespace croft {

/// Heat moves, and flames hurt, in rounds of this many ticks.
inline constexpr int fire_round = 5;
inline constexpr int flame_degrees = 900;
inline constexpr int hottest_ignition = 1'000'000;

struct Flames : CellFlags {
    using CellFlags::CellFlags;
};

} // namespace croft
