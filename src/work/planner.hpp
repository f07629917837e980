// Choosing a job for one free creature. It changes nothing in the world, so each thread has a planner of its own.
#pragma once

#include "jobs.hpp"
#include "open_work.hpp"

namespace croft::detail {

/// Work that an idler is called to. It does that unless it finds something better.
struct Call {
    WorkId work;
    const Shelf* shelf = nullptr;
    Cell cell;
    std::optional<Trek> trek;
};

/// The pawns of a zone who are idle, and would take a work.
Shelves idle_takers(const Workers& workers, WorkId work, ZoneId zone);

class alignas(64) Planner {
public:
    struct Choice {
        std::optional<Job> job;
        std::optional<Trek> trek; ///< if the job is one
    };

    Planner(const WorkRegistry& registry, const Boards& boards, const Workers& workers, const Jobs& jobs,
            const Navigator& navigator, const Things& things);
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    /// Says that the world may have changed since the last plan.
    void forget() { shelves_.forget(); }
    /// The job has been prepared. One that is not called leaves far work to idlers who are nearer.
    Choice plan(const Worker& worker, const Call* call);
    Router& router() { return router_; }

private:
    using Tiers = std::span<const std::vector<WorkId>>;
    enum class FarWork : std::uint8_t { leave_to_nearer, take };

    /// One pawn's search among some of its works.
    struct Search {
        const Worker& worker;
        Cell from;
        ZoneId zone;
        Distance horizon = 0;  ///< within which its priorities hold
        Distance farthest = 0; ///< that it looks
        Distance no_trek = 0;  ///< the farthest that it goes without asking whether that is worth it
        FarWork far_work{};
    };
    /// As the crow flies.
    struct Closest {
        std::size_t tier = 0;
        Cell cell;
        std::optional<Trek> trek;
    };

    std::optional<Cell> nearest_in(OpenWork& open, const Search& search, Distance reach) const;
    std::optional<Closest> find_closest(const Search& search, Tiers tiers);
    bool has_work_in_sight(const Search& search, Tiers tiers);
    bool may_have_another_near(const Search& search, WorkId work, Cell cell) const;
    Choice plan_work(const Search& search, Tiers tiers);
    std::optional<Job> plan_within(const WorkBounds& bounds, const Worker& worker, ZoneId zone);
    Job job_for(const Worker& worker, WorkId work, const Shelf& shelf, Cell cell);

    const WorkRegistry& registry_;
    const Workers& workers_;
    const Jobs& jobs_;
    const Navigator& navigator_;
    const Things& things_;
    Router router_;
    OpenShelves shelves_;
    std::vector<OpenWork> gathered_; ///< by tier
};

} // namespace croft::detail
