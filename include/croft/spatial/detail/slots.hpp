// How the parts of a cell tree lie around the cell that a search starts from, the asker.
//
// A node or a square is 8x8 slots, numbered in reading order, each `1 << shift` cells a side. Its `origin` is its first
// cell, relative to the asker. All of this is inlined, so that a constant shift costs nothing.
#pragma once

#include <croft/spatial/detail/cell_tree.hpp>
#include <croft/spatial/distance.hpp>

namespace croft::detail::cell_tree {

/// It is as wide as a distance, which spares conversions.
struct Offset {
    Distance x = 0;
    Distance y = 0;
};

constexpr Offset slot_corner(Offset origin, int shift, int slot) {
    return {origin.x + ((slot & 7) << shift), origin.y + ((slot >> 3) << shift)};
}

/// The row or column of slots that is nearest to a place, which is measured from the origin.
constexpr int line_at(Distance along, int shift) {
    return static_cast<int>(std::clamp<Distance>(along >> shift, 0, 7));
}

/// Along one axis, from the asker to the nearest of `1 << shift` cells.
constexpr Distance gap_to(Distance start, int shift) {
    // GCC makes a branch of `std::max` here.
    const auto if_positive = [](Distance number) { return number & ~(number >> 63); };
    return if_positive(start) | if_positive(1 - start - (1 << shift));
}

/// To the nearest cell of a slot.
template <class Metric>
[[gnu::always_inline]] inline Distance distance_to_slot(Offset corner, int shift) {
    if (shift == 0) {
        return Metric::across(corner.x, corner.y);
    }
    return Metric::across(gap_to(corner.x, shift), gap_to(corner.y, shift));
}

/// The slots with a cell that is within `reach` of the asker along each axis; if there are none, the nearest.
[[gnu::always_inline]] constexpr Bits slots_within(Offset origin, int shift, Offset reach) {
    const int left = line_at(-reach.x - origin.x, shift);
    const int right = line_at(reach.x - origin.x, shift);
    const int top = line_at(-reach.y - origin.y, shift);
    const int bottom = line_at(reach.y - origin.y, shift);
    const Bits columns = ((Bits{2} << right) - bit_at(left)) * 0x0101010101010101U;
    const Bits rows = (Bits{256} << 8 * bottom) - bit_at(8 * top);
    return columns & rows;
}

/// By slot, those that are at most `Steps` from it along each axis.
template <int Steps>
inline constexpr auto slots_around = [] {
    std::array<Bits, 64> table{};
    for (int slot = 0; slot < 64; ++slot) {
        table[slot] = slots_within({-(slot & 7), -(slot >> 3)}, 0, {Steps, Steps});
    }
    return table;
}();

/// By a column and the bits of a row, the set bit that is nearest to the column; of two, the left.
inline constexpr auto nearest_in_row = [] {
    std::array<std::array<std::uint8_t, 256>, 8> table{};
    for (int column = 0; column < 8; ++column) {
        for (unsigned row = 1; row < 256; ++row) {
            const int to_left = std::countl_zero(row << (31 - column));
            const int to_right = std::countr_zero(row >> column);
            table[column][row] = static_cast<std::uint8_t>(to_left <= to_right ? column - to_left : column + to_right);
        }
    }
    return table;
}();

/// Of slots that are cells, the nearest that is first in reading order. Of larger ones, one of the nearest few.
template <class Metric>
[[gnu::always_inline]] inline int nearest_slot(Bits slots, Offset origin, int shift) {
    if (std::has_single_bit(slots)) {
        return std::countr_zero(slots);
    }
    const auto rank_of = [&](int slot) {
        return static_cast<Word>(distance_to_slot<Metric>(slot_corner(origin, shift, slot), shift)) << digit_bits |
               slot;
    };
    Word least = ~Word{0};
    if (std::popcount(slots) <= 8) {
        for (; slots != 0; slots &= slots - 1) {
            least = std::min(least, rank_of(std::countr_zero(slots)));
        }
    } else {
        const auto& nearest_column = nearest_in_row[line_at(-origin.x, shift)];
#pragma GCC unroll 8
        for (int row = 0; row < 8; ++row) {
            const Bits columns = slots >> 8 * row & 0xff;
            least = std::min(least, rank_of(8 * row + (nearest_column[columns] & 7)) | ones_if(columns == 0));
        }
    }
    return static_cast<int>(low_part(least, digit_bits));
}

} // namespace croft::detail::cell_tree
