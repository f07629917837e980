// How links join zones.
//
// A link counts as one pair of cells in the contact between the groups of its ends, whenever it allows the way and both
// ends are open. Its ends may be in one group, and then there is nothing to count until that group comes apart. The
// zones keep their own copy of the links, so that what they have counted is known while the map is being edited.
#include <croft/nav/zones.hpp>

namespace croft {

/// None if the link does not count in this layer.
std::optional<std::array<GroupId, 2>> Zones::groups_joined_by(const Layer& layer, const CellLink& link) const {
    const Region* from = region_in(layer, link.from);
    const Region* to = region_in(layer, link.to);
    if (!link.allows(layer.way) || from == nullptr || to == nullptr) {
        return std::nullopt;
    }
    return std::array{from->group, to->group};
}

void Zones::attach(Layer& layer, const CellLink& link) {
    if (const auto ends = groups_joined_by(layer, link)) {
        graph_.join(*ends, layer.changes.chunks);
        graph_.add_contacts(ends->front(), ends->back(), 1);
    }
}

void Zones::detach(Layer& layer, const CellLink& link) {
    if (const auto ends = groups_joined_by(layer, link)) {
        graph_.add_contacts(ends->front(), ends->back(), -1);
        if (graph_.split(*ends, layer.changes.chunks)) {
            layer.changes.split = true;
        }
    }
}

/// Counts the links that lead out of a region in its new group.
void Zones::move_links(const Layer& layer, Spot spot, GroupId from, GroupId to) {
    const auto is_inside = [&](Cell cell) {
        return chunk_corner(cell) == spot.corner && spot.region->cells.has(in_chunk(cell));
    };
    for (const CellLink& link : links_.in_chunk_of(spot.corner)) {
        if (!is_inside(link.from) || is_inside(link.to)) {
            continue;
        }
        if (const auto ends = groups_joined_by(layer, link)) {
            graph_.add_contacts(from, ends->back(), -1);
            graph_.add_contacts(to, ends->back(), 1);
        }
    }
}

/// Makes the cell's links those that the map has there now.
void Zones::update_links_at(const Map& map, Cell cell) {
    const std::span<const CellLink> wanted = map.links().at(cell);
    const std::vector<CellLink> before(std::from_range, links_.at(cell));
    // The new ones count before the old ones go, so that replacing a link does not split a zone and join it again.
    for (const CellLink& link : wanted) {
        if (!std::ranges::contains(before, link)) {
            for (const Way way : ways_) {
                attach(layer(way), link);
            }
        }
    }
    for (const CellLink& link : before) {
        if (!std::ranges::contains(wanted, link)) {
            for (const Way way : ways_) {
                detach(layer(way), link);
            }
            links_.remove(link.from, link.to);
        }
    }
    for (const CellLink& link : wanted) {
        links_.add(link);
    }
}

} // namespace croft
