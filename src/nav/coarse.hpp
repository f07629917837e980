// The hierarchy and the strips measure steps as 12 and 17, so that their costs are small. That ratio is 0.2% off.
#pragma once

#include <croft/map/ground.hpp>

namespace croft {

using Coarse = std::int32_t;

inline constexpr int coarse_straight = 12;
inline constexpr int coarse_diagonal = 17;
/// Stands for "no way". It is more than any walk within a block costs, and three of it can be added up.
inline constexpr Coarse coarse_far = 1 << 29;

/// The cost of crossing a gap on open ground where each cell costs 1.
constexpr Coarse coarse_length(Cell gap) {
    return 2 *
           (coarse_straight * std::max(gap.x, gap.y) + (coarse_diagonal - coarse_straight) * std::min(gap.x, gap.y));
}

constexpr Cost fine_cost(Coarse cost) {
    return Cost{cost} * straight_length / coarse_straight;
}

/// Rounded down, and at most `coarse_far`.
constexpr Coarse coarse_cost(Cost cost) {
    return static_cast<Coarse>(std::min(cost, fine_cost(coarse_far)) * coarse_straight / straight_length);
}

} // namespace croft
