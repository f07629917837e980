// Exact A* over cells. Its memory is a page for each chunk that one search touches, whatever the size of the map.
#pragma once

#include "frontier.hpp"

#include <croft/nav/route.hpp>

namespace croft {

class CellSearch {
public:
    explicit CellSearch(const Map& map)
        : map_(map), across_(map.size().chunks_across()), page_of_(map.size().chunk_count()) {}

    /// A rough search is quicker, as it takes costs within a twentieth of a step to be equal.
    enum class Care : std::uint8_t { exact, rough };

    /// The first cell that `is_end`, by the cheapest walk that costs less than `limit`. `estimate` never overstates
    /// what is left from a cell, and `toll` is added for entering one.
    std::optional<Cell> run(Cell from, Way way, Cost limit, auto is_end, auto estimate, auto toll,
                            Care care = Care::exact) {
        const Cost grain = care == Care::exact ? 1 : 1024;
        begin(from);
        for (std::uint32_t least = 0; (least = open_.pop()) != no_value;) {
            const Cell cell = unpack(least);
            Cost* own = &node(cell);
            const Cost entry = *own;
            if (entry < 0) {
                continue;
            }
            *own = ~entry;
            if (is_end(cell)) {
                return cell;
            }
            // Away from the edges of its chunk, its neighbours are on its page.
            const bool inner = chunk_corner(cell - Cell{1, 1}) == chunk_corner(cell + Cell{1, 1});
            std::array<Cost, 8> costs{};
            unsigned steps = steps_from(cell, way, entry >> 3, costs);
            for (steps &= inner ? bettered(own, costs) : steps; steps != 0; steps &= steps - 1) {
                const int d = std::countr_zero(steps);
                const Cell next = cell + offsets[d];
                const Cost cost = costs[d] + toll(next);
                Cost& known = inner ? own[stride(d)] : node(next);
                if (cost >= known >> 3) {
                    continue;
                }
                if (const Cost total = cost + estimate(next); total < limit) {
                    known = cost << 3 | d;
                    open_.push(total & -grain, pack_in_level(next));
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
    [[gnu::always_inline]] unsigned steps_from(Cell cell, Way way, Cost so_far, std::array<Cost, 8>& costs) const {
        const int here = map_.cost(cell, way);
        unsigned open = 0;
        for (int d = 7; d >= 0; --d) {
            const int there = map_.cost(cell + offsets[d], way);
            costs[d] = so_far + Cost{d % 2 == 0 ? straight_length : diagonal_length} * (here + there);
            open += open + (there != 0 ? 1 : 0);
        }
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

    /// The cost so far, above the last step's three bits; all inverted once the cell is settled.
    Cost& node(Cell cell) {
        const int chunk = (cell.y >> chunk_shift) * across_ + (cell.x >> chunk_shift);
        if (page_of_[chunk] == 0) [[unlikely]] {
            add_page(chunk);
        }
        return nodes_[page_of_[chunk] - chunk_cells + in_chunk(cell)];
    }

    void begin(Cell from);
    void add_page(int chunk);

    const Map& map_;
    int across_;
    std::vector<std::uint32_t> page_of_; ///< by chunk: where its page ends, or 0
    std::vector<int> touched_;
    std::vector<Cost> nodes_;
    Frontier<8> open_;
};

} // namespace croft
