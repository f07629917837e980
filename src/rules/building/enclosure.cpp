#include "enclosure.hpp"

#include <croft/nav/pockets.hpp>

#include <set>

namespace croft {
namespace {

/// How many cells are searched for somewhere to stand, beyond one for each who needs it.
constexpr std::size_t farthest_refuge = 1000;

/// Up to `count` vacant cells that are no site, nearest first, on the way out from a wall.
std::vector<Cell> refuges(const World& world, Cell wall, Cell way_out, std::size_t count) {
    std::vector<Cell> found;
    std::vector<Cell> queue{way_out};
    std::set<Cell> seen{wall, way_out};
    for (std::size_t i = 0; i < std::min(queue.size(), farthest_refuge + count) && found.size() < count; ++i) {
        const Cell cell = queue[i];
        if (!world.things().at(cell, Form::site) && !world.crowd().at(cell)) {
            found.push_back(cell);
        }
        for (const Cell side : sides) {
            if (world.map().open(cell + side, Way::colonist) && seen.insert(cell + side).second) {
                queue.push_back(cell + side);
            }
        }
    }
    return found;
}

/// Why a cell must stay within reach, or empty.
std::string needed_at(const World& world, const Deliveries& deliveries, Cell cell, ZoneId zone) {
    const Things& things = world.things();
    std::string reason;
    things.each_near(cell, 0, [&](ThingId thing) {
        const Form form = things.kind(thing).form;
        if (reason.empty() &&
            (form == Form::site || (form == Form::item && deliveries.lacks(things.kind_id(thing), zone)))) {
            reason = "it would cut off " + things.describe(thing);
        }
    });
    return reason.empty() && world.work().has_work_at(cell) ? concat("it would cut off the work at ", cell) : reason;
}

} // namespace

Hindrance hindrance_to_wall(const World& world, const Deliveries& deliveries, const CellGrid<bool>& planned_walls,
                            Cell cell) {
    const Things& things = world.things();
    const Cut cut = cut_by_closing(world.navigator(), cell, Way::colonist, planned_walls);
    const ZoneId zone = world.navigator().zones().zone(cell, Way::colonist);
    Hindrance hindrance;
    std::vector<ThingId> inside;
    for (const Pocket& pocket : cut.pockets) {
        pocket.each([&](Cell at) {
            if (!hindrance.reason.empty()) {
                return;
            }
            ++hindrance.cells;
            hindrance.reason = needed_at(world, deliveries, at, zone);
            if (const ThingId creature = things.from_walker(world.crowd().at(at));
                creature && things.kind(creature).works) {
                inside.push_back(creature);
            }
        });
    }
    if (!hindrance.reason.empty()) {
        return hindrance;
    }
    const bool traps = !inside.empty();
    if (const ThingId standing = things.from_walker(world.crowd().at(cell))) {
        inside.push_back(standing);
    }
    if (inside.empty()) {
        return hindrance;
    }

    // Name first someone who will not leave by themselves.
    const auto staying = std::ranges::find_if(inside, [&](ThingId pawn) { return world.work().is_controlled(pawn); });
    const std::string who = things.describe(staying != inside.end() ? *staying : inside.front());
    const std::string others = inside.size() > 1 ? " and " + counted(std::ssize(inside) - 1, "other") : "";
    hindrance.reason = traps ? concat("it would trap ", who, others) : who + " is standing there";
    std::erase_if(inside,
                  [&](ThingId pawn) { return world.work().is_controlled(pawn) || world.work().job(pawn) != nullptr; });
    if (cut.way_out && !inside.empty()) {
        const std::vector<Cell> cells = refuges(world, cell, *cut.way_out, inside.size());
        for (std::size_t i = 0; i < inside.size(); ++i) {
            hindrance.to_send.emplace_back(inside[i], cells.empty() ? *cut.way_out : cells[i % cells.size()]);
        }
    }
    return hindrance;
}

} // namespace croft
