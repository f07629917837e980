
#include <croft/core/spiral.hpp>
#include <croft/rules/arrivals.hpp>

namespace croft {

std::optional<Cell> edge_cell(Size size, Cell from, const std::function<bool(Cell)>& wanted) {
    // The edge is numbered clockwise from the top left corner.
    const int w = size.width - 1;
    const int h = size.height - 1;
    const int round = std::max(2 * (w + h), 1);
    const auto cell_at = [&](int place) {
        const int back = std::max(place - w - h, 0);
        return Cell{std::min(place, w) - std::min(back, w), std::clamp(place - w, 0, h) - std::max(back - w, 0)};
    };
    const int first = std::min({std::pair(from.y, from.x),
                                {w - from.x, w + from.y},
                                {h - from.y, 2 * w + h - from.x},
                                {from.x, 2 * (w + h) - from.y}})
                          .second;
    for (int i = 0; i < round; ++i) {
        if (const Cell cell = cell_at((first + round + (i % 2 == 0 ? i / 2 : -(i + 1) / 2)) % round); wanted(cell)) {
            return cell;
        }
    }
    return std::nullopt;
}

bool WaysIn::lead_to(Cell cell, Way way) {
    const Zones& zones = world_.navigator().zones();
    if (surveyed_.insert(way).second) {
        world_.navigator().use(way);
        edge_cell(world_.size(), {}, [&](Cell entry) {
            if (const ZoneId zone = zones.zone(entry, way);
                zone && !zones_.contains(zone) && world_.things().fits(kind_, entry, {.owner = faction_})) {
                zones_.insert(zone);
            }
            return false;
        });
    }
    if (const ZoneId zone = zones.zone(cell, way)) {
        return zones_.contains(zone);
    }
    return std::ranges::any_of(sides, [&](Cell side) {
        return world_.size().contains(cell + side) && zones_.contains(zones.zone(cell + side, way));
    });
}

KindId arriving_kind(const Content& content, const Value& section) {
    const KindId kind = content.kind_if_given(section, "kind");
    if (kind) {
        Content::require_form(section.at("kind"), content[kind], Form::creature);
    }
    return kind;
}

Cell somewhere(Size size, Random& random) {
    const int x = random.below(size.width);
    return {x, random.below(size.height)};
}

std::optional<Cell> arrive(World& world, const Party& party, Cell from, ThingId host) {
    Things& things = world.things();
    if (party.count == 0 || things.size() + party.count > max_things) {
        return std::nullopt;
    }
    const Making making{.owner = party.faction};
    const auto entry = edge_cell(world.size(), from, [&](Cell cell) {
        return things.fits(party.kind, cell, making) &&
               world.navigator().reachable(cell, {things.cell(host)}, party.way_in);
    });
    if (!entry) {
        return std::nullopt;
    }
    // The first shows how the rest move.
    const Way way = things.way(things.create(party.kind, *entry, 1, "arrived", making));
    int left = party.count - 1;
    spiral(*entry, world.size().area(), 4 + square_root(4 * Distance{party.count}), [&](Cell cell) {
        if (left > 0 && things.fits(party.kind, cell, making) && world.navigator().reachable(*entry, {cell}, way)) {
            things.create(party.kind, cell, 1, "arrived", making);
            --left;
        }
        return left > 0;
    });
    return entry;
}

} // namespace croft
