// The cheapest walk between two cells that are a few steps apart.
//
// It goes depth first, the most promising step first, and leaves out each step that cannot lead to a cheaper walk than
// the one that it has. Most such trips are settled after a look round two or three cells, before A* would have cleared
// its memory.
#pragma once

#include "savings.hpp"

#include <croft/nav/route.hpp>

namespace croft {

/// The cost of a walk that is under `limit`, and such that none costs less than `per_mille` of it. None if there is no
/// such walk, or if it would take long to tell. It appends the steps to `route`, if one is given. The map has no links.
std::optional<Cost> hop(const CostView& ground, Cell from, const LeastLeft& least, Cost limit, int per_mille,
                        Route* route);

} // namespace croft
