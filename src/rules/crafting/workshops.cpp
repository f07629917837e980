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

/// What it must hold to follow a recipe once.
std::vector<Amount> Workshops::needs_of(const Recipe& recipe, ThingId building) const {
    return recipe.labour > 0 && fuel_.is_needed_by(building) ? fuel_.least_added_to(recipe.items, building)
                                                             : recipe.items;
}

Demand Workshops::demand_at(Cell cell) const {
    const Cell corner = corner_at(cell);
    const Workshop* shop = busy_at(corner);
    const bool burns = wants_fuel(corner);
    if (shop == nullptr && !burns) {
        return {};
    }
    Demand demand{building_at(burns ? corner : cell), ingredients_at(corner), shops_.at(corner).faction};
    if (burns) {
        demand.items = fuel_.added_to(demand.items, demand.holder);
    }
    if (shop == nullptr) {
        demand.enough.emplace();
    } else if (demand.holder && (burns || shop->batch > 1)) {
        demand.enough = needs_of(recipes_[shop->recipe], demand.holder);
    }
    return demand;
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
        under_way_.reset();
        shops_.each([&](Cell corner, Workshop& shop) {
            add_to_reviews(corner);
            renumber(shop.recipe);
            std::ranges::for_each(shop.bills, renumber, &Bill::recipe);
            require(shop.batch <= most_cooking, "a workshop's batch is too large");
            require(shop.faction.index < world_.content().factions().size(), "a workshop has no such faction");
            require(shop.unsupplied >= 0 && shop.unsupplied <= most_cooking, "a workshop lacks more than a batch");
        });
    }
}

} // namespace croft
