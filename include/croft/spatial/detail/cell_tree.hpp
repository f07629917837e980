// The tree inside a CellSet.
//
// A cell's key is a number of 6-bit digits. The lowest is its place in its 8x8 square, the next that square's place in
// its 64x64 block, and so on up. A subtree is one word, and stands for the keys that differ in their lowest `bits`:
//
//   - at 6 bits, a bitmap of the square;
//   - above that, zero if it is empty, or
//   - a list of keys, sorted and packed into the word itself, if they fit (five in a block, three a step higher), or
//   - a pointer to a node, with a child for each value of the next digit.
//
// So scattered cells take a few bytes each, and thick ones a bit. A subtree is a list exactly when its keys fit, which
// makes the shape of the tree, and the order of every walk over it, depend on the contents alone.
#pragma once

#include <croft/core/cell.hpp>

#include <bit>

namespace croft::detail::cell_tree {

using Word = std::uint64_t;
using Key = std::uint64_t;
/// A bit for each value of a digit.
using Bits = std::uint64_t;

inline constexpr int digit_bits = 6;
inline constexpr int square_bits = 6;
inline constexpr int block_bits = 12;
inline constexpr int most_level_bits = 36;

constexpr Bits bit_at(int digit) {
    return Bits{1} << digit;
}
/// All ones or all zeros, for a choice that must not become a branch.
template <class Number = Word>
constexpr Number ones_if(bool condition) {
    return Number{0} - static_cast<Number>(condition);
}
constexpr Key low_part(Key key, int bits) {
    return key & ((Key{1} << bits) - 1);
}
/// Which child of a subtree a key is in.
constexpr int digit_of(Key key, int bits) {
    return static_cast<int>(key >> (bits - digit_bits) & 63);
}

inline constexpr Key x_bits = 0x1c71c71c7;

/// Within its level.
constexpr Key key_of(Cell cell) {
    const auto spread = [](Key along) {
        const Key pairs = (along & 0x3f) | (along & 0xfc0) << 6 | (along & 0x3f000) << 12;
        return (pairs | pairs << 3) & x_bits;
    };
    return spread(cell.x) | spread(cell.y) << 3;
}
/// Of a key of `Height` bits, within its subtree.
template <int Height, class Number>
constexpr Number x_of(Number key) {
    Number x = 0;
#pragma GCC unroll 6
    for (int shift = 0; shift < Height / 2; shift += 3) {
        x |= key >> shift & Number{7} << shift;
    }
    return x;
}
template <int Height, class Number>
constexpr Number y_of(Number key) {
    return x_of<Height>(key >> 3);
}
/// Both, for a key of any height. From four digits up it takes fewer steps than those two.
constexpr Cell offset_of(Key key) {
    const auto gather = [](Key spread) {
        const Key pairs = spread | spread >> 3;
        return static_cast<int>((pairs & 0x3f) | (pairs >> 6 & 0xfc0) | (pairs >> 12 & 0x3f000));
    };
    return {gather(key & x_bits), gather(key >> 3 & x_bits)};
}

// A list has its lowest bit set, its length in the next three, and then its keys.

inline constexpr int list_header_bits = 4;
inline constexpr int most_listed = 5;

constexpr int list_capacity(int bits) {
    constexpr std::array<int, 8> by_digits{0, 0, most_listed, 3, 2, 2, 1, 1};
    return by_digits[bits / digit_bits];
}
constexpr int list_length(Word list) {
    return static_cast<int>(list) >> 1 & 7;
}
constexpr Key list_key(Word list, int bits, int place) {
    return low_part(list >> (list_header_bits + place * bits), bits);
}
/// The key must be above those that are there, and fit. At the size of a square it sets a bit.
constexpr Word appended(Word list, int bits, Key key) {
    if (bits == square_bits) {
        return list | bit_at(digit_of(key, bits));
    }
    return ((list | 1) + 2) | low_part(key, bits) << (list_header_bits + list_length(list) * bits);
}

// A node is an array of words: the digits that have cells, the digits that have room for a child, and those children.
// If all 64 have room, the pointer says so, and a child is then read without a look at the node's first words.

inline constexpr int used_word = 0;
inline constexpr int room_word = 1;
inline constexpr int first_child_word = 2;
inline constexpr Word full_tag = 2;

constexpr bool is_node(Word word) {
    return word != 0 && (word & 1) == 0;
}
constexpr bool is_full(Word word) {
    return (word & (full_tag | 1)) == full_tag;
}
inline Word* words_of(Word node) {
    return std::bit_cast<Word*>(static_cast<std::uintptr_t>(node & ~full_tag));
}
inline Bits used_in(Word node) {
    return words_of(node)[used_word];
}
inline bool has_room(Word node, int digit) {
    return (node & full_tag) != 0 || (words_of(node)[room_word] & bit_at(digit)) != 0;
}
/// The node must have room for it.
inline Word& child_of(Word node, int digit) {
    Word* words = words_of(node);
    if ((node & full_tag) != 0) {
        return words[first_child_word + digit];
    }
    return words[first_child_word + std::popcount(words[room_word] & (bit_at(digit) - 1))];
}

/// For any digit. It does not branch on whether there is room, which in a search cannot be predicted.
inline Word child_or_empty(Word node, int digit) {
    const Word* words = words_of(node);
    if ((node & full_tag) != 0) [[likely]] {
        return words[first_child_word + digit];
    }
    const Bits up_to_digit = words[room_word] << (63 - digit);
    return words[first_child_word - 1 + std::popcount(up_to_digit)] & ones_if(up_to_digit >> 63 != 0);
}

/// The smaller subtree, of `part_bits`, that a key is in. It is for reading only.
inline Word part_of(Word tree, int bits, Key key, int part_bits) {
    for (; bits > part_bits && is_node(tree); bits -= digit_bits) {
        if (!has_room(tree, digit_of(key, bits))) {
            return 0;
        }
        tree = child_of(tree, digit_of(key, bits));
    }
    if (bits == part_bits) {
        return tree;
    }
    Word part = 0;
    for (int place = 0; place < list_length(tree); ++place) {
        if (const Key listed = list_key(tree, bits, place); listed >> part_bits == low_part(key, bits) >> part_bits) {
            part = appended(part, part_bits, listed);
        }
    }
    return part;
}

} // namespace croft::detail::cell_tree
