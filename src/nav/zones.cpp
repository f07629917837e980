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

} // namespace

void Zones::each_neighbour(Spot from, Way way, auto&& use) {
    for (int side = 0; side < 4; ++side) {
        const Cell corner = from.corner + Cell{sides[side].x * chunk_side, sides[side].y * chunk_side};
        const ChunkMask touched = from.region->cells.across(side);
        if (!touched.any() || !size_.contains(corner)) {
            continue;
        }
        for (Region& region : layer(way).chunks[size_.chunk_of(corner)]) {
            if ((region.cells & touched).any()) {
                use(Spot{corner, &region});
            }
        }
    }
}

/// Searches from every side of a closed cell in turn. Sides that meet are one party; a party that runs out of regions
/// has been cut off, and the last party left keeps the zone without being searched to its end.
class Zones::SplitSearch {
public:
    SplitSearch(Zones& zones, Way way) : zones_(zones), way_(way) {}

    void add_side(Spot spot) {
        if (spot.region != nullptr && spot.region->visit == 0) {
            zones_.queues_[sides_].clear();
            party_[sides_] = sides_;
            reach(spot, sides_++);
            ++parties_;
        }
    }

    void run() {
        while (parties_ > 1) {
            for (unsigned side = 0; side < sides_ && parties_ > 1; ++side) {
                if (!exhausted(side)) {
                    expand(side);
                }
            }
        }
        for (unsigned side = 0; side < sides_; ++side) {
            for (const Spot spot : zones_.queues_[side]) {
                spot.region->visit = 0;
            }
        }
    }

private:
    bool exhausted(unsigned side) const { return done_[side] == zones_.queues_[side].size(); }

    void reach(Spot spot, unsigned side) {
        spot.region->visit = side + 1;
        zones_.queues_[side].push_back(spot);
    }

    void expand(unsigned side) {
        zones_.each_neighbour(zones_.queues_[side][done_[side]++], way_, [&](Spot next) {
            if (next.region->visit == 0) {
                reach(next, side);
            } else if (const unsigned other = party_[next.region->visit - 1]; other != party_[side]) {
                std::ranges::replace(party_, other, auto(party_[side]));
                --parties_;
            }
        });
        for (unsigned member = 0; member < sides_; ++member) {
            if (party_[member] == party_[side] && !exhausted(member)) {
                return;
            }
        }
        if (parties_ > 1) {
            cut_off(party_[side]);
        }
    }

    void cut_off(unsigned party) {
        const ZoneId zone = zones_.new_zone();
        for (unsigned side = 0; side < sides_; ++side) {
            for (std::size_t i = 0; party_[side] == party && i < done_[side]; ++i) {
                zones_.label(zones_.queues_[side][i], way_, zone);
            }
        }
        zones_.layer(way_).changes.split = true;
        --parties_;
    }

    Zones& zones_;
    Way way_;
    unsigned sides_ = 0;
    unsigned parties_ = 0;
    std::array<unsigned, 4> party_{};
    std::array<std::size_t, 4> done_{};
};

Zones::Zones(const Map& map) : size_(map.size()) {
    rebuild(map);
}

void Zones::rebuild(const Map& map) {
    regions_in_.clear();
    cells_in_.clear();
    unused_.clear();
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
        for (int chunk = 0; chunk < size_.chunk_count(); ++chunk) {
            for (Region& region : layer(way).chunks[chunk]) {
                if (!region.zone) {
                    spread({size_.corner_of(chunk), &region}, way, new_zone());
                }
            }
        }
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

ZoneId Zones::new_zone() {
    if (unused_.empty()) {
        regions_in_.push_back(0);
        cells_in_.push_back(0);
        return ZoneId::at(regions_in_.size() - 1);
    }
    const ZoneId zone = unused_.back();
    unused_.pop_back();
    return zone;
}

void Zones::count(ZoneId zone, int regions) {
    regions_in_[zone.index] += regions;
    if (regions_in_[zone.index] == 0) {
        unused_.push_back(zone);
    }
}

void Zones::label(Spot spot, Way way, ZoneId zone) {
    if (spot.region->zone) {
        count(spot.region->zone, -1);
        cells_in_[spot.region->zone.index] -= spot.region->cells.count();
    }
    count(zone, 1);
    cells_in_[zone.index] += spot.region->cells.count();
    spot.region->zone = zone;
    layer(way).changes.chunks.push_back(size_.chunk_of(spot.corner));
}

void Zones::spread(Spot from, Way way, ZoneId zone) {
    auto& stack = queues_[0];
    label(from, way, zone);
    for (stack.assign(1, from); !stack.empty();) {
        const Spot here = stack.back();
        stack.pop_back();
        each_neighbour(here, way, [&](Spot next) {
            if (next.region->zone != zone) {
                label(next, way, zone);
                stack.push_back(next);
            }
        });
    }
}

void Zones::open(Cell cell, Way way) {
    ZoneId largest;
    for (const Cell side : sides) {
        const ZoneId beside = zone(cell + side, way);
        if (beside && (!largest || regions_in_[beside.index] > regions_in_[largest.index])) {
            largest = beside;
        }
    }
    for (const Cell side : sides) {
        if (const Spot beside = spot(cell + side, way); beside.region != nullptr && beside.region->zone != largest) {
            spread(beside, way, largest);
        }
    }
    Region joined{.cells = ChunkMask::of(in_chunk(cell)), .zone = largest ? largest : new_zone()};
    const ChunkMask around = joined.cells.grown();
    const auto touches = [&](const Region& region) { return (region.cells & around).any(); };
    auto& regions = layer(way).chunks[size_.chunk_of(cell)];
    for (const Region& region : regions) {
        joined.cells = touches(region) ? joined.cells | region.cells : joined.cells;
    }
    count(joined.zone, 1 - static_cast<int>(std::erase_if(regions, touches)));
    ++cells_in_[joined.zone.index];
    regions.push_back(joined);
}

void Zones::close(Cell cell, Way way) {
    auto& regions = layer(way).chunks[size_.chunk_of(cell)];
    const Region old = std::exchange(*spot(cell, way).region, regions.back());
    regions.pop_back();
    const ChunkMask closed = ChunkMask::of(in_chunk(cell));
    int parts = 0;
    for (ChunkMask rest = old.cells - closed; rest.any(); ++parts) {
        const ChunkMask beside = closed.grown() & rest;
        regions.push_back({.cells = rest.flood(beside.first(), beside), .zone = old.zone});
        rest = rest - regions.back().cells;
    }
    count(old.zone, parts - 1);
    --cells_in_[old.zone.index];

    SplitSearch search(*this, way);
    for (const Cell side : sides) {
        search.add_side(spot(cell + side, way));
    }
    search.run();
}

std::size_t Zones::bytes() const {
    std::size_t total = (regions_in_.capacity() + cells_in_.capacity()) * sizeof(std::uint32_t);
    for (const Layer& each : layers_) {
        total += each.changes.chunks.capacity() * sizeof(int);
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
            const ZoneId label = found && labels.insert(found.index).second ? found : ZoneId::at(regions_in_.size());
            for (stack.assign(1, first); !stack.empty();) {
                const Cell cell = stack.back();
                stack.pop_back();
                expect(cell, label);
                for (const Cell side : sides) {
                    if (map.open(cell + side, way) && std::exchange(seen[size_.index(cell + side)], 1) == 0) {
                        stack.push_back(cell + side);
                    }
                }
            }
        });
    }
}

} // namespace croft
