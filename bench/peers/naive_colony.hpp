// A colony as it is first written: each idle pawn scans every tree for the nearest that nobody has claimed, and walks
// straight there and on to the nearest stockpile. It has no paths and no collisions.
#pragma once

#include <croft/core/cell.hpp>

#include <vector>

namespace croft::bench {

struct NaiveColony {
    Size size;
    std::vector<Cell> trees;
    std::vector<Cell> pawns;
    std::vector<Cell> stockpiles;
    int tree_health = 0;
    int ticks_per_cell = 0;

    /// Runs until every pawn is idle, and gives the logs stocked.
    std::int64_t run() const;
};

} // namespace croft::bench
