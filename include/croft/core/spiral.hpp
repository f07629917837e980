// Cells in order of their distance from a centre, ring by ring, on the centre's level.
#pragma once

#include <croft/core/cell.hpp>

namespace croft {

/// Calls `wanted_more(cell)` for the cells of `bounds`, clockwise round each ring, until it says false or `rings` rings
/// beyond the centre are done. Time goes with the cells visited, however thin the bounds are.
void spiral(Cell centre, Area bounds, int rings, auto&& wanted_more) {
    if (centre.z < bounds.min.z || centre.z > bounds.max.z) {
        return;
    }
    const Cell far = gap(centre, bounds.min);
    rings = std::min(rings, std::max({far.x, far.y, steps_between(centre, bounds.max)}));
    bool more = !bounds.contains(centre) || wanted_more(centre);
    for (int r = 1; more && r <= rings; ++r) {
        const std::array<Area, 4> edges{{{centre + Cell{1 - r, -r}, centre + Cell{r, -r}},
                                         {centre + Cell{r, 1 - r}, centre + Cell{r, r}},
                                         {centre + Cell{-r, r}, centre + Cell{r - 1, r}},
                                         {centre + Cell{-r, -r}, centre + Cell{-r, r - 1}}}};
        for (int side = 0; side < 4; ++side) {
            const Area edge = edges[side].clipped(bounds);
            for (Cell cell = side < 2 ? edge.min : edge.max; more && edge.contains(cell); cell = cell + sides[side]) {
                more = wanted_more(cell);
            }
        }
    }
}

} // namespace croft
