// Exact A* over cells. Its memory is a page for each chunk that one search touches, whatever the size of the map.
#pragma once

#include "heap.hpp"

#include <croft/nav/route.hpp>

namespace croft {

class CellSearch {
public:
    explicit CellSearch(const Map& map)
        : map_(map), across_(map.size().chunks_across()), page_of_(map.size().chunk_count()) {}

    /// The first cell that `is_end`, by the cheapest walk that costs less than `limit`. `estimate` never overstates
    /// what is left from a cell, and `toll` is added for entering one.
    std::optional<Cell> run(Cell from, Way way, Cost limit, auto is_end, auto estimate, auto toll) {
        begin(from);
        while (!open_.empty()) {
            const Cell cell = unpack(open_.pop().cell);
            const Cost entry = node(cell);
            if (entry < 0) {
                continue;
            }
            node(cell) = ~entry;
            if (is_end(cell)) {
                return cell;
            }
            each_step(cell, way, [&](Direction d, Cost step) {
                const Cell next = cell + offsets[d];
                const Cost cost = (entry >> 3) + step + toll(next);
                Cost& known = node(next);
                if (cost >= known >> 3) {
                    return;
                }
                const Cost left = estimate(next);
                if (cost + left < limit) {
                    known = cost << 3 | d;
                    open_.push({rank(cost + left, left), pack(next)});
                }
            });
        }
        return std::nullopt;
    }

    /// Appends the cheapest walk, if it costs less than `limit`.
    bool find(Cell from, Cell to, Way way, Cost limit, Route& route);
    /// Appends the walk to a cell that the last `run` gave.
    void trace(Cell from, Cell to, Route& route);

private:
    struct Open {
        std::uint64_t rank;
        std::uint32_t cell;
        bool operator<(const Open& other) const { return rank < other.rank; }
    };

    /// Among equals, the cell nearest the end goes first.
    static std::uint64_t rank(Cost total, Cost left) {
        return static_cast<std::uint64_t>(total << 16 | std::min<Cost>(left >> 12, 0xffff));
    }

    void each_step(Cell cell, Way way, auto use) const {
        const int here = map_.cost(cell, way);
        std::array<int, 4> beside{};
        for (int side = 0; side < 4; ++side) {
            beside[side] = map_.cost(cell + sides[side], way);
        }
        for (int side = 0; side < 4; ++side) {
            if (beside[side] == 0) {
                continue;
            }
            const auto straight = static_cast<Direction>(2 * side);
            use(straight, Cost{straight_length} * (here + beside[side]));
            const int corner = beside[(side + 1) & 3] == 0 ? 0 : map_.cost(cell + offsets[straight + 1], way);
            if (corner != 0) {
                use(turned(straight, 1), Cost{diagonal_length} * (here + corner));
            }
        }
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
    Heap<Open> open_;
};

} // namespace croft
