#include <croft/core/error.hpp>
#include <croft/nav/route.hpp>

#include <algorithm>

namespace croft {
namespace {

/// None if a step is not allowed.
std::optional<Cost> cost_on(const CostView ground, Cell from, std::span<const Direction> route) {
    Cost total = 0;
    for (const Direction step : route) {
        const Cost cost = ground.step_cost(from, step);
        if (cost == 0) {
            return std::nullopt;
        }
        total += cost;
        from = from + offsets[step];
    }
    return total;
}

} // namespace

Cost cost_of_step(const Map& map, Way way, Cell from, Direction step) {
    if (!is_link(step)) {
        return map.step_cost(from, step, way);
    }
    const CellLink* link = map.links().taken_by(from, step);
    return link != nullptr && map.can_take(*link, way) ? link->step_cost() : 0;
}

bool takes_links(std::span<const Direction> route) {
    // With no early exit, the compiler takes many steps at a time.
    Direction highest = 0;
    for (const Direction step : route) {
        highest = std::max(highest, step);
    }
    return is_link(highest);
}

void list_cells(const Map& map, Cell from, std::span<const Direction> route, std::vector<Cell>& cells) {
    cells.resize(route.size() + 1);
    auto out = cells.begin();
    *out = from;
    for (const Direction step : route) {
        const std::optional<Cell> next = cell_after(map, from, step);
        if (!next) {
            fail_requirement("the route takes a link that the map does not have");
        }
        from = *next;
        *++out = from;
    }
}

void list_cells(Cell from, std::span<const Direction> route, std::vector<Cell>& cells) {
    require(!takes_links(route), "listing the cells of a route that takes a link needs the map");
    cells.resize(route.size() + 1);
    Cell* out = cells.data();
    *out = from;
#pragma GCC unroll 4
    for (const Direction step : route) {
        from.x += offsets[step].x;
        from.y += offsets[step].y;
        *++out = from;
    }
}

std::optional<Cost> cost_of(const Map& map, Way way, Cell from, std::span<const Direction> route) {
    if (!takes_links(route)) {
        return cost_on(map.costs(way, from.z), from, route);
    }
    Cost total = 0;
    for (const Direction step : route) {
        const Cost cost = cost_of_step(map, way, from, step);
        const std::optional<Cell> next = cell_after(map, from, step);
        if (cost == 0 || !next) {
            return std::nullopt;
        }
        total += cost;
        from = *next;
    }
    return total;
}

} // namespace croft
