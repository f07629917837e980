// The commonest kind of work: one pawn does something to one cell, from on it or beside it.
//
// The owner says where it is possible and where it is ordered, and touches a cell when either may have changed. The
// chore does the offering, the claiming, the aborting and the reasons.
#pragma once

#include <croft/work/workforce.hpp>

namespace croft {

struct ChoreDef {
    std::string name{};
    int priority = 5;
    /// Optional: true while it is ordered nowhere.
    std::function<bool()> dormant{};
    /// Pawns take it by themselves where it is both. `ordered` is asked first, and so should be quick.
    std::function<bool(Cell)> ordered{};
    std::function<bool(Cell)> possible{};
    /// Called only while it is possible.
    std::function<Outcome(const Turn&)> perform{};
    /// Completes "it is going to ...".
    std::function<std::string(Cell)> describe{};
    /// Optional: adds to the job, which has its one step.
    std::function<void(Cell, Job&)> extend{};
    /// Optional: as for an action.
    std::string skill{};
    /// Optional: whether a faction is one that has ordered it there. Without this, any faction's pawns take it.
    std::function<bool(Cell, FactionId)> is_for{};
    /// Optional, for work on things that may be large: the top left cell of the thing on a cell. One pawn then does it,
    /// from any side. Every callback is given that cell, but `turn.cell()` is the one that the pawn works at.
    std::function<Cell(Cell)> corner{};
    /// Of `perform`, as for an action.
    Scope scope = Scope::serial;
    // Optional, and as for `Offers`: of where it is both ordered and possible. Its own claims need not be named.
    std::optional<Interest> depends_on{};
    std::optional<KindTest> only_on{};
    std::function<bool(Cell)> only_near{};
};

class Chore {
public:
    Chore(Workforce& work, const Map& map, ChoreDef def);
    Chore(const Chore&) = delete;
    Chore& operator=(const Chore&) = delete;

    /// For a pawn that is told to do it, ordered or not; none if it is not possible.
    std::optional<Job> job_at(Cell cell) const;
    Step step_at(Cell cell) const {
        return {.action = action_, .place = {cell, true}, .claim = Claim::on(space_, corner(cell))};
    }
    /// Says that whether it is ordered on a cell may have changed, where that matters to no other work.
    void touch(Cell cell) { work_.touch(cell, work_.board(id_)); }
    /// Who is doing it, or why nobody is; empty unless it is ordered and possible.
    std::string why(Cell cell) const;
    /// Aborts the job there, unless it is that of a faction other than the acting one.
    void abort(Cell cell, std::string_view reason);

private:
    Cell corner(Cell cell) const { return work_.things().any_large() && def_.corner ? def_.corner(cell) : cell; }
    bool is_wanted(Cell corner, FactionId faction) const {
        return def_.ordered(corner) && def_.possible(corner) && (!def_.is_for || def_.is_for(corner, faction));
    }
    bool may_be_ordered_near(Cell cell) const;
    bool has_lost_its_point(Cell claimed) const;

    Workforce& work_;
    const Map& map_;
    ChoreDef def_;
    SpaceId space_;
    ActionId action_;
    WorkId id_;
};

/// For a board that `looks_beside`: an open cell itself if it is `wanted`, or else the first blocked cell at its sides
/// that is.
std::optional<Cell> here_or_beside(const Map& map, Cell cell, Way way, auto&& wanted) {
    if (wanted(cell)) {
        return cell;
    }
    const bool all_open = map.costs(way, cell.z).with_neighbours(cell, [](auto cost_at) {
        return cost_at(1, 0) != 0 && cost_at(0, 1) != 0 && cost_at(-1, 0) != 0 && cost_at(0, -1) != 0;
    });
    if (all_open) {
        return std::nullopt;
    }
    for (const Cell side : sides) {
        if (!map.open(cell + side, way) && map.size().contains(cell + side) && wanted(cell + side)) {
            return cell + side;
        }
    }
    return std::nullopt;
}

} // namespace croft
