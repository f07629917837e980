#include <croft/rules/alarm.hpp>
#include <croft/work/by_walk.hpp>

namespace croft {
namespace {

/// In cells: how close a danger must be to get the badly hurt up.
constexpr int upon_them = 2;

} // namespace

Alarm& Alarm::shared(Setup& setup) {
    Alarm* made = setup.find_state<Alarm>();
    return made != nullptr ? *made : setup.part<Alarm>(setup);
}

Alarm::Alarm(Setup& setup)
    : navigator_(setup.world().navigator()), things_(setup.world().things()), work_(setup.world().work()),
      fitness_(Fitness::shared(setup)), workers_(KindSet::workers(things_)), router_(navigator_) {
    awake_ = &setup.world().clocks().add({.name = "alarm",
                                          .by_kind = workers_.durations({keeps_up_for}),
                                          .starts = [](KindId) { return false; },
                                          .expire = [this](ThingId pawn) { work_.rouse(pawn); }});
    setup.explain_thing([this](ThingId thing) {
        const bool waits_up = workers_.contains(thing) && keeps_up(thing) && work_.job(thing) == nullptr;
        return waits_up ? "it is staying up after an alarm" : "";
    });
}

bool Alarm::hears(ThingId pawn, const Danger& danger) {
    if (work_.is_controlled(pawn) || !fitness_.can_fight(pawn) || (danger.concerns && !danger.concerns(pawn))) {
        return false;
    }
    const bool badly_hurt = things_.is_wounded(pawn) && things_.health(pawn) <= things_.kind(pawn).health / 3;
    const int range = badly_hurt ? std::min(danger.range, upon_them) : danger.range;
    return ByWalk(navigator_, router_, things_.cell(pawn), things_.way(pawn)).is_within(danger.cell, range);
}

std::vector<ThingId> Alarm::call(const Danger& danger) {
    return workers_.nearest_few(danger.cell, danger.range, danger.most,
                                [&](ThingId pawn) { return hears(pawn, danger); });
}

/// Rest can wait. Work is not ended for other work that its pawn would not then take.
bool Alarm::can_wait(ThingId pawn, WorkId answer) const {
    const Job* job = work_.job(pawn);
    const int priority = work_.priority(pawn, answer);
    return is_resting(pawn) || (job != nullptr && priority > 0 && work_.priority(pawn, job->work) > priority &&
                                !work_.board(answer).shelves(work_.zone_of(pawn)).empty());
}

bool Alarm::stir(ThingId pawn, WorkId answer) {
    if (work_.is_controlled(pawn) || !can_wait(pawn, answer)) {
        return false;
    }
    awake_->start(pawn);
    work_.abort(pawn, "there was an alarm");
    return true;
}

void Alarm::raise(const Danger& danger, WorkId answer) {
    const auto concerns = [&](ThingId pawn) { return !danger.concerns || danger.concerns(pawn); };
    // Those who are up already stay up, and take none of the places of those who are yet to be called.
    const auto is_up = [&](ThingId pawn) { return keeps_up(pawn) && concerns(pawn); };
    for (const ThingId pawn : call({danger.cell, danger.range, danger.most, is_up})) {
        awake_->start(pawn);
    }
    const auto is_to_stop = [&](ThingId pawn) { return can_wait(pawn, answer) && concerns(pawn); };
    for (const ThingId pawn : call({danger.cell, danger.range, danger.most, is_to_stop})) {
        stir(pawn, answer);
    }
}

} // namespace croft
