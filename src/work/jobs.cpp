#include "jobs.hpp"

#include <croft/core/text.hpp>

namespace croft::detail {

Jobs::Jobs(const WorkRegistry& registry, Boards& boards, Workers& workers, const Navigator& navigator, Crowd& crowd,
           Things& things)
    : registry_(registry), boards_(boards), workers_(workers), navigator_(navigator), crowd_(crowd), things_(things),
      census_(navigator.map().size()), buffers_(navigator.map().size()) {
    things.lanes().add(*this);
}

void Jobs::prepare(ThingId pawn, Job& job) const {
    require(!job.steps.empty() && job.done == 0, "a job needs steps");
    for (const Step& step : job.steps) {
        require(step.action.index < registry_.actions.size() && navigator_.map().size().contains(step.place.cell),
                "a step needs an action and a place on the map");
        require(step.wait.timeout == 0 || step.claim.space, "a step that waits needs a claim to wait for");
    }
    job.site = job.site.value_or(job.steps.front().place.cell);
    require(navigator_.map().size().contains(*job.site), "a job's site must be on the map");
    for (const auto& percent : registry_.paces) {
        job.pace = std::clamp(job.pace * percent(pawn, job) / 100, 1, 100'000);
    }
}

void Jobs::count(const Worker& worker, const Job& job, std::int8_t change) {
    const Census::Entry entry{job.site.value(), job.work, worker.profile ? faction_of(worker.way) : FactionId{},
                              change};
    if (Lanes::is_in_lane()) {
        buffers_.here().entries.push_back(entry);
    } else {
        census_.count(entry, registry_.works.size());
    }
}

void Jobs::start(Worker& worker, Job job) {
    for (const Step& step : job.steps) {
        touch_claimed(step);
    }
    if (job.uses_hands) {
        things_.spill(worker.thing);
    }
    count(worker, job, 1);
    worker.job = std::move(job);
    head_for(worker, worker.job.steps.front().place);
}

/// Its first step, or its first tick of work, is on the next tick.
void Jobs::set_off(Worker& worker, Job job) {
    const auto wait = static_cast<std::uint8_t>(std::min<Tick>(now() + 1 - worker.free_since, UINT8_MAX));
    if (Lanes::is_in_lane()) {
        buffers_.here().waits.push_back(wait);
    } else {
        ++waits_to_set_off[wait];
        ++started_;
    }
    start(worker, std::move(job));
}

void Jobs::touch_claimed(const Step& step) {
    const Claim& claim = step.claim;
    if (!claim.space) {
        return;
    }
    if (claim.space != thing_space) {
        boards_.touch_for_claim(step.place.cell, claim.space, {});
        // A creature that is claimed may have walked off since.
        if (step.thing) {
            touch_where_it_is({step.thing, claim.space});
        }
    } else if (step.thing.index != claim.key || !step.thing) {
        boards_.touch_for_claim(step.place.cell, thing_space, {});
    } else if (things_.alive(step.thing)) {
        boards_.touch_for_claim(step.place.cell, thing_space, things_.kind_id(step.thing));
    }
}

void Jobs::touch_where_it_is(Claimed claimed) {
    if (Lanes::is_in_lane()) {
        buffers_.here().claimed.push_back(claimed);
    } else if (things_.alive(claimed.thing)) {
        boards_.touch_for_claim(things_.cell(claimed.thing), claimed.space, {});
    }
}

/// Whether its current step can be done in a lane, once the pawn is there. One that waits has to do with other pawns.
bool Jobs::is_local(const Job& job) const {
    const Action& action = registry_.action_of(job);
    const Step& step = job.steps[job.done];
    return action.scope == Scope::local && step.wait.timeout == 0;
}

void Jobs::head_for(Worker& worker, Goal goal) {
    worker.job.heading = goal;
    worker.is_local = is_local(worker.job);
    if (crowd_.send(worker.walker, goal)) {
        workers_.set_state(worker, Worker::State::acting);
        act_at(worker, now());
        return;
    }
    workers_.set_state(worker, Worker::State::walking);
    if (const int looks_every = registry_.action_of(worker.job).looks_every; looks_every > 0) {
        act_at(worker, now() + looks_every);
    }
}

void Jobs::act_at(Worker& worker, Tick tick) {
    worker.next_act = tick;
    agenda_.add(worker.walker.index, tick);
}

void Jobs::finish_step(Worker& worker, const Step& step) {
    for (const auto& note : registry_.step_notes) {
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
    const std::size_t of_work = worker.job.work ? 1 : 0;
    if (Lanes::is_in_lane()) {
        ++buffers_.here().done;
        buffers_.here().work_done += of_work;
    } else {
        ++counts.done;
        work_done_in_tick_ += of_work;
    }
    worker.setback.clear();
    end(worker);
}

void Jobs::wait(Worker& worker, const Step& step) {
    Job& job = worker.job;
    const bool new_here = job.waits_since < 0;
    if (new_here) {
        job.waits_since = now();
    }
    if (now() >= job.waits_since + step.wait.timeout) {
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
            act_at(*each, now());
        }
    }
}

void Jobs::release(const Worker& worker, const Step& step) {
    if (!step.claim.space) {
        return;
    }
    if (Lanes::is_in_lane()) {
        buffers_.here().releases.push_back({worker.thing, step.claim});
    } else {
        claims_.release(worker.thing, step.claim);
    }
    touch_claimed(step);
    if (step.wait.timeout > 0) {
        let_in(step);
    }
}

void Jobs::end(Worker& worker) {
    const Job job = std::exchange(worker.job, {});
    count(worker, job, -1);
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

void Jobs::set_withheld(ThingId stack, bool withheld) {
    if (withheld) {
        claims_.withheld.insert(stack);
        abort_claimants(thing_space, stack.index, "what it wanted was forbidden");
    } else {
        claims_.withheld.erase(stack);
    }
    ++boards_.stirs;
    if (things_.alive(stack)) {
        boards_.touch(things_.cell(stack));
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

bool Jobs::is_cut_off(const Worker& worker) const {
    if (!worker.has_job()) {
        return false;
    }
    const auto is_out_of_reach = [&](Goal goal) {
        return !navigator_.reachable(workers_.cell_of(worker), goal, worker.way);
    };
    return is_out_of_reach(worker.job.heading) ||
           std::ranges::any_of(worker.job.steps_left().subspan(1), is_out_of_reach, &Step::place);
}

void Jobs::follow_zones(Threads& threads) {
    const auto has_split = [&](Way way) { return navigator_.zones().changes(way).split; };
    if (census_.jobs() == 0 || std::ranges::none_of(navigator_.ways_in_use(), has_split)) {
        return;
    }
    IndexSet cut_off;
    cut_off.reserve(workers_.capacity());
    threads.for_each(workers_.capacity(), 256, [&](std::size_t index, int) {
        if (is_cut_off(workers_[static_cast<std::uint32_t>(index)])) {
            cut_off.add(static_cast<std::uint32_t>(index));
        }
    });
    std::vector<std::uint32_t> pawns;
    cut_off.take(pawns);
    for (const std::uint32_t pawn : pawns) {
        abort(workers_.edit(pawn), "the way was cut off");
    }
}

void Jobs::audit(Violations& violations) const {
    Claims recounted;
    std::vector<bool> will_think(workers_.capacity());
    for (const std::uint32_t thinker : workers_.thinkers) {
        will_think[thinker] = true;
    }
    for (std::uint32_t index = 0; index < workers_.capacity(); ++index) {
        const Worker& each = workers_[index];
        const auto expect = [&](bool holds, std::string_view fault) {
            if (!holds && violations.size() < max_violations) {
                violations.push_back(concat(things_.describe(each.thing), " ", fault));
            }
        };
        expect(each.state != Worker::State::thinking || will_think[index], "will never think");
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
