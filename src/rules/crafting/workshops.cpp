// Where each workshop is, what it wants to be holding, and how they are saved.
#include "workshops.hpp"

namespace croft {

const Workshop* Workshops::busy_at(Cell cell) const {
    const Workshop* shop = shops_.find(cell);
    return shop != nullptr && shop->batch > 0 && building_at(cell) ? shop : nullptr;
}

/// Bills are kept at the top left cell of the workshop, or of its site.
Cell Workshops::corner_at(Cell cell) const {
    return things_.corner_at(cell, things_.any_large() && things_.at(cell, Form::site) ? Form::site : Form::fixture);
}

bool Workshops::is_for(Cell corner, FactionId faction) const {
    return shops_.contains(corner) && shops_.at(corner).faction == faction;
}

/// It does for as long as it has a bill that takes labour, even one that calls for nothing just now.
bool Workshops::wants_fuel(Cell corner) const {
    if (!fuel_.is_in_use() || !shops_.contains(corner) || !fuel_.is_needed_by(building_at(corner))) {
        return false;
    }
    return std::ranges::any_of(shops_.at(corner).bills, [&](const Bill& bill) {
        return recipes_[bill.recipe].labour > 0 && suits(recipes_[bill.recipe], building_at(corner));
    });
}

bool Workshops::is_out_of_fuel(Cell corner) const {
    return wants_fuel(corner) && fuel_.ticks_left(building_at(corner), ingredients_at(corner)) == 0;
}

std::vector<Amount> Workshops::ingredients_at(Cell corner) const {
    const Workshop* shop = busy_at(corner);
    if (shop == nullptr) {
        return {};
    }
    std::vector<Amount> items = recipes_[shop->recipe].items;
    for (Amount& item : items) {
        item.count *= shop->batch;
    }
    return items;
}

Demand Workshops::demand_at(Cell cell) const {
    const Cell corner = corner_at(cell);
    if (wants_fuel(corner)) {
        const ThingId building = building_at(corner);
        return {building, fuel_.added_to(ingredients_at(corner), building), shops_.at(corner).faction};
    }
    const Workshop* shop = busy_at(corner);
    if (shop == nullptr) {
        return {};
    }
    return {building_at(cell), ingredients_at(corner), shop->faction};
}

void Workshops::fields(Visitor& visit) {
    Keys names;
    std::ranges::transform(recipes_, std::back_inserter(names), &Recipe::name);
    // A world keeps its content, and so no recipe has gone.
    const std::vector<int> places = visit.renumbering("recipes", names);
    shops_.visit_as("shops", visit);
    const auto renumber = [&](std::uint32_t& recipe) {
        recipe = places.at(recipe);
        require(recipe < recipes_.size(), "a workshop follows no known recipe");
    };
    if (visit.loading()) {
        under_way_.clear();
        shops_.each([&](Cell, Workshop& shop) {
            renumber(shop.recipe);
            std::ranges::for_each(shop.bills, renumber, &Bill::recipe);
            require(shop.batch <= most_cooking, "a workshop's batch is too large");
            require(shop.faction.index < world_.content().factions().size(), "a workshop has no such faction");
            count_under_way(shop, 1);
        });
    }
}

} // namespace croft
