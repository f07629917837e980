#include "enclosure.hpp"

#include <croft/nav/pockets.hpp>

#include <set>

namespace croft {
namespace {

/// How many cells are searched for somewhere to stand, beyond one for each who needs it.
constexpr std::size_t farthest_refuge = 1000;

/// Up to `count` vacant cells that are no site, nearest first, on the way out from a wall.
std::vector<Cell> refuges(const World& world, Area wall, Cell way_out, Way way, std::size_t count) {
    std::vector<Cell> found;
    std::vector<Cell> queue{way_out};
    std::set<Cell> seen{way_out};
    for (std::size_t i = 0; i < std::min(queue.size(), farthest_refuge + count) && found.size() < count; ++i) {
        const Cell cell = queue[i];
        if (!world.things().at(cell, Form::site) && !world.things().at(cell, Form::creature)) {
            found.push_back(cell);
        }
        for (const Cell side : sides) {
            if (world.map().open(cell + side, way) && !wall.contains(cell + side) && seen.insert(cell + side).second) {
                queue.push_back(cell + side);
            }
        }
    }
    return found;
}

/// Why a cell must stay within reach, or empty.
std::string needed_at(const World& world, const Deliveries& deliveries, Cell cell, ZoneId zone, FactionId faction) {
    const Things& things = world.things();
    std::string reason;
    things.each_kind_but_creatures_at(cell, [&](KindId kind) {
        const Form form = world.content()[kind].form;
        if (!reason.empty() || (form != Form::site && (form != Form::item || !deliveries.lacks(kind, zone)))) {
            return;
        }
        if (const ThingId own =
                things.find_at(cell, kind, [&](ThingId thing) { return may_use(faction, things.owner(thing)); })) {
            reason = "it would cut off " + things.describe(own);
        }
    });
    return reason.empty() && world.work().has_work_at(cell, zone, faction)
               ? concat("it would cut off the work at ", cell)
               : reason;
}

/// Sends away those who are idle.
void send_out(const World& world, std::vector<ThingId> pawns, Area wall, Cell way_out, Way way, Hindrance& hindrance) {
    std::erase_if(pawns,
                  [&](ThingId pawn) { return world.work().is_controlled(pawn) || world.work().job(pawn) != nullptr; });
    const std::vector<Cell> cells = refuges(world, wall, way_out, way, pawns.size());
    for (std::size_t i = 0; i < pawns.size(); ++i) {
        hindrance.to_send.emplace_back(pawns[i], cells.empty() ? way_out : cells[i % cells.size()]);
    }
}

/// As the builder's workers who move in one way would find it. Nobody else's are kept from being walled in.
Hindrance hindrance_for(const World& world, const Deliveries& deliveries, const CellGrid<bool>& planned_walls,
                        Area wall, Way way) {
    const Things& things = world.things();
    const Cut cut = cut_by_closing(world.navigator(), wall, way, planned_walls);
    const ZoneId zone = world.navigator().zones().zone(wall.min, way);
    Hindrance hindrance;
    std::vector<ThingId> inside;
    for (const Pocket& pocket : cut.pockets) {
        pocket.each([&](Cell at) {
            if (!hindrance.reason.empty()) {
                return;
            }
            ++hindrance.cells;
            hindrance.reason = needed_at(world, deliveries, at, zone, faction_of(way));
            if (const ThingId creature = things.at(at, Form::creature);
                creature && things.kind(creature).works && things.way(creature) == way) {
                inside.push_back(creature);
            }
        });
    }
    if (!hindrance.reason.empty()) {
        return hindrance;
    }
    const bool traps = !inside.empty();
    wall.each([&](Cell cell) {
        if (const ThingId standing = things.at(cell, Form::creature)) {
            inside.push_back(standing);
        }
    });
    if (inside.empty()) {
        return hindrance;
    }
    // Name first someone who will not leave by themselves.
    const auto staying = std::ranges::find_if(inside, [&](ThingId pawn) { return world.work().is_controlled(pawn); });
    const std::string who = things.describe(staying != inside.end() ? *staying : inside.front());
    const std::string others = inside.size() > 1 ? " and " + counted(std::ssize(inside) - 1, "other") : "";
    hindrance.reason = traps ? concat("it would trap ", who, others) : who + " is standing there";
    if (cut.way_out) {
        send_out(world, inside, wall, *cut.way_out, way, hindrance);
    }
    return hindrance;
}

} // namespace

Hindrance hindrance_to_wall(const World& world, const Deliveries& deliveries, const CellGrid<bool>& planned_walls,
                            ThingId site) {
    const Area wall = world.things().area(site);
    for (const Way way : world.work().crews()) {
        bool is_affected = may_use(faction_of(way), world.things().owner(site)) && !world.map().breaks_in(way);
        wall.each([&](Cell cell) { is_affected = is_affected && world.map().open(cell, way); });
        if (!is_affected) {
            continue;
        }
        if (Hindrance found = hindrance_for(world, deliveries, planned_walls, wall, way); !found.reason.empty()) {
            return found;
        }
    }
    return {};
}

} // namespace croft
