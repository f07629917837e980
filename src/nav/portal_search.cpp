#include "portal_search.hpp"

namespace croft {

PortalSearch::PortalSearch(const Navigator& navigator) : navigator_(navigator), visit_of_(navigator.map().size()) {}

const Region& PortalSearch::reset(Cell origin, Way way) {
    visit_of_.clear();
    visits_.clear();
    nodes_.clear();
    open_.clear();
    origin_ = origin;
    way_ = way;
    return *navigator_.zones().region(origin, way);
}

void PortalSearch::add_visit(int x, int y) {
    const Cell corner{x, y, origin_.z};
    const Tile& tile = navigator_.tiles().at(corner, way_, relief_);
    const auto place = static_cast<std::uint32_t>(visits_.size());
    visits_.push_back({&tile, corner, static_cast<std::uint32_t>(nodes_.size())});
    visit_of_.set(corner, place + 1);
    nodes_.resize(nodes_.size() + tile.portals().size(), {.visit = place});
}

void PortalSearch::consider_settled(Cell end, Finish& finish) {
    if (visit_of_[end] == 0) {
        return;
    }
    const Visit here = visit(chunk_corner(end));
    const Region& region = *navigator_.zones().region(end, way_);
    for (int i = 0; i < std::ssize(here.tile->portals()); ++i) {
        const Node& node = nodes_[here.first_node + i];
        const int place = here.tile->portals()[i].place;
        if (node.from != no_node && nodes_[node.from].visit != node.visit && region.cells.has(place)) {
            finish.consider({here.first_node + i, here.tile, i, here.corner + chunk_offset(place), ~node.cost}, end);
        }
    }
}

void PortalSearch::trace_back(const Finish& finish, Route& route) const {
    int place = in_chunk(finish.cell);
    for (std::uint32_t entry = finish.entry.node;;) {
        const Visit& here = visits_[nodes_[entry].visit];
        const auto in = static_cast<int>(entry - here.first_node);
        here.tile->walk_to(in, place, route);
        route.push_back(static_cast<Direction>(2 * here.tile->portals()[in].side));

        const std::uint32_t exit = nodes_[entry].from;
        const Visit& before = visits_[nodes_[exit].visit];
        const auto out = static_cast<int>(exit - before.first_node);
        place = before.tile->portals()[out].place;
        entry = nodes_[exit].from;
        if (entry == no_node) {
            const std::size_t first_leg = route.size();
            before.tile->walk_to(out, in_chunk(origin_), route);
            reverse_route(std::span(route).subspan(first_leg));
            return;
        }
    }
}

} // namespace croft
