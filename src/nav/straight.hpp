// Walks that need no search.
#pragma once

#include <croft/nav/route.hpp>

namespace croft {

/// Like `walk_straight`, where `slack` is for what cells cost above `rate`. Gives the most that the walk costs.
std::optional<Cost> walk_straight_at(int rate, CostView ground, Cell from, Cell to, Cost slack, Route* route);

/// In the units of `octile`. The steps take no link.
int length_of(std::span<const Direction> steps);

} // namespace croft
