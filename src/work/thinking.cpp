// Matching pawns with work.
#include <croft/work/workforce.hpp>

#include <unordered_set>

namespace croft {
namespace {

/// Pawns plan in parallel, this many from one state of the boards, and then take their claims in order. Whoever finds
/// a claim gone plans again. The size affects results, so it does not follow the number of threads.
constexpr std::size_t batch = 64;
/// Sleepers are woken in rounds that double from this size, in case a few use up what all the tasks depend on.
constexpr std::size_t first_round = 8;

/// A pawn whose nearest work is farther than this leaves it, at first, to any sleeper who is nearer.
constexpr Distance far_work = 32 * straight_length;

/// In waking sleepers, a long search for work counts as this many thoughts, so that a breach in a wall wakes them
/// gradually.
constexpr std::size_t long_search = 80;

std::size_t thinking_budget(std::size_t creatures) {
    return 512 + creatures / 32;
}

} // namespace

std::string_view Workforce::obstacle(std::size_t work, const Shelf& shelf) const {
    return works_[work].obstacle ? works_[work].obstacle(shelf.topic, shelf.zone) : "";
}

void Workforce::add_open(std::size_t work, ZoneId zone, Shelves& open) const {
    work_boards_[work]->each_shelf(zone, [&](const Shelf& shelf) {
        if (obstacle(work, shelf).empty()) {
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

std::optional<Job> Workforce::plan(const Worker& worker, Router& router, bool goes_far) const {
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
    return job || !works ? std::move(job) : plan_work(worker, router, goes_far, false);
}

std::optional<Job> Workforce::plan_work(const Worker& worker, Router& router, bool goes_far, bool urges) const {
    const Topic needless = worker.needless | (urges ? ~urges_ : urges_);
    const Cell from = crowd_[legs(worker)].cell;
    const ZoneId zone = navigator_.zones().zone(from, Way::colonist);
    Shelves open;
    std::vector<WorkId> work_of;
    for (int priority = 1; priority <= last_priority && open.empty(); ++priority) {
        for (std::size_t work = 0; work < works_.size(); ++work) {
            if (worker.priorities[work] == priority && (needless >> work & 1) == 0) {
                add_open(work, zone, open);
                work_of.resize(open.all().size(), WorkId::at(work));
            }
        }
    }
    if (!goes_far && !open.nearest(from, far_work, [](Cell) { return true; })) {
        return std::nullopt;
    }
    const auto cell = open.empty() ? std::nullopt : router.nearest(from, Way::colonist, open);
    if (!cell) {
        return std::nullopt;
    }
    std::size_t first = 0;
    while (!open.all()[first]->cells.contains(*cell)) {
        ++first;
    }
    Job job = works_[work_of[first].index].plan({worker.thing, *cell, *open.all()[first], router});
    job.work = work_of[first];
    return job;
}

bool Workforce::think_for(std::span<const std::uint32_t> pawns, Threads& threads, const std::function<void()>& settle) {
    bool started = false;
    std::vector<std::optional<Job>> plans;
    for (; !pawns.empty(); pawns = pawns.subspan(plans.size())) {
        plans.assign(std::min(batch, pawns.size()), std::nullopt);
        threads.for_each(plans.size(), 16, [&](std::size_t i, int thread) {
            const Worker& each = workers_[pawns[i]];
            plans[i] = plan(each, routers_[thread], each.state == State::asleep);
        });
        for (std::size_t i = 0; i < plans.size(); ++i) {
            Worker& each = workers_[pawns[i]];
            if (each.state != State::thinking && each.state != State::asleep) {
                continue;
            }
            ++counts_.thoughts;
            if (plans[i] && !start(each, std::move(*plans[i]))) {
                auto again = plan(each, routers_[0], false);
                require(!again || start(each, std::move(*again)), "a work's plan claims what is not to be had");
            }
            started = started || each.has_job();
            if (each.state == State::thinking) {
                set_state(each, each.priorities.empty() ? State::idle : State::asleep);
            }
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
        std::unordered_set<std::uint32_t> taken;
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
    for (; pawns.size() < budget && !thinkers_.empty(); thinkers_.pop_front()) {
        Worker& each = workers_[thinkers_.front()];
        each.queued = false;
        if (each.state == State::thinking) {
            pawns.push_back(thinkers_.front());
        }
    }
    think_for(pawns, threads, settle);
    budget -= pawns.size();

    const auto long_searches = [this] {
        return std::ranges::fold_left(routers_, std::size_t{0}, [](std::size_t sum, const Router& router) {
            return sum + router.long_searches();
        });
    };
    for (std::size_t round = first_round; unsettled_ && budget > 0; round = std::min(2 * round, batch)) {
        pawns = pick_sleepers(std::min(round, budget));
        unsettled_ = !pawns.empty();
        const std::size_t before = long_searches();
        require(pawns.empty() || think_for(pawns, threads, settle), "open work was offered, but no job came of it");
        const std::size_t searched = long_searches() - before;
        budget -= std::min(budget, pawns.size() + long_search * searched);
        round = searched > 0 ? first_round / 2 : round;
    }
}

} // namespace croft
