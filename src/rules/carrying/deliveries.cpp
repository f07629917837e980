#include <croft/rules/deliveries.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

/// A topic is a kind to fetch from the ground, or this much more if it is to come from a stalled holder.
constexpr Topic from_stalled = max_kinds;

} // namespace

/// Calls `use(place, holder, missing)` for each lack that nobody has claimed and that can be made good from a cell:
/// that of a holder whose top left it is, or of one that blocks a cell beside it.
void Deliveries::each_need_from(Cell cell, Way way, auto&& use) const {
    here_or_beside(map_, cell, way, [&](Cell place) {
        const Demand demand = lacking_at(place);
        if (demand.items.empty() || !is_for(demand, faction_of(way)) ||
            (place == cell && things_.cell(demand.holder) != cell)) {
            return false;
        }
        for (const Amount missing : demand.items) {
            if (unclaimed(demand.holder, missing) > 0) {
                use(place, demand.holder, missing);
            }
        }
        return false;
    });
}

Deliveries::Deliveries(Setup& setup, const std::string& name, int priority, std::function<bool()> dormant,
                       std::function<Demand(Cell)> demand_at, const std::optional<KindTest>& holders, Scope scope)
    : map_(setup.world().map()), things_(setup.world().things()), work_(setup.world().work()),
      carrying_(setup.needed<Carrying>()), shortages_(setup.needed<Shortages>()), dormant_(std::move(dormant)),
      demand_at_(std::move(demand_at)), space_(work_.add_space(name)) {
    carrying_.deliveries_.push_back(this);
    const auto deliver = [this](const Turn& turn) {
        return hand_over(turn.pawn, turn.cell(), turn.step.amount) > 0
                   ? Outcome::done()
                   : Outcome::failed("its load was gone, or no longer needed");
    };
    deliver_ = work_.add_action(
        {.name = name,
         .perform = deliver,
         .describe = [this](const Step& step) { return "deliver " + describe_load(things_.content(), step); },
         .scope = scope});
    Offers offers{.looks_beside = true, .dormant = dormant_, .at_for = std::bind_front(&Deliveries::offer, this)};
    if (holders) {
        offers.depends_on = Interest{.kinds = Form::item, .spaces = {space_}};
        offers.only_on = holders;
    }
    shortages_.add(*this, offers);
    id_ = work_.add_work({
        .name = name,
        .priority = priority,
        .offers = offers,
        .obstacle = [this](Topic topic, ZoneId zone) { return obstacle(topic, zone); },
        .topic_name = [this](Topic topic) { return topic < from_stalled ? things_.content().kinds()[topic].name : ""; },
        .able = [](const Kind& kind) { return kind.carries > 0; },
        .plan = [this](const Offer& at) { return plan(at); },
        .review = [this](Cell cell) { review(cell); },
        .review_space = space_,
        .needs_review = [this](Cell cell) { return awaits_too_much(cell); },
        .rival = [this](Cell cell, const Shelf& shelf) { return rival(cell, shelf); },
    });
    setup.lack([this](ThingId thing) {
        const Cell cell = things_.cell(thing);
        return demand_at_(cell).holder == thing ? lack_at(cell) : KindId{};
    });
    setup.alerts([this](std::vector<ActiveAlert>& alerts) { alert_to_lacks(alerts); });
}

void Deliveries::offer(Cell cell, Way way, std::vector<Topic>& topics) const {
    const auto add = [&](Topic topic) {
        if (!std::ranges::contains(topics, topic)) {
            topics.push_back(topic);
        }
    };
    each_need_from(cell, way, [&](Cell, ThingId holder, Amount missing) {
        add(missing.kind.index);
        if (is_owed_by_stalled(holder, missing.kind)) {
            add(from_stalled + missing.kind.index);
        }
    });
}

/// A grant is good for one trip at a time.
bool Deliveries::is_owed_by_stalled(ThingId holder, KindId kind) const {
    return shortages_.granted(holder) == kind && work_.claims().find(space_, things_.cell(holder)) == nullptr;
}

std::string_view Deliveries::obstacle(Topic topic, ZoneId zone) const {
    const bool can_be_had = topic < from_stalled ? carrying_.in_supply(KindId::at(topic), zone)
                                                 : shortages_.can_be_given_up(KindId::at(topic - from_stalled), zone);
    return can_be_had ? "" : "there is none to spare that can be reached";
}

