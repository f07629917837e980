// Random maps, and the plain searches that the fast ones are held against.
#pragma once

#include <croft/core/random.hpp>
#include <croft/nav/navigator.hpp>

namespace croft {

/// Bare ground. Its other terrains are rock, water, and five that can be walked at other costs.
Map bare_map(Size size, Passage passage = {});
/// On level 0.
Cell any_cell(Random& random, Size size);
Cell any_open_cell(Random& random, const Map& map, Way way);
/// Lays a patch of terrain, a line of wall, a door, or clears some away. Gives how many cells that was.
int edit_at_random(Map& map, Random& random, bool mixed_costs);
Cell any_cell_of_any_level(Random& random, Size size);
/// Adds a link of any cost, mostly for all on land, or else changes or removes one. Links often share an end.
void edit_link_at_random(Map& map, Random& random);
/// Corridors one cell wide, with dead ends. `loops` is the percentage of the remaining walls that are knocked through.
Map maze(Size size, Random& random, int loops);

/// The cost of the cheapest walk to each cell, in reading order, by Dijkstra's algorithm; -1 where there is none.
/// Like `checked_cost`, it follows links.
std::vector<Cost> costs_from(const Map& map, Cell from, Way way);
/// The cost of a route, worked out from the cells alone; -1 if it is not legal or does not end at `to`.
Cost checked_cost(const Map& map, Way way, Cell from, Cell to, const Route& route);

} // namespace croft
