// The search of a cell tree for the one nearest cell.
//
// It goes into the nearest child first, and then into those that could still hold a nearer cell. Its time goes on
// branches that the processor cannot predict, so it would sooner measure a few cells too many than ask whether it must:
// where the asker's own child is not a node, it measures the cells of the children around in one batch, and that
// usually ends the search. A cell's distance and its place in reading order are one number, its rank, so the best of a
// batch is a plain minimum. A subtree's `Height`, the bits of its keys, is a template argument, which makes each shift
// a constant.
#pragma once

#include <croft/spatial/detail/slots.hpp>

#include <span>
#include <type_traits>

namespace croft::detail::cell_tree {

/// The filter of a search that has none.
struct AnyCell {
    constexpr bool operator()(Cell) const { return true; }
};

/// A cell packed in its level, or `no_cell`.
using Found = std::int64_t;
inline constexpr Found no_cell = -1;

template <class Metric, class Filter>
class NearestSearch {
public:
    /// It looks up to `most` away. Any cell nearer than `least`, which is from 0 to `most`, is known to be unwanted.
    [[gnu::always_inline]] NearestSearch(const Cell& from, Distance least, Distance most, Filter& wanted)
        : from_{from.x, from.y}, level_(from.z), lowest_(rank_of(least, 0)),
          limit_(rank_of(std::min(most, farthest) + 1, 0)), best_(limit_), wanted_(wanted) {}

    /// The tree is that of the asker's level.
    [[gnu::always_inline]] Found run(Word tree, int bits) {
        search_root<block_bits>(tree, bits);
        if (best_ == limit_) {
            return no_cell;
        }
        return pack_in_level(cell_of(best_));
    }

private:
    /// A distance, and below it a cell packed in its level, except for the lowest bit, for which there is no room.
    using Rank = std::uint64_t;
    static constexpr int distance_shift = 31;
    static constexpr Rank no_rank = ~Rank{0};
    static constexpr Distance farthest = (no_rank >> distance_shift) - 1;
    static constexpr bool filtered = !std::is_same_v<Filter, AnyCell>;

    static constexpr Rank rank_of(Distance distance, Rank packed) {
        return static_cast<Rank>(distance) << distance_shift | packed >> 1;
    }
    Rank rank_of(Offset cell) const {
        return rank_of(Metric::across(cell.x, cell.y), (from_.y + cell.y) << 16 | (from_.x + cell.x));
    }
    template <int Height>
    [[gnu::always_inline]] static Offset listed_cell(Word list, int place, Offset origin) {
        const auto key = static_cast<Distance>(list_key(list, Height, place));
        return {origin.x + x_of<Height>(key), origin.y + y_of<Height>(key)};
    }
    static constexpr Distance distance_of(Rank rank) { return static_cast<Distance>(rank >> distance_shift); }
    /// Two cells that are side by side are never equally far, so the distance gives the missing bit.
    Cell cell_of(Rank rank) const {
        const Cell even = unpack_in_level(static_cast<std::uint32_t>(rank << 1), level_);
        const bool odd = Metric::across(even.x - from_.x, even.y - from_.y) != distance_of(rank);
        return {even.x + static_cast<int>(odd), even.y, level_};
    }
    Distance bound() const { return distance_of(best_); }

    /// The slots that may have a cell within the bound. The node or square itself must be within it.
    [[gnu::always_inline]] Bits slots_in_reach(Offset origin, int shift) const {
        return slots_within(
            origin, shift,
            {Metric::reach(bound(), gap_to(origin.y, shift + 3)), Metric::reach(bound(), gap_to(origin.x, shift + 3))});
    }

    /// Takes a cell if it is the best so far, and wanted.
    [[gnu::always_inline]] void consider(Offset cell) {
        const Rank rank = rank_of(cell);
        if constexpr (!filtered) {
            best_ = std::min(best_, rank);
        } else if (rank < best_ && rank >= lowest_ &&
                   wanted_(Cell{static_cast<int>(from_.x + cell.x), static_cast<int>(from_.y + cell.y), level_})) {
            best_ = rank;
        }
    }

    /// The same for several cells. The filter, which may be slow, is asked nearest first.
    [[gnu::always_inline]] void consider_all(std::span<const Rank> ranks) {
        Rank floor = 0;
        if constexpr (filtered) {
            floor = lowest_;
        }
        while (true) {
            // Ranks below the floor wrap round to the top.
            Rank above_floor = best_ - floor;
#pragma GCC unroll 5
            for (const Rank rank : ranks) {
                above_floor = std::min(above_floor, rank - floor);
            }
            const Rank next = floor + above_floor;
            if (!filtered || next == best_ || wanted_(cell_of(next))) {
                best_ = next;
                return;
            }
            floor = next + 1;
        }
    }

