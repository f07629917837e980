// A workshop's bills as a player sees and edits them, and its part in a chain of reasons.
#include "workshops.hpp"

namespace croft {
namespace {

constexpr int workshop_range = 256;

std::string bill_order(const Recipe& recipe, const Bill& bill) {
    return concat(R"(do = "set_bill", recipe = )", toml_text(recipe.name), ", count = ", bill.count,
                  ", keep_in_stock = ", bill.keeps ? "true" : "false");
}

} // namespace

std::optional<Objection> SetBill::check(const Content& content) const {
    return Craft{.recipe = recipe}.check(content).or_else([&] { return outside("count", count, 0, Craft::most); });
}

void Workshops::add_advice(Setup& setup) {
    setup.order<SetBill>([this](const SetBill& order) { return set_bill(order); });
    setup.settings([this](Cell cell) { return settings_at(cell); });
    setup.source([this](KindId wanted, Cell near) { return source_of(wanted, near); });
}

Result<> Workshops::set_bill(const SetBill& order) {
    return add_bill({.at = order.at, .recipe = order.recipe}).transform([&] {
        std::vector<Bill>& bills = shops_.at(corner_at(order.at)).bills;
        const auto bill = std::ranges::find(bills, order.recipe, [&](Bill each) { return recipes_[each.recipe].name; });
        bill->count = order.count;
        bill->keeps = order.keep_in_stock;
        if (order.sooner && bill != bills.begin()) {
            std::iter_swap(bill, bill - 1);
        }
        add_to_reviews(corner_at(order.at));
    });
}

PlaceSettings Workshops::settings_at(Cell cell) const {
    const ThingId building = building_at(cell);
    if (!kinds_.contains(building) || !may_use(world_.faction(), things_.owner(building))) {
        return {};
    }
    PlaceSettings settings{.sort = things_.kind(building).name, .at = things_.cell(building)};
    const Workshop* shop = shops_.find(settings.at);
    const std::vector<Bill> bills =
        shop != nullptr && shop->faction == world_.faction() ? shop->bills : std::vector<Bill>{};
    for (const Bill& bill : bills) {
        const Recipe& recipe = recipes_[bill.recipe];
        PlaceSettings::Row row{recipe.name, bill_order(recipe, bill), {"count", "keep_in_stock"}};
        if (!settings.rows.empty()) {
            row.buttons.emplace_back("sooner", row.order + ", sooner = true");
        }
        row.buttons.emplace_back("remove", bill_order(recipe, {}));
        settings.rows.push_back(std::move(row));
    }
    PlaceSettings::Row additions{.label = "add a bill"};
    for (std::uint32_t index = 0; index < recipes_.size(); ++index) {
        if (suits(recipes_[index], building) && !std::ranges::contains(bills, index, &Bill::recipe) &&
            world_.why_locked(Craft::verb, recipes_[index].name).empty()) {
            additions.buttons.emplace_back(recipes_[index].name, bill_order(recipes_[index], {.count = 1}));
        }
    }
    if (!additions.buttons.empty()) {
        settings.rows.push_back(std::move(additions));
    }
    return settings;
}

/// The first of its items of which the faction has too few, apart from what the workshop there holds.
KindId Workshops::lack_for(const Recipe& recipe, Cell near) const {
    if (const KindId lack = shops_.contains(near) ? deliveries_.lack_at(near) : KindId{};
        std::ranges::contains(recipe.items, lack, &Amount::kind)) {
        return lack;
    }
    const auto is_short = [&](Amount item) { return things_.usable_units(item.kind, world_.faction()) < item.count; };
    const auto item = std::ranges::find_if(recipe.items, is_short);
    return item != recipe.items.end() ? item->kind : KindId{};
}

ThingId Workshops::nearest_for(const Recipe& recipe, Cell near, const std::function<bool(Cell)>& wanted) const {
    return kinds_.nearest(near, workshop_range, [&](ThingId building) {
        return suits(recipe, building) && may_use(world_.faction(), things_.owner(building)) &&
               wanted(things_.cell(building));
    });
}

/// Of the recipes that make it, it speaks of one that has a bill, or else of one that has a workshop and its items.
std::optional<ChainLink> Workshops::source_of(KindId wanted, Cell near) const {
    const Content& content = world_.content();
    std::optional<ChainLink> best;
    std::tuple<bool, bool, bool, bool> best_merit;
    for (std::uint32_t index = 0; index < recipes_.size(); ++index) {
        const Recipe& recipe = recipes_[index];
        if (!std::ranges::contains(recipe.makes, wanted, &Amount::kind)) {
            continue;
        }
        const ThingId ordered = nearest_for(recipe, near, [&](Cell corner) {
            return shops_.contains(corner) && shops_.at(corner).faction == world_.faction() &&
                   std::ranges::contains(shops_.at(corner).bills, index, &Bill::recipe);
        });
        const ThingId building = ordered ? ordered : nearest_for(recipe, near, [](Cell) { return true; });
        const std::string& workshop = building ? things_.kind(building).name : content[recipe.workshops[0]].name;
        ChainLink link{concat(content[wanted].name, " is made at the ", workshop)};
        if (building) {
            link.cell = things_.cell(building);
        }
        link.lacks = lack_for(recipe, link.cell.value_or(near));
        const std::string lock = world_.why_locked(Craft::verb, recipe.name);
        if (!lock.empty()) {
            link.text += ", but " + lock;
            link.lacks = {};
        } else if (!building) {
            link.text += ", and there is none";
            link.remedy = R"(do = "build", kind = )" + toml_text(workshop);
            link.remedy_text = "build a " + workshop;
        } else if (!ordered) {
            link.text += ", which has no bill for it";
            link.remedy =
                concat(R"(do = "craft", at = )", things_.cell(building), ", recipe = ", toml_text(recipe.name),
                       ", count = ", recipe.labour > 0 ? 1 : most_cooking);
            link.remedy_text = "order some";
        } else if (link.lacks) {
            link.text += ", which has no " + content[link.lacks].name;
        } else {
            link.text += "; " + explain(things_.cell(building));
        }
        if (const std::tuple merit(lock.empty(), static_cast<bool>(ordered), static_cast<bool>(building), !link.lacks);
            !best || merit > best_merit) {
            best = std::move(link);
            best_merit = merit;
        }
    }
    return best;
}

} // namespace croft
