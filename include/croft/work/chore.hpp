// The commonest kind of work: one pawn does something to one cell, from on it or beside it.
//
// The owner says where it is possible and where it is ordered, and touches a cell when either may have changed. The
// chore does the offering, the claiming, the aborting and the reasons.
#pragma once

#include <croft/work/workforce.hpp>

namespace croft {

struct ChoreDef {
    std::string name;
    int priority = 5;
    /// Optional: true while it is ordered nowhere.
    std::function<bool()> dormant;
    /// Pawns take it by themselves where it is both. `ordered` is asked first, and so should be quick.
    std::function<bool(Cell)> ordered;
    std::function<bool(Cell)> possible;
    /// Called only while it is possible.
    std::function<Outcome(const Turn&)> perform;
    /// Completes "it is going to ...".
    std::function<std::string(Cell)> describe;
    /// Optional: adds to the job, which has its one step.
    std::function<void(Cell, Job&)> extend;
    /// Optional: as for an action.
    std::string skill;
};

class Chore {
public:
    Chore(Workforce& work, const Map& map, ChoreDef def);
    Chore(const Chore&) = delete;
    Chore& operator=(const Chore&) = delete;

    /// For a pawn that is told to do it, ordered or not; none if it is not possible.
    std::optional<Job> job_at(Cell cell) const;
    Step step_at(Cell cell) const {
        return {.action = action_, .place = {cell, true}, .claim = Claim::on(space_, cell)};
    }
    /// Who is doing it, or why nobody is; empty unless it is ordered and possible.
    std::string why(Cell cell) const;
    void abort(Cell cell, std::string_view reason) { work_.abort_claimants(space_, pack(cell), reason); }

private:
    bool wanted(Cell cell) const { return def_.ordered(cell) && def_.possible(cell); }
    std::optional<Cell> target_from(Cell cell) const;
    void review(Cell cell);

    Workforce& work_;
    const Map& map_;
    ChoreDef def_;
    SpaceId space_;
    ActionId action_;
    WorkId id_;
};

} // namespace croft
