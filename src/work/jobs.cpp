#include "jobs.hpp"

#include <croft/core/text.hpp>
#include <croft/things/detail/upkeep.hpp>

namespace croft::detail {

Jobs::Jobs(const WorkRegistry& registry, Boards& boards, Workers& workers, const Navigator& navigator, Crowd& crowd,
           Things& things)
    : registry_(registry), boards_(boards), workers_(workers), navigator_(navigator), crowd_(crowd), things_(things) {}

void Jobs::prepare(ThingId pawn, Job& job) const {
    require(!job.steps.empty() && job.done == 0, "a job needs steps");
    for (const Step& step : job.steps) {
        require(step.action.index < registry_.actions.size() && navigator_.map().size().contains(step.place.cell),
                "a step needs an action and a place on the map");
        require(step.wait.timeout == 0 || step.claim.space, "a step that waits needs a claim to wait for");
    }
    for (const auto& percent : registry_.paces) {
        job.pace = std::clamp(job.pace * percent(pawn, job) / 100, 1, 100'000);
    }
}

bool Jobs::start(Worker& worker, Job job) {
    if (!claims_.take(worker.thing, job.steps)) {
        return false;
    }
    for (const Step& step : job.steps) {
        touch_claimed(step);
    }
    if (job.uses_hands) {
        things_.spill(worker.thing);
    }
    if (job.work) {
        jobs_by_work_.resize(registry_.works.size());
        ++jobs_by_work_.at(job.work.index);
    }
    worker.job = std::move(job);
    head_for(worker, worker.job.steps.front().place);
    return true;
}

void Jobs::touch_claimed(const Step& step) {
    if (!step.claim.space) {
        return;
    }
    boards_.touch(step.place.cell);
    // A creature that is claimed may have walked off since.
    if (step.claim.space != thing_space && step.thing && things_.alive(step.thing)) {
        boards_.touch(things_.cell(step.thing));
    }
}

void Jobs::head_for(Worker& worker, Goal goal) {
    worker.job.heading = goal;
    if (crowd_.send(worker.walker, goal)) {
        workers_.set_state(worker, Worker::State::acting);
        act_at(worker, now_);
        return;
    }
    workers_.set_state(worker, Worker::State::walking);
    if (const int looks_every = registry_.action_of(worker.job).looks_every; looks_every > 0) {
        act_at(worker, now_ + looks_every);
    }
}

void Jobs::act_at(Worker& worker, Tick tick) {
    worker.next_act = tick;
    agenda_.add(worker.walker.index, tick);
}

void Jobs::follow_crowd() {
    boards_.follow_steps(crowd_.moved());
    for (const Crowd::Move& move : crowd_.moved()) {
        if (move.pushed && workers_[move.who.index].state == Worker::State::idle) {
            boards_.touch(move.from);
            boards_.touch(move.to);
        }
    }
    for (const Crowd::Ending ending : crowd_.endings()) {
        Worker& each = workers_.edit(ending.who.index);
        if (each.state != Worker::State::walking) {
            continue;
        }
        if (ending.arrived) {
            each.state = Worker::State::acting;
            act_at(each, now_);
        } else {
            abort(each, "there was no way there");
        }
    }
}

void Jobs::advance() {
    follow_crowd();
    // From here on, `now_` is the next tick on which anyone can act.
    agenda_.take(now_++, due_);
    for (std::size_t i = 0; i < due_.size(); ++i) {
        prefetch_after(i);
        const Worker& each = workers_[due_[i]];
        const bool attends = each.state == Worker::State::acting ||
                             (each.state == Worker::State::walking && registry_.action_of(each.job).looks_every > 0);
        if (attends && each.next_act < now_) {
            perform(workers_.edit(due_[i]));
        } else if (attends) {
            agenda_.add(due_[i], each.next_act);
        }
    }
}

/// In a great colony the time goes in waiting for memory. Each link of the chain from a pawn to what it works on is
/// asked for a few pawns before the next.
void Jobs::prefetch_after(std::size_t turn) const {
    const auto job_after = [&](std::size_t turns) {
        const bool has_one = turn + turns < due_.size() && workers_[due_[turn + turns]].has_job();
        return has_one ? &workers_[due_[turn + turns]].job : nullptr;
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
        ThingsUpkeep::prefetch_first_at(things_, job->heading.cell);
        claims_.prefetch(job->steps[job->done].claim.key);
    }
    if (const Job* job = job_after(2)) {
        ThingsUpkeep::prefetch_second_at(things_, job->heading.cell);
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
    const auto effort = static_cast<int>(now_ * worker.job.pace / 100 - (now_ - 1) * worker.job.pace / 100);
    const int stride = static_cast<int>(std::min<std::size_t>(1 + crowd_.size() / 512, 16));
    const Things::Acting acting(things_, worker.profile ? faction_of(worker.way) : FactionId{});
    const Outcome outcome = registry_.actions[step.action.index].perform(
        {worker.thing, step, progress, effort, worker.job.pace, heading, there, stride, now_});
    if (!std::exchange(worker.performing, false)) {
        return;
    }
    worker.job.progress = progress;
    switch (outcome.status) {
    case Outcome::Status::working:
        act_at(worker, now_ - 1 + std::max(outcome.ticks, 1));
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
    }
}

void Jobs::finish_step(Worker& worker, const Step& step) {
    for (const auto& [note, scope] : registry_.step_notes) {
        note(worker.thing, step);
    }
    worker.job.progress = 0;
    worker.job.waits_since = -1;
    worker.job.let_in = false;
    release(worker, step);
    if (++worker.job.done < worker.job.steps.size()) {
        head_for(worker, worker.job.steps[worker.job.done].place);
        return;
    }
    ++counts.done;
    worker.setback.clear();
    end(worker);
}

void Jobs::wait(Worker& worker, const Step& step) {
    Job& job = worker.job;
    const bool new_here = job.waits_since < 0;
    if (new_here) {
        job.waits_since = now_;
    }
    if (now_ >= job.waits_since + step.wait.timeout) {
        abort(worker, step.wait.company > 1 ? "nobody came" : "it waited too long for its turn");
        return;
    }
    act_at(worker, job.waits_since + step.wait.timeout - 1);
    if (new_here) {
        let_in(step);
    }
}

/// Of those who wait at a step's claim, as many begin as there are seats, once there is company enough. Whoever has
/// begun keeps their seat, and the rest come in the order of their arrival.
void Jobs::let_in(const Step& step) {
    const Claims::Held* held = claims_.find(step.claim.space, step.claim.key);
    if (held == nullptr) {
        return;
    }
    std::vector<Worker*> line;
    for (const ThingId pawn : held->pawns) {
        Worker& each = workers_.edit(pawn);
        if (each.job.waits_since < 0 || (!line.empty() && line.back() == &each)) {
            continue;
        }
        const Claim& claim = each.job.steps[each.job.done].claim;
        if (claim.space == step.claim.space && claim.key == step.claim.key) {
            line.push_back(&each);
        }
    }
    if (std::ssize(line) < step.wait.company) {
        return;
    }
    std::ranges::stable_sort(line, {},
                             [](const Worker* each) { return std::pair(!each->job.let_in, each->job.waits_since); });
    for (Worker* each : std::span(line).first(std::min<std::size_t>(line.size(), step.wait.seats))) {
        if (!std::exchange(each->job.let_in, true)) {
            act_at(*each, now_);
        }
    }
}

void Jobs::release(const Worker& worker, const Step& step) {
    claims_.release(worker.thing, step.claim);
    touch_claimed(step);
    if (step.wait.timeout > 0) {
        let_in(step);
    }
}

void Jobs::end(Worker& worker) {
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
    crowd_.halt(worker.walker);
    workers_.free_up(worker);
}

void Jobs::abort(Worker& worker, std::string_view reason) {
    if (worker.has_job()) {
        ++counts.aborted;
        worker.setback = reason;
        end(worker);
    }
}

void Jobs::abort_claimants(SpaceId space, std::uint64_t key, std::string_view reason) {
    while (const Claims::Held* held = claims_.find(space, key)) {
        abort(workers_.edit(held->pawns.front()), reason);
    }
}

void Jobs::follow(const Change& change) {
    if (change.what == Change::What::arrived || change.what == Change::What::wounded ||
        claims_.find(thing_space, change.thing.index) == nullptr) {
        return;
    }
    if (change.what != Change::What::recounted) {
        abort_claimants(thing_space, change.thing.index, "what it wanted is no longer there");
        return;
    }
    while (things_.alive(change.thing) && claims_.unclaimed(things_, change.thing) < 0) {
        const ThingId last = claims_.find(thing_space, change.thing.index)->pawns.back();
        abort(workers_.edit(last), "too little is left of what it wanted");
    }
}

void Jobs::follow_zones() {
    const auto has_split = [&](Way way) { return navigator_.zones().changes(way).split; };
    if (std::ranges::none_of(navigator_.ways_in_use(), has_split)) {
        return;
    }
    for (std::uint32_t index = 0; index < workers_.capacity(); ++index) {
        const Worker& each = workers_[index];
        if (!each.has_job()) {
            continue;
        }
        const auto is_cut_off = [&](Goal goal) {
            return !navigator_.reachable(workers_.cell_of(each), goal, each.way);
        };
        if (is_cut_off(each.job.heading) ||
            std::ranges::any_of(each.job.steps_left().subspan(1), is_cut_off, &Step::place)) {
            abort(workers_.edit(index), "the way was cut off");
        }
    }
}

void Jobs::audit(Violations& violations) const {
    Claims recounted;
    for (std::uint32_t index = 0; index < workers_.capacity(); ++index) {
        const Worker& each = workers_[index];
        const auto expect = [&](bool holds, std::string_view fault) {
            if (!holds && violations.size() < max_violations) {
                violations.push_back(concat(things_.describe(each.thing), " ", fault));
            }
        };
        expect(each.state != Worker::State::thinking || std::ranges::contains(workers_.thinkers, index),
               "will never think");
        if (!each.has_job()) {
            continue;
        }
        const bool under_way = crowd_.is_under_way(each.walker);
        expect(under_way == (each.state == Worker::State::walking), "and the crowd disagree on whether it walks");
        for (const Step& step : each.job.steps_left()) {
            recounted.add(each.thing, step.claim);
            if (step.claim.space == thing_space) {
                const ThingId target = things_.from_key(static_cast<Index::Key>(step.claim.key));
                expect(things_.alive(target) && claims_.unclaimed(things_, target) >= 0,
                       "has claimed more than there is");
            }
        }
    }
    if (recounted != claims_) {
        violations.emplace_back("the claims are not those of the jobs");
    }
}

} // namespace croft::detail
