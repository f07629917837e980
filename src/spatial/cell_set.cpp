#include <croft/core/error.hpp>
#include <croft/spatial/cell_set.hpp>

#include <utility>

namespace croft::detail::cell_tree {
namespace {

constexpr int list_capacity(int bits) {
    constexpr std::array<int, 8> by_digits{0, 0, longest_list, 3, 2, 2, 1, 1};
    return by_digits[bits / digit_bits];
}

/// With more children than this, a node has room for all. Blocks get there early, as walkers cross squares often.
constexpr int most_packed(int bits) {
    return bits == block_bits ? 16 : 48;
}

void each_digit(Bits digits, auto&& use) {
    for (; digits != 0; digits &= digits - 1) {
        use(std::countr_zero(digits));
    }
}

Word new_node(Bits room, int bits) {
    const bool full = std::popcount(room) > most_packed(bits);
    if (full) {
        room = ~Bits{0};
    }
    Word* words = new Word[first_child_word + std::popcount(room)]{};
    words[room_word] = room;
    return std::bit_cast<std::uintptr_t>(words) | (full ? full_tag : 0);
}

void change_room(Word& node, int bits, Bits room) {
    const Word changed = new_node(room, bits);
    words_of(changed)[used_word] = used_in(node);
    each_digit(used_in(node), [&](int digit) { child_of(changed, digit) = child_of(node, digit); });
    delete[] words_of(std::exchange(node, changed));
}

bool points_to_node(Word tree, int bits) {
    return bits > square_bits && is_node(tree);
}

void free_tree(Word tree, int bits) {
    if (points_to_node(tree, bits)) {
        each_digit(used_in(tree), [&](int digit) { free_tree(child_of(tree, digit), bits - digit_bits); });
        delete[] words_of(tree);
    }
}

std::size_t bytes_of(Word tree, int bits) {
    if (!points_to_node(tree, bits)) {
        return 0;
    }
    std::size_t bytes = sizeof(Word) * (first_child_word + std::popcount(words_of(tree)[room_word]));
    each_digit(used_in(tree), [&](int digit) { bytes += bytes_of(child_of(tree, digit), bits - digit_bits); });
    return bytes;
}

/// Calls `use(key)` in order, with `prefix` as the high part of each, until it has counted `most` down to zero.
void each_key(Word tree, int bits, Key prefix, std::size_t& most, const auto& use) {
    if (bits == square_bits) {
        for (; tree != 0 && most > 0; tree &= tree - 1, --most) {
            use(prefix | std::countr_zero(tree));
        }
    } else if (is_node(tree)) {
        for (Bits rest = used_in(tree); rest != 0 && most > 0; rest &= rest - 1) {
            const int digit = std::countr_zero(rest);
            const int below = bits - digit_bits;
            each_key(child_of(tree, digit), below, prefix | static_cast<Key>(digit) << below, most, use);
        }
    } else {
        for (int place = 0; place < list_length(tree) && most > 0; ++place, --most) {
            use(prefix | list_key(tree, bits, place));
        }
    }
}

void each_key(Word tree, int bits, const auto& use) {
    std::size_t most = SIZE_MAX;
    each_key(tree, bits, 0, most, use);
}

bool has_key(Word tree, int bits, Key key) {
    return (part_of(tree, bits, key, square_bits) & bit_at(digit_of(key, square_bits))) != 0;
}

bool insert_key(Word& tree, int bits, Key key);

bool insert_in_list(Word& list, int bits, Key key) {
    const int length = list_length(list);
    int place = 0;
    while (place < length && list_key(list, bits, place) < key) {
        ++place;
    }
    if (place < length && list_key(list, bits, place) == key) {
        return false;
    }
    if (length < list_capacity(bits)) {
        const int start = list_header_bits + place * bits;
        list = ((low_part(list, start) | 1) + 2) | (list >> start << bits | key) << start;
        return true;
    }
    Bits room = bit_at(digit_of(key, bits));
    each_key(list, bits, [&](Key listed) { room |= bit_at(digit_of(listed, bits)); });
    const Word outgrown = std::exchange(list, new_node(room, bits));
    each_key(outgrown, bits, [&](Key listed) { insert_key(list, bits, listed); });
    return insert_key(list, bits, key);
}

bool insert_key(Word& tree, int bits, Key key) {
    const int digit = digit_of(key, bits);
    if (bits == square_bits) {
        return (std::exchange(tree, tree | bit_at(digit)) & bit_at(digit)) == 0;
    }
    if (!is_node(tree)) {
        return insert_in_list(tree, bits, low_part(key, bits));
    }
    if (!has_room(tree, digit)) {
        change_room(tree, bits, words_of(tree)[room_word] | bit_at(digit));
    }
    words_of(tree)[used_word] |= bit_at(digit);
    return insert_key(child_of(tree, digit), bits - digit_bits, key);
}

bool erase_from_list(Word& list, int bits, Key key) {
    for (int place = 0; place < list_length(list); ++place) {
        if (list_key(list, bits, place) == key) {
            const int start = list_header_bits + place * bits;
            list = list_length(list) == 1 ? 0 : (low_part(list, start) - 2) | list >> start >> bits << start;
            return true;
        }
    }
    return false;
}

/// A child that is a node has too many keys for a list of its own, and so for any list above it.
bool fits_in_list(Word node, int bits) {
    int keys = 0;
    for (Bits rest = used_in(node); rest != 0; rest &= rest - 1) {
        const Word child = child_of(node, std::countr_zero(rest));
        if (points_to_node(child, bits - digit_bits)) {
            return false;
        }
        keys += bits == block_bits ? std::popcount(child) : list_length(child);
    }
    return keys <= list_capacity(bits);
}

/// Room for a child that has emptied is kept until half is empty, as a cell that has left a square often comes back.
void shrink(Word& node, int bits) {
    const int used = std::popcount(used_in(node));
    if (used <= list_capacity(bits) && fits_in_list(node, bits)) {
        Word list = 0;
        each_key(node, bits, [&](Key key) { list = appended(list, bits, key); });
        delete[] words_of(std::exchange(node, list));
    } else if (2 * used < std::min(std::popcount(words_of(node)[room_word]), most_packed(bits))) {
        change_room(node, bits, used_in(node));
    }
}

bool erase_key(Word& tree, int bits, Key key) {
    const int digit = digit_of(key, bits);
    if (bits == square_bits) {
        return (std::exchange(tree, tree & ~bit_at(digit)) & bit_at(digit)) != 0;
    }
    if (!is_node(tree)) {
        return erase_from_list(tree, bits, low_part(key, bits));
    }
    if (!has_room(tree, digit)) {
        return false;
    }
    Word& child = child_of(tree, digit);
    if (!erase_key(child, bits - digit_bits, key)) {
        return false;
    }
    if (child == 0) {
        words_of(tree)[used_word] ^= bit_at(digit);
    }
    if (!points_to_node(child, bits - digit_bits)) {
        shrink(tree, bits);
    }
    return true;
}

/// The digit of a cell's key at the height where a digit is `shift` bits of each coordinate.
constexpr int digit_at(Cell cell, int shift) {
    return (cell.y >> shift & 7) << 3 | (cell.x >> shift & 7);
}

/// Sets and clears a cell of a block that has room for every square, and says how its size changed.
int step_in_full_block(Word block, Cell from, Cell to, CellSet::Source source) {
    Bits& used = words_of(block)[used_word];
    int change = 0;
    if (source == CellSet::Source::emptied) {
        Word& square = child_of(block, digit_at(from, 3));
        change -= static_cast<int>(square >> digit_at(from, 0) & 1);
        square &= ~bit_at(digit_at(from, 0));
        used &= ~(square == 0 ? bit_at(digit_at(from, 3)) : 0);
    }
    Word& square = child_of(block, digit_at(to, 3));
    change += static_cast<int>(~square >> digit_at(to, 0) & 1);
    square |= bit_at(digit_at(to, 0));
    used |= bit_at(digit_at(to, 3));
    return change;
}

} // namespace
} // namespace croft::detail::cell_tree

