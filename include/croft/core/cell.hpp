// Cells, areas, the eight directions, and the chunks that a map is cut into.
// x grows to the right, y downward and z, the level, upward from the ground at 0. An area includes both its corners.
// Distances are measured within a level: a caller that may meet two levels compares them first.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace croft {

using Tick = std::int64_t;

inline constexpr int max_map_side = 8192;
/// Levels run from minus this to one less than it.
inline constexpr int max_depth = 32;

struct Cell {
    int x = 0;
    int y = 0;
    int z = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    /// Reading order, a level at a time: the order in which every tie between cells is broken.
    friend constexpr std::strong_ordering operator<=>(Cell a, Cell b) {
        if (a.z != b.z) {
            return a.z <=> b.z;
        }
        return a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
    }
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

    void fields(auto& visit) {
        visit("x", x);
        visit("y", y);
        visit("z", z);
    }
};

/// A cell of a known level in 32 bits.
constexpr std::uint32_t pack_in_level(Cell cell) {
    return static_cast<std::uint32_t>(cell.y) << 16 | static_cast<std::uint32_t>(cell.x);
}
constexpr Cell unpack_in_level(std::uint32_t bits, int level) {
    return {static_cast<int>(bits & 0xffffU), static_cast<int>(bits >> 16), level};
}

/// A cell of any map as one number, with its level in the high word.
constexpr std::uint64_t pack(Cell cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.z)} << 32 | pack_in_level(cell);
}
constexpr Cell unpack(std::uint64_t bits) {
    return unpack_in_level(static_cast<std::uint32_t>(bits), static_cast<int>(bits >> 32));
}

struct Area {
    Cell min{};
    Cell max{};

    static constexpr Area of(Cell cell) { return {cell, cell}; }
    /// The least that holds both.
    static constexpr Area between(Cell a, Cell b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
    }
    friend constexpr bool operator==(Area, Area) = default;

    constexpr int width() const { return max.x - min.x + 1; }
    constexpr int height() const { return max.y - min.y + 1; }
    constexpr int levels() const { return max.z - min.z + 1; }
    constexpr bool empty() const { return max.x < min.x || max.y < min.y || max.z < min.z; }
    constexpr std::int64_t cell_count() const { return empty() ? 0 : std::int64_t{width()} * height() * levels(); }
    constexpr bool contains(Cell c) const {
        return c.x >= min.x && c.x <= max.x && c.y >= min.y && c.y <= max.y && c.z >= min.z && c.z <= max.z;
    }
    constexpr Area moved(Cell by) const { return {min + by, max + by}; }
    /// Within its levels.
    constexpr Area grown(int by) const { return {min - Cell{by, by}, max + Cell{by, by}}; }
    constexpr Area clipped(Area to) const {
        return {{std::max(min.x, to.min.x), std::max(min.y, to.min.y), std::max(min.z, to.min.z)},
                {std::min(max.x, to.max.x), std::min(max.y, to.max.y), std::min(max.z, to.max.z)}};
    }

    /// Every cell, in reading order.
    constexpr void each(auto&& use) const {
        for (int z = min.z; z <= max.z; ++z) {
            for (int y = min.y; y <= max.y; ++y) {
                for (int x = min.x; x <= max.x; ++x) {
                    use(Cell{x, y, z});
                }
            }
        }
    }

    void fields(auto& visit) {
        visit("min", min);
        visit("max", max);
    }
};

inline constexpr int chunk_shift = 4;
inline constexpr int chunk_side = 1 << chunk_shift;
inline constexpr int chunk_cells = chunk_side * chunk_side;

/// A cell's place within its chunk, in reading order.
constexpr int in_chunk(Cell c) {
    return (c.y & (chunk_side - 1)) << chunk_shift | (c.x & (chunk_side - 1));
}
constexpr Cell chunk_corner(Cell c) {
    return {c.x & -chunk_side, c.y & -chunk_side, c.z};
}
constexpr Cell chunk_offset(int place) {
    return {place & (chunk_side - 1), place >> chunk_shift};
}
/// The chunk around a cell. It may overhang the map.
constexpr Area chunk_area(Cell c) {
    return {chunk_corner(c), chunk_corner(c) + Cell{chunk_side - 1, chunk_side - 1}};
}

