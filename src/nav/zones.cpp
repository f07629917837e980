// How zones are found, and kept true under edits.
//
// There are three tiers, so that no edit has far to look. A region is a bitmap within one chunk, a group is a joined
// set of regions within one district, and a zone is a joined set of groups, in a small graph that counts the pairs of
// cells by which groups touch. Opening a cell can only join things, and the smaller take the label of the largest.
// Closing one floods its chunk again; a SplitSearch over regions then says whether its group has come apart, and
// another over groups whether its zone has. So an edit relabels at most one district's regions, and beyond that only
// groups. A district that is all open or all blocked has no regions of its own until it is edited.
//
// Links join groups and never regions: see zones_links.cpp.
#include "split_search.hpp"

#include <croft/nav/zones.hpp>

#include <algorithm>
#include <ranges>

namespace croft {
namespace {

bool in_one_district(Cell a, Cell b) {
    return detail::district_corner(a) == detail::district_corner(b);
}

} // namespace

/// Calls `use(spot, cells that touch)` for the regions beside one.
void Zones::each_neighbour(const Layer& layer, Spot from, Across across, auto&& use) const {
    for (int side = 0; side < 4; ++side) {
        const Cell corner = from.corner + Cell{sides[side].x * chunk_side, sides[side].y * chunk_side};
        if (in_one_district(corner, from.corner) != (across == Across::own_district) || !size_.contains(corner)) {
            continue;
        }
        const ChunkMask touched = from.region->cells.across(side);
        if (!touched.any()) {
            continue;
        }
        for (Region& region : regions_in(layer, corner)) {
            if ((region.cells & touched).any()) {
                use(Spot{corner, &region}, region.cells & touched);
            }
        }
    }
}

Zones::Zones(const Map& map)
    : size_(map.size()), districts_(detail::in_districts(size_)), ways_(all_ways.begin(), all_ways.end()) {
    rebuild(map);
}

void Zones::add(const Map& map, Way way) {
    require(map.has(way), "the map has no such way of moving");
    require(!has(way), "that way of moving is in use already");
    ways_.insert(std::ranges::lower_bound(ways_, way), way);
    build(map, {&way, 1});
    // Going back to the last update makes it answer as if it had always been in use.
    for (const Map::Edit edit : std::views::reverse(map.edits())) {
        if (map.was_open(edit, way)) {
            open(layer(way), edit.cell);
        } else {
            close(layer(way), edit.cell);
        }
    }
    layer(way).changes = {};
}

void Zones::rebuild(const Map& map) {
    graph_ = {};
    links_ = map.links();
    build(map, ways_);
    std::vector<ChunkSet> all;
    districts_.area().each([&](Cell district) {
        all.push_back(chunks_of({district.x * district_side, district.y * district_side, district.z}));
    });
    for (const Way way : ways_) {
        layer(way).changes = {.chunks = all, .split = true};
    }
}

/// Those that are on the map, of the district with this corner.
ChunkSet Zones::chunks_of(Cell corner) const {
    const Cell last = detail::district_area(corner).clipped(size_.area()).max - corner;
    const std::uint64_t row = (std::uint64_t{2} << (last.x >> chunk_shift)) - 1;
    ChunkSet chunks{corner};
    for (int y = 0; y <= last.y >> chunk_shift; ++y) {
        chunks.bits |= row << 8 * y;
    }
    return chunks;
}

void Zones::build(const Map& map, std::span<const Way> ways) {
    for (const Way way : ways) {
        layers_[detail::slot_of(way)] = std::make_unique<Layer>(way, std::vector<District>(districts_.cell_count()));
    }
    districts_.area().each([&](Cell place) {
        const Cell corner{place.x * district_side, place.y * district_side, place.z};
        // Ways often find a district alike, and then it is flooded once.
        Masks last_open{};
        const Chunks* last_chunks = nullptr;
        for (const Way way : ways) {
            District& district = layer(way).districts[districts_.index(place)];
            const CostView costs = map.costs(way, corner.z);
            if (costs.uniform_around(corner)) {
                if (costs.open(corner)) {
                    district = all_open(corner);
                }
                continue;
            }
            Masks open{};
            chunks_of(corner).each(
                [&](Cell chunk) { open[chunk_in_district(chunk)] = ChunkMask::open_in(costs.chunk(chunk)); });
            if (last_chunks != nullptr && open == last_open) {
                district.chunks = std::make_unique<Chunks>(*last_chunks);
            } else {
                district = cut_into_regions(corner, open);
                last_open = open;
                last_chunks = district.chunks.get();
            }
        }
        for (const Way way : ways) {
            find_groups(layer(way), corner);
            layer(way).changes.chunks.clear();
        }
    });
    for (const CellLink& link : links_.all()) {
        for (const Way way : ways) {
            attach(layer(way), link);
        }
    }
}

Zones::District Zones::all_open(Cell corner) const {
    District district{.all_open = std::make_unique<std::array<Region, 4>>()};
    const Cell last = detail::district_area(corner).clipped(size_.area()).max;
    for (const Cell cell : {corner, Cell{last.x, corner.y, corner.z}, Cell{corner.x, last.y, corner.z}, last}) {
        (*district.all_open)[shape_of(cell)].cells = ChunkMask::of(size_.area(), chunk_corner(cell));
    }
    return district;
}

Zones::District Zones::cut_into_regions(Cell corner, const Masks& open) const {
    const int cells =
        std::ranges::fold_left(open, 0, [](int sum, const ChunkMask& mask) { return sum + mask.count(); });
    if (cells == 0) {
        return {};
    }
    if (cells == detail::district_area(corner).clipped(size_.area()).cell_count()) {
        return all_open(corner);
    }
    District district{.chunks = std::make_unique<Chunks>()};
    for (int chunk = 0; chunk < district_chunks; ++chunk) {
        std::vector<Region>& regions = (*district.chunks)[chunk];
        open[chunk].each_part([&](const ChunkMask& part) { regions.push_back({.cells = part}); });
        regions.shrink_to_fit();
    }
    return district;
}

/// Labels the regions of a new district, and joins them to those that were built before it.
void Zones::find_groups(Layer& layer, Cell corner) {
    const District& district = layer.districts[district_index(corner)];
    if (district.all_open) {
        const GroupId group = graph_.add_group();
        for (Region& region : *district.all_open) {
            region.group = group;
        }
        chunks_of(corner).each([&](Cell chunk) { move_cells(layer, {chunk, region_in(layer, chunk)}, {}, group); });
    } else if (district.chunks) {
        chunks_of(corner).each([&](Cell chunk) {
            for (Region& region : regions_in(layer, chunk)) {
                if (!region.group) {
                    spread(layer, {chunk, &region}, graph_.add_group());
                }
            }
        });
    }
}

void Zones::update(const Map& map) {
    const auto barriers = static_cast<std::size_t>(std::ranges::count_if(map.edits(), &Map::Edit::ways_changed));
    if (barriers > 64 + size_.cell_count() / 32) {
        rebuild(map);
        return;
    }
    for (const Way way : ways_) {
        Layer& own = layer(way);
        own.changes.chunks.clear();
        own.changes.split = false;
        for (const Map::Edit edit : map.edits()) {
            if (!edit.ways_changed) {
                continue;
            }
            if (map.open(edit.cell, way)) {
                open(own, edit.cell);
            } else {
                close(own, edit.cell);
            }
        }
    }
    for (const Map::Edit edit : map.edits()) {
        if (edit.links_changed) {
            update_links_at(map, edit.cell);
        }
    }
}

std::span<const GroupId> Zones::groups_beside(const Layer& layer, Cell cell) {
    beside_.clear();
    for (const Cell side : sides) {
        if (const Region* found = region_in(layer, cell + side);
            found != nullptr && !std::ranges::contains(beside_, found->group)) {
            beside_.push_back(found->group);
        }
    }
    return beside_;
}

void Zones::count_across(const Layer& layer, Cell cell, GroupId group, int pairs) {
    for (const Cell side : sides) {
        if (in_one_district(cell, cell + side)) {
            continue;
        }
        if (const Region* found = region_in(layer, cell + side)) {
            graph_.add_contacts(group, found->group, pairs);
        }
    }
}

/// Counts a region's cells and contacts in another group. From a group, they stay in their zone. From none, as the
/// zones are first found, they join the zones that they touch.
void Zones::move_cells(Layer& layer, Spot spot, GroupId from, GroupId to) {
    const int cells = spot.region->cells.count();
    graph_.add_cells(to, spot.corner, cells);
    each_neighbour(layer, spot, Across::other_districts, [&](Spot next, const ChunkMask& touching) {
        const GroupId beyond = next.region->group;
        if (from) {
            graph_.add_contacts(from, beyond, -touching.count());
        } else if (graph_.zone(to) != graph_.zone(beyond)) {
            graph_.join(std::array{to, beyond}, layer.changes.chunks);
        }
        graph_.add_contacts(to, beyond, touching.count());
    });
    if (from) {
        move_links(layer, spot, from, to);
        graph_.add_cells(from, spot.corner, -cells);
    }
}

void Zones::label(Layer& layer, Spot spot, GroupId group) {
    move_cells(layer, spot, std::exchange(spot.region->group, group), group);
}

/// Labels all that is joined to a region within its district.
void Zones::spread(Layer& layer, Spot from, GroupId group) {
    auto& stack = queues_[0];
    label(layer, from, group);
    for (stack.assign(1, from); !stack.empty();) {
        const Spot here = stack.back();
        stack.pop_back();
        each_neighbour(layer, here, Across::own_district, [&](Spot next, const ChunkMask&) {
            if (next.region->group != group) {
                label(layer, next, group);
                stack.push_back(next);
            }
        });
    }
}

/// Those of a cell's chunk. Its district is first given regions of its own, if it has none.
std::vector<Region>& Zones::regions_to_edit(Layer& layer, Cell cell) {
    District& district = layer.districts[district_index(cell)];
    if (!district.chunks) {
        auto chunks = std::make_unique<Chunks>();
        chunks_of(detail::district_corner(cell)).each([&](Cell chunk) {
            (*chunks)[chunk_in_district(chunk)].assign_range(regions_in(layer, chunk));
        });
        district = {.chunks = std::move(chunks)};
    }
    return (*district.chunks)[chunk_in_district(cell)];
}

/// Does nothing if it is open already.
void Zones::open(Layer& layer, Cell cell) {
    if (region_in(layer, cell) != nullptr) {
        return;
    }
    std::vector<Region>& regions = regions_to_edit(layer, cell);
    const ZoneId zone = graph_.join(groups_beside(layer, cell), layer.changes.chunks);
    std::array<Spot, sides.size()> in_district;
    GroupId largest;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Cell next = cell + sides[side];
        Region* beside = in_one_district(cell, next) ? region_in(layer, next) : nullptr;
        in_district[side] = {chunk_corner(next), beside};
        if (beside != nullptr && (!largest || graph_.cells_in(beside->group) > graph_.cells_in(largest))) {
            largest = beside->group;
        }
    }
    for (const Spot beside : in_district) {
        if (beside.region != nullptr && beside.region->group != largest) {
            spread(layer, beside, largest);
        }
    }
    Region joined{.cells = ChunkMask::of(in_chunk(cell)), .group = largest ? largest : graph_.add_group(zone)};
    const ChunkMask around = joined.cells.grown();
    const auto touches = [&](const Region& region) { return (region.cells & around).any(); };
    for (const Region& region : regions) {
        if (touches(region)) {
            joined.cells = joined.cells | region.cells;
        }
    }
    std::erase_if(regions, touches);
    regions.push_back(joined);
    graph_.add_cells(joined.group, cell, 1);
    count_across(layer, cell, joined.group, 1);
    for (const CellLink& link : links_.at(cell)) {
        attach(layer, link);
    }
}

