// One level of a map as one way of moving finds it. A loop over many cells is faster with a view than with the map,
// which has to find the level and the way for each question.
#pragma once

#include <croft/map/detail/ground_pages.hpp>

namespace croft {

/// It comes from `Map::costs`, and is valid until the map is edited. It takes cells on the map or in the blocked ring
/// just outside it, unchecked, and ignores their level.
class CostView {
public:
    /// 0 if blocked.
    int cost(Cell cell) const { return costs_[pages_[cell]]; }
    bool open(Cell cell) const { return cost(cell) != 0; }

    /// Whether a step is clear of blocked corners, whatever its two ends are.
    bool clears_corners(Cell from, Direction d) const {
        return !is_diagonal(d) || (open({from.x + offsets[d].x, from.y}) && open({from.x, from.y + offsets[d].y}));
    }
    /// 0 if the step is not allowed.
    Cost step_cost(Cell from, Direction d) const {
        const int there = cost(from + offsets[d]);
        if (there == 0 || !clears_corners(from, d)) {
            return 0;
        }
        return Cost{is_diagonal(d) ? diagonal_length : straight_length} * (cost(from) + there);
    }

    /// Whether every cell of the district around this one is known to be like it.
    bool uniform_around(Cell cell) const { return pages_.page(cell).uniform; }
    /// The costs of the chunk around a cell, by `in_chunk`.
    std::array<std::uint8_t, chunk_cells> chunk(Cell cell) const {
        const detail::GroundId* ids = &pages_[chunk_corner(cell)];
        std::array<std::uint8_t, chunk_cells> costs{};
        for (int y = 0; y < chunk_side; ++y) {
            for (int x = 0; x < chunk_side; ++x) {
                costs[y * chunk_side + x] = costs_[ids[y * district_side + x]];
            }
        }
        return costs;
    }

private:
    friend class Map;
    CostView(detail::GroundPages::Level pages, const std::uint8_t* costs) : pages_(pages), costs_(costs) {}

    detail::GroundPages::Level pages_;
    const std::uint8_t* costs_;
};

} // namespace croft
