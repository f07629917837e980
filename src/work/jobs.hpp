// A job from its start to its end. Every way of ending goes through `end`, which lets go of what is still claimed.
//
// Jobs start, and local actions run, in lanes. A lane changes its own pawns at once, and buffers what they share:
// claims to release, and counts. An abort may reach anywhere, and so waits until the lanes are done.
#pragma once

#include "census.hpp"
#include "workers.hpp"

#include <croft/core/detail/agenda.hpp>

namespace croft::detail {

class Jobs final : private Lanes::Client {
public:
    /// For the claims of one job.
    struct Bid {
        ThingId pawn{}; ///< none if it bids for nothing
        std::span<const Step> steps{};
        bool has_lost = false;

        bool has_won() const { return pawn && !has_lost; }
    };

    Jobs(const WorkRegistry& registry, Boards& boards, Workers& workers, const Navigator& navigator, Crowd& crowd,
         Things& things);

    Tick now() const { return workers_.now; }
    const Claims& claims() const { return claims_; }
    const Census& census() const { return census_; }
    Census& census() { return census_; }
    bool any_at(WorkId work) const { return census_.any_at(work); }
    /// How many jobs have started since it was made or loaded.
    std::int64_t started() const { return started_; }
    /// How many jobs that came of a work the last `advance` has finished.
    std::size_t work_done_in_tick() const { return work_done_in_tick_; }

    /// Checks a job, and sets its pace and its site. It runs on several threads.
    void prepare(ThingId pawn, Job& job) const;
    /// All of them, or none.
    bool take_claims(ThingId pawn, const Job& job) { return claims_.take(pawn, job.steps); }
    /// The same, for many at once. Each key goes to the first who ask for it. So the first bid wins if it could alone,
    /// but a later one may lose to one that then loses too.
    void take_claims(std::span<Bid> bids, Threads& threads);
    /// The job must have been prepared, and have its claims. It may be called from the pawn's lane.
    void start(Worker& worker, Job job);
    /// The same, for a pawn that has chosen it.
    void set_off(Worker& worker, Job job);
    void abort(Worker& worker, std::string_view reason);
    void abort_claimants(SpaceId space, std::uint64_t key, std::string_view reason);
    void set_withheld(ThingId stack, bool withheld);
    /// Aborts the jobs whose claims on a thing can no longer be met.
    void follow(const Change& change);
    /// Aborts those that the navigator's last update has cut off.
    void follow_zones(Threads& threads);
    /// Follows the crowd's step, and does a tick of every job.
    void advance(Threads& threads);

    Workforce::Counts counts;
    std::array<std::int64_t, 256> waits_to_set_off{};

    void audit(Violations& violations) const;
    // In work_state.cpp.
    void fields(Visitor& visit);
    void rebuild();

private:
    struct Renumbering;

    struct Release {
        ThingId pawn;
        Claim claim;
    };
    struct Claimed {
        ThingId thing;
        SpaceId space;
    };
    /// What one lane has done that the others share.
    struct Buffer {
        std::vector<Release> releases;
        std::vector<Census::Entry> entries;
        std::vector<Claimed> claimed; ///< things whose cells are to be touched, wherever they are
        std::vector<std::uint8_t> waits;
        std::size_t done = 0;
        std::size_t work_done = 0;
    };
    /// The shards of the claims that one thread changes.
    struct Share {
        std::size_t index = 0;
        std::size_t count = 1; ///< a power of two

        bool has(const Claim& claim) const { return (Claims::shard_of(claim.key) & (count - 1)) == index; }
    };
    struct Due {
        std::uint32_t pawn = 0;
        bool is_due = false;
        bool is_local = false;
        Cell place;
    };

    // In jobs_in_lanes.cpp.
    void open_lanes(std::span<const std::uint32_t> /*loads*/) override { agenda_.reserve(workers_.capacity()); }
    void close_lanes(Threads& threads) override;
    void share_claims(std::size_t amount, Threads& threads, const std::function<void(Share)>& change);

    // In jobs_tick.cpp.
    void follow_crowd(Threads& threads);
    bool is_due(const Worker& worker) const;
    bool attends(const Worker& worker) const;
    void list_due(Threads& threads);
    void prefetch(std::span<const std::uint32_t> turns) const;
    void perform(Worker& worker);
    void carry_on(Worker& worker, const Step& step, const Outcome& outcome);

    // In jobs.cpp.
    void count(const Worker& worker, const Job& job, std::int8_t change);
    bool is_cut_off(const Worker& worker) const;
    bool is_local(const Job& job) const;
    void head_for(Worker& worker, Goal goal);
    void act_at(Worker& worker, Tick tick);
    void finish_step(Worker& worker, const Step& step);
    void wait(Worker& worker, const Step& step);
    void let_in(const Step& step);
    void touch_claimed(const Step& step);
    void touch_where_it_is(Claimed claimed);
    void release(const Worker& worker, const Step& step);
    void end(Worker& worker);
    bool adopt(Job& job, const Renumbering& places) const;

    const WorkRegistry& registry_;
    Boards& boards_;
    Workers& workers_;
    const Navigator& navigator_;
    Crowd& crowd_;
    Things& things_;
    Claims claims_;
    Census census_;
    Agenda agenda_;
    std::int64_t started_ = 0;
    std::size_t work_done_in_tick_ = 0;

    // Working memory.
    ByLane<Buffer> buffers_;
    std::vector<std::uint32_t> hinted_;
    std::vector<Due> due_;
};

} // namespace croft::detail
