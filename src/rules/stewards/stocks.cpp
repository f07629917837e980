// The steward of stocks: workshops and their bills, felling, hunting, and somewhere to put it all.
#include "land.hpp"
#include "wants.hpp"

#include <croft/rules/forestry.hpp>
#include <croft/rules/hauling.hpp>
#include <croft/rules/hunting.hpp>

namespace croft {
namespace {

/// There are workshops enough when they would make up what is short in this many ticks of labour each.
constexpr std::int64_t labour_to_a_workshop = 20'000;
constexpr std::int64_t people_to_a_workshop = 8;
constexpr Size pile{5, 5};

bool stands_or_is_planned(const Office& office, KindId kind, Cell cell) {
    return office.things.at(cell, Form::site) || office.things.find_at(cell, kind);
}

void add_workshops(Office& office, Land& land, const Wants& wants) {
    struct Load {
        std::int64_t labour = 0;
        KindId product;
    };
    std::map<KindId, Load> loads;
    for (const KindId kind : wants.kinds()) {
        const Wants::Want& want = wants[kind];
        if (want.short_by == 0 || want.recipe == nullptr) {
            continue;
        }
        // More workshops are of no use while there is nothing for them to work on.
        std::int64_t times = times_for(want.short_by, want.recipe->makes[0].count);
        for (const Amount item : want.recipe->items) {
            times = std::min(times, office.have(item.kind) / item.count);
        }
        Load& load = loads.try_emplace(want.workshop, 0, kind).first->second;
        load.labour += times * want.recipe->labour;
    }
    for (const auto& [kind, load] : loads) {
        std::vector<Cell>& own = office.own.workshops[kind];
        const auto have =
            std::ranges::count_if(own, [&](Cell cell) { return stands_or_is_planned(office, kind, cell); });
        const std::int64_t enough =
            1 + std::min(load.labour / labour_to_a_workshop, office.people / people_to_a_workshop);
        const bool is_hearth = office.reference.hearths.kinds().contains(kind);
        const std::int64_t at_once = 1 + office.people / 400;
        for (std::int64_t more = std::min(enough - have, at_once - office.planned(kind)); more > 0; --more) {
            if (const auto cell = land.place(kind, is_hearth ? Lot::Use::square : Lot::Use::workshops,
                                             wants.shortage_of(load.product))) {
                own.push_back(*cell);
            }
        }
    }
}

/// One hearth in several is kept for whatever else comes to hand, such as game, which would rot. The rest never wait
/// for that.
bool is_kept_for_odds(const Office& office, KindId workshop, int place) {
    return office.reference.hearths.kinds().contains(workshop) && place % 12 == 2;
}

/// A bill is given again when its number has changed much, and daily, for a workshop that has been rebuilt.
void give_bill(Office& office, const Recipe& recipe, KindId workshop, int keep, bool is_for_odds) {
    const std::vector<Cell>& cells = office.own.workshops[workshop];
    Stewardship::Bill& bill = office.own.bills[recipe.name];
    const bool has_changed = std::abs(keep - bill.keep) > bill.keep / 8 ||
                             (keep > bill.keep && office.have(recipe.makes[0].kind) >= bill.keep);
    const bool is_old = keep > 0 && office.world.tick() - ticks_per_day >= bill.given;
    if (has_changed || is_old) {
        bill = {keep, 0, office.world.tick()};
    }
    for (; bill.workshops < std::ssize(cells); ++bill.workshops) {
        if (is_kept_for_odds(office, workshop, bill.workshops) == is_for_odds) {
            office.give(Craft{.at = cells[bill.workshops], .recipe = recipe.name, .keep = bill.keep});
        }
    }
}

void give_bills(Office& office, const Wants& wants) {
    for (const Recipe& recipe : office.reference.recipes) {
        const Wants::Want& want = wants[recipe.makes[0].kind];
        const auto is_own = [&](KindId kind) { return office.own.workshops.contains(kind); };
        const auto workshop = std::ranges::find_if(recipe.workshops, is_own);
        if (workshop == recipe.workshops.end()) {
            continue;
        }
        const auto units = static_cast<int>(want.units);
        if (want.recipe == &recipe && units > 0) {
            give_bill(office, recipe, want.workshop, units, false);
        } else if (recipe.labour == 0 && units > 0) {
            give_bill(office, recipe, *workshop, std::min(units + units / 4, Craft::most), true);
        } else if (office.own.bills.contains(recipe.name)) {
            give_bill(office, recipe, *workshop, 0, false);
        }
    }
}

bool may_take(const Office& office, const Land& land, ThingId thing) {
    const Cell cell = office.things.cell(thing);
    const auto lot = office.own.lots.find(land.lot_at(cell));
    return !office.things.owner(thing) && (lot == office.own.lots.end() || !lot->second.is_players) &&
           office.covers(Area::of(cell)) && office.can_reach(cell);
}

/// The nearest few to the villages that the steward may take. Those that are marked already are among them.
std::vector<ThingId> nearest_to_take(const Office& office, const Land& land, std::span<const KindId> kinds, int range,
                                     std::int64_t count) {
    const KindSet wanted(office.things, [&](const Kind& kind) {
        return std::ranges::any_of(kinds, [&](KindId each) { return &office.world.content()[each] == &kind; });
    });
    const auto is_free = [&](ThingId thing) { return may_take(office, land, thing); };
    std::vector<ThingId> found;
    for (const Cell village : office.own.villages) {
        found.append_range(
            wanted.nearest_few(village, range, times_for(count, std::ssize(office.own.villages)), is_free));
    }
    return found;
}

void gather(Office& office, const Land& land, const Wants& wants) {
    std::map<KindId, std::pair<std::int64_t, KindId>> to_take;
    for (const KindId kind : wants.kinds()) {
        if (const KindId source = wants[kind].gathered_from; source && wants[kind].short_by > 0) {
            const auto drop = std::ranges::find(office.world.content()[source].drops, kind, &Amount::kind);
            to_take[source] =
                std::max(to_take[source], {times_for(wants[kind].short_by, std::max(drop->count, 1)), kind});
        }
    }
    const int range = static_cast<int>(std::min<std::int64_t>(100 + office.people / 8, 300));
    for (const auto& [source, wanted] : to_take) {
        const auto [count, kind] = wanted;
        const std::string task = office.world.content()[source].key("gather")->name();
        const auto found = nearest_to_take(office, land, {&source, 1}, range, std::min(count, 20 + office.people / 2));
        int marked = 0;
        for (const ThingId thing : found) {
            const Area area = office.things.area(thing);
            if (!land.has_mark(area.min, task) &&
                (task == "chop" ? office.give(Chop{area}) : office.give(Mine{area}))) {
                ++marked;
            }
        }
        if (marked > 0) {
            office.say(concat("marked ", counted(marked, office.name(source)), ", as ", wants.shortage_of(kind)));
        } else if (found.empty() && wants[kind].recipe == nullptr && !wants[kind].crop) {
            office.wait(concat("there is no ", office.name(source), " near enough to give ", office.name(kind)));
        }
    }
}

void hunt(Office& office, const Land& land, const Wants& wants) {
    constexpr int range = 200;
    constexpr std::int64_t most_at_once = 4;
    std::int64_t short_by = 0;
    for (const KindId kind : office.handbook.game) {
        short_by = std::max(short_by, wants[kind].short_by);
    }
    if (short_by == 0 || office.world.tick() / ticks_per_hour % 4 != 0) {
        return;
    }
    for (const ThingId animal :
         nearest_to_take(office, land, office.handbook.hunts, range, std::min(times_for(short_by, 4), most_at_once))) {
        office.give(Hunt{Area::of(office.things.cell(animal))});
    }
}

/// A house may be built round an animal, which then breeds there until it blocks the door.
void hunt_indoors(Office& office, const Land& land) {
    std::vector<Cell> shut_in;
    for (const KindId kind : office.handbook.hunts) {
        office.things.each_cell_of(kind, [&](Cell cell) {
            if (office.world.rooms().climate(cell) == Climate::indoors &&
                may_take(office, land, office.things.at(cell, Form::creature))) {
                shut_in.push_back(cell);
            }
        });
    }
    std::ranges::sort(shut_in);
    for (const Cell cell : shut_in) {
        office.give(Hunt{Area::of(cell)});
    }
}

/// Says how many cells it has added.
int add_pile(Office& office, Land& land, Lot::Use use, const std::vector<KindId>& accepts, const std::string& why) {
    const auto site = accepts.empty() ? std::nullopt : land.site_for(use, pile, why);
    if (!site || !office.give(Stockpile{*site, accepts})) {
        return 0;
    }
    office.say("laid out a stockpile, as " + why);
    return static_cast<int>(pile.cell_count());
}

/// What is one to a stack is left where it is made, as it would take a cell each.
void add_stores(Office& office, Land& land, const Wants& wants) {
    const Content& content = office.world.content();
    const KindId granary = office.handbook.granary;
    const bool has_granaries = granary && wants.can_build(granary);
    std::vector<KindId> goods;
    std::int64_t stacks = 0;
    std::int64_t food_stacks = 0;
    std::int64_t refuse_stacks = 0;
    for (KindId kind{0}; kind.index < content.kinds().size(); ++kind.index) {
        if (content[kind].form != Form::item || content[kind].stack == 1) {
            continue;
        }
        const std::int64_t own = times_for(office.have(kind), content[kind].stack);
        if (std::ranges::contains(office.handbook.refuse, kind)) {
            refuse_stacks += own;
            continue;
        }
        goods.push_back(kind);
        (has_granaries && office.reference.foods.contains(kind) ? food_stacks : stacks) += own;
    }
    const std::int64_t at_once = 1 + office.people / 1000;
    for (std::int64_t added = 0; added < at_once && office.own.pile_cells < stacks + stacks / 4; ++added) {
        office.own.pile_cells +=
            add_pile(office, land, Lot::Use::stores, goods, concat("there were ", stacks, " stacks to store"));
    }
    if (office.own.midden_cells < refuse_stacks) {
        office.own.midden_cells +=
            add_pile(office, land, Lot::Use::midden, office.handbook.refuse, "refuse was lying about");
    }
    if (has_granaries && office.planned(granary) < 2 * at_once &&
        (office.have(granary) + office.planned(granary)) *
                static_cast<std::int64_t>(content[granary].size.cell_count()) <
            food_stacks + food_stacks / 8) {
        land.place(granary, Lot::Use::stores, concat("there were ", food_stacks, " stacks of food to store"));
    }
}

} // namespace

void keep_stocks(Office& office) {
    const Wants wants(office);
    Land land(office);
    for (const auto& [kind, units] : office.own.kept) {
        if (wants[kind].short_by > 0 && !wants[kind].can_be_had) {
            office.wait(concat("it knows of no way to get ", office.name(kind), " yet"));
        } else if (wants[kind].short_by > 0 && wants[kind].crop && office.own.post(Duty::farming).areas.empty()) {
            office.wait(concat(office.name(kind), " is grown, and there is no steward of farming"));
        }
    }
    add_workshops(office, land, wants);
    give_bills(office, wants);
    gather(office, land, wants);
    hunt(office, land, wants);
    hunt_indoors(office, land);
    add_stores(office, land, wants);
}

} // namespace croft
