#include <croft/rules/deliveries.hpp>
#include <croft/rules/shortages.hpp>
#include <croft/work/by_walk.hpp>
#include <croft/work/chore.hpp>

#include <set>

namespace croft {
namespace {

constexpr Tick shortages_reviewed_every = 10;
/// A kind that lies on this many cells is taken to be plentiful, uncounted.
constexpr std::size_t plentiful_cells = 16;

int units_in(std::span<const Amount> amounts, KindId kind) {
    const auto found = std::ranges::find(amounts, kind, &Amount::kind);
    return found != amounts.end() ? found->count : 0;
}

std::uint64_t mixed_with(std::uint64_t hash, std::span<const Amount> amounts) {
    for (const Amount amount : amounts) {
        hash = scramble(hash + (std::uint64_t{amount.kind.index} << 32) + static_cast<std::uint64_t>(amount.count));
    }
    return scramble(hash + 1);
}

} // namespace

Shortages::Shortages(Setup& setup, const Carrying& carrying)
    : world_(setup.world()), things_(world_.things()), carrying_(carrying),
      waiting_(world_.work().add_board(
          "waiting for items", {.looks_beside = true,
                                .dormant = [this] { return std::ranges::all_of(deliveries_, &Deliveries::is_dormant); },
                                .at_for = std::bind_front(&Shortages::offer_waiters, this),
                                .depends_on = Interest{},
                                .only_on = KindTest{}})) {
    const auto describe = [this](const Step& step) {
        return concat("take back ", describe_load(things_.content(), step), ", to finish something else");
    };
    take_ = world_.work().add_action({.name = "take back",
                                      .perform = std::bind_front(&Shortages::take, this),
                                      .describe = describe,
                                      .scope = Scope::local});
    setup.system(Phase::late, [this] {
        if (world_.tick() % shortages_reviewed_every == 0 && reviewed_at_ != world_.work().refreshes()) {
            reviewed_at_ = world_.work().refreshes();
            review();
        }
    });
}

void Shortages::add(const Deliveries& deliveries, const Offers& offers) {
    deliveries_.push_back(&deliveries);
    world_.work().widen(waiting_, offers.depends_on, offers.only_on);
}

void Shortages::fields(Visitor& visit) {
    visit("grants", grants_);
    if (visit.loading()) {
        reviewed_at_.reset();
    }
}

/// The holder that waits on `place`, if it can be served from `cell`.
std::optional<Shortages::Waiter> Shortages::waiter_at(std::size_t work, Cell place, Cell cell, Way way) const {
    const Deliveries& deliveries = *deliveries_[work];
    const Demand demand = deliveries.demand_at_(place);
    if (!demand.holder || !deliveries.is_for(demand, faction_of(way))) {
        return std::nullopt;
    }
    const Cell corner = things_.cell(demand.holder);
    if ((place == cell && corner != cell) || world_.work().claims().find(deliveries.space_, corner) != nullptr) {
        return std::nullopt;
    }
    Waiter waiter{.deliveries = &deliveries, .holder = demand.holder, .place = place};
    for (const Amount item : demand.items) {
        const int held = things_.units_held(demand.holder, item.kind);
        const int needed = demand.enough ? units_in(*demand.enough, item.kind) : item.count;
        if (held > 0) {
            waiter.held.push_back({item.kind, held});
        }
        if (held < needed) {
            waiter.lacks.push_back({item.kind, needed - held});
        }
    }
    const bool is_idle = demand.enough && demand.enough->empty();
    if (is_idle ? waiter.held.empty() : waiter.lacks.empty()) {
        return std::nullopt;
    }
    const std::uint64_t sort = 4 * work + (place != cell ? 2 : 0) + (granted(demand.holder) ? 1 : 0);
    waiter.topic = static_cast<Topic>(mixed_with(mixed_with(scramble(sort + 1), waiter.held), waiter.lacks));
    return waiter;
}

void Shortages::each_waiter_from(Cell cell, Way way, auto&& use) const {
    here_or_beside(world_.map(), cell, way, [&](Cell place) {
        for (std::size_t work = 0; work < deliveries_.size(); ++work) {
            if (const auto waiter = waiter_at(work, place, cell, way)) {
                use(*waiter);
            }
        }
        return false;
    });
}

void Shortages::offer_waiters(Cell cell, Way way, std::vector<Topic>& topics) const {
    each_waiter_from(cell, way, [&](const Waiter& waiter) {
        if (!std::ranges::contains(topics, waiter.topic)) {
            topics.push_back(waiter.topic);
        }
    });
}

/// None only while the world settles, when a shelf may be behind its cells.
std::optional<Shortages::Waiter> Shortages::waiter_from(Cell cell, Way way, Topic topic) const {
    std::optional<Waiter> found;
    each_waiter_from(cell, way, [&](const Waiter& waiter) {
        if (!found && waiter.topic == topic) {
            found = waiter;
        }
    });
    return found;
}

/// That of the workers whose zone a shelf is in.
Way Shortages::way_in(const Shelf& shelf, Cell cell) const {
    for (const Way way : world_.work().crews()) {
        if (world_.navigator().zones().zone(cell, way) == shelf.zone) {
            return way;
        }
    }
    return {};
}

Shortages::Line Shortages::line_in(ZoneId zone) const {
    Line line;
    for (const Shelf* shelf : waiting_.shelves(zone)) {
        const Cell cell = shelf->cells.cells(1).front();
        const Way way = way_in(*shelf, cell);
        if (const auto waiter = waiter_from(cell, way, shelf->topic)) {
            const auto is_short = [&](Amount lack) { return lying(lack, zone) < lack.count; };
            const bool is_stalled = waiter->lacks.empty() || std::ranges::any_of(waiter->lacks, is_short);
            line.push_back({*waiter, shelf, way, waiter->place != cell, is_stalled});
        }
    }
    return line;
}

/// The spare units on the ground, counting up to `most`.
int Shortages::lying(Amount most, ZoneId zone) const {
    const Shelf* supply = carrying_.supply(most.kind, zone);
    if (supply == nullptr) {
        return 0;
    }
    if (std::cmp_greater_equal(supply->cells.size(), most.count)) {
        return most.count;
    }
    const std::vector<Cell> cells = supply->cells.cells(supply->cells.size());
    const FactionId faction = faction_of(way_in(*supply, cells.front()));
    int units = 0;
    for (auto cell = cells.begin(); cell != cells.end() && units < most.count; ++cell) {
        carrying_.spare().find_for(faction, *cell, most.kind, [&](ThingId item) {
            units += world_.work().claims().unclaimed(things_, item);
            return units >= most.count;
        });
    }
    return std::min(units, most.count);
}

/// The units that stalled holders have, counting up to `most`.
int Shortages::in_stalled(const Line& line, Amount most, ThingId except) const {
    std::int64_t units = 0;
    for (const Group& group : line) {
        const int each = units_in(group.held, most.kind);
        if (!group.is_stalled || each == 0 || units >= most.count) {
            continue;
        }
        const CellSet& cells = group.shelf->cells;
        std::set<ThingId> holders;
        for (const Cell cell : cells.cells(group.is_beside ? cells.size() : most.count / each + 2)) {
            each_waiter_from(cell, group.way, [&](const Waiter& waiter) {
                if (waiter.topic == group.topic && waiter.holder != except) {
                    holders.insert(waiter.holder);
                }
            });
        }
        units += each * std::ssize(holders);
    }
    return static_cast<int>(std::min<std::int64_t>(units, most.count));
}

int Shortages::obtainable(ThingId holder, Amount most, ZoneId zone) const {
    const int units = lying(most, zone);
    return units == most.count ? units : units + in_stalled(line_in(zone), {most.kind, most.count - units}, holder);
}

Shortages::Rank Shortages::rank_of(const Line& line, const Group& group) const {
    std::int64_t lacking = 0;
    for (const Amount lack : group.lacks) {
        const int shortfall = lack.count - lying(lack, group.shelf->zone);
        if (in_stalled(line, {lack.kind, shortfall}, group.holder) < shortfall) {
            return {};
        }
        lacking += lack.count;
    }
    const bool is_begun = !group.held.empty();
    return lacking > 0 ? Rank{true, is_begun, is_begun ? -lacking : 0} : Rank{};
}

std::optional<Shortages::Destination> Shortages::comes_before(ThingId holder, Amount wanted, const Offer& offer) const {
    const ZoneId zone = offer.shelf.zone;
    if (carrying_.supply(wanted.kind, zone)->cells.size() >= plentiful_cells || waiting_.shelves(zone).empty()) {
        return std::nullopt;
    }
    const Line line = line_in(zone);
    // One that can go on without this delivery does not wait, and comes last.
    Rank own{};
    each_waiter_from(offer.cell, offer.way, [&](const Waiter& waiter) {
        const auto group = std::ranges::find(line, waiter.topic, &Group::topic);
        if (waiter.holder == holder && group != line.end()) {
            own = rank_of(line, *group);
        }
    });
    const Group* first = nullptr;
    Rank best = own;
    std::int64_t needed = wanted.count;
    for (const Group& group : line) {
        const int lack = units_in(group.lacks, wanted.kind);
        if (lack == 0 || world_.work().priority(offer.pawn, group.deliveries->id_) == 0) {
            continue;
        }
        // One in another town has no call on what this one could use.
        if (!group.shelf->cells.nearest<Walk>(offer.cell, commute)) {
            continue;
        }
        const Rank rank = rank_of(line, group);
        if (rank > own) {
            needed += lack * static_cast<std::int64_t>(group.shelf->cells.size());
        }
        if (rank > best) {
            best = rank;
            first = &group;
        }
    }
    const Amount for_all{wanted.kind, static_cast<int>(std::min<std::int64_t>(needed, max_ticks))};
    if (first == nullptr || lying(for_all, zone) == for_all.count) {
        return std::nullopt;
    }
    const ByWalk walk(world_.navigator(), offer.router, things_.cell(offer.pawn), offer.way);
    return Destination{first->deliveries, walk.best(Shelves(*first->shelf)).value()};
}

Shelves Shortages::donors(const Line& line, KindId kind) const {
    Shelves shelves;
    for (const Group& group : line) {
        if (group.is_stalled && units_in(group.held, kind) > 0 && !granted(group.holder)) {
            shelves.add(*group.shelf);
        }
    }
    return shelves;
}

Step Shortages::take_from_stalled(const Offer& offer, Amount most) const {
    const Shelves shelves = donors(line_in(offer.shelf.zone), most.kind);
    const ByWalk walk(world_.navigator(), offer.router, things_.cell(offer.pawn), offer.way);
    const Cell cell = walk.best(shelves, {.then = offer.cell}).value();
    const Shelf* shelf =
        *std::ranges::find_if(shelves.all(), [&](const Shelf* each) { return each->cells.contains(cell); });
    const Waiter donor = waiter_from(cell, offer.way, shelf->topic).value();
    return {.action = take_,
            .place = {donor.place, true},
            .thing = donor.holder,
            .amount = {most.kind, std::min(most.count, units_in(donor.held, most.kind))},
            .claim = {.space = donor.deliveries->space_, .key = pack(things_.cell(donor.holder)), .tag = giving_up}};
}

Outcome Shortages::take(const Turn& turn) {
    const ThingId donor = turn.step.thing;
    Amount left = turn.step.amount;
    if (!things_.alive(donor) || things_.units_held(donor, left.kind) < left.count) {
        return Outcome::failed("what it wanted is no longer there");
    }
    for (const ThingId item : things_.cargo(donor)) {
        if (things_.kind_id(item) == left.kind && left.count > 0) {
            const int units = std::min(left.count, things_.count(item));
            things_.hand_to(item, units, turn.pawn);
            left.count -= units;
        }
    }
    return Outcome::done();
}

void Shortages::grant_in(ZoneId zone, std::map<ThingId, KindId>& grants) const {
    const Line line = line_in(zone);
    const Group* first = nullptr;
    Rank best{};
    for (const Group& group : line) {
        const Rank rank = group.is_stalled ? rank_of(line, group) : Rank{};
        // Among equals, a grant stays where it is.
        if (rank > best || (first != nullptr && rank == best && granted(group.holder))) {
            best = rank;
            first = &group;
        }
    }
    if (first == nullptr) {
        return;
    }
    const auto lack = std::ranges::find_if(first->lacks, [&](Amount each) { return lying(each, zone) < each.count; });
    // A holder that is in several zones gets the same grant in whatever order they come.
    KindId& kind = grants.try_emplace(first->holder, lack->kind).first->second;
    kind = std::min(kind, lack->kind);
}

void Shortages::review() {
    std::map<ThingId, KindId> grants;
    if (!waiting_.empty()) {
        for (const ZoneId zone : waiting_.zones()) {
            grant_in(zone, grants);
        }
    }
    if (grants == grants_) {
        return;
    }
    grants.swap(grants_);
    for (const auto* changed : {&grants, &grants_}) {
        for (const auto& [holder, kind] : *changed) {
            if (things_.alive(holder)) {
                world_.work().touch(things_.cell(holder));
            }
        }
    }
}

} // namespace croft
