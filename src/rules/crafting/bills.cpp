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
    add_to_reviews(corner);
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
int Workshops::times_wanted(const Bill& bill, Cell corner, const Workshop& shop) const {
    const ThingId building = building_at(corner);
    const Recipe& recipe = recipes_[bill.recipe];
    const Amount product = recipe.makes[0];
    if (!bill.keeps) {
        // What is cooked counts only once it is safely off the fire.
        return bill.count - (recipe.labour == 0 ? things_.units_held(building, product.kind) / product.count : 0);
    }
    const std::int64_t short_by = bill.count - reach_.units_from(product.kind, shop.faction, things_.area(building)) -
                                  under_way_elsewhere(product.kind, corner, shop);
    return static_cast<int>(std::clamp<std::int64_t>((short_by + product.count - 1) / product.count, 0, most_cooking));
}

/// The zone in which a workshop's products count. It depends on the map alone, as the building may have gone.
ZoneId Workshops::zone_at(Cell corner, FactionId faction) const {
    const auto crews = world_.work().crews();
    const auto way = std::ranges::find(crews, faction, [](Way each) { return faction_of(each); });
    if (way == crews.end()) {
        return {};
    }
    const Zones& zones = world_.navigator().zones();
    ZoneId zone = zones.zone(corner, *way);
    for (const Cell side : sides) {
        if (!zone) {
            zone = zones.zone(corner + side, *way);
        }
    }
    return zone;
}

void Workshops::find_under_way() {
    if (!under_way_ || crews_counted_ != world_.work().crews().size()) {
        under_way_.emplace();
        crews_counted_ = world_.work().crews().size();
        shops_.each([this](Cell cell, const Workshop& shop) { count_under_way(cell, shop, 1); });
    }
}

void Workshops::count_under_way(Cell corner, const Workshop& shop, int sign) {
    if (under_way_ && shop.batch > shop.unsupplied) {
        const Amount product = recipes_[shop.recipe].makes[0];
        (*under_way_)[{shop.faction, zone_at(corner, shop.faction), product.kind}] +=
            std::int64_t{sign} * (shop.batch - shop.unsupplied) * product.count;
    }
}

/// It needs `find_under_way` first.
std::int64_t Workshops::under_way_elsewhere(KindId product, Cell corner, const Workshop& shop) const {
    const auto& totals = under_way_.value();
    const auto total = totals.find({shop.faction, zone_at(corner, shop.faction), product});
    if (total == totals.end()) {
        return 0;
    }
    const Amount made = recipes_[shop.recipe].makes[0];
    const int own_times = made.kind == product ? std::max(shop.batch - shop.unsupplied, 0) : 0;
    return total->second - std::int64_t{own_times} * made.count;
}

/// What is under way is counted by zone, and so afresh if a workshop may be in another.
void Workshops::follow(Map::Edit edit) {
    if (!under_way_ || !edit.ways_changed) {
        return;
    }
    const Zones& zones = world_.navigator().zones();
    const auto has_rezoned = [&](Way way) { return zones.has(way) && !zones.changes(way).chunks.empty(); };
    if (shops_.contains(edit.cell) ||
        std::ranges::any_of(sides, [&](Cell side) { return shops_.contains(edit.cell + side); }) ||
        std::ranges::any_of(world_.work().crews(), has_rezoned)) {
        under_way_.reset();
    }
}

/// A bill that can be supplied comes before one that cannot. Among equals it stays with the one that it follows, or
/// else takes the first.
Workshops::Batch Workshops::best_batch(Cell corner, const Workshop& shop) const {
    const ThingId building = building_at(corner);
    Batch chosen{.recipe = shop.recipe};
    std::optional<std::pair<bool, bool>> best;
    for (const Bill& bill : shop.bills) {
        const Recipe& recipe = recipes_[bill.recipe];
        if (!suits(recipe, building)) {
            continue;
        }
        const bool is_current = shop.batch > 0 && bill.recipe == shop.recipe;
        // Labour that is begun is not thrown away because the stock has been made up meanwhile.
        const int times = is_current && shop.labour > 0 ? 1 : times_wanted(bill, corner, shop);
        if (times <= 0) {
            continue;
        }
        const int batch = recipe.labour > 0 ? 1 : std::min(times, most_cooking);
        const int supplied = times_supplied(recipe, batch, building, shop.faction);
        if (const std::pair merit(supplied > 0, is_current); !best || merit > *best) {
            best = merit;
            chosen = {bill.recipe, batch, batch - supplied};
        }
    }
    return chosen;
}

