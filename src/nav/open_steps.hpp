// The eight steps from a cell, for searches.
#pragma once

#include <croft/map/cost_view.hpp>

#include <array>

namespace croft {

/// Gives a bit for each step that is allowed, and the cost so far at the end of each. Which are allowed cannot be
/// foreseen, so they are found with no branch.
[[gnu::always_inline]] inline unsigned open_steps(const CostView& ground, Cell cell, Cost so_far,
                                                  std::array<Cost, 8>& costs) {
    const unsigned open = ground.with_neighbours(cell, [&](auto cost_at) {
        const int here = cost_at(0, 0);
        unsigned bits = 0;
#pragma GCC unroll 8
        for (int d = 7; d >= 0; --d) {
            const int there = cost_at(offsets[d].x, offsets[d].y);
            costs[d] = so_far + Cost{d % 2 == 0 ? straight_length : diagonal_length} * (here + there);
            bits += bits + (there != 0 ? 1 : 0);
        }
        return bits;
    });
    // A diagonal needs the sides before and after it.
    return open & (0x55 | (open << 1 & (open >> 1 | open << 7)));
}

} // namespace croft
