#include <croft/core/error.hpp>
#include <croft/spatial/cell_set.hpp>

#include <utility>

namespace croft::detail::cell_tree {
namespace {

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

/// Calls `use(key)` for the first key of each block.
void each_first_key(Word tree, int bits, Key prefix, const auto& use) {
    if (bits > block_bits && is_node(tree)) {
        const int below = bits - digit_bits;
        each_digit(used_in(tree), [&](int digit) {
            each_first_key(child_of(tree, digit), below, prefix | static_cast<Key>(digit) << below, use);
        });
        return;
    }
    // A list may have the keys of several blocks.
    std::size_t most = bits > block_bits ? SIZE_MAX : 1;
    std::optional<Key> last_block;
    each_key(tree, bits, prefix, most, [&](Key key) {
        if (std::exchange(last_block, key >> block_bits) != key >> block_bits) {
            use(key);
        }
    });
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
constexpr int digit_at(const Cell& cell, int shift) {
    return (cell.y >> shift & 7) << 3 | (cell.x >> shift & 7);
}

constexpr Key key_in_block(const Cell& cell) {
    return static_cast<Key>(digit_at(cell, 3) << square_bits | digit_at(cell, 0));
}

/// Whether a block can lose a cell and still have too many for any list above it.
bool can_spare_a_cell(Word block) {
    return is_node(block) || list_length(block) - 1 > list_capacity(block_bits + digit_bits);
}

// These two are `insert_key` and `erase_key` for a block that is a node, which is where walkers spend their time.

inline bool insert_in_block(Word& block, const Cell& cell) {
    const int digit = digit_at(cell, 3);
    if (!has_room(block, digit)) [[unlikely]] {
        change_room(block, block_bits, words_of(block)[room_word] | bit_at(digit));
    }
    const Bits bit = bit_at(digit_at(cell, 0));
    Word& square = child_of(block, digit);
    words_of(block)[used_word] |= bit_at(digit);
    return (std::exchange(square, square | bit) & bit) == 0;
}

inline bool erase_from_block(Word& block, const Cell& cell) {
    const int digit = digit_at(cell, 3);
    if (!has_room(block, digit)) {
        return false;
    }
    const Bits bit = bit_at(digit_at(cell, 0));
    Word& square = child_of(block, digit);
    const bool erased = (std::exchange(square, square & ~bit) & bit) != 0;
    Bits& used = words_of(block)[used_word];
    used &= ~(static_cast<Bits>(square == 0) << digit);
    if (2 * std::popcount(used) < most_packed(block_bits)) {
        shrink(block, block_bits);
    }
    return erased;
}

[[gnu::always_inline]] inline Bits square_in(Word block, int digit) {
    if (is_full(block)) [[likely]] {
        return child_of(block, digit);
    }
    if (is_node(block)) {
        return child_or_empty(block, digit);
    }
    Bits square = 0;
    for (int place = 0; place < list_length(block); ++place) {
        const Key listed = list_key(block, block_bits, place);
        square |= static_cast<Bits>(digit_of(listed, block_bits) == digit) << digit_of(listed, square_bits);
    }
    return square;
}

/// The 8x8 cells from any corner, cut from the four squares that they overlap. `block_at(cell)` reads a block.
[[gnu::always_inline]] inline Bits square_from(const Cell& corner, const auto& block_at) {
    const int right = corner.x & 7;
    const int down = corner.y & 7;
    const Bits left_part = (0xffU >> right) * 0x0101010101010101U;
    std::array<Bits, 2> bands{};
#pragma GCC unroll 2
    for (int band = 0; band < 2; ++band) {
        const Cell left_cell{corner.x & ~7, (corner.y & ~7) + 8 * band, corner.z};
        const Cell right_cell = left_cell + Cell{8, 0};
        const Bits left_square = square_in(block_at(left_cell), digit_at(left_cell, 3));
        const Bits right_square = square_in(block_at(right_cell), digit_at(right_cell, 3));
        bands[band] = (left_square >> right & left_part) | (right_square << (8 - right) & ~left_part);
    }
    return bands[0] >> 8 * down | bands[1] << 8 << 8 * (7 - down);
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

inline Key CellSet::key(const Cell& cell) const {
    return key_of(cell) | static_cast<Key>(cell.z - size_.lowest) << level_bits_;
}

/// Where the tree keeps a cell's subtree of `bits`; null if it is empty or listed higher up. The cell must be on the
/// map.
[[gnu::always_inline]] inline Word* CellSet::find_subtree(const Cell& cell, int bits) const {
    auto* tree = const_cast<Word*>(&root_);
    const auto enter = [&](int digit) {
        if (!is_node(*tree) || !has_room(*tree, digit)) {
            return false;
        }
        tree = &child_of(*tree, digit);
        return true;
    };
    if (root_bits_ > level_bits_ && !enter(cell.z - size_.lowest)) {
        return nullptr;
    }
    for (int shift = (level_bits_ >> 1) - 3; shift >= bits / 2; shift -= 3) {
        if (!enter(digit_at(cell, shift))) {
            return nullptr;
        }
    }
    return *tree != 0 ? tree : nullptr;
}

[[gnu::always_inline]] inline Word* CellSet::find_block(const Cell& cell) const {
    return find_subtree(cell, block_bits);
}

/// The block of any cell, wherever its keys are kept.
inline Word CellSet::read_block(const Cell& cell) const {
    if (!size_.contains(cell)) {
        return 0;
    }
    const Word* block = find_block(cell);
    return block != nullptr ? *block : part_of(root_, root_bits_, key(cell), block_bits);
}

[[gnu::flatten]] Bits CellSet::square_around(int x, int y, int z) const {
    const Cell corner{x - 3, y - 3, z};
    const Cell first{corner.x & ~7, corner.y & ~7, z};
    const Cell last = first + Cell{8, 8};
    // Nearly always one node has all the blocks. Whether they are one block, which cannot be predicted, is not asked.
    constexpr int parent_bits = block_bits + digit_bits;
    const bool one_parent = ((first.x ^ last.x) | (first.y ^ last.y)) >> parent_bits / 2 == 0;
    if (one_parent && level_bits_ >= parent_bits && size_.contains(first)) [[likely]] {
        if (const Word* parent = find_subtree(first, parent_bits); parent != nullptr && is_node(*parent)) [[likely]] {
            return square_from(corner,
                               [node = *parent](const Cell& cell) { return child_or_empty(node, digit_at(cell, 6)); });
        }
    }
    const Word home = read_block(first);
    return square_from(corner, [&](const Cell& cell) { return in_one_block(first, cell) ? home : read_block(cell); });
}

void CellSet::prefetch(const Cell& cell) const {
    const Word* block = size_.contains(cell) ? find_block(cell) : nullptr;
    if (block == nullptr || !is_node(*block)) {
        return;
    }
    __builtin_prefetch(words_of(*block));
    if ((*block & full_tag) != 0) {
        __builtin_prefetch(&child_of(*block, digit_at(cell, 3)));
    } else {
        // Where a packed child is cannot be known yet, but most nodes end within the next cache line.
        __builtin_prefetch(words_of(*block + 64));
    }
}

bool CellSet::contains(const Cell& cell) const {
    return (square(cell) & bit_at(digit_at(cell, 0))) != 0;
}

std::uint64_t CellSet::square(const Cell& corner) const {
    return square_in(read_block(corner), digit_at(corner, 3));
}

bool CellSet::insert_within_block(const Cell& cell, int& change) {
    Word* block = find_block(cell);
    if (block == nullptr) {
        return false;
    }
    if (is_node(*block) ? insert_in_block(*block, cell) : insert_in_list(*block, block_bits, key_in_block(cell))) {
        ++change;
    }
    return true;
}

bool CellSet::erase_within_block(const Cell& cell, int& change) {
    Word* block = find_block(cell);
    if (block == nullptr || !can_spare_a_cell(*block)) {
        return false;
    }
    if (is_node(*block) ? erase_from_block(*block, cell) : erase_from_list(*block, block_bits, key_in_block(cell))) {
        --change;
    }
    return true;
}

bool CellSet::insert(const Cell& cell) {
    require(size_.contains(cell), "the cell is off the map");
    int change = 0;
    if (!insert_within_block(cell, change) && insert_key(root_, root_bits_, key(cell))) {
        change = 1;
    }
    recount(change);
    return change != 0;
}

bool CellSet::erase(const Cell& cell) {
    int change = 0;
    if (size_.contains(cell) && !erase_within_block(cell, change) && erase_key(root_, root_bits_, key(cell))) {
        change = -1;
    }
    recount(change);
    return change != 0;
}

void CellSet::move(const Cell& from, const Cell& to) {
    require(size_.contains(to), "the cell is off the map");
    if (in_one_block(from, to) && !contains(to) && toggle_pair_within_block(from, to)) {
        return;
    }
    erase(from);
    insert(to);
}

void CellSet::toggle(const Cell& cell) {
    if (!insert(cell)) {
        erase(cell);
    }
}

bool CellSet::toggle_within_block(const Cell& cell, int& change) {
    const int before = change;
    return insert_within_block(cell, change) && (change != before || erase_within_block(cell, change));
}

bool CellSet::toggle_pair_within_block(const Cell& a, const Cell& b) {
    Word* block = find_block(a);
    if (block == nullptr) {
        return false;
    }
    const bool has_a = (square_in(*block, digit_at(a, 3)) & bit_at(digit_at(a, 0))) != 0;
    const bool has_b = (square_in(*block, digit_at(b, 3)) & bit_at(digit_at(b, 0))) != 0;
    if (has_a == has_b) {
        return false;
    }
    if (is_node(*block) && digit_at(a, 3) == digit_at(b, 3)) {
        // Most steps stay in their square.
        child_of(*block, digit_at(a, 3)) ^= bit_at(digit_at(a, 0)) | bit_at(digit_at(b, 0));
        return true;
    }
    const Cell& from = has_a ? a : b;
    const Cell& to = has_a ? b : a;
    // The order of the two keeps a node from turning into a list on the way, and a list into a node.
    if (is_node(*block)) {
        insert_in_block(*block, to);
        erase_from_block(*block, from);
    } else {
        erase_from_list(*block, block_bits, key_in_block(from));
        insert_in_list(*block, block_bits, key_in_block(to));
    }
    return true;
}

void CellSet::each(const std::function<void(Cell)>& use, std::size_t most) const {
    each_key(root_, root_bits_, 0, most, [&](Key found) { use(cell_of(found)); });
}

Cell CellSet::cell_of(Key key) const {
    Cell cell = offset_of(low_part(key, level_bits_));
    cell.z = size_.lowest + static_cast<int>(key >> level_bits_);
    return cell;
}

void CellSet::first_in_each_block(std::vector<Cell>& cells) const {
    each_first_key(root_, root_bits_, 0, [&](Key found) { cells.push_back(cell_of(found)); });
}

void CellSet::cells_in_block(const Cell& cell, std::size_t most, std::vector<Cell>& cells) const {
    const Cell corner{cell.x & -block_side, cell.y & -block_side, cell.z};
    each_key(read_block(cell), block_bits, 0, most, [&](Key found) { cells.push_back(corner + offset_of(found)); });
}

std::vector<Cell> CellSet::cells(std::size_t most) const {
    std::vector<Cell> found;
    each([&](Cell cell) { found.push_back(cell); }, most);
    return found;
}

} // namespace croft
