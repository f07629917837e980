#include "split_search.hpp"

#include <croft/core/text.hpp>
#include <croft/nav/zones.hpp>

#include <algorithm>
#include <unordered_set>

namespace croft {
namespace {

std::array<ChunkMask, all_ways.size()> open_cells(const Map& map, Cell corner) {
    std::array<ChunkMask, all_ways.size()> open;
    chunk_area(corner).clipped(map.size().area()).each([&](Cell cell) {
        for (unsigned ways = map.ways(cell); ways != 0; ways &= ways - 1) {
            open[std::countr_zero(ways)].add(in_chunk(cell));
        }
    });
    return open;
}

bool in_one_district(Cell a, Cell b) {
    return ChunkSet::of(a).corner == ChunkSet::of(b).corner;
}

} // namespace

/// Calls `use(spot, cells that touch)` for the regions beside one: those of its own district, or else those `abroad`.
void Zones::each_neighbour(Spot from, Way way, bool abroad, auto&& use) {
    for (int side = 0; side < 4; ++side) {
        const Cell corner = from.corner + Cell{sides[side].x * chunk_side, sides[side].y * chunk_side};
        if (!size_.contains(corner) || in_one_district(corner, from.corner) == abroad) {
            continue;
        }
        const ChunkMask touched = from.region->cells.across(side);
        for (Region& region :
             touched.any() ? std::span(layer(way).chunks[size_.chunk_of(corner)]) : std::span<Region>{}) {
            if ((region.cells & touched).any()) {
                use(Spot{corner, &region}, region.cells & touched);
            }
        }
    }
}
Zones::Zones(const Map& map) : size_(map.size()) {
    rebuild(map);
}

void Zones::rebuild(const Map& map) {
    graph_ = {};
    for (Layer& each : layers_) {
        each = {.chunks = std::vector<std::vector<Region>>(size_.chunk_count()), .changes = {.split = true}};
    }
    for (int chunk = 0; chunk < size_.chunk_count(); ++chunk) {
        const auto open = open_cells(map, size_.corner_of(chunk));
        for (std::size_t way = 0; way < layers_.size(); ++way) {
            auto& regions = layers_[way].chunks[chunk];
            if (way > 0 && open[way] == open[way - 1]) {
                regions = layers_[way - 1].chunks[chunk];
                continue;
            }
            open[way].each_part([&](const ChunkMask& part) { regions.push_back({.cells = part}); });
            regions.shrink_to_fit();
        }
    }
    for (const Way way : all_ways) {
        find_groups(way);
    }
}

void Zones::find_groups(Way way) {
    std::vector<ChunkSet>& changed = layer(way).changes.chunks;
    for (int chunk = 0; chunk < size_.chunk_count(); ++chunk) {
        for (Region& region : layer(way).chunks[chunk]) {
            if (!region.group) {
                spread({size_.corner_of(chunk), &region}, way, graph_.add_group());
            }
        }
    }
    changed.clear();
    for (int chunk = 0; chunk < size_.chunk_count(); ++chunk) {
        changed.push_back(ChunkSet::of(size_.corner_of(chunk)));
    }
}
void Zones::update(const Map& map) {
    const auto barriers = static_cast<std::size_t>(std::ranges::count_if(map.edits(), &Map::Edit::ways_changed));
    if (barriers > 64 + size_.cell_count() / 32) {
        rebuild(map);
        return;
    }
    for (const Way way : all_ways) {
        layer(way).changes.chunks.clear();
        layer(way).changes.split = false;
        for (const Map::Edit edit : map.edits()) {
            if (!edit.ways_changed || map.open(edit.cell, way) == (region(edit.cell, way) != nullptr)) {
                continue;
            }
            if (map.open(edit.cell, way)) {
                open(edit.cell, way);
            } else {
                close(edit.cell, way);
            }
        }
    }
}

Zones::Spot Zones::spot(Cell cell, Way way) {
    return {chunk_corner(cell), const_cast<Region*>(region(cell, way))};
}

std::span<const GroupId> Zones::groups_beside(Cell cell, Way way) {
    beside_.clear();
    for (const Cell side : sides) {
        if (const Region* found = region(cell + side, way);
            found != nullptr && !std::ranges::contains(beside_, found->group)) {
            beside_.push_back(found->group);
        }
    }
    return beside_;
}

void Zones::link_across(Cell cell, Way way, GroupId group, int pairs) {
    for (const Cell side : sides) {
        if (const Region* found = in_one_district(cell, cell + side) ? nullptr : region(cell + side, way)) {
            graph_.add_links(group, found->group, pairs);
        }
    }
}

/// A region that has a group stays in its zone. One that has none, as the zones are first found, joins zones.
void Zones::label(Spot spot, Way way, GroupId group) {
    const GroupId old = std::exchange(spot.region->group, group);
    graph_.add_cells(group, spot.corner, spot.region->cells.count());
    each_neighbour(spot, way, true, [&](Spot next, const ChunkMask& touching) {
        if (old) {
            graph_.add_links(old, next.region->group, -touching.count());
        } else if (next.region->group) {
            graph_.join(std::array{group, next.region->group}, layer(way).changes.chunks);
        }
        if (next.region->group) {
            graph_.add_links(group, next.region->group, touching.count());
        }
    });
    if (old) {
        graph_.add_cells(old, spot.corner, -spot.region->cells.count());
    }
}

void Zones::spread(Spot from, Way way, GroupId group) {
    auto& stack = queues_[0];
    label(from, way, group);
    for (stack.assign(1, from); !stack.empty();) {
        const Spot here = stack.back();
        stack.pop_back();
        each_neighbour(here, way, false, [&](Spot next, const ChunkMask&) {
            if (next.region->group != group) {
                label(next, way, group);
                stack.push_back(next);
            }
        });
    }
}

void Zones::open(Cell cell, Way way) {
    const ZoneId zone = graph_.join(groups_beside(cell, way), layer(way).changes.chunks);
    std::array<Spot, sides.size()> at_home;
    GroupId largest;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        at_home[side] = in_one_district(cell, cell + sides[side]) ? spot(cell + sides[side], way) : Spot{};
        if (const Region* beside = at_home[side].region;
            beside != nullptr && (!largest || graph_.cells_in(beside->group) > graph_.cells_in(largest))) {
            largest = beside->group;
        }
    }
    for (const Spot beside : at_home) {
        if (beside.region != nullptr && beside.region->group != largest) {
            spread(beside, way, largest);
        }
    }
    Region joined{.cells = ChunkMask::of(in_chunk(cell)), .group = largest ? largest : graph_.add_group(zone)};
    const ChunkMask around = joined.cells.grown();
    const auto touches = [&](const Region& region) { return (region.cells & around).any(); };
    auto& regions = layer(way).chunks[size_.chunk_of(cell)];
    for (const Region& region : regions) {
        joined.cells = touches(region) ? joined.cells | region.cells : joined.cells;
    }
    std::erase_if(regions, touches);
    regions.push_back(joined);
    graph_.add_cells(joined.group, cell, 1);
    link_across(cell, way, joined.group, 1);
}

