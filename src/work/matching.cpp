#include "matching.hpp"

#include <croft/work/by_walk.hpp>

#include <unordered_set>

namespace croft::detail {
namespace {

/// The size of a batch affects results, so it does not follow the number of threads.
constexpr std::size_t batch = 256;
/// Idlers are called in rounds that double from this size, in case a few use up what all the tasks depend on.
constexpr std::size_t first_round = 8;
constexpr std::size_t last_round = 64;
constexpr Distance far_off = 32 * straight_length;
/// Work that is close as the crow flies is far off too, if the walk to it is over this many cells.
constexpr int long_way_round = 48;
/// A long search for work counts as this many thoughts; and as more in calling idlers, so that a breach in a wall calls
/// them gradually.
constexpr std::size_t long_search = 8;
constexpr std::size_t long_search_on_calling = 80;

/// How far a pawn's priorities hold. In a large colony, what is farther off is sure to have others nearer to it.
Distance horizon_among(std::int64_t workers) {
    constexpr Distance horizon_of_one = Distance{16384} * straight_length;
    return std::max(far_off, horizon_of_one / std::max<std::int64_t>(workers, 1));
}

std::size_t thinking_budget(std::size_t creatures) {
    return 512 + creatures / 32;
}

/// The idlers that have not been picked yet.
class Unpicked final : public Targets {
public:
    explicit Unpicked(const Shelves& idlers) : idlers_(idlers) {}

