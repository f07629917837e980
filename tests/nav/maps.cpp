#include "maps.hpp"

#include <queue>

namespace croft {
namespace {

/// 0 if the step is not allowed.
Cost plain_step(const Map& map, Way way, Cell from, Cell to) {
    if (!map.size().contains(to) || !map.open(to, way) || !map.open({from.x, to.y}, way) ||
        !map.open({to.x, from.y}, way)) {
        return 0;
    }
    return Cost{from.x != to.x && from.y != to.y ? diagonal_length : straight_length} *
           (map.cost(from, way) + map.cost(to, way));
}

} // namespace

Map bare_map(Size size, Passage passage) {
    return {size,
            {{},
             {0},
             {bit(Way::swimmer)},
             {land_ways, 13},
             {land_ways, 25},
             {land_ways | bit(Way::swimmer), 30},
             {land_ways, 6},
             {land_ways, 60}},
            TerrainId::at(0),
            std::move(passage)};
}

Cell any_cell(Random& random, Size size) {
    return {random.below(size.width), random.below(size.height)};
}

Cell any_open_cell(Random& random, const Map& map, Way way) {
    const Cell cell = any_cell(random, map.size());
    return map.open(cell, way) ? cell : any_open_cell(random, map, way);
}

int edit_at_random(Map& map, Random& random, bool mixed_costs) {
    const Cell corner = any_cell(random, map.size());
    const int what = random.below(10);
    Cell extent{random.below(7), random.below(7)};
    if (what < 3) {
        extent = random.chance(50) ? Cell{random.below(20), 0} : Cell{0, random.below(20)};
    }
    const Area area = Area{corner, corner + (what == 3 ? Cell{} : extent)}.clipped(map.size().area());
    const auto terrain = TerrainId::at(what < 7 ? random.below(mixed_costs ? 8 : 3) : 0);
    area.each([&](Cell cell) {
        if (what < 3) {
            map.set_cover(cell, {Barrier::wall});
        } else if (what == 3) {
            map.set_cover(cell,
                          {random.chance(70) ? Barrier::door : Barrier::locked_door, 0, FactionId::at(cell.x % 4 - 1)});
        } else {
            map.set_cover(cell, {.extra_cost = mixed_costs && random.chance(20) ? 10 : 0});
            map.set_terrain(cell, terrain);
        }
    });
    return static_cast<int>(area.cell_count());
}

Map maze(Size size, Random& random, int loops) {
    Map map = bare_map(size);
    size.area().each([&](Cell cell) { map.set_cover(cell, {Barrier::wall}); });
    map.set_cover({0, 0}, {});
    for (std::vector<Cell> trail{{0, 0}}; !trail.empty();) {
        const Cell here = trail.back();
        trail.pop_back();
        for (int turn = 0, first = random.below(4); turn < 4; ++turn) {
            const Cell side = sides[(first + turn) % 4];
            if (const Cell next = here + side + side; size.contains(next) && !map.open(next, Way::colonist)) {
                map.set_cover(here + side, {});
                map.set_cover(next, {});
                trail.insert(trail.end(), {here, next});
                break;
            }
        }
    }
    size.area().each([&](Cell cell) {
        if ((cell.x + cell.y) % 2 == 1 && random.chance(loops)) {
            map.set_cover(cell, {});
        }
    });
    return map;
}

std::vector<Cost> costs_from(const Map& map, Cell from, Way way) {
    std::vector<Cost> costs(map.size().cell_count(), -1);
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open;
    for (open.push(pack_in_level(from)); !open.empty();) {
        const Cell cell = unpack(static_cast<std::uint32_t>(open.top()));
        const auto cost = static_cast<Cost>(open.top() >> 32);
        open.pop();
        if (costs[map.size().index(cell)] >= 0) {
            continue;
        }
        costs[map.size().index(cell)] = cost;
        for (const Cell offset : offsets) {
            if (map.open(cell + offset, way) && costs[map.size().index(cell + offset)] < 0) {
                if (const Cost step = plain_step(map, way, cell, cell + offset); step != 0) {
                    open.push(static_cast<std::uint64_t>(cost + step) << 32 | pack_in_level(cell + offset));
                }
            }
        }
    }
    return costs;
}

Cost checked_cost(const Map& map, Way way, Cell from, Cell to, const Route& route) {
    Cost total = 0;
    for (const Direction d : route) {
        const Cost step = plain_step(map, way, from, from + offsets.at(d));
        if (step == 0) {
            return -1;
        }
        total += step;
        from = from + offsets[d];
    }
    return from == to ? total : -1;
}

} // namespace croft
