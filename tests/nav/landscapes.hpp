// Random maps of each sort of ground that the router treats in its own way, and trips across them.
#pragma once

#include "maps.hpp"

#include <croft/nav/batch_router.hpp>

#include <ostream>
#include <set>

namespace croft {

enum class Landscape : std::uint8_t {
    open,  ///< a few rocks, so that many routes tie
    walls, ///< patches of rock, walls and doors
    maze,
    mixed,     ///< walls, and patches of several costs
    forest,    ///< speckled with slow cells and blocked ones
    roads,     ///< walls, paved lines and paving stones
    extremes,  ///< patches of the cheapest and the dearest ground
    shortcuts, ///< walls, and links of any cost
    storeys,   ///< three levels, joined by stairs
    hub,       ///< one chunk has more links than a block can hold
};

inline constexpr std::array even_landscapes{Landscape::open, Landscape::walls, Landscape::maze};
inline constexpr std::array all_landscapes{
    Landscape::open,  Landscape::walls,    Landscape::maze,      Landscape::mixed,   Landscape::forest,
    Landscape::roads, Landscape::extremes, Landscape::shortcuts, Landscape::storeys, Landscape::hub};

std::ostream& operator<<(std::ostream& out, Landscape landscape);

/// It has the terrains of `bare_map`, and is at least 48 cells a side.
Map make_landscape(Landscape landscape, Size size, Random& random);

/// Open to a colonist, on any level.
Cell any_land_cell(Random& random, const Map& map);
/// The same, at most `reach` columns and rows from `centre`.
Cell any_land_cell_near(Random& random, const Map& map, Cell centre, int reach);
/// Short and long trips of colonists. Some goals are blocked or out of reach, and some need only be touched.
std::vector<RouteQuery> any_queries(Random& random, const Map& map, int count);

/// A colonist's trip, with the cost of its cheapest walk by `costs_from`.
struct SolvedTrip {
    Cell from;
    Cell to;
    Cost cheapest = -1;

    std::string text() const;
};

/// 100 trips to each of `goals` cells, from at most `reach` columns and rows away.
std::vector<SolvedTrip> solved_trips(Random& random, const Map& map, int goals, int reach);

struct SomeCells : Targets {
    std::set<Cell> cells;

    bool contains(Cell cell) const override { return cells.contains(cell); }
    std::optional<Cell> nearest(Cell from) const override {
        return std::ranges::min(cells, {}, [&](Cell cell) { return octile(from, cell); });
    }
};

} // namespace croft
