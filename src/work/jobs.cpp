// A job from its start to its end. Every way of ending goes through `end_job`, which lets go of what is still claimed.
#include <croft/work/workforce.hpp>

namespace croft {

bool Workforce::assign(ThingId pawn, Job job) {
    Worker& chosen = worker(pawn);
    abort(chosen, "it was given another job");
    return start(chosen, std::move(job));
}

bool Workforce::start(Worker& worker, Job job) {
    require(!job.steps.empty() && job.done == 0, "a job needs steps");
    for (const Step& step : job.steps) {
        require(step.action.index < actions_.size() && navigator_.map().size().contains(step.place.cell),
                "a step needs an action and a place on the map");
    }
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
    for (const auto& percent : paces_) {
        job.pace = std::clamp(job.pace * percent(worker.thing) / 100, 1, 100'000);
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
    const bool there = crowd_.send(legs(worker), worker.job.steps[worker.job.done].place);
    set_state(worker, there ? State::acting : State::walking);
    if (there) {
        worker.next_act = now_;
        agenda_.add(legs(worker).index, now_);
    }
}

void Workforce::act() {
    for (const WalkerId moved : crowd_.moved()) {
        const Walker& walker = crowd_[moved];
        if (walker.phase == Walker::Phase::idle && workers_[moved.index].state == State::asleep) {
            touch(walker.last_cell);
            touch(walker.cell);
        }
    }
    for (const Crowd::Ending ending : crowd_.endings()) {
        Worker& each = workers_[ending.who.index];
        if (each.state == State::walking && !ending.arrived) {
            abort(each, "there was no way there");
        } else if (each.state == State::walking) {
            each.state = State::acting;
            each.next_act = now_;
            agenda_.add(ending.who.index, now_);
        }
    }
    // From here on, `now_` is the next tick on which anyone can act.
    agenda_.take(now_++, due_);
    for (std::size_t i = 0; i < due_.size(); ++i) {
        if (const Job* soon = i + 8 < due_.size() ? &workers_[due_[i + 8]].job : nullptr) {
            __builtin_prefetch(soon->steps.data() + soon->done);
        }
        const std::uint32_t index = due_[i];
        Worker& each = workers_[index];
        if (each.state == State::acting && each.next_act < now_) {
            perform(each);
        } else if (each.state == State::acting) {
            agenda_.add(index, each.next_act);
        }
    }
}

void Workforce::perform(Worker& worker) {
    const WalkerId who = legs(worker);
    const Step step = worker.job.steps[worker.job.done];
    if (const Walker& walker = crowd_[who]; !step.place.met_at(walker.cell, navigator_.map(), walker.gait.way)) {
        go(worker);
        return;
    }
    int progress = worker.job.progress;
    worker.performing = true;
    const auto effort = static_cast<int>(now_ * worker.job.pace / 100 - (now_ - 1) * worker.job.pace / 100);
    const Outcome outcome =
        actions_[step.action.index].perform({worker.thing, step, progress, effort, worker.job.pace});

    // The action may have added creatures, or ended this job.
    Worker& after = workers_[who.index];
    if (!std::exchange(after.performing, false)) {
        return;
    }
    if (outcome.status == Outcome::Status::failed) {
        abort(after, outcome.reason);
    } else if (outcome.status == Outcome::Status::working) {
        after.job.progress = progress;
        after.next_act = now_ - 1 + std::max(outcome.ticks, 1);
        agenda_.add(who.index, after.next_act);
    } else {
        release(after, step);
        after.job.progress = 0;
        if (++after.job.done < after.job.steps.size()) {
            go(after);
            return;
        }
        ++counts_.done;
        after.setback.clear();
        end_job(after);
    }
}

void Workforce::release(const Worker& worker, const Step& step) {
    if (step.claim.space) {
        claims_.release(worker.thing, step.claim);
        touch(step.place.cell);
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
    const bool seeks_work = !worker.controlled && !worker.priorities.empty();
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

void Workforce::abort_claimants(SpaceId space, std::uint32_t key, std::string_view reason) {
    while (const Claims::Held* held = claims_.find(space, key)) {
        abort(held->pawns.front(), reason);
    }
}

} // namespace croft
