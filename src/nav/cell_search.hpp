// Exact A* over cells. Its memory is a page for each chunk that one search touches, whatever the size of the map.
#pragma once

#include "chunk_numbers.hpp"
#include "frontier.hpp"

#include <croft/nav/route.hpp>

namespace croft {

class CellSearch {
public:
    explicit CellSearch(const Map& map) : map_(map), page_ends_(map.size()) {}

    /// A rough search is quicker, as it takes costs within a twentieth of a step to be equal.
    enum class Care : std::uint8_t { exact, rough };

    /// The first cell that `is_end`, by the cheapest walk that costs less than `limit`. `estimate` never overstates
    /// what is left from a cell, and `toll` is added for entering one.
    std::optional<Cell> run(Cell from, Way way, Cost limit, auto is_end, auto estimate, auto toll,
                            Care care = Care::exact) {
        const Cost grain = care == Care::exact ? 1 : 1024;
        const CostView ground = map_.costs(way, from.z);
        begin(from);
        for (std::uint32_t least = 0; (least = open_.pop()) != no_value;) {
            Cost* own = &nodes_[least];
            const Cost entry = *own;
            if (entry < 0) {
                continue;
            }
            *own = ~entry;
            const Cell cell = corners_[least / chunk_cells] + chunk_offset(static_cast<int>(least % chunk_cells));
            if (is_end(cell)) {
                return cell;
            }
            // Away from the edges of its chunk, its neighbours are on its page.
            const bool inner = ((cell.x + 1) & (chunk_side - 1)) > 1 && ((cell.y + 1) & (chunk_side - 1)) > 1;
            std::array<Cost, 8> costs{};
            unsigned steps = steps_from(ground, cell, entry >> 3, costs);
            if (inner) {
                steps &= bettered(own, costs);
            }
            for (; steps != 0; steps &= steps - 1) {
                const int d = std::countr_zero(steps);
                const Cell next{cell.x + offsets[d].x, cell.y + offsets[d].y, from.z};
                const Cost cost = costs[d] + toll(next);
                const std::uint32_t node = inner ? least + stride(d) : node_of(next);
                if (cost >= nodes_[node] >> 3) {
                    continue;
                }
                if (const Cost total = cost + estimate(next); total < limit) {
                    nodes_[node] = cost << 3 | d;
                    open_.push(total & -grain, node);
                }
            }
        }
        return std::nullopt;
    }

    /// Appends the cheapest walk, if it costs less than `limit`.
    bool find(Cell from, Cell to, Way way, Cost limit, Route& route, Care care = Care::exact);
    /// Appends the walk to a cell that the last `run` gave.
    void trace(Cell from, Cell to, Route& route);

private:
    static constexpr int stride(int d) { return offsets[d].y * chunk_side + offsets[d].x; }

    // These two give a bit for each direction. Which are set cannot be foreseen, so they are found with no branch.

    /// The steps that are allowed, and the cost so far at the end of each.
    [[gnu::always_inline]] static unsigned steps_from(const CostView& ground, Cell cell, Cost so_far,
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

    static unsigned bettered(const Cost* own, const std::array<Cost, 8>& costs) {
        unsigned better = 0;
        for (int d = 7; d >= 0; --d) {
            better += better + (costs[d] < own[stride(d)] >> 3 ? 1 : 0);
        }
        return better;
    }

    [[gnu::always_inline]] std::uint32_t node_of(Cell cell) {
        std::uint32_t end = page_ends_[cell];
        if (end == 0) [[unlikely]] {
            end = add_page(cell.x, cell.y);
        }
        return end - chunk_cells + in_chunk(cell);
    }

    void begin(Cell from);
    /// Gives where it ends.
    std::uint32_t add_page(int x, int y);

    const Map& map_;
    int level_ = 0;
    ChunkNumbers page_ends_;
    std::vector<Cell> corners_; ///< by page
    /// The cost so far, above the last step's three bits; all inverted once the cell is settled.
    std::vector<Cost> nodes_;
    Frontier<8> open_;
};

} // namespace croft
