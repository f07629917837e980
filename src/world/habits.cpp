#include "habits.hpp"

namespace croft {
namespace {

constexpr std::size_t jobs_remembered = 32;
/// A streak is nonsense if it has this many jobs within this many ticks. Upkeep that falls due now and then is slower.
constexpr int longest_streak = 12;
constexpr Tick streak_within = 12'000;
/// A walker has got somewhere once it is more than this many steps from where it was.
constexpr int shuffling_room = 3;
/// Enough for that many steps over the slowest ground, in its own ticks for a cell.
constexpr Tick paces_allowed = 100;
/// A throng passes a gap at about one person a pace, so one who queues is allowed a pace more for each within this many
/// cells.
constexpr int throng_within = 32;
constexpr std::size_t greatest_throng = 2000;

} // namespace

void Sense::Habits::note_free(ThingId creature) {
    if (const auto found = habits_.find(creature); found != habits_.end()) {
        found->second.was_freed = true;
    }
}

std::uint64_t Sense::Habits::sum_up(const Job& job) const {
    const Things& things = world_.things();
    std::uint64_t sum = job.work.index;
    const auto add = [&](std::uint64_t part) { sum = scramble(sum + part); };
    for (const Step& step : job.steps) {
        add(step.action.index);
        add(pack(step.place.cell));
        add(step.amount.count);
        add(Lookout::state_of(world_, step.place.cell));
        if (step.thing && things.alive(step.thing)) {
            add(things.health(step.thing));
        }
    }
    // Work may go into something that is on no cell, such as a store of power.
    for (const auto& [name, level] : world_.levels()) {
        add(level);
    }
    return sum;
}

/// Every unit that has ever been made or ended.
std::int64_t Sense::Habits::turnover() const {
    std::int64_t units = 0;
    for (KindId kind{0}; kind.index < world_.content().kinds().size(); ++kind.index) {
        for (const auto& [cause, line] : world_.things().ledger().page(kind)) {
            units += line.made + line.ended;
        }
    }
    return units;
}

std::optional<Suspicion> Sense::Habits::begin(ThingId pawn, Habit& habit, const Job& job) const {
    ++habit.anchors;
    // What a pawn does for its own sake, such as sleeping or waiting for company, leaves no trace on the map.
    const std::string_view name = world_.work().name_of(job);
    if (!job.work || !world_.work().work_named(name) || job.steps.back().wait.timeout > 0) {
        return std::nullopt;
    }
    const std::uint64_t sum = sum_up(job);
    if (!std::ranges::contains(habit.recent_jobs, sum)) {
        habit.recent_jobs.push_back(sum);
        if (habit.recent_jobs.size() > jobs_remembered) {
            habit.recent_jobs.pop_front();
        }
        habit.streak = 0;
        return std::nullopt;
    }
    if (habit.streak == 0 || world_.tick() > habit.streak_since + streak_within) {
        habit.streak = 0;
        habit.streak_since = world_.tick();
    }
    if (++habit.streak < longest_streak) {
        return std::nullopt;
    }
    habit.streak = 0;
    const Step& last = job.steps.back();
    return Suspicion{.sort = "repeating",
                     .thing = pawn,
                     .text = concat(world_.things().describe(pawn),
                                    job.uses_hands ? " takes up and puts back the same items" : " does the same jobs",
                                    " over and over, and nothing comes of it; the latest job is to ",
                                    world_.work().actions()[last.action.index].describe(last))};
}

std::vector<Suspicion> Sense::Habits::follow_jobs() {
    const bool was_fruitful = turnover_ && *turnover_ != turnover();
    bool any_streak = false;
    std::vector<Suspicion> circling;
    for (auto& [pawn, habit] : habits_) {
        const Job* job = world_.things().alive(pawn) ? world_.work().job(pawn) : nullptr;
        const bool was_freed = std::exchange(habit.was_freed, false);
        const bool had_job = std::exchange(habit.had_job, job != nullptr);
        if (had_job && was_fruitful && (was_freed || job == nullptr)) {
            habit.streak = 0;
        }
        if (job != nullptr && (was_freed || !had_job)) {
            if (auto suspicion = begin(pawn, habit, *job)) {
                circling.push_back(std::move(*suspicion));
            }
        }
        // One who is jostled off a post, and gets back to it, is often seen walking without being stuck.
        if (habit.walks_on && job != nullptr && !world_.work().is_walking(pawn)) {
            habit.walks_on = false;
            ++habit.anchors;
        }
        any_streak = any_streak || (habit.streak > 1 && job != nullptr);
    }
    turnover_ = any_streak ? std::optional(turnover()) : std::nullopt;
    return circling;
}

void Sense::Habits::look(Lookout& lookout) {
    const Things& things = world_.things();
    std::erase_if(habits_, [&](const auto& entry) { return !things.alive(entry.first); });
    for (const ThingId pawn : lookout.workers()) {
        Habit& habit = habits_[pawn];
        if (steps_between(habit.anchor, things.cell(pawn)) > shuffling_room) {
            habit.anchor = things.cell(pawn);
            habit.throng = 0;
            ++habit.anchors;
        }
        habit.walks_on = world_.work().is_walking(pawn) && !world_.work().is_controlled(pawn);
        if (habit.walks_on) {
            suspect_if_stuck(lookout, pawn, habit);
        }
    }
}

void Sense::Habits::suspect_if_stuck(Lookout& lookout, ThingId pawn, Habit& habit) const {
    const Things& things = world_.things();
    const ThingId other = things.from_walker(world_.crowd().in_the_way_of(things.walker(pawn)));
    // One that the player has put in the way is the player's to move.
    if (other && world_.work().is_controlled(other)) {
        return;
    }
    if (other && world_.work().is_walking(other)) {
        const auto throng = things.count_near(things.kind_id(pawn), things.cell(pawn), throng_within, greatest_throng);
        habit.throng = std::max(habit.throng, static_cast<Tick>(throng));
    }
    lookout.suspect({.sort = "stuck",
                     .thing = pawn,
                     .text = concat(things.describe(pawn), " gets nowhere: it is ", world_.why(pawn)),
                     .progress = scramble(habit.anchors) + world_.work().job(pawn)->done,
                     .patience = 1000 + (paces_allowed + habit.throng) * things.kind(pawn).ticks_per_cell});
}

} // namespace croft
