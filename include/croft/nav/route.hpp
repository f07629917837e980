// Routes, and what can be done with one without a search.
#pragma once

#include <croft/map/map.hpp>

#include <optional>
#include <span>
#include <vector>

namespace croft {

/// The steps from a start, which the route itself does not hold.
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

/// Every cell of a route, from its start to its end.
void list_cells(Cell from, std::span<const Direction> route, std::vector<Cell>& cells);
/// None if a step is not allowed.
std::optional<Cost> cost_of(const Map& map, Way way, Cell from, std::span<const Direction> route);
/// Turns a route into the one from its end back to its start.
void reverse_route(std::span<Direction> route);

/// Looks for a walk as short as on open ground that costs at most `slack` more than the least possible, dodging what
/// it can without looking ahead. It appends to `route`, if one is given, and leaves it as it was on failure.
bool walk_straight(const Map& map, Way way, Cell from, Cell to, Cost slack, Route* route);

/// Pulls a legal route taut, wherever that makes it cheaper. `scratch` is overwritten.
void tighten(const Map& map, Way way, Cell from, Route& route, Route& scratch);

} // namespace croft
