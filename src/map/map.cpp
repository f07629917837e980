#include <croft/core/error.hpp>
#include <croft/core/visitor.hpp>
#include <croft/map/map.hpp>

namespace croft {

Map::Map(Size size, std::vector<Terrain> terrains, TerrainId fill)
    : Map(size, std::move(terrains), [fill](Cell) { return fill; }) {}

Map::Map(Size size, std::vector<Terrain> terrains, const std::function<TerrainId(Cell)>& terrain_at)
    : size_(size), terrains_(std::move(terrains)) {
    require(size.valid(), "a map is from 1 to 8192 cells a side");
    for (const Terrain& terrain : terrains_) {
        require(terrain.cost >= 1 && terrain.cost <= max_cost, "a terrain's cost is from 1 to 100");
    }
    terrain_.resize(size.cell_count());
    ground_.resize(static_cast<std::size_t>(size.width + 2) * (size.height + 2));
    size.area().each([&](Cell cell) {
        const TerrainId terrain = terrain_at(cell);
        require(terrain.index < terrains_.size(), "no such terrain");
        lay(cell, terrain, {});
    });
    find_cost_range();
}

TerrainId Map::terrain(Cell cell) const {
    require(size_.contains(cell), "the cell is off the map");
    return {terrain_[size_.index(cell)]};
}

Cover Map::cover(Cell cell) const {
    const int bare = terrains_[terrain(cell).index].cost;
    return {static_cast<Barrier>(ground(cell).bits >> barrier_shift), ground(cell).cost - bare};
}

void Map::set_terrain(Cell cell, TerrainId terrain) {
    require(terrain.index < terrains_.size(), "no such terrain");
    edit(cell, terrain, cover(cell));
}

void Map::set_cover(Cell cell, Cover cover) {
    require(cover.extra_cost >= -max_cost && cover.extra_cost <= max_cost, "a cover's extra cost is from -100 to 100");
    edit(cell, terrain(cell), cover);
}

Ways Map::ways_through(TerrainId terrain, Barrier barrier) const {
    constexpr std::array<Ways, 4> passes{way_bits, bit(Way::breacher), bit(Way::breacher) | bit(Way::colonist),
                                         bit(Way::breacher)};
    return terrains_.at(terrain.index).ways & passes.at(static_cast<std::size_t>(barrier));
}

void Map::lay(Cell cell, TerrainId terrain, Cover cover) {
    Ground& here = ground_[place(cell)];
    cells_by_cost_[here.cost] -= ways(cell) != 0 ? 1 : 0;
    terrain_[size_.index(cell)] = terrain.index;
    here.cost = static_cast<std::uint8_t>(std::max(terrains_[terrain.index].cost + cover.extra_cost, 1));
    here.bits = static_cast<std::uint8_t>(ways_through(terrain, cover.barrier) | static_cast<unsigned>(cover.barrier)
                                                                                     << barrier_shift);
    cells_by_cost_[here.cost] += ways(cell) != 0 ? 1 : 0;
    cheapest_ = std::min<int>(cheapest_, here.cost);
    dearest_ = std::max<int>(dearest_, here.cost);
}

void Map::edit(Cell cell, TerrainId terrain, Cover cover) {
    if (terrain == this->terrain(cell) && cover == this->cover(cell)) {
        return;
    }
    const Ways before = ways(cell);
    lay(cell, terrain, cover);
    find_cost_range();
    edits_.push_back({cell, ways(cell) != before, (before & ~ways(cell)) != 0});
}

void Map::find_cost_range() {
    while (cheapest_ < 2 * max_cost && cells_by_cost_[cheapest_] == 0) {
        ++cheapest_;
    }
    while (dearest_ > 1 && cells_by_cost_[dearest_] == 0) {
        --dearest_;
    }
}

void Map::fields(Visitor& visit) {
    // A row at a time, so that hashing a map needs no second copy of it.
    std::vector<std::uint8_t> terrains(size_.width);
    std::vector<Barrier> barriers(size_.width);
    std::vector<std::int8_t> extra_costs(size_.width);
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; !visit.loading() && x < size_.width; ++x) {
            const Cover over = cover({x, y});
            terrains[x] = terrain({x, y}).index;
            barriers[x] = over.barrier;
            extra_costs[x] = static_cast<std::int8_t>(over.extra_cost);
        }
        visit("terrain", terrains);
        visit("barrier", barriers);
        visit("extra_cost", extra_costs);
        for (int x = 0; visit.loading() && x < size_.width; ++x) {
            require(terrains.at(x) < terrains_.size() && std::abs(extra_costs.at(x)) <= max_cost,
                    "a saved cell is of no kind");
            lay({x, y}, {terrains[x]}, {barriers.at(x), extra_costs[x]});
        }
    }
    if (visit.loading()) {
        find_cost_range();
        edits_.clear();
    }
}

} // namespace croft
