// What the world has its workforce do in each tick. No rule calls these.
#pragma once

#include <croft/work/workforce.hpp>

namespace croft::detail {

/// How an audit treats the dormant boards of the built-in rules.
enum class DormantBoards : std::uint8_t { ask_in_full, ask_in_parts };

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

    /// If set, it is told of each creature that is about to look for a job because it has come free.
    std::function<void(ThingId)> on_thinking;

    std::size_t board_count() const;
    /// Says that the boards from this one on, so far, are of a built-in rule.
    void mark_built_in_boards(std::size_t first);
    void audit(Violations& violations, DormantBoards dormant) const;
    void fields(Visitor& visit);
    /// After loading, once every rule has its state back.
    void rebuild(Threads& threads);

private:
    WorkParts& parts_;
};

} // namespace croft::detail
