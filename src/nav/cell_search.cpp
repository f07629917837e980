#include "cell_search.hpp"

#include <croft/core/error.hpp>

namespace croft {

bool CellSearch::find(Cell from, Cell to, Way way, Cost limit, Route& route, Care care) {
    const auto end = run(
        from, way, limit, [to](Cell cell) { return cell == to; },
        [to, ground = map_.costs(way, from.z)](Cell cell) { return ground.least_cost(cell, to); },
        [](Cell) { return 0; }, care);
    if (end) {
        trace(from, to, route);
    }
    return end.has_value();
}

void CellSearch::trace(Cell from, Cell to, Route& route) {
    const auto before = std::ssize(route);
    for (; to != from; to = to - offsets[route.back()]) {
        route.push_back(static_cast<Direction>(~nodes_[node_of(to)] & 7));
    }
    std::reverse(route.begin() + before, route.end());
}

void CellSearch::begin(Cell from) {
    level_ = from.z;
    page_ends_.clear();
    corners_.clear();
    nodes_.clear();
    open_.clear();
    const std::uint32_t first = node_of(from);
    nodes_[first] = 0;
    open_.push(0, first);
}

std::uint32_t CellSearch::add_page(int x, int y) {
    require(nodes_.size() + chunk_cells < no_value, "a search of cells has grown too large");
    corners_.push_back(chunk_corner({x, y, level_}));
    nodes_.resize(nodes_.size() + chunk_cells, any_cost << 3);
    const auto end = static_cast<std::uint32_t>(nodes_.size());
    page_ends_.set({x, y}, end);
    return end;
}

} // namespace croft