void Zones::close(Cell cell, Way way) {
    auto& regions = layer(way).chunks[size_.chunk_of(cell)];
    const Region old = std::exchange(*spot(cell, way).region, regions.back());
    regions.pop_back();
    const ChunkMask closed = ChunkMask::of(in_chunk(cell));
    for (ChunkMask rest = old.cells - closed; rest.any();) {
        const ChunkMask beside = closed.grown() & rest;
        regions.push_back({.cells = rest.flood(beside.first(), beside), .group = old.group});
        rest = rest - regions.back().cells;
    }
    link_across(cell, way, old.group, -1);
    graph_.add_cells(old.group, cell, -1);

    SplitSearch search(queues_, [](Spot each) -> std::uint32_t& { return each.region->visit; });
    for (const Cell side : sides) {
        if (const Spot beside = spot(cell + side, way);
            beside.region != nullptr && in_one_district(cell, cell + side)) {
            search.add_side(beside);
        }
    }
    search.run(
        [&](Spot from, auto&& use) {
            each_neighbour(from, way, false, [&](Spot next, const ChunkMask&) { use(next); });
        },
        [&] { return [&, fresh = graph_.add_group(graph_.zone(old.group))](Spot each) { label(each, way, fresh); }; });
    Changes& changes = layer(way).changes;
    changes.split = graph_.split(groups_beside(cell, way), changes.chunks) || changes.split;
}
std::size_t Zones::bytes() const {
    std::size_t total = graph_.bytes();
    for (const Layer& each : layers_) {
        total += each.changes.chunks.capacity() * sizeof(ChunkSet);
        for (const auto& regions : each.chunks) {
            total += sizeof(std::vector<Region>) + regions.capacity() * sizeof(Region);
        }
    }
    return total;
}

void Zones::audit(const Map& map, Violations& violations) const {
    std::unordered_set<std::uint32_t> labels;
    std::vector<Cell> stack;
    for (const Way way : all_ways) {
        std::vector<std::uint8_t> seen(size_.cell_count());
        const auto expect = [&](Cell cell, ZoneId label) {
            if (zone(cell, way) != label && violations.size() < max_violations) {
                violations.push_back(
                    concat("the ", way_names[std::to_underlying(way)], " zone of ", cell, " is wrong"));
            }
        };
        size_.area().each([&](Cell first) {
            if (!map.open(first, way)) {
                expect(first, {});
                return;
            }
            if (std::exchange(seen[size_.index(first)], 1) != 0) {
                return;
            }
            // A part of the map with no label, or with another part's, is expected to have one that no zone has.
            const ZoneId found = zone(first, way);
            const ZoneId label = found && labels.insert(found.index).second ? found : ZoneId::at(graph_.zone_limit());
            std::uint32_t cells = 0;
            for (stack.assign(1, first); !stack.empty(); ++cells) {
                const Cell cell = stack.back();
                stack.pop_back();
                expect(cell, label);
                for (const Cell side : sides) {
                    if (map.open(cell + side, way) && std::exchange(seen[size_.index(cell + side)], 1) == 0) {
                        stack.push_back(cell + side);
                    }
                }
            }
            expect(first, label == found && cells_in(found) == cells ? label : ZoneId{});
        });
    }
}

} // namespace croft
