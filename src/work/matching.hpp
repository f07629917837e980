// Matching pawns with work.
//
// Free pawns plan in batches. The threads plan for each from the same state of the boards, and one thread then starts
// the jobs in order. Whoever finds a claim gone plans again. Nothing depends on which thread planned for whom.
//
// Then, while some board has changed, the idlers nearest to each zone's open work are called to plan in the same way.
#pragma once

#include "jobs.hpp"
#include "open_work.hpp"

namespace croft::detail {

class Matching {
public:
    Matching(const WorkRegistry& registry, Boards& boards, Workers& workers, Jobs& jobs, const Navigator& navigator,
             const Crowd& crowd, const Things& things);

    /// `settle` must bring the boards up to date.
    void give_out_work(Threads& threads, const std::function<void()>& settle);
    bool has_open_urge(const Worker& worker) const;
    /// Up to this many idlers that have work to do.
    std::vector<std::uint32_t> pick_idlers(std::size_t most) const;

private:
    /// Whether a pawn whose nearest work is far off leaves it to an idler who is nearer.
    enum class FarWork : std::uint8_t { leave_to_nearer, take };

    std::vector<const Shelf*> idlers_in(ZoneId zone) const;
    Shelves takers_of(WorkId work, std::span<const Shelf* const> idlers) const;
    bool may_have_another_near(WorkId work, ZoneId zone, Cell cell) const;
    void pick_idlers_in(ZoneId zone, std::size_t most, std::vector<std::uint32_t>& picked) const;
    std::optional<Job> plan(const Worker& worker, int thread, FarWork far_work);
    std::optional<Job> plan_work(const Worker& worker, std::span<const std::vector<WorkId>> tiers, int thread,
                                 FarWork far_work);
    std::vector<std::uint32_t> plan_together(std::span<const std::uint32_t> pawns, Threads& threads,
                                             FarWork for_idlers);
    void conclude(Worker& worker);
    void find_jobs(std::span<const std::uint32_t> pawns, Threads& threads, const std::function<void()>& settle);

    const WorkRegistry& registry_;
    Boards& boards_;
    Workers& workers_;
    Jobs& jobs_;
    const Navigator& navigator_;
    const Crowd& crowd_;
    const Things& things_;
    Distance horizon_ = any_distance; ///< worked out for each batch of plans
    bool any_started_ = false;
    mutable Router router_to_idlers_;
    // Working memory, by thread.
    std::vector<Router> routers_;
    std::vector<std::vector<OpenWork>> tiers_;
};

} // namespace croft::detail
