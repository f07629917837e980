#include "items.hpp"

#include <croft/core/spiral.hpp>

namespace croft {
namespace {

constexpr int scatter_radius = 2;

/// Not through a wall, and not through a door either unless one end is in it.
bool in_the_open_between(const Map& map, Cell from, Cell to) {
    Route route;
    std::vector<Cell> cells;
    if (!map.open(from, any_walker) || !walk_straight(map, any_walker, from, to, any_cost, &route)) {
        return false;
    }
    list_cells(from, route, cells);
    return std::ranges::none_of(
        cells, [&](Cell cell) { return cell != from && cell != to && map.cover(cell).barrier != Barrier::none; });
}

} // namespace

bool within_reach(const World& world, ThingId pawn, Cell cell) {
    const Cell from = world.things().cell(pawn);
    return steps_between(from, cell) <= hand_reach && in_the_open_between(world.map(), from, cell);
}

Result<Grasp> grasp(const World& world, ThingId pawn, Cell aim) {
    const Things& things = world.things();
    const Cell feet = things.cell(pawn);
    // A pawn that is taken over puts down what it was carrying for its job.
    const Job* job = world.work().job(pawn);
    const int room = things.carries(pawn) - (job != nullptr && job->uses_hands ? 0 : things.units_held(pawn));
    if (room <= 0) {
        return refuse(concat(things.describe(pawn), " can carry no more"));
    }
    const auto rank = [&](ThingId item) {
        return std::pair(Straight::of(gap(things.cell(item), aim)), Straight::of(gap(things.cell(item), feet)));
    };
    // Taking from an enemy is theft.
    const auto may_take = [&](ThingId item) {
        return may_use(things.owner(pawn), things.owner(item)) ||
               things.content().are_enemies(things.owner(pawn), things.owner(item));
    };
    ThingId best;
    const KindSet items(things, [](const Kind& kind) { return kind.form == Form::item; });
    Area::of(feet).grown(hand_reach).clipped(world.size().area()).each([&](Cell cell) {
        const ThingId top = items.at(cell, may_take);
        if (top && (!best || rank(top) < rank(best)) && within_reach(world, pawn, cell)) {
            best = top;
        }
    });
    if (!best) {
        return refuse(concat("there is no item within the reach of ", things.describe(pawn)));
    }
    return Grasp{best, std::min(things.count(best), room)};
}

Result<> grab(World& world, ThingId pawn, Cell aim) {
    return grasp(world, pawn, aim).transform([&](Grasp taken) {
        world.work().set_controlled(pawn, true);
        Things& things = world.things();
        ThingId item = taken.item;
        if (!may_use(things.owner(pawn), things.owner(item))) {
            item = things.put_down(item, taken.units, things.cell(item));
            things.set_owner(item, things.owner(pawn));
        }
        things.hand_to(item, taken.units, pawn);
    });
}

Result<> drop(World& world, Carrying& carrying, ThingId pawn, std::optional<Cell> aim) {
    Things& things = world.things();
    const Cell feet = things.cell(pawn);
    const int units = things.units_held(pawn);
    if (units == 0) {
        return refuse(concat(things.describe(pawn), " has nothing to drop"));
    }
    const bool aimed = aim && within_reach(world, pawn, *aim);
    if (!aimed || !carrying.hand_over(pawn, *aim)) {
        const Cell centre = aimed ? *aim : feet;
        std::vector<Cell> cells;
        spiral(centre, world.size().area(), scatter_radius, [&](Cell cell) {
            if (!things.at(cell, Form::site) && in_the_open_between(world.map(), centre, cell) &&
                in_the_open_between(world.map(), feet, cell)) {
                cells.push_back(cell);
            }
            return true;
        });
        if (cells.empty()) {
            cells.push_back(feet);
        }
        const int share = (units - 1) / static_cast<int>(cells.size()) + 1;
        std::size_t next = 0;
        for (const ThingId item : things.cargo(pawn)) {
            while (things.holder(item)) {
                things.put_down(item, std::min(share, things.count(item)), cells[next++ % cells.size()]);
            }
        }
    }
    world.work().set_controlled(pawn, true);
    return {};
}

} // namespace croft
