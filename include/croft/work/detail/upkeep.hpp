// What the world has its workforce do in each tick. No rule calls these.
#pragma once

#include <croft/work/workforce.hpp>

namespace croft::detail {

class WorkUpkeep {
public:
    explicit WorkUpkeep(Workforce& work) : parts_(*work.parts_) {}

    void follow_zones();
    void follow(const Change& change);
    bool has_touches() const;
    /// Calls `first` on each touched cell, and then asks every board about it.
    void refresh_touched(Threads& threads, const std::function<void(Cell)>& first);
    /// Follows the crowd's step, and does a tick of every job.
    void do_jobs();
    /// `settle` must bring the boards up to date.
    void give_out_work(Threads& threads, const std::function<void()>& settle);

    void audit(Violations& violations) const;
    void fields(Visitor& visit);
    /// After loading, once every rule has its state back.
    void rebuild(Threads& threads);

private:
    WorkParts& parts_;
};

} // namespace croft::detail