namespace croft {

using namespace detail::cell_tree;

CellSet::CellSet(Size size) : size_(size) {
    Size levels = size;
    levels.width = levels.height = 1;
    require(std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= max_side && levels.valid(),
            "a set of cells is from 1 to 65,536 cells a side, on levels that include the ground");
    while (1 << level_bits_ / 2 < std::max(size.width, size.height)) {
        level_bits_ += digit_bits;
    }
    root_bits_ = size.levels() > 1 ? level_bits_ + digit_bits : level_bits_;
}

CellSet::CellSet(const CellSet& other) : CellSet(other.size_) {
    each_key(other.root_, root_bits_, [&](Key key) { insert_key(root_, root_bits_, key); });
    count_ = other.count_;
}

CellSet::CellSet(CellSet&& other) noexcept
    : size_(other.size_), level_bits_(other.level_bits_), root_bits_(other.root_bits_),
      count_(std::exchange(other.count_, 0)), root_(std::exchange(other.root_, 0)) {}

CellSet& CellSet::operator=(CellSet other) noexcept {
    std::swap(size_, other.size_);
    std::swap(level_bits_, other.level_bits_);
    std::swap(root_bits_, other.root_bits_);
    std::swap(count_, other.count_);
    std::swap(root_, other.root_);
    return *this;
}

CellSet::~CellSet() {
    free_tree(root_, root_bits_);
}

std::size_t CellSet::bytes() const {
    return bytes_of(root_, root_bits_);
}

inline Key CellSet::key(Cell cell) const {
    return key_of(cell) | static_cast<Key>(cell.z - size_.lowest) << level_bits_;
}

/// Where the tree keeps a cell's block; null if it is empty or listed higher up. The cell must be on the map.
inline Word* CellSet::find_block(Cell cell) const {
    auto* tree = const_cast<Word*>(&root_);
    const auto enter = [&](int digit) {
        tree = is_node(*tree) && has_room(*tree, digit) ? &child_of(*tree, digit) : nullptr;
    };
    if (root_bits_ > level_bits_) {
        enter(cell.z - size_.lowest);
    }
    for (int shift = level_bits_ / 2 - 3; tree != nullptr && shift > 3; shift -= 3) {
        enter(digit_at(cell, shift));
    }
    return tree;
}

/// The same, for a block that is a node with room for every square; else zero.
inline Word CellSet::full_block(Cell cell) const {
    const Word* block = size_.contains(cell) ? find_block(cell) : nullptr;
    return block != nullptr && (*block & (full_tag | 1)) == full_tag ? *block : 0;
}

Bits CellSet::square_around(Cell centre) const {
    const Cell corner = centre - Cell{3, 3};
    const Cell first{corner.x & ~7, corner.y & ~7, corner.z};
    const bool one_block = (first.x & 63) != 56 && (first.y & 63) != 56;
    const Word home = one_block ? full_block(first) : 0;
    const auto square_at = [&](Cell cell) { return home != 0 ? child_of(home, digit_at(cell, 3)) : square(cell); };
    const Cell shift = corner - first;
    const Bits left_part = (0xffU >> shift.x) * 0x0101010101010101U;
    const auto band = [&](Cell left) {
        return (square_at(left) >> shift.x & left_part) | (square_at(left + Cell{8, 0}) << (8 - shift.x) & ~left_part);
    };
    return band(first) >> 8 * shift.y | band(first + Cell{0, 8}) << 8 << 8 * (7 - shift.y);
}

void CellSet::prefetch(Cell cell) const {
    if (const Word block = full_block(cell); block != 0) {
        __builtin_prefetch(words_of(block));
        __builtin_prefetch(&child_of(block, digit_at(cell, 3)));
    }
}

bool CellSet::contains(Cell cell) const {
    return (square(cell) & bit_at(digit_at(cell, 0))) != 0;
}

std::uint64_t CellSet::square(Cell corner) const {
    if (count_ == 0 || !size_.contains(corner)) {
        return 0;
    }
    const Word* block = find_block(corner);
    if (block == nullptr) {
        return part_of(root_, root_bits_, key(corner), square_bits);
    }
    return part_of(*block, block_bits, static_cast<Key>(digit_at(corner, 3)) << square_bits, square_bits);
}

bool CellSet::insert(Cell cell) {
    require(size_.contains(cell), "the cell is off the map");
    if (const Word block = full_block(cell); block != 0) {
        const int added = step_in_full_block(block, cell, cell, Source::stays);
        count_ += added;
        return added != 0;
    }
    if (!insert_key(root_, root_bits_, key(cell))) {
        return false;
    }
    ++count_;
    return true;
}

bool CellSet::erase(Cell cell) {
    if (!size_.contains(cell)) {
        return false;
    }
    // A block that is sure to stay a node changes nothing above it.
    Word* block = find_block(cell);
    const bool local = block != nullptr && stays_a_node(*block);
    if (!(local ? erase_key(*block, block_bits, key(cell)) : erase_key(root_, root_bits_, key(cell)))) {
        return false;
    }
    --count_;
    return true;
}

bool CellSet::stays_a_node(Word block) {
    return is_node(block) && std::popcount(used_in(block)) > list_capacity(block_bits) + 1;
}

void CellSet::move(Cell from, Cell to) {
    require(size_.contains(to), "the cell is off the map");
    if (in_one_block(from, to)) {
        if (const auto change = move_within_block(from, to, Source::emptied)) {
            recount(*change);
            return;
        }
    }
    if (!size_.contains(from)) {
        insert(to);
        return;
    }
    // Only the least subtree that holds both need change. Its size does not, and so neither does its form.
    const Key leaving = key(from);
    const Key coming = key(to);
    Word* tree = &root_;
    int bits = root_bits_;
    for (; points_to_node(*tree, bits) && digit_of(leaving ^ coming, bits) == 0 &&
           has_room(*tree, digit_of(coming, bits));
         bits -= digit_bits) {
        tree = &child_of(*tree, digit_of(coming, bits));
    }
    if (!points_to_node(*tree, bits)) {
        if (Word changed = *tree; erase_key(changed, bits, leaving) && insert_key(changed, bits, coming)) {
            *tree = changed;
            return;
        }
    } else if (has_key(*tree, bits, leaving) && insert_key(*tree, bits, coming)) {
        erase_key(*tree, bits, leaving);
        return;
    }
    erase(from);
    insert(to);
}

std::optional<int> CellSet::move_within_block(Cell from, Cell to, Source source) {
    Word* block = find_block(to);
    if (block == nullptr || !stays_a_node(*block)) {
        return std::nullopt;
    }
    if ((*block & full_tag) != 0) {
        return step_in_full_block(*block, from, to, source);
    }
    const bool erased = source == Source::emptied && erase_key(*block, block_bits, key(from));
    const bool added = insert_key(*block, block_bits, key(to));
    return static_cast<int>(added) - static_cast<int>(erased);
}

void CellSet::each(const std::function<void(Cell)>& use, std::size_t most) const {
    each_key(root_, root_bits_, 0, most, [&](Key found) {
        Cell cell = offset_of(low_part(found, level_bits_));
        cell.z = size_.lowest + static_cast<int>(found >> level_bits_);
        use(cell);
    });
}

std::vector<Cell> CellSet::cells(std::size_t most) const {
    std::vector<Cell> found;
    each([&](Cell cell) { found.push_back(cell); }, most);
    return found;
}

} // namespace croft
