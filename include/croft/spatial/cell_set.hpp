// A set of cells that finds the nearest quickly, however full or empty it is.
//
// It is a pyramid of 8x8 bitmaps: a bit says that the square below it holds something. Only squares that hold
// something take memory. Equally near cells come in reading order, so results depend on the contents alone.
#pragma once

#include <croft/core/cell.hpp>

#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace croft {

using Distance = std::int64_t;
inline constexpr Distance any_distance = std::numeric_limits<std::int32_t>::max();

/// As the crow flies. Distances are squared.
struct Crow {
    static constexpr Distance of(Cell gap) { return Distance{gap.x} * gap.x + Distance{gap.y} * gap.y; }
    static int radius(Distance distance) { return static_cast<int>(std::sqrt(static_cast<double>(distance))); }
};

/// As a creature walks on open ground.
struct Walk {
    static constexpr Distance of(Cell gap) { return octile(gap); }
    static int radius(Distance distance) { return static_cast<int>(distance / straight_length); }
};

class CellSet {
public:
    explicit CellSet(Size size);

    std::size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    bool contains(Cell cell) const;
    /// The 8x8 cells from a corner whose coordinates are multiples of 8, a bit each in reading order.
    std::uint64_t square(Cell corner) const;
    /// Each says whether it changed anything.
    bool insert(Cell cell);
    bool erase(Cell cell);
    /// An insert and an erase, quicker if the two are close.
    void move(Cell from, Cell to);

    /// Inserts `to`, and erases `from` if it `leaves`. Both are in one aligned block, and threads may work on different
    /// blocks at once. It gives the change in size, of which `recount` must then be told.
    int move_within_block(Cell from, Cell to, bool leaves);
    void recount(int by) { count_ += by; }
    static constexpr int block_side = 64;
    void prefetch(Cell cell) const;

    /// Calls `see(cell, distance)` for cells within `bound`, roughly nearest first. It may lower `bound` as it goes.
    /// `from` must be on the map.
    template <class Metric>
    void search(Cell from, Distance& bound, auto&& see) const {
        if (count_ > 0) {
            descend<Metric>(0, top_shift_, {}, from, bound, see);
        }
    }

    template <class Metric = Crow>
    std::optional<Cell> nearest(Cell from, Distance bound, auto&& wanted) const {
        // Where cells are thick, the answer is in the square around the asker, and needs no search.
        static constexpr auto rings = rings_of<Metric>();
        for (Bits near = count_ >= many ? square_around(from) & rings.back() : 0; near != 0;) {
            std::size_t ring = 0;
            for (std::size_t half = rings.size() / 2; half > 0; half /= 2) {
                ring += (near & rings[ring + half - 1]) == 0 ? half : 0;
            }
            const int place = std::countr_zero(near & rings[ring]);
            const Cell cell = corner_of(from - Cell{3, 3}, place, 0);
            if (Metric::of(gap(cell, from)) > bound) {
                return std::nullopt;
            }
            if (wanted(cell)) {
                return cell;
            }
            near ^= Bits{1} << place;
        }
        std::optional<Cell> best;
        search<Metric>(from, bound, [&](Cell cell, Distance distance) {
            if ((distance < bound || !best || cell < *best) && wanted(cell)) {
                best = cell;
                bound = distance;
            }
        });
        return best;
    }

    template <class Metric = Crow>
    std::optional<Cell> nearest(Cell from, Distance bound = any_distance) const {
        return nearest<Metric>(from, bound, [](Cell) { return true; });
    }

    /// Up to `most` cells, in an order that depends on the contents alone.
    void each(const std::function<void(Cell)>& use, std::size_t most = SIZE_MAX) const;
    std::vector<Cell> cells(std::size_t most = SIZE_MAX) const;
    std::size_t bytes() const { return branches_.capacity() * sizeof(Branch) + blocks_.capacity() * sizeof(Block); }

private:
    using Bits = std::uint64_t;
    /// 64x64 cells: which of its 8x8 squares hold something, and their cells.
    struct Block {
        Bits used = 0;
        std::array<Bits, 64> squares{};
    };
    struct Branch {
        Bits used = 0;
        std::array<std::uint32_t, 64> children{};
    };
    /// The children of a branch at this shift are blocks.
    static constexpr int block_shift = 6;

    static constexpr int slot(Cell cell, int shift) { return (cell.y >> shift & 7) << 3 | (cell.x >> shift & 7); }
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
                least = (disc >> place & 1) == 0 ? std::min(least, distance_to(place)) : least;
            }
            for (int place = 0; place < 64; ++place) {
                disc |= distance_to(place) <= least ? Bits{1} << place : 0;
            }
            ring = disc;
        }
        return rings;
    }

    /// The 8x8 cells that have `centre` at [3, 3].
    Bits square_around(Cell centre) const;

    /// The squares that lie within `radius` of `from` along both axes.
    static Bits window(Cell origin, int shift, Cell from, int radius) {
        const Cell low{std::clamp((from.x - radius - origin.x) >> shift, 0, 7),
                       std::clamp((from.y - radius - origin.y) >> shift, 0, 7)};
        const Cell high{std::clamp((from.x + radius - origin.x) >> shift, 0, 7),
                        std::clamp((from.y + radius - origin.y) >> shift, 0, 7)};
        const Bits row = (0xffU << low.x) & (0xffU >> (7 - high.x));
        return row * 0x0101010101010101U & ~Bits{0} << 8 * low.y & ~Bits{0} >> 8 * (7 - high.y);
    }

    /// Enters a near square first, and then those that are still within the bound.
    template <class Metric>
    static void each_square(Bits used, Cell origin, int shift, Cell from, const Distance& bound, auto&& enter) {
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

    template <class Metric>
    void descend(std::uint32_t node, int shift, Cell origin, Cell from, Distance& bound, auto& see) const {
        const Branch& branch = branches_[node];
        each_square<Metric>(branch.used, origin, shift, from, bound, [&](int child, Cell corner) {
            if (shift > block_shift) {
                descend<Metric>(branch.children[child], shift - 3, corner, from, bound, see);
                return;
            }
            const Block& block = blocks_[branch.children[child]];
            each_square<Metric>(block.used, corner, 3, from, bound, [&](int square, Cell at) {
                each_square<Metric>(block.squares[square], at, 0, from, bound, [&](int, Cell cell) {
                    if (const Distance distance = Metric::of(gap(cell, from)); distance <= bound) {
                        see(cell, distance);
                    }
                });
            });
        });
    }

    const Block* find_block(Cell cell) const;
    void gather(std::uint32_t node, int shift, Cell origin, std::size_t& most,
                const std::function<void(Cell)>& use) const;

    Size size_;
    int top_shift_ = block_shift;
    std::size_t count_ = 0;
    std::vector<Branch> branches_; ///< the first is the top
    std::vector<Block> blocks_;
    std::vector<std::uint32_t> unused_branches_;
    std::vector<std::uint32_t> unused_blocks_;
};

} // namespace croft
