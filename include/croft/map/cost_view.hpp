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
    [[gnu::always_inline]] int cost(Cell cell) const { return costs_[pages_[cell]]; }
    [[gnu::always_inline]] bool open(Cell cell) const { return cost(cell) != 0; }

    /// Whether a step is clear of blocked corners, whatever its two ends are.
    bool clears_corners(Cell from, Direction d) const {
        return !is_diagonal(d) || (open({from.x + offsets[d].x, from.y}) && open({from.x, from.y + offsets[d].y}));
    }
    /// Gives what `use(cost_at)` does, where `cost_at(dx, dy)` is the cost of this cell or of one of its neighbours.
    /// Away from the border of a district, they are all found with one look at the directory.
    [[gnu::always_inline]] auto with_neighbours(Cell cell, auto use) const {
        constexpr int last = district_side - 1;
        if (((cell.x + 1) & last) > 1 && ((cell.y + 1) & last) > 1) [[likely]] {
            return use([ids = &pages_[cell], costs = costs_](int dx, int dy) -> int {
                return costs[ids[dy * district_side + dx]];
            });
        }
        return use([this, x = cell.x, y = cell.y](int dx, int dy) { return cost({x + dx, y + dy}); });
    }
    /// 0 if the step is not allowed.
    [[gnu::always_inline]] Cost step_cost(Cell from, Direction d) const {
        return with_neighbours(from, [d](auto cost_at) -> Cost {
            const int dx = offsets[d].x;
            const int dy = offsets[d].y;
            const int there = cost_at(dx, dy);
            if (there == 0 || (is_diagonal(d) && (cost_at(dx, 0) == 0 || cost_at(0, dy) == 0))) {
                return 0;
            }
            return Cost{is_diagonal(d) ? diagonal_length : straight_length} * (cost_at(0, 0) + there);
        });
    }

    /// The lowest cost of any cell of the level that anything can enter.
    int cheapest() const { return cheapest_; }
    /// No walk between these cells costs less.
    Cost least_cost(Cell a, Cell b) const { return Cost{octile(a, b)} * 2 * cheapest_; }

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
    CostView(detail::GroundPages::Level pages, const std::uint8_t* costs, int cheapest)
        : pages_(pages), costs_(costs), cheapest_(cheapest) {}

    detail::GroundPages::Level pages_;
    const std::uint8_t* costs_;
    int cheapest_;
};

} // namespace croft
