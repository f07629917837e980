// Routes, and what can be done with one without a search.
#pragma once

#include <croft/map/map.hpp>

#include <optional>
#include <span>
#include <vector>

namespace croft {

/// The steps from a start, which the route itself does not hold. Each is a direction, or else `is_link`. Adding or
/// removing a link may renumber the link steps at its ends.
using Route = std::vector<Direction>;

struct Goal {
    Cell cell{};
    /// Whether touching the cell is enough. It may then be blocked, and a route's last step is the touch.
    bool touch = false;

    friend bool operator==(Goal, Goal) = default;
    bool met_at(Cell at, const Map& map, Way way) const { return touch ? map.reaches(at, cell, way) : at == cell; }

    void fields(auto& visit) {
        visit("cell", cell);
        visit("touch", touch);
    }
};

/// Where a step leads, whether or not it is allowed. None if it is a link that the cell does not have.
inline std::optional<Cell> cell_after(const Map& map, Cell from, Direction step) {
    if (!is_link(step)) [[likely]] {
        return from + offsets[step];
    }
    const CellLink* link = map.links().taken_by(from, step);
    return link != nullptr ? std::optional(link->to) : std::nullopt;
}

/// 0 if the step is not allowed.
Cost cost_of_step(const Map& map, Way way, Cell from, Direction step);
bool takes_links(std::span<const Direction> route);

/// Every cell of a route, from its start to its end. The map must have the links that it takes.
void list_cells(const Map& map, Cell from, std::span<const Direction> route, std::vector<Cell>& cells);
/// The same for a route that takes no link.
void list_cells(Cell from, std::span<const Direction> route, std::vector<Cell>& cells);
/// None if a step is not allowed.
std::optional<Cost> cost_of(const Map& map, Way way, Cell from, std::span<const Direction> route);

/// Looks for a walk as short as on open ground, to which rough ground adds at most `slack`, dodging what it can without
/// looking ahead. It appends to `route`, if one is given, and leaves it as it was on failure.
bool walk_straight(const Map& map, Way way, Cell from, Cell to, Cost slack, Route* route);

} // namespace croft
