// Exact A* over cells. Its memory is a page for each chunk that one search touches, whatever the size of the map.
#pragma once

#include "chunk_numbers.hpp"
#include "frontier.hpp"
#include "open_steps.hpp"

#include <croft/nav/route.hpp>

namespace croft {

class CellSearch {
public:
    explicit CellSearch(const Map& map) : map_(map), page_ends_(map.size()) {}

    /// The first cell that `is_end`, by the cheapest walk that costs less than `limit`, on any level that links lead
    /// to. `estimate` never overstates what is left from a cell, and `toll` is added for entering one.
    std::optional<Cell> run(Cell from, Way way, Cost limit, auto is_end, auto estimate, auto toll) {
        if (map_.links().empty()) {
            return search<Steps::to_neighbours>(from, way, limit, is_end, estimate, toll);
        }
        return search<Steps::also_links>(from, way, limit, is_end, estimate, toll);
    }

    /// Appends the walk to a cell that the last `run` gave.
    void trace(Cell from, Cell to, Route& route);
    Cost cost_to(Cell to) { return ~nodes_[node_of(to)] >> step_bits; }

private:
    enum class Steps : std::uint8_t { to_neighbours, also_links };

    static constexpr int step_bits = 4;
    static_assert(first_link_step + max_links_at_a_cell <= 1 << step_bits);

    /// It is compiled twice, so that a map with no links pays nothing for them.
    template <Steps Taken>
    std::optional<Cell> search(Cell from, Way way, Cost limit, auto& is_end, auto& estimate, auto& toll) {
        constexpr bool linked = Taken == Steps::also_links;
        // Across a cheap link the estimate may fall by more than the link costs. A cell beyond it can then be settled
        // before the cheapest walk to it is found, and has to be opened again.
        const auto known = [](Cost node) { return linked ? unsettled(node) : node; };
        const auto offer = [&] [[gnu::always_inline]] (Cell next, std::uint32_t node, Cost cost, int step) {
            if (cost >= known(nodes_[node]) >> step_bits) {
                return;
            }
            if (const Cost total = cost + estimate(next); total < limit) {
                nodes_[node] = cost << step_bits | step;
                open_.push(total, node);
            }
        };
        CostView ground = map_.costs(way, from.z);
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
            if constexpr (linked) {
                ground = map_.costs(way, cell.z);
            }
            // Away from the edges of its chunk, its neighbours are on its page.
            const bool inner = ((cell.x + 1) & (chunk_side - 1)) > 1 && ((cell.y + 1) & (chunk_side - 1)) > 1;
            std::array<Cost, 8> costs{};
            unsigned steps = open_steps(ground, cell, entry >> step_bits, costs);
            if (inner) {
                steps &= bettered(own, costs, known);
            }
            for (; steps != 0; steps &= steps - 1) {
                const int d = std::countr_zero(steps);
                const Cell next{cell.x + offsets[d].x, cell.y + offsets[d].y, cell.z};
                offer(next, inner ? least + stride(d) : node_of(next), costs[d] + toll(next), d);
            }
            if (linked && page_has_links_[least / chunk_cells] != 0) {
                for (const CellLink& link : map_.links().at(cell)) {
                    if (map_.can_take(link, way)) {
                        offer(link.to, node_of(link.to), (entry >> step_bits) + link.step_cost() + toll(link.to),
                              map_.links().step_along(link.reversed()));
                    }
                }
            }
        }
        return std::nullopt;
    }

    /// A node as it was before it was settled, if it has been.
    static Cost unsettled(Cost node) { return std::max(node, ~node); }
    static constexpr int stride(int d) { return offsets[d].y * chunk_side + offsets[d].x; }

    /// A bit for each direction, found with no branch.
    static unsigned bettered(const Cost* own, const std::array<Cost, 8>& costs, auto known) {
        unsigned better = 0;
        for (int d = 7; d >= 0; --d) {
            better += better + (costs[d] < known(own[stride(d)]) >> step_bits ? 1 : 0);
        }
        return better;
    }

    [[gnu::always_inline]] std::uint32_t node_of(Cell cell) {
        std::uint32_t end = page_ends_[cell];
        if (end == 0) [[unlikely]] {
            end = add_page(cell.x, cell.y, cell.z);
        }
        return end - chunk_cells + in_chunk(cell);
    }

    void begin(Cell from);
    /// Gives where it ends.
    std::uint32_t add_page(int x, int y, int z);

    const Map& map_;
    ChunkNumbers page_ends_;
    std::vector<Cell> corners_; ///< by page
    std::vector<std::uint8_t> page_has_links_;
    /// The cost so far, above the bits of the last step; all inverted once the cell is settled. A link is kept as the
    /// step back along it, as that is what can be looked up from this end.
    std::vector<Cost> nodes_;
    Frontier<8> open_;
};

} // namespace croft
