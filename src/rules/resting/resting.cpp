#include <croft/rules/built_in_content.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/resting.hpp>
#include <croft/work/by_walk.hpp>

namespace croft {
namespace {

/// In cells, by the walk.
constexpr int farthest_bed = 150;

// A rest's progress.
constexpr int not_yet_down = 0;
constexpr int lying_down = 1;
constexpr int stirring = 2; ///< it has had its round, lightly, and is yet to see whether it has an urge

} // namespace

Resting::Resting(Setup& setup)
    : world_(setup.world()), things_(world_.things()), alarm_(Alarm::shared(setup)),
      beds_(KindSet::flagged(things_, "bed")), space_(world_.work().add_space("beds")),
      free_beds_(world_.work().add_board("beds", offers_of_beds())) {
    action_ = world_.work().add_action(
        {.name = "sleep",
         .perform = [this](const Turn& turn) { return rest(turn); },
         .describe =
             [](const Step& step) {
                 return concat("rest ", step.claim.space ? "in the bed" : "on the ground", " at ", step.place.cell);
             },
         .looks_every = round,
         .scope = Scope::local});
    alarm_.wakes_from(action_);
    world_.work().add_impulse({[](const Kind& kind) { return kind.works; },
                               [this](ThingId pawn, Router& router) { return plan(pawn, router); }});
    add_healing(setup);
    Uses::add(setup, 7, [this](ThingId pawn, const Use& order) {
        const bool bed = beds_.contains(things_.at(order.aim, Form::fixture));
        return bed || (order.aim == things_.cell(pawn) && is_called(pawn))
                   ? std::optional(job_at(things_.corner_at(order.aim, Form::fixture), bed))
                   : std::nullopt;
    });
}

void Resting::add_reason(Reason reason) {
    has_serial_callbacks_ = has_serial_callbacks_ || reason.scope == Scope::serial;
    reasons_.push_back(std::move(reason));
}

void Resting::hinder_healing(std::function<bool(ThingId)> hindered, Scope scope) {
    has_serial_callbacks_ = has_serial_callbacks_ || scope == Scope::serial;
    hindrances_.push_back(std::move(hindered));
}

Offers Resting::offers_of_beds() const {
    Offers offers =
        Offers::where(std::bind_front(&Resting::has_free_bed, this), [this] { return !beds_.any_on_map(); });
    offers.depends_on = Interest{.spaces = {space_}};
    offers.only_on = beds_;
    return offers;
}

/// A large bed takes one sleeper, at its top left.
bool Resting::has_free_bed(Cell cell, Way way) const {
    const ThingId bed = things_.at(cell, Form::fixture);
    return beds_.contains(bed) && things_.cell(bed) == cell && may_use(faction_of(way), things_.owner(bed)) &&
           world_.work().claims().find(space_, cell) == nullptr;
}

bool Resting::is_called(ThingId pawn) const {
    return std::ranges::any_of(reasons_, [&](const Reason& reason) { return reason.calls(pawn); });
}

Resting::Posture Resting::posture(ThingId pawn) const {
    if (!world_.work().is_doing(pawn, action_) || world_.work().job(pawn)->heading.cell != things_.cell(pawn)) {
        return Posture::up;
    }
    return beds_.contains(things_.at(things_.cell(pawn), Form::fixture)) ? Posture::in_bed : Posture::on_the_ground;
}

Job Resting::job_at(Cell cell, bool bed) const {
    return {.steps = {{.action = action_, .place = {cell}, .claim = bed ? Claim::on(space_, cell) : Claim{}}}};
}

std::optional<Job> Resting::plan(ThingId pawn, Router& router) const {
    if (!is_called(pawn) || alarm_.keeps_up(pawn)) {
        return std::nullopt;
    }
    const Cell from = things_.cell(pawn);
    const Shelf* shelf = free_beds(world_.work().zone_of(pawn));
    if (shelf == nullptr) {
        return job_at(from, false);
    }
    if (const ThingId own = own_bed_ && !things_.is_wounded(pawn) ? own_bed_(pawn) : ThingId{};
        own && shelf->cells.contains(things_.cell(own)) && steps_between(from, things_.cell(own)) <= farthest_bed) {
        return job_at(things_.cell(own), true);
    }
    const auto bed =
        ByWalk(world_.navigator(), router, from, things_.way(pawn)).best(Shelves(*shelf), {.range = farthest_bed});
    return job_at(bed.value_or(from), bed.has_value());
}

Resting::Depth Resting::rest_a_round(ThingId pawn, Posture lying) const {
    Depth depth = Depth::enough;
    for (const Reason& reason : reasons_) {
        depth = std::max(depth, reason.rest(pawn, lying));
    }
    return depth;
}

Outcome Resting::rest(const Turn& turn) {
    if (has_serial_callbacks_ && Lanes::is_in_lane()) {
        return Outcome::serially();
    }
    if (!turn.there) {
        turn.progress = not_yet_down;
        return is_barred(world_, turn.pawn) ? Outcome::go({things_.cell(turn.pawn)}) : Outcome::working(round);
    }
    const int before = std::exchange(turn.progress, lying_down);
    if (before == not_yet_down) {
        return Outcome::working(round);
    }
    const Depth depth = before == stirring ? Depth::light : rest_a_round(turn.pawn, posture(turn.pawn));
    if (depth == Depth::enough) {
        return Outcome::done();
    }
    if (depth == Depth::deep || world_.work().is_controlled(turn.pawn)) {
        return Outcome::working(round);
    }
    // Any rule may have an urge, whose obstacle may read anything.
    if (Lanes::is_in_lane()) {
        turn.progress = stirring;
        return Outcome::serially();
    }
    return world_.work().has_open_urge(turn.pawn) ? Outcome::done() : Outcome::working(round);
}

Rule resting_rule() {
    return {.name = "resting",
            .keys = {.thing = {"bed"}},
            .content = built_in_content("resting"),
            .install = [](Setup& setup) { setup.part<Resting>(setup); },
            .after = {"hands", "combat"}};
}

} // namespace croft
