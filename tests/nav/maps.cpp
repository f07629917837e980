#include "maps.hpp"

#include <queue>

namespace croft {
namespace {

/// 0 if the step is not allowed.
Cost plain_step(const Map& map, Way way, Cell from, Cell to) {
    if (!map.size().contains(to) || !map.open(to, way) || !map.open({from.x, to.y, to.z}, way) ||
        !map.open({to.x, from.y, to.z}, way)) {
        return 0;
    }
    return Cost{from.x != to.x && from.y != to.y ? diagonal_length : straight_length} *
           (map.cost(from, way) + map.cost(to, way));
}

/// 0 if the way cannot take it.
Cost plain_link_step(const Map& map, Way way, const CellLink& link) {
    if ((link.ways & bit(way)) == 0 || !map.open(link.from, way) || !map.open(link.to, way)) {
        return 0;
    }
    return Cost{2} * straight_length * link.cost;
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

Cell any_cell_of_any_level(Random& random, Size size) {
    return any_cell(random, size) + Cell{0, 0, random.between(size.lowest, size.highest)};
}

void edit_link_at_random(Map& map, Random& random) {
    CellLink link{any_cell_of_any_level(random, map.size()), any_cell_of_any_level(random, map.size())};
    if (const std::vector<CellLink> links = map.links().all(); !links.empty()) {
        const CellLink old = links[random.below(static_cast<int>(links.size()))];
        const int what = random.below(10);
        if (what < 3) {
            map.remove_link(old.to, old.from);
            return;
        }
        if (what == 3) {
            link = old;
        } else if (what < 6) {
            link.from = random.chance(50) ? old.from : old.to;
        }
    }
    link.cost = random.between(1, random.chance(50) ? 30 : 400);
    link.ways = random.chance(80) ? land_ways : static_cast<Ways>(random.below(32));
    const auto has_room = [&](Cell cell) { return map.links().at(cell).size() < max_links_at_a_cell; };
    const bool apart = link.from.z != link.to.z || steps_between(link.from, link.to) > 1;
    if (apart && has_room(link.from) && has_room(link.to)) {
        map.add_link(link);
    }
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
    using Entry = std::pair<Cost, std::uint64_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (open.emplace(0, pack(from)); !open.empty();) {
        const Cost cost = open.top().first;
        const Cell cell = unpack(open.top().second);
        open.pop();
        if (costs[map.size().index(cell)] >= 0) {
            continue;
        }
        costs[map.size().index(cell)] = cost;
        for (const Cell offset : offsets) {
            if (map.open(cell + offset, way) && costs[map.size().index(cell + offset)] < 0) {
                if (const Cost step = plain_step(map, way, cell, cell + offset); step != 0) {
                    open.emplace(cost + step, pack(cell + offset));
                }
            }
        }
        for (const CellLink& link : map.links().at(cell)) {
            if (const Cost step = plain_link_step(map, way, link); step != 0) {
                open.emplace(cost + step, pack(link.to));
            }
        }
    }
    return costs;
}

Cost checked_cost(const Map& map, Way way, Cell from, Cell to, const Route& route) {
    Cost total = 0;
    for (const Direction d : route) {
        Cost step = 0;
        if (!is_link(d)) {
            step = plain_step(map, way, from, from + offsets[d]);
            from = from + offsets[d];
        } else if (const auto links = map.links().at(from); d - first_link_step < std::ssize(links)) {
            step = plain_link_step(map, way, links[d - first_link_step]);
            from = links[d - first_link_step].to;
        }
        if (step == 0) {
            return -1;
        }
        total += step;
    }
    return from == to ? total : -1;
}

} // namespace croft
