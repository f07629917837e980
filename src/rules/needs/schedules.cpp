#include "schedules.hpp"

#include <croft/rules/hands.hpp>

namespace croft {
namespace {

constexpr std::size_t hours_in_a_day = 24;
constexpr int relaxing_ticks = 200;
/// In cells: how far off a hearth draws those who have time off, and how near it they gather.
constexpr int hearth_in_sight = 30;
constexpr int round_the_hearth = 3;

} // namespace

std::optional<Objection> SetSchedule::check(const Content& /*content*/) const {
    if (hours.size() != hours_in_a_day || hours.find_first_not_of("awsr") != std::string::npos) {
        return Objection{"hours", R"("hours" is 24 letters, from midnight, each "a", "w", "s" or "r")"};
    }
    return std::nullopt;
}

Schedules::Schedules(Setup& setup)
    : world_(setup.world()), things_(world_.things()), days_(setup.component<std::string>("schedules")),
      relaxing_(world_, "relax", "take time off at"), had_time_off_(setup, "had_time_off") {
    setup.order<SetSchedule>([this](const SetSchedule& order) { return set(order); });
    setup.system(Phase::early, [this] {
        if (world_.tick() % ticks_per_hour == 0) {
            begin_hour();
        }
    });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (const std::string* day = std::as_const(days_).find(thing)) {
            details.push_back({.name = "schedule", .text = *day});
        }
    });
    world_.work().add_impulse(
        {[](const Kind& kind) { return kind.works; }, [this](ThingId pawn, Router&) { return plan_time_off(pawn); }});
}

Schedules::Hour Schedules::now(ThingId pawn) const {
    const std::string* day = std::as_const(days_).find(pawn);
    if (day == nullptr || day->size() != hours_in_a_day) {
        return Hour::anything;
    }
    return static_cast<Hour>((*day)[hour_at(world_.tick())]);
}

Result<> Schedules::set(const SetSchedule& order) {
    const auto give = [&](ThingId pawn) {
        if (order.hours.find_first_not_of('a') == std::string::npos) {
            days_.erase(pawn);
        } else {
            days_[pawn] = order.hours;
        }
        world_.work().rouse(pawn);
    };
    return workers_named(world_, order.who).transform([&](const auto& pawns) { std::ranges::for_each(pawns, give); });
}

void Schedules::begin_hour() {
    if (days_.size() == 0) {
        return;
    }
    days_.each([this](ThingId pawn, const std::string&) {
        world_.work().rouse(pawn);
        if (now(pawn) == Hour::time_off) {
            had_time_off_.give(pawn);
        }
    });
}

std::optional<Job> Schedules::plan_time_off(ThingId pawn) const {
    if (now(pawn) != Hour::time_off) {
        return std::nullopt;
    }
    const Cell here = things_.cell(pawn);
    const ThingId hearth = hearths_.kinds().nearest(here, hearth_in_sight, [](ThingId) { return true; });
    Random dice = world_.dice(pawn, 9);
    auto job = relaxing_.plan(pawn, hearth ? things_.cell(hearth) : here, round_the_hearth, dice, relaxing_ticks);
    if (job && !hearths_.is_in_one(job->steps.front().place.cell)) {
        return job;
    }
    return hearths_.is_in_one(here) ? std::nullopt : std::optional(relaxing_.plan(here, relaxing_ticks));
}

} // namespace croft
