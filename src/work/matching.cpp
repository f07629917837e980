#include "matching.hpp"

namespace croft::detail {
namespace {

/// The size of a batch affects results, so it does not follow the number of threads.
constexpr std::size_t batch = 8192;
/// Idlers are called in rounds that double from this size, in case a few use up what all the tasks depend on.
constexpr std::size_t first_round = 8;
constexpr std::size_t last_round = 64;
/// A pawn that has been forestalled this often plans with nobody else, and so cannot be again.
constexpr int most_tries = 3;

/// A burst, as when a whole city wakes, is spread over 16 ticks at most, however many there are.
std::size_t burst_budget(std::size_t creatures) {
    return 512 + creatures / 16;
}

} // namespace

Matching::Matching(const WorkRegistry& registry, Boards& boards, Workers& workers, Jobs& jobs,
                   const Navigator& navigator, const Crowd& crowd, Things& things)
    : registry_(registry), boards_(boards), workers_(workers), jobs_(jobs), navigator_(navigator), things_(things),
      calling_(registry, boards, workers, jobs.census(), crowd, things) {}

bool Matching::has_open_urge(const Worker& worker) const {
    if (!worker.profile || worker.profile->urges.empty()) {
        return false;
    }
    const ZoneId zone = navigator_.zones().zone(workers_.cell_of(worker), worker.way);
    return std::ranges::any_of(worker.profile->urges, [&](WorkId urge) {
        return std::ranges::any_of(boards_[registry_.boards[urge.index]].shelves(zone),
                                   [&](const Shelf* shelf) { return registry_.is_open(urge, *shelf); });
    });
}

void Matching::add_planners(std::size_t count) const {
    while (planners_.size() < count) {
        planners_.emplace_back(registry_, boards_, workers_, jobs_, navigator_, things_);
    }
}

void Matching::make_plans(std::span<const Thought> thoughts, Threads& threads) {
    std::ranges::for_each(planners_, &Planner::forget);
    plans_.resize(std::max(plans_.size(), thoughts.size()));
    bids_.resize(thoughts.size());
    threads.for_each(thoughts.size(), 2, [&](std::size_t i, int thread) {
        if (constexpr std::size_t ahead = 2; i + ahead < thoughts.size()) {
            workers_.prefetch(thoughts[i + ahead].pawn);
        }
        const Thought& thought = thoughts[i];
        Worker& worker = workers_.edit(thought.pawn);
        Plan& plan = plans_[i];
        plan.is_made = worker.is_free();
        if (thought.cause == Thought::Cause::queued) {
            worker.queued = false;
            plan.is_made = worker.state == Worker::State::thinking;
        } else if (thought.cause == Thought::Cause::called) {
            worker.free_since = jobs_.now();
        }
        bids_[i] = {};
        if (!plan.is_made) {
            return;
        }
        plan.from = workers_.cell_of(worker);
        plan.choice = planners_[thread].plan(worker, thought.call);
        if (plan.choice.job && !plan.choice.trek) {
            bids_[i] = {.pawn = worker.thing, .steps = plan.choice.job->steps};
        }
    });
}

/// For a pawn that has planned, and has no job.
void Matching::conclude(Worker& worker) {
    if (worker.state == Worker::State::thinking) {
        workers_.set_state(worker, worker.profile ? Worker::State::idle : Worker::State::unemployed);
    }
}

void Matching::note_loser(const Thought& thought, const Job& job) {
    const auto is_gone = [&](const Claim& claim) { return !jobs_.claims().is_available(claim); };
    const auto lost = std::ranges::find_if(job.steps, is_gone, &Step::claim);
    const Claim wanted = lost != job.steps.end() ? lost->claim : Claim::on({}, job.site.value());
    losers_.push_back({wanted.space, wanted.key, {thought.pawn, Thought::Cause::forestalled, thought.tries + 1}});
}

void Matching::start_alone(const Thought& thought, Plan& plan) {
    Worker& worker = workers_.edit(thought.pawn);
    auto& [job, trek] = plan.choice;
    if (!job) {
        conclude(worker);
    } else if (trek && thought.cause != Thought::Cause::called && thought.tries < most_tries) {
        // It asks again last of all, when the census has those who are nearer and are choosing their work now.
        losers_.push_back({.again = {thought.pawn, Thought::Cause::forestalled, most_tries}});
    } else if ((trek && jobs_.census().room_for(*trek) == 0) || !jobs_.take_claims(worker.thing, *job)) {
        note_loser(thought, *job);
    } else {
        jobs_.set_off(worker, std::move(*job));
    }
}

/// Treks are few, and go last and one at a time, as each makes the next less worth while.
void Matching::start_together(std::span<const Thought> thoughts, Threads& threads) {
    jobs_.take_claims(bids_, threads);
    const auto start = [&](std::uint32_t i) {
        Plan& plan = plans_[i];
        if (bids_[i].has_won()) {
            jobs_.set_off(workers_.edit(thoughts[i].pawn), std::move(plan.choice.job.value()));
        } else if (bids_[i].pawn) {
            note_loser(thoughts[i], plan.choice.job.value());
        } else if (plan.is_made) {
            start_alone(thoughts[i], plan);
        }
    };
    const auto place_of = [&](std::uint32_t i) -> std::optional<Cell> {
        const Plan& plan = plans_[i];
        const bool is_settled = plan.is_made && (bids_[i].has_won() || !plan.choice.job);
        return is_settled && things_.allows_lanes() ? std::optional(plan.from) : std::nullopt;
    };
    const auto start_each = [&](std::span<const std::uint32_t> some) { std::ranges::for_each(some, start); };
    start_each(things_.lanes().run(threads, thoughts.size(), place_of, start_each));
}

/// Adds to `losers_`.
void Matching::think(std::span<const Thought> thoughts, Means means) {
    make_plans(thoughts, means.threads);
    if (thoughts.size() >= Lanes::worth_sharing) {
        start_together(thoughts, means.threads);
    } else {
        for (std::size_t i = 0; i < thoughts.size(); ++i) {
            if (plans_[i].is_made) {
                start_alone(thoughts[i], plans_[i]);
            }
        }
    }
    means.settle();
}

void Matching::find_jobs(std::span<const Thought> thoughts, Means means) {
    jobs_.counts.thoughts += std::ssize(thoughts);
    losers_.clear();
    think(thoughts, means);
    if (losers_.empty()) {
        return;
    }
    // Those who wanted one thing would again want one thing, so they go in one round after another.
    std::deque<std::vector<Thought>> rounds;
    std::vector<Thought> alone;
    while (!losers_.empty() || !rounds.empty()) {
        const auto wanted = [](const Loser& loser) { return std::pair(loser.space, loser.key); };
        std::ranges::stable_sort(losers_, {}, wanted);
        for (std::size_t i = 0, round = 0; i < losers_.size(); ++i) {
            round = i > 0 && wanted(losers_[i]) == wanted(losers_[i - 1]) ? round + 1 : 0;
            rounds.resize(std::max(rounds.size(), round + 1));
            (losers_[i].again.tries < most_tries ? rounds[round] : alone).push_back(losers_[i].again);
        }
        losers_.clear();
        if (!rounds.front().empty()) {
            think(rounds.front(), means);
        }
        rounds.pop_front();
    }
    for (const Thought& thought : alone) {
        think({&thought, 1}, means);
        require(losers_.empty(), "a work's plan claims what is not to be had");
    }
}

/// Those who have just finished a piece of work add to the budget, so it never limits how much a pawn does.
void Matching::serve_thinkers(Means means) {
    std::deque<std::uint32_t>& thinkers = workers_.thinkers;
    // Whoever is freed meanwhile waits for the next tick.
    std::size_t left = std::min(thinkers.size(), burst_budget(workers_.capacity()) + jobs_.work_done_in_tick());
    while (left > 0) {
        thoughts_.clear();
        for (; thoughts_.size() < batch && left > 0; --left, thinkers.pop_front()) {
            thoughts_.push_back({thinkers.front(), Thought::Cause::queued});
        }
        find_jobs(thoughts_, means);
    }
}

/// Says whether it called anyone.
bool Matching::call_to(WorkId work, Sweep sweep, std::size_t& budget, Means means) {
    const std::size_t budget_before = budget;
    const std::int64_t revision = navigator_.revision();
    calling_.begin(work, sweep, means.threads);
    for (std::size_t round = first_round; budget > 0 && navigator_.revision() == revision;
         round = std::min(2 * round, last_round)) {
        const auto called = calling_.pick(round, means.threads, planners_);
        if (called.empty()) {
            break;
        }
        thoughts_.clear();
        for (const Calling::Called& each : called.first(std::min(called.size(), budget))) {
            thoughts_.push_back({each.pawn, Thought::Cause::called, 0, &each.call});
        }
        budget -= thoughts_.size();
        const std::int64_t started = jobs_.started();
        find_jobs(thoughts_, means);
        require(jobs_.started() > started, "open work was offered, but no job came of it");
    }
    return budget < budget_before;
}

void Matching::call_idlers(Means means) {
    const Sweep sweep = Sweep::among(workers_.working_count(), jobs_.now());
    std::size_t budget = burst_budget(workers_.capacity());
    for (bool again = true; again;) {
        if (boards_.changed || jobs_.census().changed) {
            boards_.changed = false;
            jobs_.census().changed = false;
            sweeps_left_ = sweep.whole();
        }
        if (sweeps_left_ == 0) {
            return;
        }
        --sweeps_left_;
        bool called = false;
        for (const WorkId work : registry_.by_priority) {
            if (budget > 0 && !workers_.idlers().empty() && call_to(work, sweep, budget, means)) {
                called = true;
            }
        }
        // What some have started may have opened work for others. Where blocks take turns, that waits for the next.
        again = called && budget > 0 && sweep.period == 1;
    }
}

void Matching::give_out_work(Threads& threads, const std::function<void()>& settle) {
    add_planners(threads.count());
    serve_thinkers({threads, settle});
    call_idlers({threads, settle});
}

ThingId Matching::missed_idler() const {
    if (sweeps_left_ > 0 || boards_.changed || jobs_.census().changed) {
        return {};
    }
    Threads one;
    add_planners(1);
    for (const WorkId work : registry_.by_priority) {
        calling_.begin(work, {}, one);
        if (const auto called = calling_.pick(1, one, planners_); !called.empty()) {
            return workers_[called.front().pawn].thing;
        }
    }
    return {};
}

} // namespace croft::detail
