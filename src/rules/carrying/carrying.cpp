#include <croft/rules/clearing.hpp>
#include <croft/rules/deliveries.hpp>

namespace croft {

std::string describe_load(const Content& content, const Step& step) {
    return concat(step.amount.count, " ", content[step.amount.kind].name, " at ", step.place.cell);
}

Carrying::Carrying(Setup& setup)
    : map_(setup.world().map()), things_(setup.world().things()), work_(setup.world().work()),
      supplies_(work_.add_board("supplies",
                                {.at = [this](Cell cell, std::vector<Topic>& topics) { offer_supplies(cell, topics); },
                                 .dormant = [this] { return tracked_.empty(); }})) {
    const auto pick_up = [this](const Turn& turn) {
        const Step& step = turn.step;
        if (!things_.alive(step.thing) || things_.holder(step.thing) || things_.count(step.thing) < step.amount.count) {
            return Outcome::failed("what it wanted is no longer there");
        }
        things_.hand_to(step.thing, step.amount.count, turn.pawn);
        return Outcome::done();
    };
    const auto put_down = [this](const Turn& turn) {
        if (!map_.open(turn.cell(), Way::colonist)) {
            return Outcome::failed("the place for its load was blocked");
        }
        for (const ThingId item : things_.cargo(turn.pawn)) {
            things_.put_down(item, things_.count(item), turn.cell());
        }
        return Outcome::done();
    };
    pick_up_ = work_.add_action(
        {"pick up", pick_up, [this](const Step& step) { return "pick up " + describe_load(things_.content(), step); }});
    put_down_ = work_.add_action(
        {"put down", put_down, [](const Step& step) { return concat("put its load down at ", step.place.cell); }});
}

Step Carrying::pick_up(ThingId item, int units) const {
    return {
        pick_up_, {things_.cell(item), true}, item, {things_.kind_id(item), units}, Claim::on(things_, item, units)};
}

int Carrying::plan_pick_ups(const Shelf& shelf, Cell first, Amount most,
                            const std::function<bool(ThingId, Cell)>& wanted, std::vector<Step>& steps) const {
    const Index& index = things_.index();
    int load = 0;
    const auto wants_more = [&] { return load < most.count && steps.size() < most_stops; };
    for (std::optional<Cell> cell = first; cell;) {
        const Cell here = *cell;
        for (Index::Key key = index.first_at(here, most.kind.index); key != Index::none && wants_more();
             key = index.next(key)) {
            const ThingId item = things_.from_key(key);
            const int units = std::min(most.count - load, work_.claims().unclaimed(things_, item));
            if (units > 0 && (!wanted || wanted(item, here))) {
                steps.push_back(pick_up(item, units));
                load += units;
            }
        }
        cell = wants_more() ? shelf.cells.nearest<Walk>(here, next_stop, NewAndNear{map_, steps, here}) : std::nullopt;
    }
    return load;
}

void Carrying::track(KindId kind) {
    if (!std::ranges::binary_search(tracked_, kind)) {
        tracked_.insert(std::ranges::upper_bound(tracked_, kind), kind);
        things_.index().each_cell(kind.index, [this](Cell cell) { work_.touch(cell); });
    }
}

void Carrying::offer_supplies(Cell cell, std::vector<Topic>& topics) const {
    const Index& index = things_.index();
    for (Index::Key first = index.first_at(cell); first != Index::none; first = index.next_sort(first)) {
        const KindId kind = things_.kind_id(things_.from_key(first));
        for (Index::Key key = std::ranges::binary_search(tracked_, kind) ? first : Index::none; key != Index::none;
             key = index.next(key)) {
            if (is_spare(things_.from_key(key))) {
                topics.push_back(kind.index);
                break;
            }
        }
    }
}

int Carrying::plan_fetch(const Offer& offer, Amount most, std::vector<Step>& steps) const {
    Shelves supply;
    supply.add(*supplies_.shelf(offer.shelf.zone, most.kind.index));
    const Cell first = offer.router.nearest(things_.cell(offer.pawn), Way::colonist, supply).value();
    return plan_pick_ups(*supply.all().front(), first, most, {}, steps);
}

bool Carrying::hand_over(ThingId pawn, Cell cell) {
    int units = 0;
    for (Deliveries* deliveries : deliveries_) {
        units += deliveries->hand_over(pawn, cell);
    }
    return units > 0;
}

Rule carrying_rule() {
    return {.name = "carrying", .install = [](Setup& setup) {
                setup.state<Clearing>("clearing", setup, setup.state<Carrying>("carrying", setup));
            }};
}

} // namespace croft