    [[gnu::always_inline]] void search_square(Bits square, Offset origin) {
        const int nearest = nearest_slot<Metric>(square, origin, 0);
        const Offset cell = slot_corner(origin, 0, nearest);
        consider(cell);
        // The others matter only if the filter refused that one.
        if (Bits rest = square ^ bit_at(nearest); filtered && rest != 0 && rank_of(cell) < best_) {
            for (rest &= slots_in_reach(origin, 0); rest != 0; rest &= rest - 1) {
                consider(slot_corner(origin, 0, std::countr_zero(rest)));
            }
        }
    }

    template <int Height>
    [[gnu::always_inline]] void search_list(Word list, Offset origin) {
        if (list_length(list) == 1) {
            consider(listed_cell<Height>(list, 0, origin));
            return;
        }
        std::array<Rank, list_capacity(Height)> ranks;
#pragma GCC unroll 5
        for (int place = 0; place < list_capacity(Height); ++place) {
            ranks[place] = rank_of(listed_cell<Height>(list, place, origin)) | ones_if(place >= list_length(list));
        }
        consider_all(ranks);
    }

    /// Searches the lists of 2x2 slots that are close to the asker. Its numbers have 32 bits, and its loops are shaped
    /// so that compilers do four cells with each instruction.
    template <int Height>
    [[gnu::always_inline]] void search_four_lists(const std::array<Word, 4>& lists, Offset corner) {
        constexpr int count = 4 * list_capacity(Height);
        constexpr int side = 1 << Height / 2;
        constexpr std::array<int, 4> right{0, side, 0, side};
        constexpr std::array<int, 4> down{0, 0, side, side};
        std::array<unsigned, count> distances; // all ones where a list has no cell
        std::array<unsigned, count> cells;     // packed
#pragma GCC unroll 5
        for (int place = 0; place < list_capacity(Height); ++place) {
            for (int i = 0; i < 4; ++i) {
                const auto key = static_cast<int>(list_key(lists[i], Height, place));
                const int x = static_cast<int>(corner.x) + right[i] + x_of<Height>(key);
                const int y = static_cast<int>(corner.y) + down[i] + y_of<Height>(key);
                distances[4 * place + i] = Metric::across(x, y) | ones_if<unsigned>(place >= list_length(lists[i]));
                cells[4 * place + i] = pack_in_level({x + static_cast<int>(from_.x), y + static_cast<int>(from_.y)});
            }
        }
        if constexpr (filtered) {
            std::array<Rank, count> ranks;
            for (int i = 0; i < count; ++i) {
                ranks[i] = rank_of(distances[i], cells[i]) | ones_if(distances[i] == ~0U);
            }
            consider_all(ranks);
        } else {
            // Processors that can take the minimum of four numbers at once mostly cannot do so for whole ranks.
            unsigned least = ~0U;
#pragma GCC unroll 5
            for (const unsigned distance : distances) {
                least = std::min(least, distance);
            }
            unsigned first = ~0U;
#pragma GCC unroll 5
            for (int i = 0; i < count; ++i) {
                first = std::min(first, cells[i] | ones_if<unsigned>(distances[i] != least));
            }
            best_ = std::min(best_, rank_of(least, first) | ones_if(least == ~0U));
        }
    }

    // Each of the next three measures a batch of cells, and gives the slots of the node that need no further look.

    /// For a node with many children: the lists among the 2x2 that are nearest. The asker must be in the node.
    template <int Height>
    [[gnu::always_inline]] Bits search_four_children(Word node, Offset origin) {
        constexpr int shift = Height / 2 - 3;
        constexpr int side = 1 << shift;
        const int column = std::min(line_at(-origin.x - side / 2, shift), 6);
        const int row = std::min(line_at(-origin.y - side / 2, shift), 6);
        const int first = 8 * row + column;
        const auto list_at = [&](int slot) {
            const Word child = child_or_empty(node, slot);
            return child & ones_if((child & 1) != 0);
        };
        const Word top_left = list_at(first);
        const Word top_right = list_at(first + 1);
        const Word bottom_left = list_at(first + 8);
        const Word bottom_right = list_at(first + 9);
        const Offset corner = slot_corner(origin, shift, first);
        search_four_lists<Height - digit_bits>({top_left, top_right, bottom_left, bottom_right}, corner);
        const Bits lists = (top_left & 1) | (top_right & 1) << 1 | (bottom_left & 1) << 8 | (bottom_right & 1) << 9;

        // The gap to the slots beyond the four, on each side that has any.
        const auto gap_beyond = [](Distance start, int line) {
            return std::min((1 - start) | ones_if(line == 0), (start + 2 * side) | ones_if(line == 6));
        };
        const auto clear = static_cast<Distance>(std::min(gap_beyond(corner.x, column), gap_beyond(corner.y, row)));
        const Bits others = ~(Bits{0x303} << first);
        return lists << first | (others & ones_if(bound() < Metric::across(clear, Distance{0})));
    }

