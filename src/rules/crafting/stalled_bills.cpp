#include "workshops.hpp"

#include <croft/rules/sense_checks.hpp>

namespace croft {
namespace {

/// The cells of the buildings that have bills.
std::set<Cell> cells_with_bills(const Things& things, const Workshops& workshops) {
    std::set<KindId> kinds;
    for (const Recipe& recipe : workshops.recipes()) {
        kinds.insert_range(recipe.workshops);
    }
    std::set<Cell> cells;
    for (const KindId kind : kinds) {
        things.each_cell_of(kind, [&](Cell cell) {
            if (workshops.all().contains(cell)) {
                cells.insert(cell);
            }
        });
    }
    return cells;
}

/// Units by faction and kind.
using Holdings = std::map<std::pair<FactionId, KindId>, std::int64_t>;

/// What the workers hold, wear or have claimed, and what is in the workshops and the sites.
Holdings holdings_of(const Lookout& lookout, const std::set<Cell>& shops) {
    const Things& things = lookout.world().things();
    std::vector<ThingId> holders(std::from_range, lookout.workers());
    for (const Cell cell : shops) {
        holders.push_back(things.at(cell, Form::fixture));
    }
    holders.append_range(lookout.sites());
    Holdings holdings;
    for (const ThingId worker : lookout.workers()) {
        const Job* job = lookout.world().work().job(worker);
        for (const Step& step : job != nullptr ? job->steps_left() : std::span<const Step>{}) {
            if (step.claim.space == thing_space && things.alive(step.thing)) {
                holdings[{things.owner(worker), things.kind_id(step.thing)}] += step.claim.amount;
            }
        }
    }
    for (const ThingId holder : holders) {
        for (const ThingId held : things.held_by(holder)) {
            holdings[{things.owner(held), things.kind_id(held)}] += things.count(held);
        }
    }
    return holdings;
}

void suspect_if_stalled(Lookout& lookout, const Workshops& workshops, Cell cell, Holdings& holdings) {
    const Workshop& shop = workshops.all().at(cell);
    const World& world = lookout.world();
    const Things& things = world.things();
    const ThingId building = things.at(cell, Form::fixture);
    if (things.at(cell, Form::site)) {
        return;
    }
    const ThingId pawn = lookout.idler_for(things.area(building), shop.faction, {"supply", "craft", "collect"});
    // A lack of fuel is a true reason.
    const std::string why = world.why(building);
    if (!pawn || why.contains("no fuel")) {
        return;
    }
    const auto is_in_reach = [&](Amount item) {
        return things.units_held(building, item.kind) + lookout.units_in_reach(pawn, item.kind) >= item.count;
    };
    for (const Bill& bill : shop.bills) {
        const Recipe& recipe = workshops.recipes()[bill.recipe];
        const KindId product = recipe.makes[0].kind;
        const std::int64_t stock = lookout.units_in_reach(pawn, product) + holdings[{shop.faction, product}];
        if (bill.count > (bill.keeps ? stock : 0) && std::ranges::all_of(recipe.items, is_in_reach)) {
            // What is on the fire takes its time, with nobody there.
            const Value* cooks = recipe.labour == 0 ? world.content()[recipe.items[0].kind].key("cook") : nullptr;
            lookout.suspect(
                {.sort = "stalled",
                 .thing = building,
                 .text = concat(things.describe(building), " makes no ", recipe.name, ", though ",
                                things.describe(pawn), " idles and the items are in reach; it says: ", why),
                 .progress = Lookout::state_of(world, cell) + scramble(stock) + shop.labour + pawn.number() +
                             lookout.approach_to(things.area(building)),
                 .patience = 1000 + (cooks != nullptr ? 2 * Tick{cooks->number_or("ticks", 0, 0, max_ticks)} : 0)});
            return;
        }
    }
}

} // namespace

void watch_bills(Setup& setup) {
    setup.sense([&workshops = setup.needed<Workshops>()](Lookout& lookout) {
        const std::set<Cell> shops = cells_with_bills(lookout.world().things(), workshops);
        Holdings holdings = holdings_of(lookout, shops);
        // What another workshop is being brought the items for counts toward a stock.
        for (const Cell cell : shops) {
            const Workshop& shop = workshops.all().at(cell);
            if (shop.batch > shop.unsupplied && lookout.approach_to(Area::of(cell)) != 0) {
                const Amount product = workshops.recipes()[shop.recipe].makes[0];
                holdings[{shop.faction, product.kind}] += std::int64_t{shop.batch - shop.unsupplied} * product.count;
            }
        }
        for (const Cell cell : shops) {
            suspect_if_stalled(lookout, workshops, cell, holdings);
        }
    });
}

} // namespace croft
