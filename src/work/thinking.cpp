// Matching pawns with work.
#include <croft/work/workforce.hpp>

#include <unordered_set>

namespace croft {
namespace {

/// Pawns plan in parallel, this many from one state of the boards, and then take their claims in order. Whoever finds
/// a claim gone plans again. The size affects results, so it does not follow the number of threads.
constexpr std::size_t batch = 256;
/// Sleepers are woken in rounds that double from this size, in case a few use up what all the tasks depend on.
constexpr std::size_t first_round = 8;
constexpr std::size_t last_round = 64;

/// A pawn whose nearest work is farther than this leaves it, at first, to any sleeper who is nearer.
constexpr Distance far_work = 32 * straight_length;

/// A long search for work counts as this many thoughts; and as more in waking sleepers, so that a breach in a wall
/// wakes them gradually.
constexpr std::size_t long_search = 8;
constexpr std::size_t long_search_on_waking = 80;

/// How far a pawn's priorities hold. In a large colony, what is farther off is sure to have others nearer to it.
Distance horizon(const Things& things) {
    std::int64_t workers = 0;
    for (std::size_t kind = 0; kind < things.content().kinds().size(); ++kind) {
        workers += things.content().kinds()[kind].works ? things.ledger().balance(KindId::at(kind)) : 0;
    }
    return std::max(far_work, Distance{16384} * straight_length / std::max<std::int64_t>(workers, 1));
}

std::size_t thinking_budget(std::size_t creatures) {
    return 512 + creatures / 32;
}

} // namespace

bool Workforce::is_open(std::size_t work, const Shelf& shelf) const {
    return !works_[work].obstacle.objects(shelf.topic, shelf.zone);
}

void Workforce::add_open(std::size_t work, ZoneId zone, Shelves& open) const {
    work_boards_[work]->each_shelf(zone, [&](const Shelf& shelf) {
        if (is_open(work, shelf)) {
            open.add(shelf);
        }
    });
}

Shelves Workforce::sleepers_for(std::size_t work, ZoneId zone) const {
    Shelves sleepers;
    boards_.front().board.each_shelf(zone, [&](const Shelf& shelf) {
        if ((shelf.topic >> work & 1) != 0) {
            sleepers.add(shelf);
        }
    });
    return sleepers;
}

bool Workforce::has_open_urge(ThingId pawn) const {
    const Worker* found = find(pawn);
    Shelves open;
    for (Topic bits = found != nullptr ? found->works() & urges_ : 0; bits != 0; bits &= bits - 1) {
        add_open(std::countr_zero(bits), navigator_.zones().zone(things_.cell(pawn), Way::colonist), open);
    }
    return !open.empty();
}

std::optional<Job> Workforce::plan(const Worker& worker, Router& router, bool woken) const {
    if (!worker.thing) {
        return std::nullopt;
    }
    const bool works = !worker.priorities.empty();
    auto job = works && (urges_ & ~worker.needless) != 0 ? plan_work(worker, router, true, true) : std::nullopt;
    for (const std::size_t impulse : impulses_by_kind_[things_.kind_id(worker.thing).index]) {
        if (!job) {
            job = impulses_[impulse].plan(worker.thing, router);
        }
    }
    job = job || !works ? std::move(job) : plan_work(worker, router, woken, false);
    if (job) {
        prepare(worker.thing, *job);
    }
    return job;
}

std::optional<Job> Workforce::plan_work(const Worker& worker, Router& router, bool woken, bool urges) const {
    const Topic needless = worker.needless | (urges ? ~urges_ : urges_);
    const Cell from = crowd_[legs(worker)].cell;
    const ZoneId zone = navigator_.zones().zone(from, Way::colonist);
    Shelves open;
    std::vector<WorkId> work_of;
    std::optional<Cell> closest;
    bool any = true;
    for (Distance reach = horizon_; any && !closest; reach = std::min(4 * reach, any_distance)) {
        any = false;
        for (int priority = 1; priority <= last_priority && !closest; ++priority) {
            open.clear();
            work_of.clear();
            for (std::size_t work = 0; work < works_.size(); ++work) {
                if (worker.priorities[work] == priority && (needless >> work & 1) == 0) {
                    add_open(work, zone, open);
                    work_of.resize(open.all().size(), WorkId::at(work));
                }
            }
            closest = open.nearest(from, reach, [](Cell) { return true; });
            any = any || !open.empty();
        }
    }
    const auto work_at = [&](Cell cell) {
        std::size_t first = 0;
        while (!open.all()[first]->cells.contains(cell)) {
            ++first;
        }
        return first;
    };
    const Distance away = closest ? octile(from, *closest) : 0;
    if (!closest ||
        (!woken && away > far_work &&
         sleepers_for(work_of[work_at(*closest)].index, zone).nearest(*closest, away, [](Cell) { return true; }))) {
        return std::nullopt;
    }
    const auto cell = walk_straight(navigator_.map(), Way::colonist, from, *closest, any_cost, nullptr)
                          ? closest
                          : router.nearest(from, Way::colonist, open);
    if (!cell) {
        return std::nullopt;
    }
    const std::size_t first = work_at(*cell);
    Job job = works_[work_of[first].index].plan({worker.thing, *cell, *open.all()[first], router});
    job.work = work_of[first];
    return job;
}

bool Workforce::think_for(std::span<const std::uint32_t> pawns, Threads& threads, const std::function<void()>& settle) {
    bool started = false;
    const auto is_free = [&](std::uint32_t pawn) {
        return workers_[pawn].state == State::thinking || workers_[pawn].state == State::asleep;
    };
    const auto conclude = [&](Worker& each) {
        started = started || each.has_job();
        if (each.state == State::thinking) {
            set_state(each, each.priorities.empty() ? State::idle : State::asleep);
        }
    };
    horizon_ = horizon(things_);
    // Gives those who found a claim gone.
    const auto think_together = [&](std::span<const std::uint32_t> some, bool first) {
        std::vector<std::optional<Job>> plans(some.size());
        threads.for_each(plans.size(), 2, [&](std::size_t i, int thread) {
            const Worker& each = workers_[some[i]];
            plans[i] =
                is_free(some[i]) ? plan(each, routers_[thread], first && each.state == State::asleep) : std::nullopt;
        });
        std::vector<std::uint32_t> forestalled;
        for (std::size_t i = 0; i < plans.size(); ++i) {
            if (constexpr std::size_t ahead = 2; i + ahead < plans.size() && plans[i + ahead]) {
                crowd_.prefetch(WalkerId::at(some[i + ahead]));
                std::ranges::for_each(plans[i + ahead]->steps,
                                      [&](const Step& step) { claims_.prefetch(step.claim.key); });
            }
            if (!is_free(some[i])) {
                continue;
            }
            counts_.thoughts += first ? 1 : 0;
            if (plans[i] && !start(workers_[some[i]], std::move(*plans[i]))) {
                forestalled.push_back(some[i]);
            } else {
                conclude(workers_[some[i]]);
            }
        }
        settle();
        return forestalled;
    };
    std::vector<std::uint32_t> forestalled = think_together(pawns, true);
    // Where few were forestalled, they are unlikely to forestall each other.
    for (std::size_t tried = pawns.size(); forestalled.size() >= 4 && 4 * forestalled.size() <= tried;) {
        tried = forestalled.size();
        forestalled = think_together(forestalled, false);
    }
    for (const std::uint32_t pawn : forestalled) {
        if (is_free(pawn)) {
            auto again = plan(workers_[pawn], routers_[0], false);
            require(!again || start(workers_[pawn], std::move(*again)), "a work's plan claims what is not to be had");
            conclude(workers_[pawn]);
            settle();
        }
    }
    return started;
}
std::vector<std::uint32_t> Workforce::pick_sleepers(std::size_t most) const {
    std::vector<std::uint32_t> picked;
    for (const ZoneId zone : boards_.front().board.zones()) {
        Shelves tasks;
        Shelves sleepers;
        for (std::size_t i = 0; i < by_priority_.size() && tasks.empty(); ++i) {
            const std::size_t work = by_priority_[i];
            sleepers = work_boards_[work]->empty() ? Shelves{} : sleepers_for(work, zone);
            if (!sleepers.empty()) {
                add_open(work, zone, tasks);
            }
        }
        if (tasks.size() >= sleepers.size()) {
            for (const Cell cell : sleepers.cells(most)) {
                picked.push_back(crowd_.at(cell).index);
            }
            continue;
        }
        std::unordered_set<std::uint64_t> taken;
        for (const Cell task : tasks.cells(most)) {
            if (const auto cell =
                    sleepers.nearest(task, any_distance, [&](Cell at) { return !taken.contains(pack(at)); })) {
                taken.insert(pack(*cell));
                picked.push_back(crowd_.at(*cell).index);
            }
        }
    }
    // Zones came in the order of their ids, which must leave no trace.
    std::ranges::sort(picked);
    picked.resize(std::min(most, picked.size()));
    return picked;
}

void Workforce::think(Threads& threads, const std::function<void()>& settle) {
    while (std::cmp_less(routers_.size(), threads.count())) {
        routers_.emplace_back(navigator_);
    }

    std::size_t budget = thinking_budget(workers_.size());
    std::vector<std::uint32_t> pawns;
    // Whoever is freed meanwhile waits for the next tick.
    for (std::size_t waiting = thinkers_.size(); waiting > 0 && budget > 0;) {
        pawns.clear();
        for (; pawns.size() < std::min(batch, budget) && waiting > 0; --waiting, thinkers_.pop_front()) {
            Worker& each = workers_[thinkers_.front()];
            each.queued = false;
            if (each.state == State::thinking) {
                pawns.push_back(thinkers_.front());
            }
        }
        const std::size_t before = long_searches(routers_);
        think_for(pawns, threads, settle);
        budget -= std::min(budget, pawns.size() + long_search * (long_searches(routers_) - before));
    }
    for (std::size_t round = first_round; unsettled_ && budget > 0; round = std::min(2 * round, last_round)) {
        pawns = pick_sleepers(std::min(round, budget));
        unsettled_ = !pawns.empty();
        const std::size_t before = long_searches(routers_);
        require(pawns.empty() || think_for(pawns, threads, settle), "open work was offered, but no job came of it");
        const std::size_t searched = long_searches(routers_) - before;
        budget -= std::min(budget, pawns.size() + long_search_on_waking * searched);
        round = searched > 0 ? first_round / 2 : round;
    }
}

} // namespace croft
