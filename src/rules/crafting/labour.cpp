// The work that turns a workshop's ingredients into products.
#include "workshops.hpp"

namespace croft {

bool Workshops::holds_all(ThingId building, std::span<const Amount> items) const {
    return std::ranges::all_of(items,
                               [&](Amount item) { return things_.units_held(building, item.kind) >= item.count; });
}

/// Labour is booked a stride at a time, so it is capped at what the fuel allows.
Outcome Workshops::labour_with_fuel(const Turn& turn, Workshop& shop, ThingId building) {
    const Recipe& recipe = recipes_[shop.recipe];
    const int before = shop.labour;
    const auto limit =
        static_cast<int>(std::min<Tick>(recipe.labour, before + fuel_.ticks_left(building, recipe.items)));
    Outcome outcome = turn.labour_on(shop.labour, limit);
    shop.labour = std::min(shop.labour, limit);
    fuel_.burn(building, recipe.items, std::max(shop.labour - before, 0));
    if (outcome.is_done() && limit < recipe.labour) {
        return Outcome::failed("the workshop ran out of fuel");
    }
    return outcome;
}

ChoreDef Workshops::crafting() {
    const auto possible = [this](Cell cell) {
        const Workshop* shop = busy_at(cell);
        return shop != nullptr && recipes_[shop->recipe].labour > 0 &&
               holds_all(building_at(cell), recipes_[shop->recipe].items) && !is_out_of_fuel(cell) &&
               !has_surplus(cell);
    };
    const auto labour = [this](const Turn& turn) {
        Workshop& shop = shops_.at(corner_at(turn.cell()));
        const ThingId building = building_at(turn.cell());
        Outcome outcome = fuel_.is_needed_by(building) ? labour_with_fuel(turn, shop, building)
                                                       : turn.labour_on(shop.labour, recipes_[shop.recipe].labour);
        if (outcome.is_done()) {
            finish(shop, building, turn.pawn);
        }
        return outcome;
    };
    const auto describe = [this](Cell cell) {
        return concat("make ", busy_at(cell) != nullptr ? recipes_[busy_at(cell)->recipe].name : "something", " at ",
                      cell);
    };
    return {.name = "craft",
            .priority = 4,
            .dormant = [this] { return shops_.empty(); },
            .ordered = [this](Cell cell) { return shops_.contains(cell); },
            .possible = possible,
            .perform = labour,
            .describe = describe,
            .skill = "crafting",
            .is_for = std::bind_front(&Workshops::is_for, this),
            .corner = std::bind_front(&Workshops::corner_at, this),
            .scope = Scope::local,
            .depends_on = Interest{.kinds = Form::item},
            .only_on = kinds_};
}

/// Gives the freshness of the stalest. Whatever else it holds is fuel, and stays.
int Workshops::use_up_ingredients(ThingId building, std::vector<Amount> left) {
    int fresh = wholly_fresh;
    for (const ThingId item : things_.cargo(building)) {
        const auto wanted = std::ranges::find(left, things_.kind_id(item), &Amount::kind);
        if (wanted != left.end() && wanted->count > 0) {
            const int units = std::min(wanted->count, things_.count(item));
            fresh = std::min(fresh, freshness(world_, item));
            wanted->count -= units;
            things_.use_up(item, units, "crafted");
        }
    }
    return fresh;
}

void Workshops::finish(Workshop& shop, ThingId building, ThingId pawn) {
    const Recipe& recipe = recipes_[shop.recipe];
    const int fresh = use_up_ingredients(building, recipe.items);
    for (const Amount product : recipe.makes) {
        const int stack = world_.content()[product.kind].stack;
        const Making making{
            .variant = {.quality = workmanship_.quality ? workmanship_.quality(pawn, product.kind) : 0}};
        for (int left = product.count; left > 0; left -= stack) {
            limit_freshness(
                world_, things_.create_held(product.kind, building, std::min(left, stack), "crafted", making), fresh);
        }
    }
    shop.labour = 0;
    tick_off(shop, shop.recipe, 1);
}

} // namespace croft
