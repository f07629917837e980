// A workshop follows one of its bills at a time. It is brought the items, has its labour or its time on the fire, and
// then holds the products until someone takes them away.
#include "fuel.hpp"
#include "recipes.hpp"

#include <croft/core/spiral.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/clearing.hpp>
#include <croft/rules/crafting.hpp>
#include <croft/rules/deliveries.hpp>
#include <croft/rules/hands.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

/// The most units that go on a fire together.
constexpr int most_cooking = 10;
/// A workshop chooses among its bills when it is touched, and also this often, as stocks change elsewhere.
constexpr Tick review_every = 20;

struct Bill {
    std::uint32_t recipe = 0;
    int count = 0; ///< times still to go, or the units to keep
    bool keeps = false;

    void fields(auto& visit) {
        visit("recipe", recipe);
        visit("count", count);
        visit("keeps", keeps);
    }
};

struct Workshop {
    std::vector<Bill> bills; ///< no two for one recipe
    std::uint32_t recipe = 0;
    int batch = 0; ///< how many times over it wants the recipe's items now; 0 if it is idle
    int labour = 0;
    FactionId faction = first_faction; ///< whose bills they are

    void fields(auto& visit) {
        visit("bills", bills);
        visit("recipe", recipe);
        visit("batch", batch);
        visit("labour", labour);
        visit("faction", faction);
    }
};

