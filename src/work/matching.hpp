// Matching pawns with work.
//
// Free pawns plan together. The threads plan for each from the same state of the boards, and their claims are then
// taken in order. Those who find a claim gone plan again, in rounds that have one of those who wanted each thing.
// Nothing depends on which thread planned for whom.
//
// Then, while anything has changed, idlers are called to each work in turn, and plan in the same way.
#pragma once

#include "calling.hpp"

namespace croft::detail {

class Matching {
public:
    Matching(const WorkRegistry& registry, Boards& boards, Workers& workers, Jobs& jobs, const Navigator& navigator,
             const Crowd& crowd, Things& things);

    /// `settle` must bring the boards up to date.
    void give_out_work(Threads& threads, const std::function<void()>& settle);
    bool has_open_urge(const Worker& worker) const;
    /// For the audit: an idler who has work to do, though nobody is still to be called; or none.
    ThingId missed_idler() const;

private:
    /// One pawn's turn at planning.
    struct Thought {
        enum class Cause : std::uint8_t { queued, called, forestalled };

        std::uint32_t pawn = 0;
        Cause cause{};
        int tries = 0; ///< before this one
        const Call* call = nullptr;
    };
    /// What came of it.
    struct Plan {
        bool is_made = false; ///< false if the pawn was not free after all
        Cell from;
        Planner::Choice choice;
    };
    /// One who found a claim gone.
    struct Loser {
        SpaceId space{};
        std::uint64_t key = 0;
        Thought again{};
    };
    /// What the world lends for a tick.
    struct Means {
        Threads& threads;
        const std::function<void()>& settle;
    };

    void add_planners(std::size_t count) const;
    void make_plans(std::span<const Thought> thoughts, Threads& threads);
    void start_together(std::span<const Thought> thoughts, Threads& threads);
    void start_alone(const Thought& thought, Plan& plan);
    void note_loser(const Thought& thought, const Job& job);
    void conclude(Worker& worker);
    void think(std::span<const Thought> thoughts, Means means);
    void find_jobs(std::span<const Thought> thoughts, Means means);
    void serve_thinkers(Means means);
    bool call_to(WorkId work, Sweep sweep, std::size_t& budget, Means means);
    void call_idlers(Means means);

    const WorkRegistry& registry_;
    Boards& boards_;
    Workers& workers_;
    Jobs& jobs_;
    const Navigator& navigator_;
    Things& things_;
    /// The sweeps that must call nobody before it is sure that there is nobody to call. It never affects a result.
    int sweeps_left_ = 0;

    // Working memory.
    mutable std::deque<Planner> planners_; ///< by thread
    mutable Calling calling_;
    std::vector<Thought> thoughts_;
    std::vector<Plan> plans_;
    std::vector<Jobs::Bid> bids_; ///< for each plan
    std::vector<Loser> losers_;
};

} // namespace croft::detail
