#include "planner.hpp"

#include <croft/work/by_walk.hpp>

namespace croft::detail {
namespace {

/// Work that is close as the crow flies is far off too, if the walk to it is over this many cells.
constexpr int long_way_round = 48;
/// Among no more pawns than this, it costs little to measure each such walk.
constexpr int few_workers = 256;

constexpr auto any_idler = [](Cell) { return true; };

} // namespace

Shelves idle_takers(const Workers& workers, WorkId work, ZoneId zone) {
    Shelves takers;
    std::vector<const Shelf*> others;
    const CellSet* all_idlers = workers.idlers().joined(zone);
    for (const Shelf* shelf : workers.idlers().shelves(zone)) {
        if (workers.profiles()[shelf->topic].preferences.takes(work)) {
            takers.add(*shelf);
        } else if (all_idlers != nullptr) {
            others.push_back(shelf);
        }
    }
    // People whose priorities differ are on different shelves, so a town of characters has hundreds.
    if (all_idlers != nullptr && 2 * others.size() < takers.all().size()) {
        takers.search_as(*all_idlers, std::move(others));
    }
    return takers;
}

Planner::Planner(const WorkRegistry& registry, const Boards& boards, const Workers& workers, const Jobs& jobs,
                 const Navigator& navigator, const Things& things)
    : registry_(registry), workers_(workers), jobs_(jobs), navigator_(navigator), things_(things), router_(navigator),
      shelves_(registry, boards), gathered_(Workforce::last_priority, OpenWork(shelves_)) {}

Planner::Choice Planner::plan(const Worker& worker, const Call* call) {
    const Cell from = workers_.cell_of(worker);
    const ZoneId zone = worker.profile ? navigator_.zones().zone(from, worker.way) : ZoneId{};
    Choice choice;
    if (worker.profile && !worker.profile->urges.empty()) {
        choice = plan_work({worker, from, zone, far_off, any_distance, any_distance, FarWork::take},
                           {&worker.profile->urges, 1});
    }
    for (const std::size_t impulse : registry_.impulses_by_kind[things_.kind_id(worker.thing).index]) {
        if (!choice.job) {
            choice.job = registry_.impulses[impulse].plan(worker.thing, router_);
        }
    }
    const bool seeks_work = !choice.job && worker.profile;
    if (const auto bounds = seeks_work ? registry_.bounds_of(worker.thing) : std::nullopt) {
        choice.job = plan_within(*bounds, worker, zone);
    } else if (seeks_work) {
        const Distance horizon = jobs_.census().horizon(faction_of(worker.way), from);
        const FarWork far_work = call != nullptr ? FarWork::take : FarWork::leave_to_nearer;
        choice = plan_work({worker, from, zone, horizon, std::max(horizon, commute), commute, far_work},
                           worker.profile->tiers);
    }
    if (!choice.job && call != nullptr) {
        choice = {job_for(worker, call->work, *call->shelf, call->cell), call->trek};
    }
    if (choice.job) {
        jobs_.prepare(worker.thing, *choice.job);
    }
    return choice;
}

/// If the nearest cell of a shelf yields to a rival, the whole shelf is left to those who are near that.
std::optional<Cell> Planner::nearest_in(OpenWork& open, const Search& search, Distance reach) const {
    for (;;) {
        const std::optional<Cell> cell = open.nearest(search.from, reach);
        if (!cell || !open.has_rivals()) {
            return cell;
        }
        const auto [work, shelf] = open.shelf_at(*cell);
        if (!jobs_.census().yields_to_rival(faction_of(search.worker.way), registry_.works[work.index], *shelf,
                                            *cell)) {
            return cell;
        }
        open.leave_out(*shelf);
    }
}

/// It takes the first tier that has work within the horizon. If none has, it looks four times as far, and so on.
std::optional<Planner::Closest> Planner::find_closest(const Search& search, Tiers tiers) {
    for (Distance reach = search.horizon;; reach = std::min(4 * reach, search.farthest)) {
        for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
            OpenWork& open = gathered_[tier];
            if (reach == search.horizon) {
                open.gather(tiers[tier], search.zone);
            }
            const std::optional<Cell> cell = nearest_in(open, search, reach);
            if (!cell) {
                continue;
            }
            const Distance away = octile(search.from, *cell);
            if (away <= search.no_trek) {
                return Closest{tier, *cell};
            }
            const auto [work, shelf] = open.shelf_at(*cell);
            if (!registry_.works[work.index].worth_a_trek) {
                continue;
            }
            if (const Trek trek = Trek::to(things_, search.worker.way, work, *shelf, *cell, away);
                jobs_.census().room_for(trek) > 0) {
                return Closest{tier, *cell, trek};
            }
        }
        if (reach == search.farthest ||
            std::ranges::all_of(std::span(gathered_).first(tiers.size()), &OpenWork::is_surely_empty)) {
            return std::nullopt;
        }
    }
}

