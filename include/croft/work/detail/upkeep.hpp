// What the world has its workforce do in each tick. No rule calls these.
#pragma once

#include <croft/work/workforce.hpp>

namespace croft::detail {

/// How an audit treats the dormant boards of the built-in rules.
enum class DormantBoards : std::uint8_t { ask_in_full, ask_in_parts };

class WorkUpkeep {
public:
    explicit WorkUpkeep(Workforce& work) : parts_(*work.parts_) {}

    void follow_zones(Threads& threads);
    /// Touches the cells of these changes.
    void touch(std::span<const Change> changes);
    /// Whether a change may cost someone a job, and so must be followed. It runs on several threads.
    bool concerns_jobs(const Change& change) const;
    void follow(const Change& change);
    /// As `Setup::on_touch`. Without an interest or a `when`, it is for every touch.
    void on_touch(const std::optional<Interest>& interest, std::function<bool(Cell)> when,
                  std::function<void(Cell)> react);
    bool has_touches() const;
    /// Runs the reactions to the touched cells, and asks the boards about them. `see`, if any, is told of each.
    void refresh_touched(Threads& threads, const std::function<void(Cell)>& see);
    /// Follows the crowd's step, and does a tick of every job.
    void do_jobs(Threads& threads);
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