/// Does nothing if it is closed already.
void Zones::close(Layer& layer, Cell cell) {
    if (region_in(layer, cell) == nullptr) {
        return;
    }
    // One at a time and first, as a search for a split has room only for the cell's four sides.
    for (const CellLink& link : links_.at(cell)) {
        detach(layer, link);
    }
    std::vector<Region>& regions = regions_to_edit(layer, cell);
    const Region old = std::exchange(*region_in(layer, cell), regions.back());
    regions.pop_back();
    const ChunkMask closed = ChunkMask::of(in_chunk(cell));
    for (ChunkMask rest = old.cells - closed; rest.any();) {
        const ChunkMask beside = closed.grown() & rest;
        regions.push_back({.cells = rest.flood(beside.first(), beside), .group = old.group});
        rest = rest - regions.back().cells;
    }
    count_across(layer, cell, old.group, -1);
    graph_.add_cells(old.group, cell, -1);

    SplitSearch search(queues_, [](Spot each) -> std::uint32_t& { return each.region->visit; });
    for (const Cell side : sides) {
        const Cell next = cell + side;
        if (Region* beside = in_one_district(cell, next) ? region_in(layer, next) : nullptr) {
            search.add_side({chunk_corner(next), beside});
        }
    }
    const auto neighbours = [&](Spot from, auto&& use) {
        each_neighbour(layer, from, Across::own_district, [&](Spot next, const ChunkMask&) { use(next); });
    };
    search.run(neighbours, [&] {
        return [&, fresh = graph_.add_group(graph_.zone(old.group))](Spot each) { label(layer, each, fresh); };
    });
    if (graph_.split(groups_beside(layer, cell), layer.changes.chunks)) {
        layer.changes.split = true;
    }
}