bool Planner::has_work_in_sight(const Search& search, Tiers tiers) {
    OpenWork other(shelves_);
    return std::ranges::any_of(tiers, [&](const std::vector<WorkId>& tier) {
        other.gather(tier, search.zone);
        const auto near = other.nearest(search.from, std::min(search.horizon, search.no_trek));
        return near && walk_straight(navigator_.map(), search.worker.way, search.from, *near, any_cost, nullptr);
    });
}

/// Those who are thinking are on no board, so among few it supposes that one is near.
bool Planner::may_have_another_near(const Search& search, WorkId work, Cell cell) const {
    return jobs_.census().workers_round(faction_of(search.worker.way), cell) <= few_workers ||
           idle_takers(workers_, work, search.zone).nearest(cell, far_off, any_idler);
}

Planner::Choice Planner::plan_work(const Search& search, Tiers tiers) {
    const std::optional<Closest> closest = find_closest(search, tiers);
    if (!closest) {
        return {};
    }
    const OpenWork& open = gathered_[closest->tier];
    const Cell from = search.from;
    const Way way = search.worker.way;
    const Distance away = octile(from, closest->cell);
    const bool defers = search.far_work == FarWork::leave_to_nearer;
    if (defers && away > far_off &&
        idle_takers(workers_, open.shelf_at(closest->cell).first, search.zone)
            .nearest(closest->cell, away, any_idler)) {
        return {};
    }
    const bool is_straight = walk_straight(navigator_.map(), way, from, closest->cell, any_cost, nullptr);
    const std::size_t searches = router_.long_searches();
    const auto cell = is_straight ? closest->cell : router_.nearest_round(from, way, open, closest->cell);
    if (!cell) {
        return {};
    }
    const ByWalk walk(navigator_, router_, from, way);
    // The horizon is a walk. That is measured only where it may be a long way round, and other work is in plain sight.
    if (router_.long_searches() > searches && away <= search.horizon) {
        const Tiers later = tiers.subspan(closest->tier + 1);
        const int range = static_cast<int>(search.horizon / straight_length) + long_way_round;
        if (has_work_in_sight(search, later) && !walk.is_within(*cell, range)) {
            return plan_work(search, later);
        }
    }
    const auto [work, shelf] = open.shelf_at(*cell);
    if (!is_straight && defers && octile(from, *cell) <= far_off && may_have_another_near(search, work, *cell) &&
        !walk.is_within(*cell, long_way_round)) {
        return {};
    }
    return {job_for(search.worker, work, *shelf, *cell), closest->trek};
}

Job Planner::job_for(const Worker& worker, WorkId work, const Shelf& shelf, Cell cell) {
    return registry_.plan(work, {worker.thing, cell, shelf, router_, worker.way});
}

/// If the nearest cell of a shelf makes a job that leaves the bounds, the whole shelf is passed over.
std::optional<Job> Planner::plan_within(const WorkBounds& bounds, const Worker& worker, ZoneId zone) {
    const Cell from = workers_.cell_of(worker);
    const Cell farthest{std::max(from.x - bounds.box.min.x, bounds.box.max.x - from.x),
                        std::max(from.y - bounds.box.min.y, bounds.box.max.y - from.y)};
    const auto is_within = [&](const Step& step) { return bounds.contains(step.place.cell); };
    OpenWork& open = gathered_.front();
    for (const std::vector<WorkId>& tier : worker.profile->tiers) {
        open.gather(tier, zone);
        while (const auto cell = open.nearest_where(from, octile(farthest, {}), bounds.contains)) {
            const auto [work, shelf] = open.shelf_at(*cell);
            if (Job job = job_for(worker, work, *shelf, *cell); std::ranges::all_of(job.steps, is_within)) {
                return job;
            }
            open.leave_out(*shelf);
        }
    }
    return std::nullopt;
}

} // namespace croft::detail
