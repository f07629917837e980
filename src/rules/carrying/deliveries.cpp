#include <croft/rules/deliveries.hpp>

namespace croft {

Deliveries::Deliveries(Setup& setup, const std::string& name, int priority, std::function<bool()> dormant,
                       std::function<Demand(Cell)> demand_at)
    : map_(setup.world().map()), things_(setup.world().things()), work_(setup.world().work()),
      carrying_(setup.needed<Carrying>()), demand_at_(std::move(demand_at)), space_(work_.add_space(name)) {
    carrying_.deliveries_.push_back(this);
    const auto deliver = [this](const Turn& turn) {
        return hand_over(turn.pawn, turn.cell(), turn.step.amount) > 0
                   ? Outcome::done()
                   : Outcome::failed("its load was gone, or no longer needed");
    };
    deliver_ = work_.add_action(
        {name, deliver, [this](const Step& step) { return "deliver " + describe_load(things_.content(), step); }});
    const auto offer = [this](Cell cell, std::vector<Topic>& topics) {
        for (const Amount amount : missing(cell)) {
            topics.insert(topics.end(), unclaimed(cell, amount) > 0 ? 1 : 0, amount.kind.index);
        }
    };
    id_ = work_.add_work({
        .name = name,
        .priority = priority,
        .offers = {.at = offer, .dormant = std::move(dormant)},
        .obstacle =
            [this](Topic kind, ZoneId zone) {
                return carrying_.in_supply(KindId::at(kind), zone) ? "" : "there is none to spare that can be reached";
            },
        .topic_name = [this](Topic kind) { return things_.content().kinds()[kind].name; },
        .able = [](const Kind& kind) { return kind.carries > 0; },
        .plan = [this](const Offer& at) { return plan(at); },
        .review = [this](Cell cell) { review(cell); },
    });
}

std::vector<Amount> Deliveries::missing(Cell cell) const {
    Demand need = demand_at_(cell);
    for (Amount& amount : need.items) {
        amount.count -= things_.units_held(need.holder, amount.kind);
    }
    std::erase_if(need.items, [](Amount amount) { return amount.count <= 0; });
    return std::move(need.items);
}

int Deliveries::missing(Cell cell, KindId kind) const {
    const auto all = missing(cell);
    const auto found = std::ranges::find(all, kind, &Amount::kind);
    return found != all.end() ? found->count : 0;
}

/// One kind at a time is on its way to a cell.
int Deliveries::unclaimed(Cell cell, Amount missing) const {
    const Claims::Held* coming = work_.claims().find(space_, cell);
    if (coming == nullptr) {
        return missing.count;
    }
    return coming->tag == missing.kind.index ? missing.count - coming->amount : 0;
}

Job Deliveries::plan(const Offer& offer) const {
    const auto kind = KindId::at(offer.shelf.topic);
    const int hands = things_.kind(offer.pawn).carries;
    std::vector<Step> stops;
    int wanted = 0;
    for (std::optional<Cell> cell = offer.cell; cell;) {
        const Amount lacking{kind, missing(*cell, kind)};
        const int units = std::min(unclaimed(*cell, lacking), hands - wanted);
        stops.push_back(
            {deliver_, {*cell, true}, {}, {kind, units}, {space_, pack(*cell), units, lacking.count, kind.index}});
        wanted += units;
        const bool more = wanted < hands && stops.size() < Carrying::most_stops;
        cell = more ? offer.shelf.cells.nearest<Walk>(*cell, Carrying::next_stop, NewAndNear{map_, stops, *cell})
                    : std::nullopt;
    }
    Job job{.uses_hands = true};
    int load = carrying_.plan_fetch(offer, {kind, wanted}, job.steps);
    for (auto stop = stops.begin(); load > 0; ++stop) {
        stop->amount.count = stop->claim.amount = std::min(stop->amount.count, load);
        load -= stop->amount.count;
        job.steps.push_back(*stop);
    }
    return job;
}

void Deliveries::review(Cell cell) {
    while (const Claims::Held* coming = work_.claims().find(space_, cell)) {
        if (coming->amount <= missing(cell, KindId::at(coming->tag))) {
            return;
        }
        work_.abort(coming->pawns.back(), "its load was no longer needed");
    }
}

int Deliveries::hand_over(ThingId pawn, Cell cell, Amount most) {
    int given = 0;
    for (const ThingId item : things_.cargo(pawn)) {
        const KindId kind = things_.kind_id(item);
        const int allowed = kind == most.kind ? most.count - given : 0;
        const int units = std::min({things_.count(item), missing(cell, kind), most.kind ? allowed : max_stack});
        if (units > 0) {
            things_.hand_to(item, units, demand_at_(cell).holder);
            given += units;
        }
    }
    return given;
}

std::string Deliveries::why(Cell cell) const {
    std::string text;
    for (const Amount amount : missing(cell)) {
        const std::string state = unclaimed(cell, amount) > 0
                                      ? "but " + work_.why_waiting(id_, {cell}, amount.kind.index)
                                      : work_.why_claimed(space_, pack(cell));
        text += concat(text.empty() ? "" : "; ", "it needs ", amount.count, " ", things_.content()[amount.kind].name,
                       ", ", state);
    }
    return text;
}

} // namespace croft
