#include "cell_search.hpp"

namespace croft {

bool CellSearch::find(Cell from, Cell to, Way way, Cost limit, Route& route, Care care) {
    const auto end = run(
        from, way, limit, [to](Cell cell) { return cell == to; }, [&](Cell cell) { return map_.least_cost(cell, to); },
        [](Cell) { return 0; }, care);
    if (end) {
        trace(from, to, route);
    }
    return end.has_value();
}

void CellSearch::trace(Cell from, Cell to, Route& route) {
    const auto before = std::ssize(route);
    for (; to != from; to = to - offsets[route.back()]) {
        route.push_back(static_cast<Direction>(~node(to) & 7));
    }
    std::reverse(route.begin() + before, route.end());
}

void CellSearch::begin(Cell from) {
    for (const int chunk : touched_) {
        page_of_[chunk] = 0;
    }
    touched_.clear();
    nodes_.clear();
    open_.clear();
    node(from) = 0;
    open_.push(0, pack_in_level(from));
}

void CellSearch::add_page(int chunk) {
    touched_.push_back(chunk);
    nodes_.resize(nodes_.size() + chunk_cells, any_cost << 3);
    page_of_[chunk] = static_cast<std::uint32_t>(nodes_.size());
}

} // namespace croft
