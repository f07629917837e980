// A job from its start to its end. Every way of ending goes through `end`, which lets go of what is still claimed.
#pragma once

#include "workers.hpp"

#include <croft/core/detail/agenda.hpp>

namespace croft::detail {

class Jobs {
public:
    Jobs(const WorkRegistry& registry, Boards& boards, Workers& workers, const Navigator& navigator, Crowd& crowd,
         Things& things);

    Tick now() const { return now_; }
    const Claims& claims() const { return claims_; }
    bool any_at(WorkId work) const { return work.index < jobs_by_work_.size() && jobs_by_work_[work.index] > 0; }

    /// Checks a job, and sets its pace. It runs on several threads.
    void prepare(ThingId pawn, Job& job) const;
    /// The job must have been prepared. It fails if its claims cannot be taken.
    bool start(Worker& worker, Job job);
    void abort(Worker& worker, std::string_view reason);
    void abort_claimants(SpaceId space, std::uint64_t key, std::string_view reason);
    /// Aborts the jobs whose claims on a thing can no longer be met.
    void follow(const Change& change);
    /// Aborts those that the navigator's last update has cut off.
    void follow_zones();
    /// Follows the crowd's step, and does a tick of every job.
    void advance();

    Workforce::Counts counts;
    std::array<std::int64_t, 256> waits_to_set_off{};

    void audit(Violations& violations) const;
    // In work_state.cpp.
    void fields(Visitor& visit);
    void rebuild();

private:
    struct Renumbering;

    void follow_crowd();
    void head_for(Worker& worker, Goal goal);
    void act_at(Worker& worker, Tick tick);
    void prefetch_after(std::size_t turn) const;
    void perform(Worker& worker);
    void finish_step(Worker& worker, const Step& step);
    void wait(Worker& worker, const Step& step);
    void let_in(const Step& step);
    void touch_claimed(const Step& step);
    void release(const Worker& worker, const Step& step);
    void end(Worker& worker);
    bool adopt(Job& job, const Renumbering& places) const;

    const WorkRegistry& registry_;
    Boards& boards_;
    Workers& workers_;
    const Navigator& navigator_;
    Crowd& crowd_;
    Things& things_;
    Tick now_ = 0;
    Claims claims_;
    std::vector<std::uint32_t> jobs_by_work_;
    Agenda agenda_;
    std::vector<std::uint32_t> due_;
};

} // namespace croft::detail
