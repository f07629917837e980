#include <croft/core/error.hpp>
#include <croft/core/visitor.hpp>
#include <croft/map/map.hpp>

namespace croft {
namespace {

using detail::Ground;
using detail::GroundId;

constexpr const char* too_many_grounds = "a map has at most 65,535 different pairs of terrain and cover";

Size checked(Size size) {
    require(size.valid(), "a map is from 1 to 8192 cells a side, and its levels are from -32 to 31 and include 0");
    return size;
}

bool is_door(Cover cover) {
    return cover.barrier == Barrier::door || cover.barrier == Barrier::locked_door;
}

/// A map is saved a row at a time, so that hashing it needs no second copy.
struct SavedRow {
    std::vector<std::uint8_t> terrains;
    std::vector<Barrier> barriers;
    std::vector<std::int8_t> extra_costs;
    std::vector<std::uint8_t> owners; ///< empty if all are the first faction

    explicit SavedRow(int width) : terrains(width), barriers(width), extra_costs(width) {}

    void fields(Visitor& visit) {
        visit("terrain", terrains);
        visit("barrier", barriers);
        visit("extra_cost", extra_costs);
        visit("owner", owners);
    }
};

void write_rows(Visitor& visit, const detail::GroundPages& pages, std::span<const Ground> grounds) {
    const Size size = pages.size();
    SavedRow row(size.width);
    Area{{0, 0, size.lowest}, {0, size.height - 1, size.highest}}.each([&](Cell first) {
        const auto level = pages.level(first.z);
        row.owners.clear();
        for (int x = 0; x < size.width; ++x) {
            const Ground& ground = grounds[level[{x, first.y}]];
            row.terrains[x] = ground.terrain.index;
            row.barriers[x] = ground.cover.barrier;
            row.extra_costs[x] = static_cast<std::int8_t>(ground.cover.extra_cost);
            if (ground.cover.owner != first_faction) {
                row.owners.resize(size.width, first_faction.index);
                row.owners[x] = ground.cover.owner.index;
            }
        }
        row.fields(visit);
    });
}

} // namespace

Map::Map(Size size, std::vector<Terrain> terrains, TerrainId fill, Passage passage)
    : pages_(checked(size)), table_(std::move(terrains), std::move(passage)), ranges_(size.levels()) {
    const GroundId id = intern(fill, {});
    pages_.fill(id);
    for (CostRange& level : ranges_) {
        level.count(table_[id], std::int64_t{size.width} * size.height);
    }
}

Map::Map(Size size, std::vector<Terrain> terrains, const std::function<TerrainId(Cell)>& terrain_at, Passage passage)
    : pages_(checked(size)), table_(std::move(terrains), std::move(passage)) {
    lay_rows([&](Cell cell, std::span<TerrainId> row, std::span<Cover>) {
        for (TerrainId& terrain : row) {
            terrain = terrain_at(cell);
            ++cell.x;
        }
    });
}

/// Replaces every cell. Runs of like cells are common, and each is looked up once.
void Map::lay_rows(const std::function<void(Cell, std::span<TerrainId>, std::span<Cover>)>& fill_row) {
    std::vector<TerrainId> terrains(size().width);
    std::vector<Cover> covers(size().width);
    ranges_.assign(size().levels(), {});
    table_.keep_only(std::vector<bool>(detail::max_grounds));
    pages_.fill([&](Cell first, std::span<GroundId> row) {
        fill_row(first, terrains, covers);
        for (std::size_t begin = 0, end = 0; begin < row.size(); begin = end) {
            const auto id = table_.intern(table_.describe(terrains[begin], covers[begin]));
            if (!id) {
                fail_requirement(too_many_grounds);
            }
            for (; end < row.size() && terrains[end] == terrains[begin] && covers[end] == covers[begin]; ++end) {
                row[end] = *id;
            }
            ranges_[first.z - size().lowest].count(table_[*id], static_cast<std::int64_t>(end - begin));
        }
    });
}

TerrainId Map::terrain(Cell cell) const {
    require(size().contains(cell), "the cell is off the map");
    return table_[pages_[cell]].terrain;
}

Cover Map::cover(Cell cell) const {
    require(size().contains(cell), "the cell is off the map");
    return table_[pages_[cell]].cover;
}

void Map::set_terrain(Cell cell, TerrainId terrain) {
    edit(cell, terrain, cover(cell));
}

void Map::set_cover(Cell cell, Cover cover) {
    edit(cell, terrain(cell), cover);
}

void Map::add_link(const CellLink& link) {
    require(size().contains(link.from) && size().contains(link.to), "a link's end is off the map");
    require(link.from.z != link.to.z || steps_between(link.from, link.to) > 1,
            "a link joins cells that are not neighbours");
    require(link.cost >= 1 && link.cost <= max_link_cost, "a link costs from 1 to 10,000");
    const auto has_room = [&](Cell cell) { return links_.at(cell).size() < max_links_at_a_cell; };
    require(links_.between(link.from, link.to) != nullptr || (has_room(link.from) && has_room(link.to)),
            "a cell has at most 8 links");
    links_.add(link);
    log_link_edit(link.from);
    log_link_edit(link.to);
}

void Map::remove_link(Cell from, Cell to) {
    if (links_.remove(from, to)) {
        log_link_edit(from);
        log_link_edit(to);
    }
}

/// Even a new link counts as closing, as it may renumber the steps of the cell's other links.
void Map::log_link_edit(Cell cell) {
    edits_.push_back(
        {.cell = cell, .ways_changed = true, .closed = true, .links_changed = true, .before = pages_[cell]});
}

bool Map::has(Way way) const {
    const FactionId faction = faction_of(way);
    return std::cmp_less(std::to_underlying(plain(way)), passage().ways) && (!faction || faction.index < max_factions);
}

Ways Map::ways_through(TerrainId terrain, Barrier barrier) const {
    return table_.describe(terrain, {barrier}).ways;
}

bool Map::would_be_open(TerrainId terrain, Cover cover, Way way) const {
    require(has(way), "the map has no such way of moving");
    return table_.cost_to(table_.describe(terrain, cover), way) != 0;
}

GroundId Map::intern(TerrainId terrain, Cover cover) {
    const Ground ground = table_.describe(terrain, cover);
    auto id = table_.intern(ground);
    if (!id) {
        std::vector<bool> used(detail::max_grounds);
        pages_.mark_used(used);
        for (const Edit& logged : edits_) {
            used[logged.before] = true;
        }
        table_.keep_only(used);
        id = table_.intern(ground);
    }
    if (!id) {
        fail_requirement(too_many_grounds);
    }
    return *id;
}

void Map::edit(Cell cell, TerrainId terrain, Cover cover) {
    const GroundId old = pages_[cell];
    const GroundId id = intern(terrain, cover);
    if (id == old) {
        return;
    }
    pages_.set(cell, id);
    const Ground& before = table_[old];
    const Ground& after = table_[id];
    ranges_[cell.z - size().lowest].count(after, 1);
    ranges_[cell.z - size().lowest].count(before, -1);

    const bool new_owner = is_door(before.cover) && is_door(after.cover) && before.cover.owner != after.cover.owner;
    const bool shuts_out = (after.shut_out.bits & ~before.shut_out.bits) != 0;
    edits_.push_back(
        {.cell = cell,
         .ways_changed = before.ways != after.ways || before.shut_out != after.shut_out || new_owner,
         .closed = (before.ways & ~after.ways) != 0 || (shuts_out && (before.ways & ~passage().break_in) != 0),
         .before = old});
}

void Map::CostRange::count(const Ground& ground, std::int64_t cells) {
    if (ground.ways == 0) {
        return;
    }
    cells_by_cost[ground.cost] += cells;
    cheapest = std::min(cheapest, ground.cost);
    dearest = std::max(dearest, ground.cost);
    while (cheapest < dearest && cells_by_cost[cheapest] == 0) {
        ++cheapest;
    }
    while (dearest > cheapest && cells_by_cost[dearest] == 0) {
        --dearest;
    }
}

std::size_t Map::bytes() const {
    return pages_.bytes() + table_.bytes() + links_.bytes() + ranges_.size() * sizeof(CostRange);
}

void Map::fields(Visitor& visit) {
    if (visit.loading()) {
        load(visit);
    } else {
        visit.defer([pages = pages_, grounds = table_.grounds(), links = links_](Visitor& later) {
            write_rows(later, pages, grounds);
            std::vector<CellLink> listed = links.all();
            later("links", listed);
        });
    }
}

void Map::load(Visitor& visit) {
    SavedRow saved(size().width);
    lay_rows([&](Cell, std::span<TerrainId> terrains, std::span<Cover> covers) {
        saved.owners.clear();
        saved.fields(visit);
        if (saved.owners.empty()) {
            saved.owners.resize(covers.size(), first_faction.index);
        }
        require(saved.terrains.size() == covers.size() && saved.barriers.size() == covers.size() &&
                    saved.extra_costs.size() == covers.size() && saved.owners.size() == covers.size(),
                "a saved row is not as wide as the map");
        for (std::size_t x = 0; x < covers.size(); ++x) {
            terrains[x] = {saved.terrains[x]};
            covers[x] = {saved.barriers[x], saved.extra_costs[x], {saved.owners[x]}};
        }
    });
    std::vector<CellLink> listed;
    visit("links", listed);
    links_ = {};
    for (const CellLink& link : listed) {
        add_link(link);
    }
    edits_.clear();
}

} // namespace croft
