// A set of cells that finds the nearest quickly, however full or empty it is.
//
// It is a pyramid of 8x8 squares, with memory in proportion to its cells; a set of one cell allocates nothing. A search
// stays on its own level. Equally near cells come in reading order, so results depend on the contents alone.
#pragma once

#include <croft/spatial/detail/nearest_search.hpp>
#include <croft/spatial/distance.hpp>

#include <functional>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace croft {

class CellSet {
public:
    static constexpr int max_side = 65'536;

    explicit CellSet(Size size);
    CellSet(const CellSet& other);
    CellSet(CellSet&& other) noexcept;
    CellSet& operator=(CellSet other) noexcept;
    ~CellSet();

    std::size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    // Cells go by reference to what is not inline, as GCC stalls the processor to pack a fresh one into registers.

    bool contains(const Cell& cell) const;
    /// The 8x8 cells from a corner whose coordinates are multiples of 8, a bit each in reading order.
    std::uint64_t square(const Cell& corner) const;
    /// Each says whether it changed anything.
    bool insert(const Cell& cell);
    bool erase(const Cell& cell);
    /// An insert and an erase, quicker if the two are close.
    void move(const Cell& from, const Cell& to);

    static constexpr int block_side = 64;
    static constexpr bool in_one_block(Cell a, Cell b) {
        return a.z == b.z && static_cast<unsigned>((a.x ^ b.x) | (a.y ^ b.y)) < block_side;
    }
    /// Inserts it if it is not there, and erases it if it is.
    void toggle(const Cell& cell);

    // Threads may call these for different blocks at once. The cells are on the map. They add the change in size to
    // `change`, for `recount`. If the block has too few cells to be changed on its own, they do nothing and say false.

    bool insert_within_block(const Cell& cell, int& change);
    bool erase_within_block(const Cell& cell, int& change);
    bool toggle_within_block(const Cell& cell, int& change);
    /// For two cells of one block. It also says false unless exactly one of them is in the set.
    bool toggle_pair_within_block(const Cell& a, const Cell& b);

    void recount(int by) { count_ += by; }
    void prefetch(const Cell& cell) const;

    /// Calls `see(cell, distance)` for cells within `bound`, roughly nearest first. It may lower `bound` as it goes.
    /// `from` must be on the map.
    template <class Metric>
    void search(const Cell& from, Distance& bound, auto&& see) const {
        if (count_ > 0) {
            descend<Metric>(level_tree(from.z), level_bits_, {0, 0, from.z}, from, bound, see);
        }
    }

    /// The nearest cell within `bound` that `wanted(cell)` accepts. The filter is asked about a cell once at most.
    template <class Metric = Straight>
    [[gnu::always_inline]] std::optional<Cell> nearest(Cell from, Distance bound, auto&& wanted) const {
        const detail::cell_tree::Found found = find_nearest<Metric>(from.x, from.y, from.z, bound, wanted);
        std::optional<Cell> cell;
        if (found != detail::cell_tree::no_cell) {
            cell.emplace(unpack_in_level(static_cast<std::uint32_t>(found), from.z));
        }
        return cell;
    }

    template <class Metric = Straight>
    [[gnu::always_inline]] std::optional<Cell> nearest(Cell from, Distance bound = any_distance) const {
        return nearest<Metric>(from, bound, detail::cell_tree::AnyCell{});
    }

    /// Up to `most` cells, in an order that depends on the contents alone.
    void each(const std::function<void(Cell)>& use, std::size_t most = SIZE_MAX) const;
    std::vector<Cell> cells(std::size_t most = SIZE_MAX) const;
    /// Appends the first cell, in that order, of each block that has any.
    void first_in_each_block(std::vector<Cell>& cells) const;
    /// Appends up to `most` cells of the block round a cell, in that order.
    void cells_in_block(const Cell& cell, std::size_t most, std::vector<Cell>& cells) const;
    /// What it has allocated.
    std::size_t bytes() const;

private:
    using Bits = detail::cell_tree::Bits;
    using Word = detail::cell_tree::Word;

    static constexpr Cell corner_of(Cell origin, int slot, int shift) {
        return origin + Cell{(slot & 7) << shift, (slot >> 3) << shift};
    }

    /// In a smaller set, looking close by first seldom pays.
    static constexpr std::size_t many = 256;

    /// Ever wider discs about cell [3, 3] of a square, for as long as no cell outside it could be nearer.
    template <class Metric>
    static constexpr std::array<Bits, 16> rings_of() {
        std::array<Bits, 16> rings{};
        const auto distance_to = [](int place) { return Metric::of(gap(corner_of({}, place, 0), {3, 3})); };
        Bits disc = 0;
        for (Bits& ring : rings) {
            Distance least = Metric::of({4, 0}) - 1;
            for (int place = 0; place < 64; ++place) {
                if ((disc >> place & 1) == 0) {
                    least = std::min(least, distance_to(place));
                }
            }
            for (int place = 0; place < 64; ++place) {
                if (distance_to(place) <= least) {
                    disc |= Bits{1} << place;
                }
            }
            ring = disc;
        }
        return rings;
    }

    /// The 8x8 cells that have this one at [3, 3].
    Bits square_around(int x, int y, int z) const;

