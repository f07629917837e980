// A job from its start to its end. Every way of ending goes through `end_job`, which lets go of what is still claimed.
#include <croft/work/workforce.hpp>

namespace croft {

bool Workforce::assign(ThingId pawn, Job job) {
    Worker& chosen = worker(pawn);
    abort(chosen, "it was given another job");
    prepare(pawn, job);
    return start(chosen, std::move(job));
}

/// Checks a job, and sets its pace.
void Workforce::prepare(ThingId pawn, Job& job) const {
    require(!job.steps.empty() && job.done == 0, "a job needs steps");
    for (const Step& step : job.steps) {
        require(step.action.index < actions_.size() && navigator_.map().size().contains(step.place.cell),
                "a step needs an action and a place on the map");
        require(step.wait.timeout == 0 || step.claim.space, "a step that waits needs a claim to wait for");
    }
    for (const auto& percent : paces_) {
        job.pace = std::clamp(job.pace * percent(pawn, job) / 100, 1, 100'000);
    }
}

/// The job must have been prepared.
bool Workforce::start(Worker& worker, Job job) {
    if (!claims_.take(worker.thing, job.steps)) {
        return false;
    }
    for (const Step& step : job.steps) {
        if (step.claim.space) {
            touch(step.place.cell);
        }
    }
    if (job.uses_hands) {
        things_.spill(worker.thing);
    }

    if (job.work) {
        ++jobs_by_work_.at(job.work.index);
    }
    worker.job = std::move(job);
    go(worker);
    return true;
}

void Workforce::set_state(Worker& worker, State state) {
    if (worker.state == State::asleep || state == State::asleep) {
        touch(crowd_[legs(worker)].cell);
    }
    worker.state = state;
}

void Workforce::go(Worker& worker) {
    head_for(worker, worker.job.steps[worker.job.done].place);
}

void Workforce::head_for(Worker& worker, Goal goal) {
    worker.job.heading = goal;
    const bool there = crowd_.send(legs(worker), goal);
    set_state(worker, there ? State::acting : State::walking);
    const int looks_every = actions_[worker.job.steps[worker.job.done].action.index].looks_every;
    if (there || looks_every > 0) {
        act_at(worker, now_ + (there ? 0 : looks_every));
    }
}

void Workforce::act_at(Worker& worker, Tick tick) {
    worker.next_act = tick;
    agenda_.add(legs(worker).index, tick);
}
void Workforce::act() {
    for (const Crowd::Move& move : crowd_.moved()) {
        if (move.pushed && workers_[move.who.index].state == State::asleep) {
            touch(move.from);
            touch(move.to);
        }
    }
    for (const Crowd::Ending ending : crowd_.endings()) {
        Worker& each = workers_[ending.who.index];
        if (each.state == State::walking && !ending.arrived) {
            abort(each, "there was no way there");
        } else if (each.state == State::walking) {
            each.state = State::acting;
            act_at(each, now_);
        }
    }
    // From here on, `now_` is the next tick on which anyone can act.
    agenda_.take(now_++, due_);
    for (std::size_t i = 0; i < due_.size(); ++i) {
        prefetch_after(i);
        const std::uint32_t index = due_[i];
        Worker& each = workers_[index];
        const bool attends =
            each.state == State::acting ||
            (each.state == State::walking && actions_[each.job.steps[each.job.done].action.index].looks_every > 0);
        if (attends && each.next_act < now_) {
            perform(each);
        } else if (attends) {
            agenda_.add(index, each.next_act);
        }
    }
}

/// In a great colony the time goes in waiting for memory. Each link of the chain from a pawn to what it works on is
/// asked for a few pawns before the next.
void Workforce::prefetch_after(std::size_t turn) const {
    const auto job_after = [&](std::size_t turns) {
        return turn + turns < due_.size() && workers_[due_[turn + turns]].has_job() ? &workers_[due_[turn + turns]].job
                                                                                    : nullptr;
    };
    if (turn + 12 < due_.size()) {
        __builtin_prefetch(&workers_[due_[turn + 12]]);
        __builtin_prefetch(&workers_[due_[turn + 12]].job.heading);
        crowd_.prefetch(WalkerId::at(due_[turn + 12]));
    }
    if (const Job* job = job_after(8)) {
        __builtin_prefetch(&job->steps[job->done]);
        __builtin_prefetch(&job->steps[job->done].wait);
        things_.index().prefetch(job->heading.cell);
        navigator_.map().prefetch(job->heading.cell);
    }
    if (const Job* job = job_after(4)) {
        things_.prefetch(things_.index().first_at(job->heading.cell));
        claims_.prefetch(job->steps[job->done].claim.key);
    }
}

void Workforce::perform(Worker& worker) {
    const WalkerId who = legs(worker);
    const Step step = worker.job.steps[worker.job.done];
    const Goal heading = worker.job.heading;
    const bool there = heading.met_at(crowd_[who].cell, navigator_.map(), crowd_[who].gait.way);
    if (!there && worker.state == State::acting) {
        head_for(worker, heading);
        return;
    }
    if (there && step.wait.timeout > 0 && !worker.job.let_in) {
        wait(worker, step);
        return;
    }
    int progress = worker.job.progress;
    worker.performing = true;
    const auto effort = static_cast<int>(now_ * worker.job.pace / 100 - (now_ - 1) * worker.job.pace / 100);
    const int stride = static_cast<int>(std::min<std::size_t>(1 + crowd_.size() / 512, 16));
    const Outcome outcome = actions_[step.action.index].perform(
        {worker.thing, step, progress, effort, worker.job.pace, heading, there, stride});

    // The action may have added creatures, or ended this job.
    Worker& after = workers_[who.index];
    if (!std::exchange(after.performing, false)) {
        return;
    }
    after.job.progress = progress;
    if (outcome.status == Outcome::Status::failed) {
        abort(after, outcome.reason);
    } else if (outcome.status == Outcome::Status::working) {
        act_at(after, now_ - 1 + std::max(outcome.ticks, 1));
    } else if (outcome.status == Outcome::Status::going) {
        head_for(after, outcome.goal);
    } else {
        finish_step(after, step);
    }
}

void Workforce::finish_step(Worker& worker, const Step& step) {
    for (const auto& note : step_notes_) {
        note(worker.thing, step);
    }
    worker.job.progress = 0;
    worker.job.waits_since = -1;
    worker.job.let_in = false;
    release(worker, step);
    if (++worker.job.done < worker.job.steps.size()) {
        go(worker);
        return;
    }
    ++counts_.done;
    worker.setback.clear();
    end_job(worker);
}

void Workforce::wait(Worker& worker, const Step& step) {
    Job& job = worker.job;
    const bool new_here = job.waits_since < 0;
    job.waits_since = new_here ? now_ : job.waits_since;
    if (now_ >= job.waits_since + step.wait.timeout) {
        abort(worker, step.wait.company > 1 ? "nobody came" : "it waited too long for its turn");
        return;
    }
    act_at(worker, job.waits_since + step.wait.timeout - 1);
    if (new_here) {
        let_in(step);
    }
}

void Workforce::let_in(const Step& step) {
    const Claims::Held* held = claims_.find(step.claim.space, step.claim.key);
    std::vector<Worker*> line;
    for (const ThingId pawn : held != nullptr ? held->pawns : std::vector<ThingId>{}) {
        Worker& each = worker(pawn);
        const Claim* claim = each.job.waits_since >= 0 ? &each.job.steps[each.job.done].claim : nullptr;
        if (claim != nullptr && claim->space == step.claim.space && claim->key == step.claim.key &&
            (line.empty() || line.back() != &each)) {
            line.push_back(&each);
        }
    }
    std::ranges::stable_sort(line, {},
                             [](const Worker* each) { return std::pair(!each->job.let_in, each->job.waits_since); });
    line.resize(std::ssize(line) < step.wait.company ? 0 : std::min<std::size_t>(line.size(), step.wait.seats));
    for (Worker* each : line) {
        if (!std::exchange(each->job.let_in, true)) {
            act_at(*each, now_);
        }
    }
}

void Workforce::release(const Worker& worker, const Step& step) {
    if (step.claim.space) {
        claims_.release(worker.thing, step.claim);
        touch(step.place.cell);
    }
    if (step.wait.timeout > 0) {
        let_in(step);
    }
}
void Workforce::end_job(Worker& worker) {
    const Job job = std::exchange(worker.job, {});
    if (job.work) {
        --jobs_by_work_[job.work.index];
    }
    for (const Step& step : job.steps_left()) {
        release(worker, step);
    }
    if (job.uses_hands) {
        things_.spill(worker.thing);
    }
    worker.performing = false;
    crowd_.halt(legs(worker));
    free_up(worker);
}

void Workforce::free_up(Worker& worker) {
    const bool seeks_work = !worker.controlled && (!worker.priorities.empty() ||
                                                   !impulses_by_kind_[things_.kind_id(worker.thing).index].empty());
    set_state(worker, seeks_work ? State::thinking : State::idle);
    if (seeks_work && !std::exchange(worker.queued, true)) {
        thinkers_.push_back(legs(worker).index);
    }
}

void Workforce::abort(Worker& worker, std::string_view reason) {
    if (worker.has_job()) {
        ++counts_.aborted;
        worker.setback = reason;
        end_job(worker);
    }
}

void Workforce::abort(ThingId pawn, std::string_view reason) {
    abort(worker(pawn), reason);
}

void Workforce::abort_claimants(SpaceId space, std::uint64_t key, std::string_view reason) {
    while (const Claims::Held* held = claims_.find(space, key)) {
        abort(held->pawns.front(), reason);
    }
}

} // namespace croft
