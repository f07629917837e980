// Where a walk can be cheaper than on bare ground: on paving, and by links that cost less than the way they span.
//
// A search needs to know the least that the rest of a trip could cost. Taking every cell to be as cheap as the map's
// cheapest would let one paving stone slow every search. So each chunk counts the most that it could save any walk,
// and an estimate takes the ground to be bare, less the savings that are within the trip's reach.
#pragma once

#include "coarse.hpp"

#include <croft/nav/zones.hpp>

namespace croft {

/// The least that a part of some trip can cost. Rates are costs of a cell.
struct Estimate {
    /// The ground taken at one rate, less what that overlooks.
    struct Bound {
        int rate = normal_cost;
        Cost saving = 0;

        Cost over(int length) const { return Cost{length} * 2 * rate - saving; }
    };

    Bound bare;
    Bound paved;

    Cost between(Cell a, Cell b) const { return std::max(best_over(octile(a, b)).over(octile(a, b)), Cost{0}); }
    /// The one that says more about a walk of this length.
    Bound best_over(int length) const { return bare.over(length) >= paved.over(length) ? bare : paved; }
    /// The better of those that hold for each single step on the ground.
    Bound step_by_step() const { return bare.saving == 0 ? bare : paved; }
};

/// The least that is left of a trip from any cell, in a form that holds for each single step.
///
/// Every walk pays for half a step on the cell that it starts from, and half a step on its goal. Goals are mostly dear
/// cells, such as trees and beds, so counting that spares a search all the cells that it would otherwise try first.
class LeastLeft {
public:
    LeastLeft(const Map& map, Way way, Cell goal, Estimate::Bound bound)
        : ground_(map.costs(way, goal.z)), goal_(goal), bound_(bound), counts_ends_(map.links().empty()),
          at_goal_(surcharge(goal)) {}

    Cell goal() const { return goal_; }
    /// What the two ends of a walk from another cell add to the bound.
    Cost at_ends(Cell cell) const { return surcharge(cell) + at_goal_; }
    [[gnu::always_inline]] Cost operator()(Cell cell) const {
        return cell == goal_ ? 0 : std::max<Cost>(bound_.over(octile(cell, goal_)) + at_ends(cell), 0);
    }

private:
    [[gnu::always_inline]] Cost surcharge(Cell cell) const {
        return counts_ends_ ? Cost{straight_length} * std::max(ground_.cost(cell) - bound_.rate, 0) : 0;
    }

    CostView ground_;
    Cell goal_;
    Estimate::Bound bound_;
    bool counts_ends_; ///< a link costs the same whatever its ends do
    Cost at_goal_;
};

class Savings {
public:
    explicit Savings(const Map& map);

    void take_in(Map::Edit edit);
    /// It holds for each part of any walk from `from` to `to` that costs at most `limit`.
    Estimate estimate(Cell from, Cell to, Cost limit) const;
    std::size_t bytes() const;

private:
    struct Saving {
        Cost all = 0;
        Cost by_links = 0;
    };
    struct District {
        Cost total = 0;
        std::vector<Saving> chunks; ///< empty until one has a saving
    };

    Saving saving_in(Cell corner) const;
    void recount(Cell corner);
    Cost within(Area area) const;

    const Map& map_;
    Size in_districts_;
    std::vector<District> districts_;
    std::vector<Cost> by_level_;
    Cost by_links_ = 0;
};

} // namespace croft
