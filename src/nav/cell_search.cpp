#include "cell_search.hpp"

#include <croft/core/error.hpp>

namespace croft {

void CellSearch::trace(Cell from, Cell to, Route& route) {
    const auto before = std::ssize(route);
    while (to != from) {
        const auto step = static_cast<Direction>(unsettled(nodes_[node_of(to)]) & ((1 << step_bits) - 1));
        if (is_link(step)) {
            const CellLink& back = *map_.links().taken_by(to, step);
            route.push_back(map_.links().step_along(back.reversed()));
            to = back.to;
        } else {
            route.push_back(step);
            to = to - offsets[step];
        }
    }
    std::reverse(route.begin() + before, route.end());
}

void CellSearch::begin(Cell from) {
    page_ends_.clear();
    corners_.clear();
    page_has_links_.clear();
    nodes_.clear();
    open_.clear();
    const std::uint32_t first = node_of(from);
    nodes_[first] = 0;
    open_.push(0, first);
}

std::uint32_t CellSearch::add_page(int x, int y, int z) {
    require(nodes_.size() + chunk_cells < no_value, "a search of cells has grown too large");
    corners_.push_back(chunk_corner({x, y, z}));
    page_has_links_.push_back(map_.links().in_chunk_of({x, y, z}).empty() ? 0 : 1);
    nodes_.resize(nodes_.size() + chunk_cells, any_cost << step_bits);
    const auto end = static_cast<std::uint32_t>(nodes_.size());
    page_ends_.set({x, y, z}, end);
    return end;
}

} // namespace croft