    /// Cells go in and out as plain numbers. A `Cell` would be stored in parts and loaded whole, and such a load waits
    /// for all earlier work, the cache misses of the search before included.
    template <class Metric, class Filter>
    detail::cell_tree::Found find_nearest(int x, int y, int z, Distance bound, Filter& wanted) const {
        using namespace detail::cell_tree;
        if (count_ == 0 || bound < 0) {
            return no_cell;
        }
        Distance least = 0;
        if (count_ >= many) {
            // Where cells are thick, the answer is in the square around the asker, and needs no search.
            static constexpr auto rings = rings_of<Metric>();
            for (Bits near = square_around(x, y, z) & rings.back(); near != 0;) {
                std::size_t ring = 0;
#pragma GCC unroll 4
                for (std::size_t half = rings.size() / 2; half > 0; half /= 2) {
                    ring += half * static_cast<std::size_t>((near & rings[ring + half - 1]) == 0);
                }
                const int place = std::countr_zero(near & rings[ring]);
                const Cell offset = corner_of({-3, -3}, place, 0);
                if (Metric::across(offset.x, offset.y) > bound) {
                    return no_cell;
                }
                if (const Cell cell{x + offset.x, y + offset.y, z}; wanted(cell)) {
                    return pack_in_level(cell);
                }
                near ^= bit_at(place);
            }
            least = Metric::of({4, 0});
            if (bound < least) {
                return no_cell;
            }
        }
        return NearestSearch<Metric, Filter>({x, y, z}, least, bound, wanted).run(level_tree(z), level_bits_);
    }

    /// The squares that lie within `radius` of `from` along both axes.
    static Bits window(Cell origin, int shift, Cell from, int radius) {
        return detail::cell_tree::slots_within({origin.x - from.x, origin.y - from.y}, shift, {radius, radius});
    }

    /// Enters a near square first, and then those that are still within the bound.
    template <class Metric>
    static void each_square(Bits used, const Cell& origin, int shift, const Cell& from, const Distance& bound,
                            auto&& enter) {
        const int last = (1 << shift) - 1;
        const auto distance_to = [&](int square) {
            const Cell low = corner_of(origin, square, shift) - from;
            return Metric::of({std::max({low.x, -low.x - last, 0}), std::max({low.y, -low.y - last, 0})});
        };
        const Cell own{std::clamp((from.x - origin.x) >> shift, 0, 7), std::clamp((from.y - origin.y) >> shift, 0, 7)};
        int first = own.y << 3 | own.x;
        if ((used >> first & 1) == 0) {
            // Of many, any that is next to the asker's will do.
            const Bits close = shift > 0 && std::popcount(used) > 4 ? used & window(origin, shift, from, last + 1) : 0;
            Distance least = std::numeric_limits<Distance>::max();
            for (Bits rest = close != 0 ? close : used; rest != 0; rest &= rest - 1) {
                least = std::min(least, distance_to(std::countr_zero(rest)) << 6 | std::countr_zero(rest));
            }
            if (close == 0 && least >> 6 > bound) {
                return;
            }
            first = static_cast<int>(least & 63);
        }
        enter(first, corner_of(origin, first, shift));
        used &= ~(Bits{1} << first);
        if (used == 0) {
            return;
        }
        for (used &= window(origin, shift, from, Metric::radius(bound)); used != 0; used &= used - 1) {
            if (const int square = std::countr_zero(used); distance_to(square) <= bound) {
                enter(square, corner_of(origin, square, shift));
            }
        }
    }

    /// Nearest first, which often spares the caller a look at the rest.
    template <class Metric>
    static void search_list(Word list, int bits, const Cell& origin, const Cell& from, Distance& bound, auto& see) {
        using namespace detail::cell_tree;
        const auto cell_at = [&](int place) { return origin + offset_of(list_key(list, bits, place)); };
        // Each is a distance, with a place in the list as its lowest three bits.
        std::array<Distance, most_listed> ranks{};
        int count = 0;
        for (int place = 0; place < list_length(list); ++place) {
            const Distance distance = Metric::of(gap(cell_at(place), from));
            if (distance > bound) {
                continue;
            }
            int slot = count++;
            for (; slot > 0 && ranks[slot - 1] >> 3 > distance; --slot) {
                ranks[slot] = ranks[slot - 1];
            }
            ranks[slot] = distance << 3 | place;
        }
        for (int next = 0; next < count && ranks[next] >> 3 <= bound; ++next) {
            see(cell_at(static_cast<int>(ranks[next] & 7)), ranks[next] >> 3);
        }
    }

    template <class Metric>
    static void descend(Word tree, int bits, const Cell& origin, const Cell& from, Distance& bound, auto& see) {
        using namespace detail::cell_tree;
        if (!is_node(tree)) {
            search_list<Metric>(tree, bits, origin, from, bound, see);
        } else if (bits > block_bits) {
            each_square<Metric>(used_in(tree), origin, bits / 2 - 3, from, bound, [&](int digit, const Cell& corner) {
                descend<Metric>(child_of(tree, digit), bits - digit_bits, corner, from, bound, see);
            });
        } else {
            each_square<Metric>(used_in(tree), origin, 3, from, bound, [&](int digit, const Cell& corner) {
                each_square<Metric>(child_of(tree, digit), corner, 0, from, bound, [&](int, const Cell& cell) {
                    if (const Distance distance = Metric::of(gap(cell, from)); distance <= bound) {
                        see(cell, distance);
                    }
                });
            });
        }
    }

    Word level_tree(int level) const {
        if (root_bits_ == level_bits_) {
            return root_;
        }
        const auto first_key = static_cast<Word>(level - size_.lowest) << level_bits_;
        return detail::cell_tree::part_of(root_, root_bits_, first_key, level_bits_);
    }
    std::uint64_t key(const Cell& cell) const;
    Cell cell_of(std::uint64_t key) const;
    Word* find_subtree(const Cell& cell, int bits) const;
    Word* find_block(const Cell& cell) const;
    Word read_block(const Cell& cell) const;

    Size size_;
    int level_bits_ = detail::cell_tree::block_bits; ///< in the key of a cell within its level
    int root_bits_ = 0;                              ///< with a digit for the level, if there are several
    std::size_t count_ = 0;
    Word root_ = 0;
};

} // namespace croft
