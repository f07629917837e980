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

    /// Whether so many steps in one direction are all allowed, onto cells that cost at most `dearest`.
    [[gnu::always_inline]] bool is_clear(Cell from, Direction d, int steps, int dearest) const {
        const Cell step = offsets[d];
        const auto is_fit = [dearest](int cost) {
            return static_cast<unsigned>(cost - 1) < static_cast<unsigned>(dearest);
        };
        const int moved = (from.x ^ (from.x + steps * step.x)) | (from.y ^ (from.y + steps * step.y));
        if (static_cast<unsigned>(moved) < district_side) [[likely]] {
            const int down = step.y * district_side;
            for (const detail::GroundId* ids = &pages_[from]; steps > 0; --steps, ids += down + step.x) {
                if (!is_fit(costs_[ids[down + step.x]]) || costs_[ids[down]] == 0 || costs_[ids[step.x]] == 0) {
                    return false;
                }
            }
            return true;
        }
        for (; steps > 0; --steps, from = from + step) {
            if (!is_fit(cost(from + step)) || !clears_corners(from, d)) {
                return false;
            }
        }
        return true;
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

    /// Fills `costs` with those of a line of cells, which runs east or south. It may reach a district beyond the map.
    template <std::size_t Length>
    [[gnu::always_inline]] void line(Cell first, Cell step, std::span<std::uint16_t, Length> costs) const {
        constexpr int length = Length;
        const int along = (step.x != 0 ? first.x : first.y) & (district_side - 1);
        const int stride = step.y * district_side + step.x;
        const detail::GroundId* ids = &pages_[first];
        if (along + length <= district_side) [[likely]] {
            for (int i = 0; i < length; ++i) {
                costs[i] = costs_[ids[i * stride]];
            }
            return;
        }
        for (int i = 0; i < length; ++i) {
            costs[i] = static_cast<std::uint16_t>(cost({first.x + i * step.x, first.y + i * step.y}));
        }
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
