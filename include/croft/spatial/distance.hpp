// The two measures of distance within a level. Each grows with every step along either axis.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/square_root.hpp>

#include <cstdlib>

namespace croft {

using Distance = std::int64_t;
/// Farther than any two cells, by either measure, with room to be multiplied.
inline constexpr Distance any_distance = Distance{1} << 36;

/// In a straight line. Distances are squared.
struct Straight {
    static constexpr Distance of(Cell gap) { return across<Distance>(gap.x, gap.y); }
    /// Of an offset, with any signs.
    template <class Number>
    static constexpr Number across(Number x, Number y) {
        return x * x + y * y;
    }
    static int radius(Distance distance) { return square_root(std::clamp<Distance>(distance, 0, any_distance)); }
    /// The widest gap along one axis that is within a distance, given a gap along the other that is within it.
    static Distance reach(Distance distance, Distance other) { return square_root(distance - other * other); }
};

/// As a creature walks on open ground.
struct Walk {
    static constexpr Distance of(Cell gap) { return octile(gap); }
    /// `octile` for an offset with any signs, in numbers of any width.
    template <class Number>
    static Number across(Number x, Number y) {
        const Number longer = std::max(std::abs(x), std::abs(y));
        const Number shorter = std::min(std::abs(x), std::abs(y));
        return straight_length * longer + (diagonal_length - straight_length) * shorter;
    }
    static int radius(Distance distance) {
        return static_cast<int>(std::min(distance, any_distance) / straight_length);
    }
    /// As for `Straight`. The gap sought is either the longer of the two or the shorter.
    static Distance reach(Distance distance, Distance other) {
        constexpr Distance slant = diagonal_length - straight_length;
        const Distance if_longer = (distance - slant * other) / straight_length;
        const Distance if_shorter = (distance - straight_length * other) / slant;
        return std::min(if_longer, if_shorter);
    }
};

} // namespace croft
