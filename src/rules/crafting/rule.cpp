// The crafting rule: what it installs, how it explains a workshop, and its order.
#include "workshops.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/sense_checks.hpp>

namespace croft {
namespace {

KindSet workshop_kinds(const Things& things, std::span<const Recipe> recipes) {
    const KindSet fixtures(things, [](const Kind& kind) { return kind.form == Form::fixture; });
    return fixtures.those([&](KindId kind) {
        return std::ranges::any_of(recipes,
                                   [&](const Recipe& recipe) { return std::ranges::contains(recipe.workshops, kind); });
    });
}

} // namespace

Workshops::Workshops(Setup& setup, const Cooking& cooking)
    : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()),
      unloading_(setup.needed<Unloading>()), reach_(setup.needed<Reach>()), workmanship_(setup.part<Workmanship>()),
      recipes_(read_recipes(world_.content(), cooking)), kinds_(workshop_kinds(things_, recipes_)), fuel_(setup),
      deliveries_(
          setup, "supply", 4, [this] { return shops_.empty(); }, [this](Cell cell) { return demand_at(cell); }, kinds_,
          Scope::local),
      craft_(world_.work(), world_.map(), crafting()), collect_(world_.work(), world_.map(), collecting()) {
    setup.part<RecipeBook>().recipes = recipes_;
    for (const Recipe& recipe : recipes_) {
        reach_.count(recipe.makes[0].kind);
    }
    setup.on_edit([this](Map::Edit edit) { follow(edit); });
    setup.order<Craft>([this](const Craft& order) { return add_bill(order); });
    setup.order<Cancel>([this](const Cancel& order) {
        cancel(order.area);
        return Result<>{};
    });
    setup.drop_saved("workshops.under_way");
    setup.on_touch(
        {.kinds = {Form::item, Form::fixture, Form::site}},
        [this](Cell cell) { return must_choose_when_touched(cell); }, [this](Cell cell) { choose(cell); });
    // A site that lies over a large workshop changes which cell has the bills.
    setup.on_change(
        {.kinds = Form::site, .when = [this](const Change&) { return things_.any_large(); }},
        [this](const Change& change) { change.area().each([this](Cell cell) { world_.work().touch(cell); }); });
    setup.system(Phase::late, [this] { review_in_turn(); });
    setup.explain_cell([this](Cell cell) { return explain(corner_at(cell)); });
    setup.explain_thing([this](ThingId thing) {
        return things_.kind(thing).form == Form::fixture ? explain(things_.cell(thing)) : "";
    });
    add_advice(setup);
    Uses::add(setup, 4, [this](ThingId, const Use& order) {
        return craft_.job_at(order.aim).or_else([&] { return collect_.job_at(order.aim); });
    });
}

std::string Workshops::explain(Cell cell) const {
    if (!shops_.contains(cell) || !things_.is_open_to_view(shops_.at(cell).faction)) {
        return "";
    }
    const Workshop* shop = busy_at(cell);
    const std::string_view idle = things_.at(cell, Form::site) ? "its orders wait for it to be built"
                                                               : "its orders call for nothing more just now";
    std::string text = shop != nullptr ? "making " + recipes_[shop->recipe].name : std::string(idle);
    if (is_out_of_fuel(cell)) {
        text += "; it has no fuel";
    }
    for (const std::string& more :
         {deliveries_.why(cell), craft_.why(cell), collect_.why(cell), lacks_of_other_bills(cell)}) {
        text += more.empty() ? "" : "; " + more;
    }
    return text;
}

/// For the orders that it is not following, the items of which too few can be had.
std::string Workshops::lacks_of_other_bills(Cell corner) const {
    const Workshop* shop = busy_at(corner);
    if (shop == nullptr) {
        return "";
    }
    std::string text;
    for (const Bill& bill : shop->bills) {
        const Recipe& recipe = recipes_[bill.recipe];
        for (const Amount item : recipe.items) {
            if (bill.recipe != shop->recipe && times_supplied({&item, 1}, 1, building_at(corner), shop->faction) == 0) {
                text += concat(text.empty() ? "" : "; ", recipe.name, " takes ", item.count, " ",
                               world_.content()[item.kind].name, ", and there is not enough that can be reached");
            }
        }
    }
    return text;
}

Keys Craft::choices(std::string_view /*field*/, const Content& content) {
    Keys names;
    std::ranges::transform(content.section("recipe").members(), std::back_inserter(names), &Value::key);
    return names;
}

std::optional<Objection> Craft::check(const Content& content) const {
    if (content.section("recipe").find(recipe) == nullptr) {
        return Objection{"recipe", unknown_name("recipe", recipe, choices("recipe", content))};
    }
    if (count && keep) {
        return Objection{"keep", R"(give "count" or "keep", not both)"};
    }
    return keep ? outside("keep", *keep, 0, most) : outside("count", count.value_or(1), 1, most);
}

Rule crafting_rule() {
    const auto install = [](Setup& setup) {
        setup.state<Workshops>("workshops", setup, setup.state<Cooking>("cooking", setup));
        install_tools(setup);
        watch_bills(setup);
    };
    return {.name = "crafting",
            .needs = {"carrying"},
            .keys = {.sections = {"recipe"},
                     .thing = {"cook", "hearth", "tool", "fuel"},
                     .mentions = {{.path = "thing.*.cook.into", .needs_one = "thing.*.cook"},
                                  {.path = "thing.*.fuel.items", .needs_one = "thing.*.fuel"},
                                  {.path = "recipe.*.at", .needs_one = "recipe.*"},
                                  {.path = "recipe.*.items", .needs_all = "recipe.*"},
                                  {.path = "recipe.*.makes", .needs_one = "recipe.*"},
                                  {.path = "recipe.*.cooks", .needs_all = "recipe.*", .with_key = "cook"}}},
            .content = built_in_content("crafting"),
            .install = install,
            .version = 2,
            .after = {"hands", "combat", "resting", "fire"},
            .gives_way = {.thing_keys = {"fuel"}, .verbs = {"set_bill"}, .states = {"fuel", "heated since"}}};
}

} // namespace croft
