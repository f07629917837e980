#include <croft/rules/clearing.hpp>
#include <croft/rules/deliveries.hpp>
#include <croft/rules/reach.hpp>
#include <croft/rules/unloading.hpp>
#include <croft/work/by_walk.hpp>

namespace croft {
namespace {

/// In cells: how much longer a fetch may be for what is about to rot than for what is fresh.
constexpr int worth_of_stalest = 20;

} // namespace

std::string describe_load(const Content& content, const Step& step) {
    return concat(step.amount.count, " ", content[step.amount.kind].name, " at ", step.place.cell);
}

Carrying::Carrying(Setup& setup)
    : world_(setup.world()), map_(setup.world().map()), things_(setup.world().things()), work_(setup.world().work()),
      edible_(things_, "food"),
      supplies_(work_.add_board("supplies", {.dormant = [this] { return tracked_.empty(); },
                                             .at_for = std::bind_front(&Carrying::offer_supplies, this),
                                             .depends_on = Interest{},
                                             .only_on = Form::item})) {
    const auto pick_up = [this](const Turn& turn) {
        const Step& step = turn.step;
        if (!things_.alive(step.thing) || things_.holder(step.thing) || things_.count(step.thing) < step.amount.count) {
            return Outcome::failed("what it wanted is no longer there");
        }
        things_.hand_to(step.thing, step.amount.count, turn.pawn);
        return Outcome::done();
    };
    const auto put_down = [this](const Turn& turn) {
        if (!map_.open(turn.cell(), any_walker)) {
            return Outcome::failed("the place for its load was blocked");
        }
        for (const ThingId item : things_.cargo(turn.pawn)) {
            things_.put_down(item, things_.count(item), turn.cell());
        }
        return Outcome::done();
    };
    pick_up_ = work_.add_action(
        {.name = "pick up",
         .perform = pick_up,
         .describe = [this](const Step& step) { return "pick up " + describe_load(things_.content(), step); },
         .scope = Scope::local});
    put_down_ =
        work_.add_action({.name = "put down",
                          .perform = put_down,
                          .describe = [](const Step& step) { return concat("put its load down at ", step.place.cell); },
                          .scope = Scope::local});
}

Step Carrying::pick_up(ThingId item, int units) const {
    return {
        pick_up_, {things_.cell(item), true}, item, {things_.kind_id(item), units}, Claim::on(things_, item, units)};
}

int Carrying::plan_pick_ups(const Shelf& shelf, Cell first, Amount most,
                            const std::function<bool(ThingId, Cell)>& wanted, std::vector<Step>& steps, Way way) const {
    int load = 0;
    const auto has_enough = [&] { return load >= most.count || steps.size() >= most_stops; };
    for (std::optional<Cell> cell = first; cell && !has_enough();) {
        const Cell here = *cell;
        spare_.find_for(faction_of(way), here, most.kind, [&](ThingId item) {
            if (!wanted || wanted(item, here)) {
                const int units = std::min(most.count - load, work_.claims().unclaimed(things_, item));
                steps.push_back(pick_up(item, units));
                load += units;
            }
            return has_enough();
        });
        if (!has_enough()) {
            cell = shelf.cells.nearest<Walk>(here, next_stop, NewAndNear{map_, steps, here, way});
        }
    }
    return load;
}

void Carrying::track(KindId kind) {
    if (!std::ranges::binary_search(tracked_, kind)) {
        tracked_.insert(std::ranges::upper_bound(tracked_, kind), kind);
        things_.each_cell_of(kind, [this](Cell cell) { work_.touch(cell, supplies_); });
    }
}

bool Carrying::can_be_brought(KindId kind, Cell cell, FactionId faction) const {
    return std::ranges::any_of(work_.crews(), [&](Way way) {
        const auto is_supplied = [&](Cell from) {
            const ZoneId zone = world_.navigator().zones().zone(from, way);
            return zone && in_supply(kind, zone);
        };
        return faction_of(way) == faction &&
               (is_supplied(cell) || std::ranges::any_of(sides, [&](Cell side) { return is_supplied(cell + side); }));
    });
}

void Carrying::offer_supplies(Cell cell, Way way, std::vector<Topic>& topics) const {
    things_.each_item_kind_at(cell, [&](KindId kind) {
        if (std::ranges::binary_search(tracked_, kind) && spare_.find_for(faction_of(way), cell, kind)) {
            topics.push_back(kind.index);
        }
    });
}

/// How much longer a fetch may be for a stack. What is made of it is no fresher, so it must not be spoiled.
int Carrying::worth_of_using_up(ThingId item) const {
    const int fresh = freshness(world_, item);
    return fresh < spoiled_below ? 0 : 1 + (wholly_fresh - fresh) * worth_of_stalest / wholly_fresh;
}

ThingId Carrying::first_to_use_up(Cell cell, KindId kind, FactionId faction) const {
    ThingId first;
    int greatest_worth = -1;
    std::size_t compared = 0;
    spare_.find_for(faction, cell, kind, [&](ThingId item) {
        if (const int worth = worth_of_using_up(item); worth > greatest_worth) {
            first = item;
            greatest_worth = worth;
        }
        return ++compared == most_stops;
    });
    return first;
}

int Carrying::plan_fetch(const Offer& offer, Amount most, std::vector<Step>& steps) const {
    const Shelf& supply = *supplies_.shelf(offer.shelf.zone, most.kind.index);
    const ByWalk walk(world_.navigator(), offer.router, things_.cell(offer.pawn), offer.way);
    if (!edible_.contains(most.kind)) {
        return plan_pick_ups(supply, walk.best(Shelves(supply), {.then = offer.cell}).value(), most, {}, steps,
                             offer.way);
    }
    const auto oldest_at = [&](Cell cell) { return first_to_use_up(cell, most.kind, offer.faction()); };
    const Cell first =
        walk.best(Shelves(supply), {.then = offer.cell,
                                    .bonus = [&](Cell cell) { return worth_of_using_up(oldest_at(cell)); },
                                    .most_bonus = 1 + worth_of_stalest})
            .value();
    if (const ThingId oldest = oldest_at(first); work_.claims().unclaimed(things_, oldest) >= most.count) {
        steps.push_back(pick_up(oldest, most.count));
        return most.count;
    }
    return plan_pick_ups(supply, first, most, {}, steps, offer.way);
}

bool Carrying::hand_over(ThingId pawn, Cell cell) {
    int units = 0;
    for (Deliveries* deliveries : deliveries_) {
        units += deliveries->hand_over(pawn, cell);
    }
    return units > 0;
}

Rule carrying_rule() {
    return {.name = "carrying",
            .install =
                [](Setup& setup) {
                    setup.part<Reach>(setup);
                    auto& carrying = setup.state<Carrying>("carrying", setup);
                    setup.part<Unloading>(setup, carrying, setup.state<Clearing>("clearing", setup, carrying));
                    setup.state<Shortages>("shortages", setup, carrying);
                },
            .gives_way = {.states = {"shortages"}}};
}

} // namespace croft