/// What is scarce goes to those that are near it. Otherwise every town would send for the first ore that one of them
/// digs, and that town for theirs.
std::optional<Cell> Deliveries::rival(Cell cell, const Shelf& shelf) const {
    const Shelf* supply = shelf.topic < from_stalled ? carrying_.supply(KindId::at(shelf.topic), shelf.zone) : nullptr;
    if (supply == nullptr || supply->cells.size() >= shelf.cells.size()) {
        return std::nullopt;
    }
    const Cell source = supply->cells.nearest<Walk>(cell, any_distance).value();
    const Distance away = octile(cell, source);
    return away > commute ? shelf.cells.nearest<Walk>(source, away - commute - 1) : std::nullopt;
}

int Deliveries::obtainable(ThingId holder, Amount most, ZoneId zone) const {
    int units = things_.units_held(holder, most.kind);
    const Claims::Held* coming = work_.claims().find(space_, things_.cell(holder));
    if (coming != nullptr && coming->tag == most.kind.index) {
        units += coming->amount;
    }
    return units >= most.count ? most.count
                               : units + shortages_.obtainable(holder, {most.kind, most.count - units}, zone);
}

/// The demand, less what has arrived.
Demand Deliveries::lacking_at(Cell cell) const {
    Demand demand = demand_at_(cell);
    for (Amount& amount : demand.items) {
        amount.count -= things_.units_held(demand.holder, amount.kind);
    }
    std::erase_if(demand.items, [](Amount amount) { return amount.count <= 0; });
    return demand;
}

bool Deliveries::is_for(const Demand& demand, FactionId faction) const {
    return may_use(faction, demand.faction ? demand.faction : things_.owner(demand.holder));
}

std::vector<Amount> Deliveries::missing(Cell cell) const {
    return lacking_at(cell).items;
}

int Deliveries::missing(Cell cell, KindId kind) const {
    const auto all = missing(cell);
    const auto found = std::ranges::find(all, kind, &Amount::kind);
    return found != all.end() ? found->count : 0;
}

/// One kind at a time is on its way to a holder.
int Deliveries::unclaimed(ThingId holder, Amount missing) const {
    const Claims::Held* coming = work_.claims().find(space_, things_.cell(holder));
    if (coming == nullptr) {
        return missing.count;
    }
    return coming->tag == missing.kind.index ? missing.count - coming->amount : 0;
}

Step Deliveries::stop_at(Cell place, ThingId holder, Amount missing) const {
    const int units = unclaimed(holder, missing);
    const Claim claim{space_, pack(things_.cell(holder)), units, missing.count, missing.kind.index};
    return {deliver_, {place, true}, {}, {missing.kind, units}, claim};
}

/// A step that brings all that is wanted of a kind, to a holder that none of the earlier ones goes to.
std::optional<Step> Deliveries::stop_from(Cell cell, Way way, KindId kind, std::span<const Step> earlier) const {
    std::optional<Step> stop;
    each_need_from(cell, way, [&](Cell place, ThingId holder, Amount missing) {
        const std::uint64_t key = pack(things_.cell(holder));
        if (!stop && missing.kind == kind &&
            std::ranges::none_of(earlier, [&](const Step& step) { return step.claim.key == key; })) {
            stop = stop_at(place, holder, missing);
        }
    });
    return stop;
}

Job Deliveries::plan(const Offer& offer) const {
    if (offer.shelf.topic >= from_stalled) {
        return plan_transfer(offer);
    }
    const auto kind = KindId::at(offer.shelf.topic);
    const Step stop = stop_from(offer.cell, offer.way, kind, {}).value();
    // One that is being served is served to the end.
    if (work_.claims().find(space_, stop.claim.key) == nullptr) {
        if (const auto first = shortages_.comes_before(demand_at_(stop.place.cell).holder, stop.amount, offer)) {
            const Shelf& shelf = *work_.board(first->deliveries->id_).shelf(offer.shelf.zone, kind.index);
            return first->deliveries->plan_round({offer.pawn, first->cell, shelf, offer.router, offer.way});
        }
    }
    return plan_round(offer);
}