    void pick(Cell cell) { picked_.insert(pack(cell)); }
    std::optional<Cell> nearest(Cell from) const override {
        return idlers_.nearest(from, any_distance, [this](Cell cell) { return !picked_.contains(pack(cell)); });
    }
    bool contains(Cell cell) const override { return idlers_.contains(cell) && !picked_.contains(pack(cell)); }
    ChunkMask in_chunk_at(Cell corner) const override {
        ChunkMask found;
        idlers_.in_chunk_at(corner).each([&](int place) {
            if (!picked_.contains(pack(corner + chunk_offset(place)))) {
                found.add(place);
            }
        });
        return found;
    }

private:
    const Shelves& idlers_;
    std::unordered_set<std::uint64_t> picked_;
};

} // namespace

Matching::Matching(const WorkRegistry& registry, Boards& boards, Workers& workers, Jobs& jobs,
                   const Navigator& navigator, const Crowd& crowd, const Things& things)
    : registry_(registry), boards_(boards), workers_(workers), jobs_(jobs), navigator_(navigator), crowd_(crowd),
      things_(things), router_to_idlers_(navigator) {}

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

/// In an order that does not depend on how their profiles came to be numbered.
std::vector<const Shelf*> Matching::idlers_in(ZoneId zone) const {
    std::vector shelves(std::from_range, workers_.idlers().shelves(zone));
    std::ranges::sort(shelves, std::less{}, [&](const Shelf* shelf) -> const Preferences& {
        return workers_.profiles()[shelf->topic].preferences;
    });
    return shelves;
}

Shelves Matching::takers_of(WorkId work, std::span<const Shelf* const> idlers) const {
    Shelves takers;
    for (const Shelf* shelf : idlers) {
        if (workers_.profiles()[shelf->topic].preferences.takes(work)) {
            takers.add(*shelf);
        }
    }
    return takers;
}

/// Those who are thinking are on no board. In a small colony it costs little to suppose that one is near.
bool Matching::may_have_another_near(WorkId work, ZoneId zone, Cell cell) const {
    return std::cmp_less_equal(workers_.working_count(), batch) ||
           takers_of(work, workers_.idlers().shelves(zone)).nearest(cell, far_off, [](Cell) { return true; });
}

std::optional<Job> Matching::plan(const Worker& worker, int thread, FarWork far_work) {
    std::optional<Job> job;
    if (worker.profile && !worker.profile->urges.empty()) {
        job = plan_work(worker, {&worker.profile->urges, 1}, thread, FarWork::take);
    }
    for (const std::size_t impulse : registry_.impulses_by_kind[things_.kind_id(worker.thing).index]) {
        if (!job) {
            job = registry_.impulses[impulse].plan(worker.thing, routers_[thread]);
        }
    }
    if (!job && worker.profile) {
        job = plan_work(worker, worker.profile->tiers, thread, far_work);
    }
    if (job) {
        jobs_.prepare(worker.thing, *job);
    }
    return job;
}

/// It takes the first tier that has work within the horizon. If none has, it looks four times as far, and so on.
std::optional<Job> Matching::plan_work(const Worker& worker, std::span<const std::vector<WorkId>> tiers, int thread,
                                       FarWork far_work) {
    const Cell from = workers_.cell_of(worker);
    const ZoneId zone = navigator_.zones().zone(from, worker.way);
    const auto gathered = std::span(tiers_[thread]).first(tiers.size());
    const OpenWork* open = nullptr;
    std::span<const std::vector<WorkId>> later;
    std::optional<Cell> closest;
    for (Distance reach = horizon_; !closest; reach = std::min(4 * reach, any_distance)) {
        for (std::size_t tier = 0; tier < tiers.size() && !closest; ++tier) {
            if (reach == horizon_) {
                gathered[tier].gather(tiers[tier], zone);
            }
            open = &gathered[tier];
            later = tiers.subspan(tier + 1);
            closest = open->nearest(from, reach);
        }
        if (!closest && (reach == any_distance || std::ranges::all_of(gathered, &OpenWork::is_surely_empty))) {
            return std::nullopt;
        }
    }
    if (const Distance away = octile(from, *closest); far_work == FarWork::leave_to_nearer && away > far_off) {
        const Shelves others = takers_of(open->shelf_at(*closest).first, workers_.idlers().shelves(zone));
        if (others.nearest(*closest, away, [](Cell) { return true; })) {
            return std::nullopt;
        }
    }
    Router& router = routers_[thread];
    const bool is_straight = walk_straight(navigator_.map(), worker.way, from, *closest, any_cost, nullptr);
    const std::size_t searches = router.long_searches();
    const auto cell = is_straight ? closest : router.nearest(from, worker.way, *open);
    if (!cell) {
        return std::nullopt;
    }
    // The horizon is a walk. That is measured only where it may be a long way round, and other work is in plain sight.
    if (router.long_searches() > searches && octile(from, *closest) <= horizon_) {
        const auto is_in_sight = [&](const std::vector<WorkId>& tier) {
            OpenWork other(registry_, boards_);
            other.gather(tier, zone);
            const auto near = other.nearest(from, horizon_);
            return near && walk_straight(navigator_.map(), worker.way, from, *near, any_cost, nullptr);
        };
        const int range = static_cast<int>(horizon_ / straight_length) + long_way_round;
        if (std::ranges::any_of(later, is_in_sight) &&
            !ByWalk(navigator_, router, from, worker.way).is_within(*cell, range)) {
            return plan_work(worker, later, thread, far_work);
        }
    }
    const auto [work, shelf] = open->shelf_at(*cell);
    if (!is_straight && far_work == FarWork::leave_to_nearer && octile(from, *cell) <= far_off &&
        may_have_another_near(work, zone, *cell) &&
        !ByWalk(navigator_, router, from, worker.way).is_within(*cell, long_way_round)) {
        return std::nullopt;
    }
    Job job = registry_.works[work.index].plan({worker.thing, *cell, *shelf, router, worker.way});
    job.work = work;
    return job;
}

/// For a pawn that has planned, whatever came of it.
void Matching::conclude(Worker& worker) {
    any_started_ = any_started_ || worker.has_job();
    if (worker.state == Worker::State::thinking) {
        workers_.set_state(worker, worker.profile ? Worker::State::idle : Worker::State::unemployed);
    }
}

/// Gives those who found a claim gone.
std::vector<std::uint32_t> Matching::plan_together(std::span<const std::uint32_t> pawns, Threads& threads,
                                                   FarWork for_idlers) {
    std::vector<std::optional<Job>> plans(pawns.size());
    threads.for_each(plans.size(), 2, [&](std::size_t i, int thread) {
        if (const Worker& each = workers_[pawns[i]]; each.is_free()) {
            plans[i] = plan(each, thread, each.state == Worker::State::idle ? for_idlers : FarWork::leave_to_nearer);
        }
    });
    std::vector<std::uint32_t> forestalled;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        if (constexpr std::size_t ahead = 2; i + ahead < plans.size() && plans[i + ahead]) {
            crowd_.prefetch(WalkerId::at(pawns[i + ahead]));
            for (const Step& step : plans[i + ahead]->steps) {
                jobs_.claims().prefetch(step.claim.key);
            }
        }
        Worker& each = workers_.edit(pawns[i]);
        if (!each.is_free()) {
            continue;
        }
        if (plans[i] && !jobs_.start(each, std::move(*plans[i]))) {
            forestalled.push_back(pawns[i]);
        } else {
            conclude(each);
        }
    }
    return forestalled;
}

