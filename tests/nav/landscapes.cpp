#include "landscapes.hpp"

#include <format>

namespace croft {
namespace {

constexpr Cover paving{.extra_cost = -5};

/// Calls `edit` once for every `cells` cells of a level.
void once_per(int cells, const Map& map, const std::function<void()>& edit) {
    for (int count = map.size().width * map.size().height / cells; count > 0; --count) {
        edit();
    }
}

void speckle(Map& map, Random& random, int one_in, Cover cover) {
    once_per(one_in, map, [&] { map.set_cover(any_cell(random, map.size()), cover); });
}

/// Covers an area of up to `most` cells across and down.
void lay_patch(Map& map, Random& random, Cell most, Cover cover) {
    const Cell corner = any_cell_of_any_level(random, map.size());
    const Cell extent{random.below(most.x), random.below(most.y)};
    Area{corner, corner + extent}.clipped(map.size().area()).each([&](Cell cell) { map.set_cover(cell, cover); });
}

void lay_lines(Map& map, Random& random, int one_per, int longest, Cover cover) {
    once_per(one_per, map,
             [&] { lay_patch(map, random, random.chance(50) ? Cell{longest, 1} : Cell{1, longest}, cover); });
}

void build_walls(Map& map, Random& random) {
    once_per(100, map, [&] { edit_at_random(map, random, false); });
}

void build_stairs(Map& map, Random& random) {
    once_per(1000, map, [&] {
        const Cell landing = any_cell(random, map.size());
        map.add_link({landing, landing + Cell{0, 0, random.chance(50) ? 1 : -1}, random.between(10, 40)});
    });
}

void build_hub(Map& map, Random& random) {
    Area{{16, 16}, {31, 31}}.each([&](Cell from) {
        while (map.links().at(from).size() < 5) {
            const Cell to = any_cell(random, map.size());
            if (steps_between(from, to) > 1 && map.links().at(to).size() < max_links_at_a_cell) {
                map.add_link({from, to, random.between(5, 20) * std::min(steps_between(from, to), 500)});
            }
        }
    });
}

} // namespace

std::ostream& operator<<(std::ostream& out, Landscape landscape) {
    constexpr std::array names{"open",  "walls",    "maze",      "mixed",   "forest",
                               "roads", "extremes", "shortcuts", "storeys", "hub"};
    return out << names.at(std::to_underlying(landscape));
}

Map make_landscape(Landscape landscape, Size size, Random& random) {
    if (landscape == Landscape::storeys) {
        size.lowest = -1;
        size.highest = 1;
    }
    Map map = bare_map(size);
    switch (landscape) {
    case Landscape::open:
        once_per(1500, map, [&] { lay_patch(map, random, {20, 20}, {Barrier::wall}); });
        break;
    case Landscape::walls:
        build_walls(map, random);
        break;
    case Landscape::maze:
        map = maze(size, random, 10);
        break;
    case Landscape::mixed:
        once_per(40, map, [&] { edit_at_random(map, random, true); });
        break;
    case Landscape::forest:
        speckle(map, random, 4, {.extra_cost = 20});
        speckle(map, random, 20, {Barrier::wall});
        break;
    case Landscape::roads:
        build_walls(map, random);
        lay_lines(map, random, 1500, 120, paving);
        speckle(map, random, 500, paving);
        break;
    case Landscape::extremes:
        once_per(150, map, [&] {
            lay_patch(map, random, {12, 12}, {.extra_cost = 1 - normal_cost});
            lay_patch(map, random, {12, 12}, {.extra_cost = max_cost});
        });
        break;
    case Landscape::shortcuts:
        build_walls(map, random);
        once_per(800, map, [&] { edit_link_at_random(map, random); });
        break;
    case Landscape::storeys:
        lay_lines(map, random, 50, 25, {Barrier::wall});
        build_stairs(map, random);
        break;
    case Landscape::hub:
        build_walls(map, random);
        build_hub(map, random);
        break;
    }
    std::vector<Map::Edit> edits;
    map.take_edits(edits);
    return map;
}

Cell any_land_cell(Random& random, const Map& map) {
    return any_land_cell_near(random, map, {}, max_map_side);
}

Cell any_land_cell_near(Random& random, const Map& map, Cell centre, int reach) {
    const Size size = map.size();
    const Area area = Area{centre, centre}.grown(reach).clipped(size.area());
    for (;;) {
        const Cell cell{random.between(area.min.x, area.max.x), random.between(area.min.y, area.max.y),
                        random.between(size.lowest, size.highest)};
        if (map.open(cell, Way::colonist)) {
            return cell;
        }
    }
}

std::vector<RouteQuery> any_queries(Random& random, const Map& map, int count) {
    std::vector<RouteQuery> queries(count);
    for (RouteQuery& query : queries) {
        query.goal = {any_cell_of_any_level(random, map.size()), random.chance(50)};
        query.from = any_land_cell_near(random, map, query.goal.cell, random.chance(30) ? 40 : max_map_side);
    }
    return queries;
}

std::string SolvedTrip::text() const {
    return std::format("from {},{},{} to {},{},{}", from.x, from.y, from.z, to.x, to.y, to.z);
}

std::vector<SolvedTrip> solved_trips(Random& random, const Map& map, int goals, int reach) {
    std::vector<SolvedTrip> trips;
    for (int goal = 0; goal < goals; ++goal) {
        const Cell to = any_land_cell(random, map);
        const std::vector<Cost> costs = costs_from(map, to, Way::colonist);
        for (int trip = 0; trip < 100; ++trip) {
            const Cell from = any_land_cell_near(random, map, to, reach);
            trips.push_back({from, to, costs[map.size().index(from)]});
        }
    }
    return trips;
}

} // namespace croft
