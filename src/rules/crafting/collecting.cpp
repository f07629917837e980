// Taking products, and whatever else a workshop does not want, out of it.
#include "workshops.hpp"

#include <croft/core/spiral.hpp>

namespace croft {

/// What a workshop holds beyond what it wants: each stack, and how many of its units.
std::vector<std::pair<ThingId, int>> Workshops::surplus_at(Cell cell) const {
    std::vector<std::pair<ThingId, int>> surplus;
    if (!shops_.contains(cell)) {
        return surplus;
    }
    std::vector<Amount> wanted = demand_at(cell).items;
    for (const ThingId item : things_.held_by(building_at(cell))) {
        int units = things_.count(item);
        if (const auto want = std::ranges::find(wanted, things_.kind_id(item), &Amount::kind); want != wanted.end()) {
            units -= std::min(units, want->count);
            want->count -= things_.count(item) - units;
        }
        if (units > 0) {
            surplus.emplace_back(item, units);
        }
    }
    return surplus;
}

ChoreDef Workshops::collecting() {
    const auto take = [this](const Turn& turn) {
        const Cell corner = corner_at(turn.cell());
        Workshop& shop = shops_.at(corner);
        int room = std::max(things_.kind(turn.pawn).carries, 1);
        for (const auto& [item, surplus] : surplus_at(corner)) {
            const int units = std::min(surplus, room);
            for (const Bill& bill : shop.bills) {
                if (const Recipe& recipe = recipes_[bill.recipe]; recipe.labour == 0 &&
                                                                  recipe.makes[0].kind == things_.kind_id(item) &&
                                                                  !bill.keeps && bill.count > 0) {
                    tick_off(shop, bill.recipe, (units + recipe.makes[0].count - 1) / recipe.makes[0].count);
                    break;
                }
            }
            if (units > 0) {
                things_.hand_to(item, units, turn.pawn);
            }
            room -= units;
        }
        return Outcome::done();
    };
    return {.name = "collect",
            .priority = 2,
            .dormant = [this] { return shops_.empty(); },
            .ordered = [this](Cell cell) { return shops_.contains(cell); },
            .possible = [this](Cell cell) { return !surplus_at(cell).empty(); },
            .perform = take,
            .describe = [](Cell cell) { return concat("empty the workshop at ", cell); },
            .extend =
                [this](Cell corner, Job& job) {
                    job.uses_hands = true;
                    job.steps.push_back(
                        carrying_.put_down(spot_near(job.steps[0].place.cell, shops_.at(corner).faction)));
                },
            .is_for = std::bind_front(&Workshops::is_for, this),
            .corner = std::bind_front(&Workshops::corner_at, this)};
}

/// Somewhere to put products: out of the reach of any hearth, if there is room for that.
Cell Workshops::spot_near(Cell place, FactionId faction) const {
    const Way way = way_for(Way::colonist, faction);
    const auto* side = std::ranges::find_if(sides, [&](Cell to) { return world_.map().open(place + to, way); });
    const Cell cell = world_.map().open(place, way) || side == sides.end() ? place : place + *side;
    Cell best = cell;
    spiral(cell, world_.size().area(), 4, [&](Cell at) {
        if (clearing_.is_reserved(at) || things_.at(at, Form::fixture) ||
            !walk_straight(world_.map(), way, cell, at, any_cost, nullptr)) {
            return true;
        }
        best = at;
        bool hot = false;
        things_.each_near(at, 1, [&](ThingId thing) { hot = hot || things_.kind(thing).keys.flag("hearth"); });
        return hot;
    });
    return best;
}

} // namespace croft