void Matching::find_jobs(std::span<const std::uint32_t> pawns, Threads& threads, const std::function<void()>& settle) {
    horizon_ = horizon_among(workers_.working_count());
    jobs_.counts.thoughts += std::ssize(pawns);
    std::vector<std::uint32_t> forestalled = plan_together(pawns, threads, FarWork::take);
    settle();
    // Where few were forestalled, they are unlikely to forestall each other.
    for (std::size_t tried = pawns.size(); forestalled.size() >= 4 && 4 * forestalled.size() <= tried;) {
        tried = forestalled.size();
        forestalled = plan_together(forestalled, threads, FarWork::leave_to_nearer);
        settle();
    }
    for (const std::uint32_t pawn : forestalled) {
        if (Worker& each = workers_.edit(pawn); each.is_free()) {
            auto again = plan(each, 0, FarWork::leave_to_nearer);
            require(!again || jobs_.start(each, std::move(*again)), "a work's plan claims what is not to be had");
            conclude(each);
            settle();
        }
    }
}

/// It picks for the first work that has both open tasks and idlers who would take them.
void Matching::pick_idlers_in(ZoneId zone, std::size_t most, std::vector<std::uint32_t>& picked) const {
    const std::vector<const Shelf*> idlers = idlers_in(zone);
    Shelves tasks;
    Shelves takers;
    for (auto work = registry_.by_priority.begin(); work != registry_.by_priority.end() && tasks.empty(); ++work) {
        const auto shelves = boards_[registry_.boards[work->index]].shelves(zone);
        if (shelves.empty()) {
            continue;
        }
        takers = takers_of(*work, idlers);
        // More tasks than takers make no difference.
        std::size_t found = 0;
        const std::size_t enough = takers.size();
        for (auto shelf = shelves.begin(); shelf != shelves.end() && found < enough; ++shelf) {
            if (registry_.is_open(*work, **shelf)) {
                tasks.add(**shelf);
                found += (*shelf)->cells.size();
            }
        }
    }
    if (tasks.size() >= takers.size()) {
        for (const Cell cell : takers.cells(most)) {
            picked.push_back(crowd_.at(cell).index);
        }
        return;
    }
    if (tasks.empty()) {
        return;
    }
    const Way way = workers_[crowd_.at(takers.cells(1).front()).index].way;
    Unpicked unpicked(takers);
    for (const Cell task : tasks.cells(most)) {
        if (const auto cell = router_to_idlers_.nearest(task, way, unpicked)) {
            unpicked.pick(*cell);
            picked.push_back(crowd_.at(*cell).index);
        }
    }
}

std::vector<std::uint32_t> Matching::pick_idlers(std::size_t most) const {
    std::vector<std::uint32_t> picked;
    for (const ZoneId zone : workers_.idlers().zones()) {
        pick_idlers_in(zone, most, picked);
    }
    // Zones came in an order that depends on history, which must leave no trace.
    std::ranges::sort(picked);
    picked.resize(std::min(most, picked.size()));
    return picked;
}

void Matching::give_out_work(Threads& threads, const std::function<void()>& settle) {
    while (std::cmp_less(routers_.size(), threads.count())) {
        routers_.emplace_back(navigator_);
        tiers_.emplace_back(Workforce::last_priority, OpenWork(registry_, boards_));
    }
    std::size_t budget = thinking_budget(workers_.capacity());
    std::vector<std::uint32_t> pawns;
    // Whoever is freed meanwhile waits for the next tick.
    for (std::size_t waiting = workers_.thinkers.size(); waiting > 0 && budget > 0;) {
        pawns.clear();
        for (; pawns.size() < std::min(batch, budget) && waiting > 0; --waiting, workers_.thinkers.pop_front()) {
            Worker& each = workers_.edit(workers_.thinkers.front());
            each.queued = false;
            if (each.state == Worker::State::thinking) {
                pawns.push_back(workers_.thinkers.front());
            }
        }
        const std::size_t before = long_searches(routers_);
        find_jobs(pawns, threads, settle);
        budget -= std::min(budget, pawns.size() + long_search * (long_searches(routers_) - before));
    }
    for (std::size_t round = first_round; boards_.changed && budget > 0;) {
        pawns = pick_idlers(std::min(round, budget));
        if (pawns.empty()) {
            boards_.changed = false;
            return;
        }
        const std::size_t before = long_searches(routers_);
        any_started_ = false;
        find_jobs(pawns, threads, settle);
        require(any_started_, "open work was offered, but no job came of it");
        const std::size_t searched = long_searches(routers_) - before;
        budget -= std::min(budget, pawns.size() + long_search_on_calling * searched);
        round = searched > 0 ? first_round : std::min(2 * round, last_round);
    }
}

} // namespace croft::detail