bool Workshops::has_changed_hands(Cell corner, const Workshop& shop) const {
    const ThingId building = building_at(corner);
    return building && !may_use(shop.faction, things_.owner(building)) && !things_.at(corner, Form::site);
}

/// Whether it is done, or has no workshop and none is planned.
bool Workshops::has_lapsed(const Bill& bill, Cell corner) const {
    const ThingId building = building_at(corner);
    const bool has_workshop = suits(recipes_[bill.recipe], building) && things_.cell(building) == corner;
    return bill.count <= 0 || (!has_workshop && !things_.at(corner, Form::site));
}

/// Whether it has no bill, and nothing to be taken out.
bool Workshops::is_finished(Cell corner, const Workshop& shop) const {
    if (!shop.bills.empty()) {
        return false;
    }
    const ThingId building = building_at(corner);
    return !kinds_.contains(building) || things_.cell(building) != corner || things_.held_by(building).empty();
}

/// A test of whether one more unit of a kind can be had.
std::function<bool(KindId)> Workshops::fuel_in_reach(Cell corner) const {
    return [this, building = building_at(corner), faction = shops_.at(corner).faction](KindId kind) {
        const Amount one_more{kind, things_.units_held(building, kind) + 1};
        return times_supplied({&one_more, 1}, 1, building, faction) > 0;
    };
}

/// `would_choose_otherwise` must know of all that this can change.
void Workshops::choose(Cell cell) {
    if (!shops_.contains(cell)) {
        return;
    }
    Workshop& shop = shops_.at(cell);
    const ThingId building = building_at(cell);
    if (std::ranges::any_of(shop.bills, &Bill::keeps)) {
        find_under_way();
    }
    // A workshop that has changed hands drops its bills, and its new owner empties it.
    if (has_changed_hands(cell, shop)) {
        count_under_way(cell, shop, -1);
        shop.bills.clear();
        shop.faction = things_.owner(building);
        count_under_way(cell, shop, 1);
    }
    const std::size_t dropped = std::erase_if(shop.bills, [&](const Bill& bill) { return has_lapsed(bill, cell); });
    const Batch chosen = best_batch(cell, shop);
    const bool is_another = chosen.recipe != shop.recipe || chosen.times != shop.batch;
    if (is_another) {
        shop.labour = 0;
    }
    if (is_another || (dropped > 0 && fuel_.is_needed_by(building))) {
        world_.work().touch(cell);
    }
    count_under_way(cell, shop, -1);
    shop.recipe = chosen.recipe;
    shop.batch = chosen.times;
    shop.unsupplied = chosen.unsupplied;
    count_under_way(cell, shop, 1);
    if (wants_fuel(cell)) {
        fuel_.choose(building, fuel_in_reach(cell));
    }
    if (is_finished(cell, shop)) {
        shops_.erase(cell);
    }
}

/// How many times over the items can be had, up to `most`.
int Workshops::times_supplied(std::span<const Amount> items, int most, ThingId building, FactionId faction) const {
    // One that blocks its cells is worked from beside them.
    const Area around = things_.area(building).grown(things_.kind(building).cover.barrier == Barrier::none ? 0 : 1);
    int best = 0;
    ZoneId asked;
    for (const Way way : world_.work().crews()) {
        if (faction_of(way) != faction) {
            continue;
        }
        around.each([&](Cell cell) {
            const ZoneId zone = world_.navigator().zones().zone(cell, way);
            if (!zone || best == most || std::exchange(asked, zone) == zone) {
                return;
            }
            int times = most;
            for (const Amount& item : items) {
                // A copy, as Clang 22 under ThreadSanitizer adds a new Amount's padding to its count.
                Amount wanted = item;
                wanted.count *= times;
                times = deliveries_.obtainable(building, wanted, zone) / item.count;
            }
            best = std::max(best, times);
        });
    }
    return best;
}

int Workshops::times_supplied(const Recipe& recipe, int most, ThingId building, FactionId faction) const {
    return times_supplied(needs_of(recipe, building), most, building, faction);
}

void Workshops::tick_off(Workshop& shop, std::uint32_t recipe, int times) {
    for (Bill& bill : shop.bills) {
        if (bill.recipe == recipe && !bill.keeps) {
            bill.count -= times;
        }
    }
}

} // namespace croft