Job Deliveries::plan_transfer(const Offer& offer) const {
    const auto kind = KindId::at(offer.shelf.topic - from_stalled);
    Step stop;
    each_need_from(offer.cell, offer.way, [&](Cell place, ThingId holder, Amount missing) {
        if (missing.kind == kind && is_owed_by_stalled(holder, kind)) {
            stop = stop_at(place, holder, missing);
        }
    });
    const Step take =
        shortages_.take_from_stalled(offer, {kind, std::min(stop.amount.count, things_.carries(offer.pawn))});
    stop.amount.count = stop.claim.amount = take.amount.count;
    return {.steps = {take, stop}, .uses_hands = true};
}

/// Fetches one load, for the offer's holder and those near it.
Job Deliveries::plan_round(const Offer& offer) const {
    const auto kind = KindId::at(offer.shelf.topic);
    const int capacity = things_.carries(offer.pawn);
    std::vector<Step> stops;
    int wanted = 0;
    for (std::optional<Cell> cell = offer.cell; cell;) {
        const Cell here = *cell;
        stops.push_back(stop_from(here, offer.way, kind, stops).value());
        wanted = std::min(wanted + stops.back().amount.count, capacity);
        if (wanted == capacity || stops.size() == Carrying::most_stops) {
            break;
        }
        const NewAndNear is_new_and_near{map_, stops, here, offer.way};
        cell = offer.shelf.cells.nearest<Walk>(here, Carrying::next_stop, [&](Cell next) {
            return is_new_and_near(next) && stop_from(next, offer.way, kind, stops);
        });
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

bool Deliveries::awaits_too_much(Cell cell) const {
    const Claims::Held* coming = work_.claims().find(space_, cell);
    return coming != nullptr && coming->tag != Shortages::giving_up &&
           coming->amount > missing(cell, KindId::at(coming->tag));
}

void Deliveries::review(Cell cell) {
    while (awaits_too_much(cell)) {
        work_.abort(work_.claims().find(space_, cell)->pawns.back(), "its load was no longer needed");
    }
}

int Deliveries::hand_over(ThingId pawn, Cell cell, Amount most) {
    if (const Demand demand = demand_at_(cell); !demand.holder || !is_for(demand, things_.owner(pawn))) {
        return 0;
    }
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

KindId Deliveries::lack_at(Cell cell) const {
    const Demand demand = lacking_at(cell);
    for (const Amount amount : demand.items) {
        const FactionId faction = demand.faction ? demand.faction : things_.owner(demand.holder);
        if (things_.is_open_to_view(faction) && unclaimed(demand.holder, amount) > 0 &&
            !carrying_.can_be_brought(amount.kind, cell, faction)) {
            return amount.kind;
        }
    }
    return {};
}

/// One for each kind that a zone is out of. Where the zone has nobody in it, more of the kind would not help.
void Deliveries::alert_to_lacks(std::vector<ActiveAlert>& alerts) const {
    work_.board(id_).each_shelf_of(0, from_stalled - 1, [&](const Shelf& shelf) {
        const auto kind = KindId::at(shelf.topic);
        if (shelf.cells.empty() || carrying_.in_supply(kind, shelf.zone)) {
            return;
        }
        here_or_beside(map_, shelf.cells.cells(1).front(), any_walker, [&](Cell place) {
            const bool lacks_it = lack_at(place) == kind;
            if (lacks_it && work_.is_within_reach({place, true})) {
                alerts.push_back({"lacking", place, demand_at_(place).holder, kind});
            } else if (lacks_it) {
                alerts.push_back({"cut_off", place, demand_at_(place).holder});
            }
            return lacks_it;
        });
    });
}

std::string Deliveries::why(Cell cell) const {
    const Demand demand = lacking_at(cell);
    std::string text;
    for (const Amount amount : demand.items) {
        const Cell corner = things_.cell(demand.holder);
        const Things::Acting acting(things_, demand.faction ? demand.faction : things_.owner(demand.holder));
        const Topic topic = amount.kind.index + (is_owed_by_stalled(demand.holder, amount.kind) ? from_stalled : 0);
        const std::string state = unclaimed(demand.holder, amount) > 0
                                      ? "but " + work_.why_waiting(id_, {corner, true}, topic)
                                      : work_.why_claimed(space_, pack(corner));
        text += concat(text.empty() ? "" : "; ", "it needs ", amount.count, " ", things_.content()[amount.kind].name,
                       ", ", state);
    }
    return text;
}

} // namespace croft