    /// For a node with few children, which mostly have one cell: the first cell of each of up to 5x5.
    template <int Height>
    [[gnu::always_inline]] Bits search_first_cells(Word node, Bits slots, Offset origin) {
        constexpr int below = Height - digit_bits;
        std::array<Rank, 25> ranks;
        std::size_t count = 0;
        Bits searched = 0;
        for (; slots != 0; slots &= slots - 1) {
            const int slot = std::countr_zero(slots);
            const Word child = child_of(node, slot);
            const Offset corner = slot_corner(origin, below / 2, slot);
            Rank rank = no_rank;
            bool alone = false;
            if constexpr (below == square_bits) {
                rank = rank_of(slot_corner(corner, 0, std::countr_zero(child)));
                alone = (child & (child - 1)) == 0;
            } else if (!is_node(child)) {
                rank = rank_of(listed_cell<below>(child, 0, corner));
                alone = list_length(child) == 1;
            }
            searched |= static_cast<Bits>(alone) << slot;
            if constexpr (filtered) {
                // A cell that is not alone waits for the rest of its child, so that the filter is asked about it once.
                ranks[count] = rank;
                count += static_cast<std::size_t>(alone);
            } else {
                best_ = std::min(best_, rank);
            }
        }
        if constexpr (filtered) {
            consider_all({ranks.data(), count});
        }
        return searched;
    }

    /// The more slots have cells, the less far around the asker's `own` it need look.
    template <int Height>
    [[gnu::always_inline]] Bits search_batch(Word node, Bits slots, int own, Offset origin) {
        const int count = std::popcount(slots);
        if constexpr (Height > block_bits && Height < most_level_bits) {
            if (count >= 32 && (gap_to(origin.x, Height / 2) | gap_to(origin.y, Height / 2)) == 0) {
                return search_four_children<Height>(node, origin);
            }
        }
        if (count > 24) {
            slots &= slots_around<1>[own];
        } else if (count > 12) {
            slots &= slots_around<2>[own];
        }
        return search_first_cells<Height>(node, slots, origin);
    }

    /// The node must be within the bound.
    template <int Height>
    void search_node(Word node, Offset origin) {
        constexpr int shift = Height / 2 - 3;
        // To work out which slots are in reach costs as much as to measure this many slots, or this many first cells.
        constexpr int few_slots = 3;
        constexpr int few_cells = 12;
        Bits rest = used_in(node);
        int next = 8 * line_at(-origin.y, shift) + line_at(-origin.x, shift);
        if (Height == block_bits || !is_node(child_or_empty(node, next))) {
            if (bound() < Metric::of({2 << shift, 0}) || (best_ != limit_ && std::popcount(rest) > few_cells)) {
                rest &= slots_in_reach(origin, shift);
            }
            if (std::popcount(rest) >= few_slots) {
                rest &= ~search_batch<Height>(node, rest, next, origin);
            }
            if (std::popcount(rest) > few_slots) {
                rest &= slots_in_reach(origin, shift);
            }
            if (rest == 0) {
                return;
            }
            if ((rest & bit_at(next)) == 0) {
                next = nearest_slot<Metric>(rest, origin, shift);
            }
        }
        search_child<Height>(node, next, origin);
        rest ^= bit_at(next);
        if (std::popcount(rest) > few_slots) {
            rest &= slots_in_reach(origin, shift);
        }
        for (; rest != 0; rest &= rest - 1) {
            search_child<Height>(node, std::countr_zero(rest), origin);
        }
    }

    template <int Height>
    [[gnu::always_inline]] void search_child(Word node, int slot, Offset origin) {
        constexpr int below = Height - digit_bits;
        const Offset corner = slot_corner(origin, below / 2, slot);
        if (distance_to_slot<Metric>(corner, below / 2) > bound()) {
            return;
        }
        const Word child = child_of(node, slot);
        if constexpr (below == square_bits) {
            search_square(child, corner);
        } else if (is_node(child)) {
            search_node<below>(child, corner);
        } else {
            search_list<below>(child, corner);
        }
    }

    /// Tries each height from this one up.
    template <int Height>
    [[gnu::always_inline]] void search_root(Word tree, int bits) {
        const Offset origin{-from_.x, -from_.y};
        if (bits != Height) {
            if constexpr (Height < most_level_bits) {
                search_root<Height + digit_bits>(tree, bits);
            }
        } else if (!is_node(tree)) {
            // Unlike that of a list further down, this length is the same from one search to the next.
            for (int place = 0; place < list_length(tree); ++place) {
                consider(listed_cell<Height>(tree, place, origin));
            }
        } else if (distance_to_slot<Metric>(origin, Height / 2) <= bound()) {
            search_node<Height>(tree, origin);
        }
    }

    Offset from_; ///< relative to the corner of the map
    int level_;
    Rank lowest_;
    Rank limit_; ///< the least that is too far
    Rank best_;  ///< the limit, until a cell is found
    Filter& wanted_;
};

} // namespace croft::detail::cell_tree
