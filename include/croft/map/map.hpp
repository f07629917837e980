// The ground: a terrain on every cell, and over it a cover (a wall, a door, something slow to cross).
//
// Together they say which ways of moving may enter a cell, and what it costs. A step goes to one of the eight
// neighbours on its level, never cuts a blocked corner, and costs its length times the sum of both cells' costs, so a
// walk costs the same in both directions. The map logs its edits for whoever keeps zones and routes up to date.
//
// A district that is all alike takes no memory of its own until it is edited, and nor does a copy of a map.
#pragma once

#include <croft/map/cost_view.hpp>
#include <croft/map/ground.hpp>
#include <croft/map/links.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

namespace croft {

class Visitor;

class Map {
public:
    struct Edit {
        Cell cell{};
        bool ways_changed = false; ///< for some faction. A door's change of owner always counts
        bool closed = false;       ///< to some way that it was open to
        bool links_changed = false;
        detail::GroundId before = detail::off_the_map;
    };

    Map(Size size, std::vector<Terrain> terrains, TerrainId fill = TerrainId::at(0), Passage passage = {});
    Map(Size size, std::vector<Terrain> terrains, const std::function<TerrainId(Cell)>& terrain_at,
        Passage passage = {});

    Size size() const { return pages_.size(); }
    TerrainId terrain(Cell cell) const;
    /// Paving that would take a cost below 1 is given as only what takes it to 1.
    Cover cover(Cell cell) const;
    // A map holds up to 65,535 different pairs of terrain and cover at once.
    void set_terrain(Cell cell, TerrainId terrain);
    void set_cover(Cell cell, Cover cover);

    const Links& links() const { return links_; }
    /// It replaces any link between the same two cells, which are on the map and more than a step apart, or on
    /// different levels. Like `remove_link`, it logs an edit at each end.
    void add_link(const CellLink& link);
    void remove_link(Cell from, Cell to);
    /// Whether a way can take a link.
    bool can_take(const CellLink& link, Way way) const {
        return link.allows(way) && open(link.from, way) && open(link.to, way);
    }

    /// Its lists have an entry for every faction.
    const Passage& passage() const { return table_.passage(); }
    /// Whether this is one of its plain ways, with a possible faction or none. No other may be asked about.
    bool has(Way way) const;
    /// Whether it counts any wall or door as slow ground.
    bool breaks_in(Way way) const { return (passage().break_in & bit(way)) != 0; }
    /// The plain ways that could enter a cell with this terrain and barrier, if a door were nobody's.
    Ways ways_through(TerrainId terrain, Barrier barrier) const;
    bool would_be_open(TerrainId terrain, Cover cover, Way way) const;

    // From here to `reaches`, cells are on the map or in the blocked ring just outside a level, unchecked.

    /// The plain ways that can enter, if a door is nobody's.
    Ways ways(Cell cell) const { return table_[pages_[cell]].ways; }
    [[gnu::always_inline]] bool has_barrier(Cell cell) const {
        return table_[pages_[cell]].cover.barrier != Barrier::none;
    }
    /// What the ground costs, whoever can enter it and whatever a barrier adds. 0 if nothing can enter.
    int ground_cost(Cell cell) const { return cost_if_open(table_[pages_[cell]]); }
    /// 0 if blocked.
    [[gnu::always_inline]] int cost(Cell cell, Way way) const { return table_.costs_to(way)[pages_[cell]]; }
    [[gnu::always_inline]] bool open(Cell cell, Way way) const { return cost(cell, way) != 0; }
    /// Whether a step is clear of blocked corners, whatever its two ends are.
    bool clears_corners(Cell from, Direction d, Way way) const { return costs(way, from.z).clears_corners(from, d); }
    /// 0 if the step is not allowed.
    Cost step_cost(Cell from, Direction d, Way way) const { return costs(way, from.z).step_cost(from, d); }
    [[gnu::always_inline]] CostView costs(Way way, int level) const {
        return {pages_.level(level), table_.costs_to(way), cheapest(level)};
    }
    [[gnu::always_inline]] void prefetch(Cell cell) const { __builtin_prefetch(&pages_[cell]); }

    /// Whether a creature on `from` can touch `to`: its own cell, or a neighbour that it could step to if it were open.
    bool reaches(Cell from, Cell to, Way way) const {
        return from.z == to.z && steps_between(from, to) <= 1 &&
               (from == to || clears_corners(from, direction_of(to - from), way));
    }

    /// The lowest cost of any cell of a level that anything can enter.
    int cheapest(int level = 0) const { return range(level).cheapest; }
    /// No cell of the level costs more to this way of moving.
    int dearest(Way way, int level = 0) const { return breaks_in(way) ? breach_cost : range(level).dearest; }
    /// No walk between these cells of one level costs less.
    Cost least_cost(Cell a, Cell b) const { return costs(Way{}, a.z).least_cost(a, b); }

    const std::vector<Edit>& edits() const { return edits_; }
    /// Whether the cell of one of `edits` was open just before it.
    bool was_open(Edit edit, Way way) const { return table_.costs_to(way)[edit.before] != 0; }
    int ground_cost_before(Edit edit) const { return cost_if_open(table_[edit.before]); }
    /// Moves the log into `edits`, and starts a new one.
    void take_edits(std::vector<Edit>& edits) {
        edits.clear();
        edits.swap(edits_);
    }

    std::size_t bytes() const;
    /// A snapshot in the background gets a copy, which shares the districts until they are edited.
    void fields(Visitor& visit);

private:
    /// Of the cells of a level that something can enter.
    struct CostRange {
        int cheapest = normal_cost;
        int dearest = normal_cost;
        std::array<std::int64_t, 2 * max_cost + 1> cells_by_cost{};

        void count(const detail::Ground& ground, std::int64_t cells);
    };

    static int cost_if_open(const detail::Ground& ground) { return ground.ways != 0 ? ground.cost : 0; }
    const CostRange& range(int level) const { return ranges_[level - size().lowest]; }
    detail::GroundId intern(TerrainId terrain, Cover cover);
    void lay_rows(const std::function<void(Cell, std::span<TerrainId>, std::span<Cover>)>& fill_row);
    void edit(Cell cell, TerrainId terrain, Cover cover);
    void log_link_edit(Cell cell);
    void load(Visitor& visit);

    detail::GroundPages pages_;
    detail::GroundTable table_;
    std::vector<CostRange> ranges_;
    Links links_;
    std::vector<Edit> edits_;
};

} // namespace croft
