// Routes through mazes and over land, whose peer is release 0.1.0. One program cannot link both, so this file uses only
// the API that 0.1.0 also has: build it against that release too, and run the two side by side.
#include "queries.hpp"

#include <croft/scenario/generator.hpp>

namespace croft::bench {
namespace {

constexpr int maze_side = 512;
constexpr int land_side = 1024;

struct LetterTerrain {
    char letter = '.';
    Terrain terrain{};
};

constexpr char soil_letter = '.';
constexpr char rock_letter = 'R';
constexpr char road_letter = '=';
/// The generator's letters, and roads. The costs do not come from content, so that every release gets the same map.
constexpr auto letter_terrains = std::to_array<LetterTerrain>({{soil_letter, {land_ways, 10}},
                                                               {road_letter, {land_ways, 8}},
                                                               {',', {land_ways, 13}}, // sand
                                                               {'T', {land_ways, 20}}, // a tree
                                                               {'%', {land_ways, 25}}, // marsh
                                                               {':', {land_ways, 30}}, // shallows
                                                               {'O', {land_ways, 30}}, // a boulder
                                                               {'~', {0}},             // water
                                                               {'I', {0}},             // ore
                                                               {rock_letter, {0}}});

Map map_of_letters(const Layout& layout) {
    std::vector<Terrain> terrains;
    std::string letters;
    for (const LetterTerrain& each : letter_terrains) {
        terrains.push_back(each.terrain);
        letters += each.letter;
    }
    return {layout.size, terrains, [&](Cell cell) {
                const std::size_t place = letters.find(layout.letters[layout.size.index(cell)]);
                require(place != std::string::npos, "a letter of the map has no terrain");
                return TerrainId::at(place);
            }};
}

/// A maze with one way between any two places. It is a grid of square rooms, as wide as a corridor, which are joined by
/// a walk that enters each room once. A walk that only ever went on from its newest room would give routes far longer
/// than those of the public mazes, so now and then it goes on from a random room that it has not finished with.
Layout perfect_maze(int corridor) {
    constexpr int rooms_between_jumps = 16;
    const int pitch = corridor + 1;
    const Size rooms{maze_side / pitch, maze_side / pitch};
    Layout maze{{maze_side, maze_side}, std::string(std::size_t{maze_side} * maze_side, rock_letter)};
    const auto corner_of = [&](Cell room) { return Cell{room.x * pitch, room.y * pitch}; };
    const auto is_solid = [&](Cell room) {
        return rooms.contains(room) && maze.letters[maze.size.index(corner_of(room))] == rock_letter;
    };
    const auto join = [&](Cell a, Cell b) {
        const Area both{corner_of(std::min(a, b)), corner_of(std::max(a, b)) + Cell{corridor - 1, corridor - 1}};
        both.each([&](Cell cell) { maze.letters[maze.size.index(cell)] = soil_letter; });
    };
    Random random(4);
    std::vector<Cell> unfinished{Cell{0, 0}};
    while (!unfinished.empty()) {
        if (random.below(rooms_between_jumps) == 0) {
            std::swap(unfinished.back(), unfinished[random.below(static_cast<int>(unfinished.size()))]);
        }
        const Cell room = unfinished.back();
        std::vector<Cell> choices;
        for (const Cell side : sides) {
            if (is_solid(room + side)) {
                choices.push_back(room + side);
            }
        }
        if (choices.empty()) {
            unfinished.pop_back();
        } else {
            unfinished.push_back(choices[random.below(static_cast<int>(choices.size()))]);
            join(room, unfinished.back());
        }
    }
    return maze;
}

/// A road one cell wide, which wanders a little. It bridges water, and is broken by rock and ore.
void lay_road(Layout& land, Cell from, Cell to, Random& random) {
    for (Cell cell = from;;) {
        char& letter = land.letters[land.size.index(cell)];
        if (letter != rock_letter && letter != 'I') {
            letter = road_letter;
        }
        if (cell == to) {
            return;
        }
        const Cell left = gap(cell, to);
        if (random.below(left.x + left.y) < left.x) {
            cell.x += to.x > cell.x ? 1 : -1;
        } else {
            cell.y += to.y > cell.y ? 1 : -1;
        }
    }
}

Layout with_roads_across(Layout land) {
    Random random(5);
    for (int road = 0; road < 24; ++road) {
        const Cell from{random.below(land_side), random.below(land_side)};
        const Cell to{random.below(land_side), random.below(land_side)};
        lay_road(land, from, to, random);
    }
    return land;
}

/// A straight road of this many cells, near the top left corner.
Layout with_corner_road(Layout land, std::size_t cells) {
    land.letters.replace(land.size.index({8, 8}), cells, cells, road_letter);
    return land;
}

/// Prints the time of a query, and how its route compares with the cheapest. Gives that time.
double time_routes(const std::string& name, const Navigator& navigator, const std::vector<Query>& queries) {
    navigator.prepare(Way::colonist);
    Asker asker(navigator);
    const auto count = static_cast<double>(queries.size());
    const double seconds = least_of(3, [&] { return cpu_seconds_of([&] { asker.ask_all(queries); }); }) / count;
    Router exact(navigator);
    Route cheapest;
    Excess excess;
    double steps = 0;
    for (const Query& query : queries) {
        const Route& route = asker.ask(query);
        exact.find_exact(query.from, query.to, Way::colonist, cheapest);
        excess.add(cost_of(navigator.map(), Way::colonist, query.from, route).value(),
                   cost_of(navigator.map(), Way::colonist, query.from, cheapest).value());
        steps += static_cast<double>(route.size());
    }
    note(concat(name, " (", figure(steps / count), " steps)"), concat(duration(seconds), "; ", excess.text()));
    return seconds;
}

} // namespace

void mazes() {
    note("a route through a maze, 512 a side:", "(target: each at least 5x faster than release 0.1.0)");
    for (const int corridor : {1, 2, 4, 8, 16, 32}) {
        const Navigator maze(map_of_letters(perfect_maze(corridor)));
        time_routes(concat("corridors ", corridor, " wide"), maze, random_queries(maze, 300, 1, maze_side));
    }
}

void trips() {
    const Layout layout = generate({{land_side, land_side}}, 1);
    const Navigator land(map_of_letters(layout));
    const Navigator roads(map_of_letters(with_roads_across(layout)));
    // A road closes no cell, so the same queries serve every map.
    const std::vector<Query> short_trips = short_queries(land, 3000);
    const std::vector<Query> long_trips = long_queries(land, 200);
    note("a trip over land, 1024 a side:", "(target: each at least 3x faster than release 0.1.0)");
    time_routes("10 to 100 cells, no roads", land, short_trips);
    time_routes("10 to 100 cells, with roads", roads, short_trips);
    const double no_roads = time_routes("long, no roads", land, long_trips);
    time_routes("long, with roads", roads, long_trips);

    // The cheapest cell of a map bounds a search's estimates, so one that no route uses could still slow them all.
    const auto against_no_roads = [&](const std::string& name, std::size_t cells) {
        const Navigator navigator(map_of_letters(with_corner_road(layout, cells)));
        const double seconds = time_routes(name, navigator, long_trips);
        note("its time, over that with no roads", concat(figure(seconds / no_roads), "x"));
    };
    against_no_roads("long, one cheap cell", 1);
    against_no_roads("long, one road in a corner", 60);
}

} // namespace croft::bench
