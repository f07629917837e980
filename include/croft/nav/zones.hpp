// Who can get where. Each chunk is cut into regions, the joined parts of its open cells, and a zone is a joined set of
// regions: two cells are in one zone exactly when there is a walk between them. Every way of moving has its own.
//
// A diagonal step needs both its corners open, so cells join through their four sides only. An edit repairs its own
// chunk; where zones merge or split, only the smaller side is relabelled. Zone ids depend on the order of edits, so
// they may be compared but must never decide an order, nor be saved.
#pragma once

#include <croft/core/error.hpp>
#include <croft/map/map.hpp>
#include <croft/nav/chunk_mask.hpp>
#include <croft/nav/zone_graph.hpp>

#include <span>
#include <vector>

namespace croft {

struct Region {
    ChunkMask cells;
    GroupId group;
    std::uint32_t visit = 0; ///< scratch, for finding splits
};

class Zones {
public:
    /// What one `update` did to the zones of one way.
    struct Changes {
        std::vector<ChunkSet> chunks; ///< where cells that were not edited may have changed zone
        bool split = false;           ///< whether two cells may have lost the walk between them
    };

    explicit Zones(const Map& map);

    /// Takes in the map's logged edits.
    void update(const Map& map);
    /// Starts afresh, as if every chunk had changed.
    void rebuild(const Map& map);
    const Changes& changes(Way way) const { return layer(way).changes; }

    /// Null if the cell is blocked or off the map. Valid until the next update.
    const Region* region(Cell cell, Way way) const {
        if (size_.contains(cell)) {
            for (const Region& region : layer(way).chunks[size_.chunk_of(cell)]) {
                if (region.cells.has(in_chunk(cell))) {
                    return &region;
                }
            }
        }
        return nullptr;
    }

    /// None if the cell is blocked or off the map.
    ZoneId zone(Cell cell, Way way) const {
        const Region* found = region(cell, way);
        return found != nullptr ? zone_of(*found) : ZoneId{};
    }
    ZoneId zone_of(const Region& region) const { return graph_.zone(region.group); }

    /// In an order that depends on history.
    std::span<const Region> regions(int chunk, Way way) const { return layer(way).chunks[chunk]; }
    std::uint32_t cells_in(ZoneId zone) const { return graph_.cells_in(zone); }

    std::size_t bytes() const;
    /// Compares with a flood fill of the map.
    void audit(const Map& map, Violations& violations) const;

private:
    struct Layer {
        std::vector<std::vector<Region>> chunks;
        Changes changes;
    };
    struct Spot {
        Cell corner;
        Region* region = nullptr;
    };

    const Layer& layer(Way way) const { return layers_[static_cast<std::size_t>(plain(way))]; }
    Layer& layer(Way way) { return layers_[static_cast<std::size_t>(plain(way))]; }
    Spot spot(Cell cell, Way way);
    void each_neighbour(Spot from, Way way, bool abroad, auto&& use);
    std::span<const GroupId> groups_beside(Cell cell, Way way);
    void link_across(Cell cell, Way way, GroupId group, int pairs);
    void label(Spot spot, Way way, GroupId group);
    void spread(Spot from, Way way, GroupId group);
    void find_groups(Way way);
    void open(Cell cell, Way way);
    void close(Cell cell, Way way);

    Size size_;
    std::array<Layer, all_ways.size()> layers_;
    ZoneGraph graph_;
    std::vector<GroupId> beside_;
    std::array<std::vector<Spot>, sides.size()> queues_;
};

} // namespace croft