class Workshops {
public:
    Workshops(Setup& setup, const Cooking& cooking)
        : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()),
          clearing_(setup.needed<Clearing>()), recipes_(read_recipes(world_.content(), cooking)), fuel_(setup),
          deliveries_(
              setup, "supply", 4, [this] { return shops_.empty(); }, [this](Cell cell) { return demand_at(cell); }),
          craft_(world_.work(), world_.map(), crafting()), collect_(world_.work(), world_.map(), collecting()) {
        setup.order<Craft>([this](const Craft& order) { return add_bill(order); });
        setup.order<Cancel>([this](const Cancel& order) {
            cancel(order.area);
            return Result<>{};
        });
        setup.drop_saved("workshops.under_way");
        setup.on_touch([this](Cell cell) { choose(cell); });
        setup.system(Phase::late, [this] {
            shops_.each_in(band_of(world_.size(), world_.tick(), review_every),
                           [this](Cell cell, const Workshop& shop) {
                               if (shop.bills.size() != 1 || shop.bills[0].keeps || wants_fuel(cell)) {
                                   choose(cell);
                               }
                           });
        });
        setup.explain_cell([this](Cell cell) { return explain(corner_at(cell)); });
        setup.explain_thing([this](ThingId thing) {
            return things_.kind(thing).form == Form::fixture ? explain(things_.cell(thing)) : "";
        });
        Uses::add(setup, 4, [this](ThingId, const Use& order) {
            return craft_.job_at(order.aim).or_else([&] { return collect_.job_at(order.aim); });
        });
    }

    void fields(Visitor& visit) {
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

private:
    const Workshop* busy_at(Cell cell) const {
        const Workshop* shop = shops_.find(cell);
        return shop != nullptr && shop->batch > 0 && building_at(cell) ? shop : nullptr;
    }
    ThingId building_at(Cell cell) const { return things_.at(cell, Form::fixture); }
    /// Bills are kept at the top left cell of the workshop, or of its site.
    Cell corner_at(Cell cell) const {
        return things_.corner_at(cell,
                                 things_.any_large() && things_.at(cell, Form::site) ? Form::site : Form::fixture);
    }
    bool is_for(Cell corner, FactionId faction) const {
        return shops_.contains(corner) && shops_.at(corner).faction == faction;
    }

    /// It does for as long as it has a bill that takes labour, even one that calls for nothing just now.
    bool wants_fuel(Cell corner) const {
        if (!fuel_.is_in_use() || !shops_.contains(corner) || !fuel_.is_needed_by(building_at(corner))) {
            return false;
        }
        return std::ranges::any_of(shops_.at(corner).bills, [&](const Bill& bill) {
            return recipes_[bill.recipe].labour > 0 && suits(recipes_[bill.recipe], building_at(corner));
        });
    }
    bool is_out_of_fuel(Cell corner) const {
        return wants_fuel(corner) && fuel_.ticks_left(building_at(corner), ingredients_at(corner)) == 0;
    }

    void cancel(Area area) {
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

    bool suits(const Recipe& recipe, ThingId building) const {
        return building && std::ranges::contains(recipe.workshops, things_.kind_id(building));
    }

    Result<> add_bill(const Craft& order) {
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

    /// How many more times a bill wants its recipe followed, leaving out what this workshop has under way.
    int times_wanted(const Bill& bill, ThingId building, FactionId faction) const {
        const Recipe& recipe = recipes_[bill.recipe];
        const Amount product = recipe.makes[0];
        if (!bill.keeps) {
            // What is cooked counts only once it is safely off the fire.
            return bill.count - (recipe.labour == 0 ? things_.units_held(building, product.kind) / product.count : 0);
        }
        const auto coming = under_way_.find({faction, product.kind});
        const std::int64_t short_by = bill.count - things_.usable_units(product.kind, faction) -
                                      (coming != under_way_.end() ? coming->second : 0);
        return static_cast<int>(
            std::clamp<std::int64_t>((short_by + product.count - 1) / product.count, 0, most_cooking));
    }

    void count_under_way(const Workshop& shop, int sign) {
        if (shop.batch > 0) {
            const Amount product = recipes_[shop.recipe].makes[0];
            under_way_[{shop.faction, product.kind}] += sign * shop.batch * product.count;
        }
    }

    /// The first bill that can be supplied, or else the first that is wanted. One that is begun is stayed with.
    void choose(Cell cell) {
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

    bool can_be_supplied(std::span<const Amount> items, ThingId building, FactionId faction) const {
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

    std::vector<Amount> ingredients_at(Cell corner) const {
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

    Demand demand_at(Cell cell) const {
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

    bool holds_all(ThingId building, std::span<const Amount> items) const {
        return std::ranges::all_of(items,
                                   [&](Amount item) { return things_.units_held(building, item.kind) >= item.count; });
    }

    /// Labour is booked a stride at a time, so it is capped at what the fuel allows.
    Outcome labour_with_fuel(const Turn& turn, Workshop& shop, ThingId building) {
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

    ChoreDef crafting() {
        const auto possible = [this](Cell cell) {
            const Workshop* shop = busy_at(cell);
            return shop != nullptr && recipes_[shop->recipe].labour > 0 &&
                   holds_all(building_at(cell), recipes_[shop->recipe].items) && !is_out_of_fuel(cell) &&
                   surplus_at(cell).empty();
        };
        const auto labour = [this](const Turn& turn) {
            Workshop& shop = shops_.at(corner_at(turn.cell()));
            const ThingId building = building_at(turn.cell());
            Outcome outcome = fuel_.is_needed_by(building) ? labour_with_fuel(turn, shop, building)
                                                           : turn.labour_on(shop.labour, recipes_[shop.recipe].labour);
            if (outcome.is_done()) {
                finish(shop, building);
            }
            return outcome;
        };
        const auto describe = [this](Cell cell) {
            return concat("make ", busy_at(cell) != nullptr ? recipes_[busy_at(cell)->recipe].name : "something",
                          " at ", cell);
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
                .corner = std::bind_front(&Workshops::corner_at, this)};
    }

    /// Gives the freshness of the stalest. Whatever else it holds is fuel, and stays.
    int use_up_ingredients(ThingId building, std::vector<Amount> left) {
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

    void finish(Workshop& shop, ThingId building) {
        const Recipe& recipe = recipes_[shop.recipe];
        const int fresh = use_up_ingredients(building, recipe.items);
        for (const Amount product : recipe.makes) {
            const int stack = world_.content()[product.kind].stack;
            for (int left = product.count; left > 0; left -= stack) {
                limit_freshness(world_, things_.create_held(product.kind, building, std::min(left, stack), "crafted"),
                                fresh);
            }
        }
        shop.labour = 0;
        tick_off(shop, shop.recipe, 1);
    }

    static void tick_off(Workshop& shop, std::uint32_t recipe, int times) {
        for (Bill& bill : shop.bills) {
            if (bill.recipe == recipe && !bill.keeps) {
                bill.count -= times;
            }
        }
    }

    /// What a workshop holds beyond what it wants: each stack, and how many of its units.
    std::vector<std::pair<ThingId, int>> surplus_at(Cell cell) const {
        std::vector<std::pair<ThingId, int>> surplus;
        if (!shops_.contains(cell)) {
            return surplus;
        }
        std::vector<Amount> wanted = demand_at(cell).items;
        for (const ThingId item : things_.held_by(building_at(cell))) {
            int units = things_.count(item);
            if (const auto want = std::ranges::find(wanted, things_.kind_id(item), &Amount::kind);
                want != wanted.end()) {
                units -= std::min(units, want->count);
                want->count -= things_.count(item) - units;
            }
            if (units > 0) {
                surplus.emplace_back(item, units);
            }
        }
        return surplus;
    }

    ChoreDef collecting() {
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
    Cell spot_near(Cell place, FactionId faction) const {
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

    std::string explain(Cell cell) const {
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
        for (const std::string& more : {deliveries_.why(cell), craft_.why(cell), collect_.why(cell)}) {
            text += more.empty() ? "" : "; " + more;
        }
        return text;
    }

    World& world_;
    Things& things_;
    Carrying& carrying_;
    const Clearing& clearing_;
    std::vector<Recipe> recipes_;
    Fuel fuel_;
    CellMap<Workshop> shops_{world_.size()};
    std::map<std::pair<FactionId, KindId>, std::int64_t> under_way_; ///< units of each product, over all workshops
    Deliveries deliveries_;
    Chore craft_;
    Chore collect_;
};

} // namespace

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
            .after = {"hands"},
            .gives_way = {.thing_keys = {"fuel"}, .states = {"fuel"}}};
}

} // namespace croft
