// Adding and cancelling a workshop's bills, and choosing the one that it follows.
#include "workshops.hpp"

namespace croft {

bool Workshops::suits(const Recipe& recipe, ThingId building) const {
    return building && std::ranges::contains(recipe.workshops, things_.kind_id(building));
}

Result<> Workshops::add_bill(const Craft& order) {
    const auto index =
        static_cast<std::uint32_t>(std::ranges::find(recipes_, order.recipe, &Recipe::name) - recipes_.begin());
    const Recipe& recipe = recipes_.at(index);
    if (!suits(recipe, building_at(order.at)) && !things_.at(order.at, Form::site)) {
        return refuse(concat(in_quotes(recipe.name), " is made at a ", world_.content()[recipe.workshops[0]].name,
                             ", and there is none at ", order.at));
    }
    const Cell corner = corner_at(order.at);
    const ThingId site = things_.at(corner, Form::site);
    if (!may_use(world_.faction(), things_.owner(site ? site : building_at(corner))) ||
        (shops_.contains(corner) && !is_for(corner, world_.faction()))) {
        return refuse(concat("the workshop at ", order.at, " is another faction's"));
    }
    shops_[corner].faction = world_.faction();
    auto& bills = shops_[corner].bills;
    auto bill = std::ranges::find(bills, index, &Bill::recipe);
    if (bill == bills.end()) {
        bill = bills.insert(bill, {index});
    }
    const int more = std::min((bill->keeps ? 0 : bill->count) + order.count.value_or(1), Craft::most);
    *bill = {index, order.keep.value_or(more), order.keep.has_value()};
    std::ranges::for_each(recipe.items, [&](Amount item) { carrying_.track(item.kind); });
    world_.work().touch(order.at);
    return {};
}

void Workshops::cancel(Area area) {
    const auto clear = [&](Cell cell, Workshop& shop) {
        const ThingId site = things_.at(cell, Form::site);
        const ThingId standing = site ? site : building_at(cell);
        if (shop.faction == world_.faction() &&
            !(standing ? things_.area(standing) : Area::of(cell)).clipped(area).empty()) {
            shop.bills.clear();
            world_.work().touch(cell);
        }
    };
    shops_.each_in(area.grown(things_.any_large() ? max_thing_side : 0).clipped(world_.size().area()), clear);
}

/// How many more times a bill wants its recipe followed, leaving out what this workshop has under way.
int Workshops::times_wanted(const Bill& bill, ThingId building, FactionId faction) const {
    const Recipe& recipe = recipes_[bill.recipe];
    const Amount product = recipe.makes[0];
    if (!bill.keeps) {
        // What is cooked counts only once it is safely off the fire.
        return bill.count - (recipe.labour == 0 ? things_.units_held(building, product.kind) / product.count : 0);
    }
    const auto coming = under_way_.find({faction, product.kind});
    const std::int64_t short_by =
        bill.count - things_.usable_units(product.kind, faction) - (coming != under_way_.end() ? coming->second : 0);
    return static_cast<int>(std::clamp<std::int64_t>((short_by + product.count - 1) / product.count, 0, most_cooking));
}

void Workshops::count_under_way(const Workshop& shop, int sign) {
    if (shop.batch > 0) {
        const Amount product = recipes_[shop.recipe].makes[0];
        under_way_[{shop.faction, product.kind}] += sign * shop.batch * product.count;
    }
}

/// The first bill that can be supplied, or else the first that is wanted. One that is begun is stayed with.
void Workshops::choose(Cell cell) {
    if (!shops_.contains(cell)) {
        return;
    }
    Workshop& shop = shops_.at(cell);
    const ThingId building = building_at(cell);
    const bool planned = static_cast<bool>(things_.at(cell, Form::site));
    count_under_way(shop, -1);
    // A workshop that has changed hands drops its bills, and its new owner empties it.
    if (building && !planned && !may_use(shop.faction, things_.owner(building))) {
        shop.bills.clear();
        shop.faction = things_.owner(building);
    }
    const std::size_t dropped = std::erase_if(shop.bills, [&](const Bill& bill) {
        return bill.count <= 0 ||
               (!planned && (!suits(recipes_[bill.recipe], building) || things_.cell(building) != cell));
    });
    if (dropped > 0 && fuel_.is_needed_by(building)) {
        world_.work().touch(cell);
    }
    const auto before = std::pair(shop.recipe, std::exchange(shop.batch, 0));
    int best = 0;
    for (const Bill& bill : shop.bills) {
        const Recipe& recipe = recipes_[bill.recipe];
        const int times = suits(recipe, building) ? times_wanted(bill, building, shop.faction) : 0;
        const int merit = can_be_supplied(recipe.items, building, shop.faction)
                              ? 2 + static_cast<int>(before.second > 0 && bill.recipe == before.first)
                              : 1;
        if (times > 0 && merit > best) {
            best = merit;
            shop.recipe = bill.recipe;
            shop.batch = recipe.labour > 0 ? 1 : std::min(times, most_cooking);
        }
    }
    count_under_way(shop, 1);
    if (before != std::pair(shop.recipe, shop.batch)) {
        shop.labour = 0;
        world_.work().touch(cell);
    }
    if (wants_fuel(cell)) {
        fuel_.choose(building, [&](KindId kind) {
            const Amount one_more{kind, things_.units_held(building, kind) + 1};
            return can_be_supplied({&one_more, 1}, building, shop.faction);
        });
    }
    if (shop.bills.empty() && (!building || things_.cell(building) != cell || things_.held_by(building).empty())) {
        shops_.erase(cell);
    }
}

bool Workshops::can_be_supplied(std::span<const Amount> items, ThingId building, FactionId faction) const {
    const auto has_all_in = [&](ZoneId zone) {
        return zone && std::ranges::all_of(items, [&](Amount item) {
                   return things_.units_held(building, item.kind) >= item.count ||
                          carrying_.in_supply(item.kind, zone) ||
                          deliveries_.coming(things_.cell(building)) == item.kind;
               });
    };
    if (!building) {
        return false;
    }
    // One that blocks its cells is worked from beside them.
    const Area around = things_.area(building).grown(things_.kind(building).cover.barrier == Barrier::none ? 0 : 1);
    bool supplied = false;
    for (const Way way : world_.work().crews()) {
        if (faction_of(way) == faction) {
            around.each(
                [&](Cell cell) { supplied = supplied || has_all_in(world_.navigator().zones().zone(cell, way)); });
        }
    }
    return supplied;
}

void Workshops::tick_off(Workshop& shop, std::uint32_t recipe, int times) {
    for (Bill& bill : shop.bills) {
        if (bill.recipe == recipe && !bill.keeps) {
            bill.count -= times;
        }
    }
}

} // namespace croft
