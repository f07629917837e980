// A tick of every job.
#include "jobs.hpp"

#include <croft/things/detail/upkeep.hpp>

#include <ranges>

namespace croft::detail {

void Jobs::follow_crowd(Threads& threads) {
    boards_.follow_steps(threads, crowd_.moved());
    for (const Crowd::Move& move : crowd_.pushed_moves()) {
        if (workers_[move.who.index].state == Worker::State::idle) {
            boards_.touch(move.from, workers_.idlers());
            boards_.touch(move.to, workers_.idlers());
        }
    }
    const auto endings = crowd_.endings();
    if (endings.empty()) {
        return;
    }
    threads.for_each(endings.size(), 64, [this](std::size_t i, int) {
        const Crowd::Ending ending = crowd_.endings()[i];
        if (Worker& each = workers_.edit(ending.who.index); ending.arrived && each.state == Worker::State::walking) {
            each.state = Worker::State::acting;
            act_at(each, now());
        }
    });
    for (const Crowd::Ending ending : endings) {
        if (!ending.arrived && workers_[ending.who.index].state == Worker::State::walking) {
            abort(workers_.edit(ending.who.index), "there was no way there");
        }
    }
}

bool Jobs::is_due(const Worker& worker) const {
    return worker.next_act < now() && attends(worker);
}

/// Whether its action is called at `next_act`.
bool Jobs::attends(const Worker& worker) const {
    return worker.state == Worker::State::acting ||
           (worker.state == Worker::State::walking && registry_.action_of(worker.job).looks_every > 0);
}

/// The agenda's hints depend on history, so those that are not due must go before anything counts them.
void Jobs::list_due(Threads& threads) {
    due_.resize(hinted_.size());
    threads.for_each(hinted_.size(), 64, [this](std::size_t i, int) {
        if (constexpr std::size_t ahead = 8; i + ahead < hinted_.size()) {
            __builtin_prefetch(&workers_[hinted_[i + ahead]]);
            __builtin_prefetch(&workers_[hinted_[i + ahead]].job.heading);
        }
        const Worker& each = workers_[hinted_[i]];
        due_[i] = {.pawn = hinted_[i],
                   .is_due = is_due(each),
                   .is_local = each.is_local && each.state == Worker::State::acting,
                   .place = each.job.heading.cell};
        if (!due_[i].is_due && attends(each)) {
            agenda_.add(hinted_[i], each.next_act);
        }
    });
    std::erase_if(due_, [](const Due& each) { return !each.is_due; });
}

void Jobs::advance(Threads& threads) {
    work_done_in_tick_ = 0;
    agenda_.reserve(workers_.capacity());
    follow_crowd(threads);
    agenda_.take(workers_.now++, hinted_);
    if (hinted_.empty()) {
        return;
    }
    list_due(threads);
    const auto place_of = [this](std::uint32_t i) {
        return due_[i].is_local && things_.allows_lanes() ? std::optional(due_[i].place) : std::nullopt;
    };
    const auto perform_each = [this](std::span<const std::uint32_t> turns) {
        constexpr std::size_t at_a_time = 12;
        for (const std::span<const std::uint32_t> some : turns | std::views::chunk(at_a_time)) {
            prefetch(some);
            for (const std::uint32_t turn : some) {
                // An earlier action may have ended its job.
                if (const std::uint32_t pawn = due_[turn].pawn; is_due(workers_[pawn])) {
                    perform(workers_.edit(pawn));
                }
            }
        }
    };
    perform_each(things_.lanes().run(threads, due_.size(), place_of, perform_each));
}

/// In a great colony the time goes in waiting for memory, so each link of the chain from a pawn to what it works on is
/// fetched for several pawns at once.
void Jobs::prefetch(std::span<const std::uint32_t> turns) const {
    if (turns.size() < 3) {
        return;
    }
    for (const std::uint32_t turn : turns) {
        workers_.prefetch(due_[turn].pawn);
        things_.index().prefetch(due_[turn].place);
        navigator_.map().prefetch(due_[turn].place);
    }
    for (const std::uint32_t turn : turns) {
        if (const Worker& each = workers_[due_[turn].pawn]; each.has_job()) {
            __builtin_prefetch(&each.job.steps[each.job.done]);
            __builtin_prefetch(&each.job.steps[each.job.done].wait);
        }
        ThingsUpkeep::prefetch_first_at(things_, due_[turn].place);
    }
    for (const std::uint32_t turn : turns) {
        ThingsUpkeep::prefetch_second_at(things_, due_[turn].place);
    }
}

void Jobs::perform(Worker& worker) {
    // Copies, as the action may end this job.
    const Step step = worker.job.steps[worker.job.done];
    const Goal heading = worker.job.heading;
    const bool there = heading.met_at(workers_.cell_of(worker), navigator_.map(), worker.way);
    if (!there && worker.state == Worker::State::acting) {
        head_for(worker, heading);
        return;
    }
    if (there && step.wait.timeout > 0 && !worker.job.let_in) {
        wait(worker, step);
        return;
    }
    int progress = worker.job.progress;
    worker.performing = true;
    const auto effort = static_cast<int>(now() * worker.job.pace / 100 - (now() - 1) * worker.job.pace / 100);
    const int stride = static_cast<int>(std::min<std::size_t>(1 + crowd_.size() / 512, 16));
    const FactionId faction = worker.profile ? faction_of(worker.way) : FactionId{};
    const Things::Acting acting(things_, faction);
    const Outcome outcome = registry_.actions[step.action.index].perform(
        {worker.thing, step, progress, effort, worker.job.pace, heading, there, stride, now()});
    if (!worker.performing) {
        return;
    }
    worker.job.progress = progress;
    const bool reaches_far =
        outcome.status == Outcome::Status::failed || (outcome.is_done() && registry_.has_serial_notes);
    if (!reaches_far || !Lanes::is_in_lane()) {
        carry_on(worker, step, outcome);
        return;
    }
    things_.lanes().serially([this, pawn = worker.walker.index, faction, step, outcome] {
        const Things::Acting still_acting(things_, faction);
        if (Worker& same = workers_.edit(pawn); same.performing) {
            carry_on(same, step, outcome);
        }
    });
}

void Jobs::carry_on(Worker& worker, const Step& step, const Outcome& outcome) {
    worker.performing = false;
    switch (outcome.status) {
    case Outcome::Status::working:
        act_at(worker, now() - 1 + std::max(outcome.ticks, 1));
        break;
    case Outcome::Status::going:
        head_for(worker, outcome.goal);
        break;
    case Outcome::Status::done:
        finish_step(worker, step);
        break;
    case Outcome::Status::failed:
        abort(worker, outcome.reason);
        break;
    case Outcome::Status::handed_over:
        require(Lanes::is_in_lane(), "only an action that is in a lane can ask to be performed serially");
        things_.lanes().serially([this, pawn = worker.walker.index] {
            if (is_due(workers_[pawn])) {
                perform(workers_.edit(pawn));
            }
        });
        break;
    }
}

} // namespace croft::detail
