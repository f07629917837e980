// Links join cells that are not neighbours: stairs, ladders and lifts. One is taken in a single step, in either
// direction, by any of its ways that finds both its ends open.
#pragma once

#include <croft/map/ground.hpp>

#include <span>
#include <unordered_map>
#include <vector>

namespace croft {

inline constexpr int max_links_at_a_cell = 8;
inline constexpr int max_link_cost = 10'000;

struct CellLink {
    Cell from{};
    Cell to{};
    /// In tenths of a straight step on bare ground, from 1 to `max_link_cost`. The ground at its ends adds nothing.
    int cost = normal_cost;
    Ways ways = land_ways;

    friend bool operator==(const CellLink&, const CellLink&) = default;
    bool allows(Way way) const { return (ways & bit(way)) != 0; }
    CellLink reversed() const { return {to, from, cost, ways}; }
    Cost step_cost() const { return cell_cost / normal_cost * cost; }

    void fields(auto& visit) {
        visit("from", from);
        visit("to", to);
        visit("cost", cost);
        visit("ways", ways);
    }
};

/// In a route, the steps from this one up are links: the first of `Links::at` the cell, the second, and so on.
inline constexpr Direction first_link_step = 8;

constexpr bool is_link(Direction step) {
    return step >= first_link_step;
}

/// Each link is kept twice, as seen from each of its ends. What it gives is valid until it is changed.
class Links {
public:
    bool empty() const { return by_chunk_.empty(); }
    /// Those that lead from the chunk around a cell, in the reading order of `from` and then of `to`.
    std::span<const CellLink> in_chunk_of(Cell cell) const {
        return by_chunk_.empty() ? std::span<const CellLink>{} : find_chunk(cell);
    }
    /// Those that lead from a cell, in the reading order of `to`.
    std::span<const CellLink> at(Cell cell) const;
    /// Null if the two are not linked.
    const CellLink* between(Cell from, Cell to) const;
    /// Null if the step is not one of the cell's links.
    const CellLink* taken_by(Cell from, Direction step) const;
    /// The step that takes a link, which must be here, from its `from`.
    Direction step_along(const CellLink& link) const;
    /// Each once, from its end that comes first, in reading order.
    std::vector<CellLink> all() const;
    /// The highest cost of those that allow a way, or 0.
    int dearest(Way way) const;

    /// It replaces any link between the same cells.
    void add(const CellLink& link);
    /// Says whether there was one.
    bool remove(Cell from, Cell to);

    std::size_t bytes() const;

private:
    std::span<const CellLink> find_chunk(Cell cell) const;

    std::unordered_map<std::uint64_t, std::vector<CellLink>> by_chunk_;
};

} // namespace croft