/// The square in which a world is stored, eight chunks a side.
inline constexpr int district_shift = 7;
inline constexpr int district_side = 1 << district_shift;
inline constexpr int district_cells = district_side * district_side;

struct Size {
    int width = 0;
    int height = 0;
    /// The levels, which include the ground.
    int lowest = 0;
    int highest = 0;

    friend constexpr bool operator==(Size, Size) = default;

    constexpr bool valid() const {
        return width > 0 && height > 0 && width <= max_map_side && height <= max_map_side && lowest <= 0 &&
               lowest >= -max_depth && highest >= 0 && highest < max_depth;
    }
    constexpr int levels() const { return highest - lowest + 1; }
    constexpr Area area() const { return {{0, 0, lowest}, {width - 1, height - 1, highest}}; }
    constexpr bool contains(Cell c) const {
        return static_cast<unsigned>(c.x) < static_cast<unsigned>(width) &&
               static_cast<unsigned>(c.y) < static_cast<unsigned>(height) && c.z >= lowest && c.z <= highest;
    }
    constexpr std::size_t cell_count() const { return static_cast<std::size_t>(width) * height * levels(); }
    /// A cell's place in reading order.
    constexpr std::size_t index(Cell c) const {
        return (static_cast<std::size_t>(c.z - lowest) * height + c.y) * width + c.x;
    }

    constexpr int chunks_across() const { return (width + chunk_side - 1) >> chunk_shift; }
    constexpr int chunks_down() const { return (height + chunk_side - 1) >> chunk_shift; }
    constexpr int chunk_count() const { return chunks_across() * chunks_down() * levels(); }
    constexpr int chunk_of(Cell c) const {
        return ((c.z - lowest) * chunks_down() + (c.y >> chunk_shift)) * chunks_across() + (c.x >> chunk_shift);
    }
    constexpr Cell corner_of(int chunk) const {
        const int row = chunk / chunks_across();
        return {chunk % chunks_across() * chunk_side, row % chunks_down() * chunk_side, row / chunks_down() + lowest};
    }
};

/// 0 is east, counting clockwise. Odd directions are diagonal.
using Direction = std::uint8_t;

inline constexpr std::array<Cell, 8> offsets{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
inline constexpr std::array<Cell, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

constexpr bool is_diagonal(Direction d) {
    return (d & 1) != 0;
}
constexpr Direction turned(Direction d, int eighths) {
    return static_cast<Direction>((d + eighths) & 7);
}
constexpr Direction opposite(Direction d) {
    return turned(d, 4);
}
/// The direction with the signs of `offset`, which must not be zero.
constexpr Direction direction_of(Cell offset) {
    constexpr std::array<Direction, 9> by_signs{5, 6, 7, 4, 0, 0, 3, 2, 1};
    return by_signs[(std::clamp(offset.y, -1, 1) + 1) * 3 + std::clamp(offset.x, -1, 1) + 1];
}

/// The lengths of the two kinds of step. Their ratio is within 4e-7 of the square root of two.
inline constexpr int straight_length = 985;
inline constexpr int diagonal_length = 1393;

/// How far apart two cells are along each axis.
constexpr Cell gap(Cell a, Cell b) {
    return {std::max(a.x - b.x, b.x - a.x), std::max(a.y - b.y, b.y - a.y)};
}
/// The fewest steps between two cells on open ground.
constexpr int steps_between(Cell a, Cell b) {
    return std::max(gap(a, b).x, gap(a, b).y);
}
/// The length of the shortest walk across a gap on open ground.
constexpr int octile(Cell gap) {
    return straight_length * std::max(gap.x, gap.y) + (diagonal_length - straight_length) * std::min(gap.x, gap.y);
}
constexpr int octile(Cell a, Cell b) {
    return octile(gap(a, b));
}

} // namespace croft