bool Zones::is_in_small_space(Cell cell, Way way, int most) const {
    const Layer& own = layer(way);
    Region* first = region_in(own, cell);
    if (first == nullptr) {
        return false;
    }
    if (cells_in(zone_of(*first)) <= most) {
        return true;
    }
    if (links_.empty()) {
        return false;
    }
    std::vector<Spot> found{{chunk_corner(cell), first}};
    int cells = first->cells.count();
    const auto reach = [&](Spot next, const ChunkMask&) {
        if (!std::ranges::contains(found, next)) {
            found.push_back(next);
            cells += next.region->cells.count();
        }
    };
    for (std::size_t i = 0; i < found.size() && cells <= most; ++i) {
        each_neighbour(own, found[i], Across::own_district, reach);
        each_neighbour(own, found[i], Across::other_districts, reach);
    }
    return cells <= most;
}

std::size_t Zones::bytes() const {
    std::size_t total = sizeof(Zones) + graph_.bytes() + links_.bytes();
    for (const Way way : ways_) {
        const Layer& own = layer(way);
        total += own.changes.chunks.capacity() * sizeof(ChunkSet) + own.districts.size() * sizeof(District);
        for (const District& district : own.districts) {
            if (district.all_open) {
                total += sizeof(*district.all_open);
            } else if (district.chunks) {
                for (const std::vector<Region>& regions : *district.chunks) {
                    total += sizeof(std::vector<Region>) + regions.capacity() * sizeof(Region);
                }
            }
        }
    }
    return total;
}

} // namespace croft
