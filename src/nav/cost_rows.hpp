// Sums on rows of costs, in loops that the compiler turns into a few vector instructions. The pragmas keep it from
// unrolling them first.
#pragma once

#include "coarse.hpp"

namespace croft {

/// Rows of costs are padded to a multiple of this, with `coarse_far`.
inline constexpr int cost_lanes = 8;

constexpr int padded_count(int count) {
    return (count + cost_lanes - 1) & -cost_lanes;
}

inline constexpr std::array<std::uint32_t, cost_lanes> lane_bits{1, 2, 4, 8, 16, 32, 64, 128};

inline Coarse least_of(const std::array<Coarse, cost_lanes>& costs) {
    Coarse least = coarse_far;
#pragma GCC unroll 1
    for (const Coarse cost : costs) {
        least = std::min(least, cost);
    }
    return least;
}

inline std::uint32_t union_of(const std::array<std::uint32_t, cost_lanes>& bits) {
    std::uint32_t all = 0;
#pragma GCC unroll 1
    for (const std::uint32_t some : bits) {
        all |= some;
    }
    return all;
}

/// Lowers each of `costs` to `start` plus the same one of `row`, where that is less.
inline void lower_by_row(Coarse* __restrict costs, Coarse start, const Coarse* __restrict row, int padded) {
    for (int first = 0; first < padded; first += cost_lanes) {
#pragma GCC unroll 1
        for (int lane = 0; lane < cost_lanes; ++lane) {
            costs[first + lane] = std::min(costs[first + lane], start + row[first + lane]);
        }
    }
}

/// Sets each of `costs` to `start` plus the same one of `row`.
inline void copy_row(Coarse* __restrict costs, const Coarse* __restrict row, int padded, Coarse start = 0) {
    for (int first = 0; first < padded; first += cost_lanes) {
#pragma GCC unroll 1
        for (int lane = 0; lane < cost_lanes; ++lane) {
            costs[first + lane] = std::min(start + row[first + lane], coarse_far);
        }
    }
}

/// Sets each of `costs` to the one of `row` that `places` names.
inline void gather_row(Coarse* __restrict costs, const Coarse* __restrict row, const std::uint16_t* places,
                       int padded) {
    for (int first = 0; first < padded; first += cost_lanes) {
        for (int lane = 0; lane < cost_lanes; ++lane) {
            costs[first + lane] = row[places[first + lane]];
        }
    }
}

} // namespace croft
