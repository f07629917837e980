// The ground: a terrain on every cell, and over it a cover (a wall, a door, something slow to cross).
//
// Together they say which ways of moving may enter a cell, and what it costs. A step goes to one of the eight
// neighbours, never cuts a blocked corner, and costs its length times the sum of both cells' costs, so a walk costs
// the same in both directions. The map logs its edits for whoever keeps zones and routes up to date.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/id.hpp>
#include <croft/map/way.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace croft {

class Visitor;

/// Cell costs are in tenths: bare ground is 10, and a cell of 20 takes twice as long to cross.
inline constexpr int normal_cost = 10;
inline constexpr int max_cost = 100;
inline constexpr int breach_cost = 200;

/// The cost of a walk. A straight step on bare ground costs `cell_cost`.
using Cost = std::int64_t;
inline constexpr Cost cell_cost = Cost{straight_length} * 2 * normal_cost;
/// More than any walk costs.
inline constexpr Cost any_cost = Cost{1} << 56;

struct Terrain {
    Ways ways = land_ways;
    int cost = normal_cost; ///< from 1 to `max_cost`
};

using TerrainId = Id<struct TerrainTag, std::uint8_t>;

enum class Barrier : std::uint8_t { none, wall, door, locked_door };

struct Cover {
    Barrier barrier = Barrier::none;
    int extra_cost = 0;              ///< up to `max_cost`; below 0 for paving, though no cell costs less than 1
    FactionId owner = first_faction; ///< of a door. Nobody's door opens to all

    friend bool operator==(Cover, Cover) = default;
};

class Map {
public:
    struct Edit {
        Cell cell;
        bool ways_changed = false;
        bool closed = false; ///< to some way that it was open to
    };

    Map(Size size, std::vector<Terrain> terrains, TerrainId fill = TerrainId::at(0));
    Map(Size size, std::vector<Terrain> terrains, const std::function<TerrainId(Cell)>& terrain_at);

    Size size() const { return size_; }
    TerrainId terrain(Cell cell) const;
    Cover cover(Cell cell) const;
    void set_terrain(Cell cell, TerrainId terrain);
    void set_cover(Cell cell, Cover cover);

    /// The ways that could enter a cell with this terrain and barrier.
    Ways ways_through(TerrainId terrain, Barrier barrier) const;

    // The next six take cells on the map or in the blocked ring just outside it, unchecked.
    Ways ways(Cell cell) const { return ground(cell).bits & way_bits; }
    bool open(Cell cell, Way way) const { return (ground(cell).bits & bit(way)) != 0; }
    bool has_barrier(Cell cell) const { return ground(cell).bits > way_bits; }
    /// 0 if blocked.
    int cost(Cell cell, Way way) const {
        const Ground here = ground(cell);
        const int open = here.bits >> std::to_underlying(plain(way)) & 1;
        return open * (way == Way::breacher && here.bits > way_bits ? breach_cost : here.cost);
    }
    /// Whether a step is clear of blocked corners, whatever its two ends are.
    bool clears_corners(Cell from, Direction d, Way way) const {
        const Cell to = from + offsets[d];
        return !is_diagonal(d) || (open({to.x, from.y}, way) && open({from.x, to.y}, way));
    }
    /// 0 if the step is not allowed.
    Cost step_cost(Cell from, Direction d, Way way) const {
        const int there = cost(from + offsets[d], way);
        if (there == 0 || !clears_corners(from, d, way)) {
            return 0;
        }
        return Cost{is_diagonal(d) ? diagonal_length : straight_length} * (cost(from, way) + there);
    }

    void prefetch(Cell cell) const { __builtin_prefetch(&ground_[place(cell)]); }

    /// Whether a creature on `from` can touch `to`: its own cell, or a neighbour that it could step to if it were open.
    bool reaches(Cell from, Cell to, Way way) const {
        return from == to || (steps_between(from, to) == 1 && clears_corners(from, direction_of(to - from), way));
    }

    /// The lowest cost of any cell that anything can enter.
    int cheapest() const { return cheapest_; }
    /// No cell costs more to this way of moving.
    int dearest(Way way) const { return way == Way::breacher ? breach_cost : dearest_; }
    /// No walk between these cells costs less.
    Cost least_cost(Cell a, Cell b) const { return Cost{octile(a, b)} * 2 * cheapest_; }

    const std::vector<Edit>& edits() const { return edits_; }
    /// Moves the log into `edits`, and starts a new one.
    void take_edits(std::vector<Edit>& edits) {
        edits.clear();
        edits.swap(edits_);
    }

    std::size_t bytes() const { return terrain_.size() + ground_.size() * sizeof(Ground); }
    void fields(Visitor& visit);

private:
    static constexpr std::uint8_t way_bits = 0x1f;
    static constexpr int barrier_shift = 5;

    struct Ground {
        std::uint8_t cost = 0;
        std::uint8_t bits = 0; ///< ways, and above them the barrier
    };

    std::size_t place(Cell cell) const { return static_cast<std::size_t>(cell.y + 1) * (size_.width + 2) + cell.x + 1; }
    Ground ground(Cell cell) const { return ground_[place(cell)]; }
    void lay(Cell cell, TerrainId terrain, Cover cover);
    void edit(Cell cell, TerrainId terrain, Cover cover);
    void find_cost_range();

    Size size_;
    std::vector<Terrain> terrains_;
    std::vector<std::uint8_t> terrain_;
    std::vector<Ground> ground_;
    std::array<std::uint32_t, 2 * max_cost + 1> cells_by_cost_{};
    int cheapest_ = normal_cost;
    int dearest_ = normal_cost;
    std::vector<Edit> edits_;
};

} // namespace croft
