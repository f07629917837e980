// Taking products, and whatever else a workshop does not want, out of it.
#include "workshops.hpp"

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

/// It is asked on each turn of labour, so the usual answers list nothing.
bool Workshops::has_surplus(Cell corner) const {
    const ThingId building = building_at(corner);
    const auto held = things_.held_by(building);
    const Workshop* shop = shops_.find(corner);
    if (held.empty() || shop == nullptr) {
        return false;
    }
    const auto is_wanted = [&](ThingId item) {
        const std::vector<Amount>& items = recipes_[shop->recipe].items;
        const auto wanted = std::ranges::find(items, things_.kind_id(item), &Amount::kind);
        return wanted != items.end() && things_.units_held(building, wanted->kind) <= wanted->count * shop->batch;
    };
    return !std::ranges::all_of(held, is_wanted) && (!wants_fuel(corner) || !surplus_at(corner).empty());
}

ChoreDef Workshops::collecting() {
    const auto take = [this](const Turn& turn) {
        const Cell corner = corner_at(turn.cell());
        Workshop& shop = shops_.at(corner);
        int room = std::max(things_.carries(turn.pawn), 1);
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
            .possible = [this](Cell cell) { return has_surplus(cell); },
            .perform = take,
            .describe = [](Cell cell) { return concat("empty the workshop at ", cell); },
            .extend =
                [this](Cell corner, Job& job) {
                    job.uses_hands = true;
                    const Way way = way_for(Way::colonist, shops_.at(corner).faction);
                    job.steps.push_back(carrying_.put_down(unloading_.spot_near(job.steps[0].place.cell, way)));
                },
            .is_for = std::bind_front(&Workshops::is_for, this),
            .corner = std::bind_front(&Workshops::corner_at, this),
            .scope = Scope::local,
            .depends_on = Interest{.kinds = Form::item},
            .only_on = kinds_};
}

} // namespace croft
