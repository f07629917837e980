// Who can get where. Two cells are in one zone exactly when there is a walk between them, links included. Every way in
// use has its own zones, and no two ways share an id.
//
// Each chunk is cut into regions, the joined parts of its open cells, and a zone is a joined set of regions. A diagonal
// step needs both its corners open, so cells join through their four sides and their links only. Zone ids depend on the
// order of edits, so they may be compared but must never decide an order, nor be saved.
#pragma once

#include <croft/core/error.hpp>
#include <croft/map/map.hpp>
#include <croft/nav/chunk_mask.hpp>
#include <croft/nav/detail/zone_graph.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace croft {

/// Like chunks may share one, so its address does not say which chunk it is in.
struct Region {
    ChunkMask cells{};
    GroupId group{};
    std::uint32_t visit = 0; ///< scratch, for finding splits
};

class Zones {
public:
    /// What one `update` did to the zones of one way.
    struct Changes {
        std::vector<ChunkSet> chunks{}; ///< where cells that were not edited may have changed zone
        bool split = false;             ///< whether two cells may have lost the walk between them
    };

    /// With the five of `all_ways` in use.
    explicit Zones(const Map& map);

    bool has(Way way) const {
        return std::to_underlying(plain(way)) < max_ways && detail::slot_of(way) < layers_.size() &&
               layers_[detail::slot_of(way)] != nullptr;
    }
    /// Those in use, in rising order.
    std::span<const Way> ways() const { return ways_; }
    /// Puts another way in use. Like the rest, it does not see the map's logged edits until the next update.
    void add(const Map& map, Way way);

    /// Takes in the map's logged edits.
    void update(const Map& map);
    /// Starts afresh, as if every chunk had changed.
    void rebuild(const Map& map);
    const Changes& changes(Way way) const { return layer(way).changes; }

    /// Null if the cell is blocked or off the map. Valid until the next update.
    [[gnu::always_inline]] const Region* region(Cell cell, Way way) const { return region_in(layer(way), cell); }
    /// None if the cell is blocked or off the map.
    [[gnu::always_inline]] ZoneId zone(Cell cell, Way way) const {
        const Region* found = region(cell, way);
        return found != nullptr ? zone_of(*found) : ZoneId{};
    }
    ZoneId zone_of(const Region& region) const { return graph_.zone(region.group); }

    /// Those of the chunk around a cell of the map, in an order that depends on history.
    std::span<const Region> regions_near(Cell cell, Way way) const { return regions_in(layer(way), cell); }
    std::span<const Region> regions(int chunk, Way way) const { return regions_near(size_.corner_of(chunk), way); }
    std::int64_t cells_in(ZoneId zone) const { return graph_.cells_in(zone); }
    /// Whether a cell is open, and at most `most` cells can be walked to from it without taking a link.
    bool is_in_small_space(Cell cell, Way way, int most) const;
    /// The map's, as of the last update.
    const Links& links() const { return links_; }

    std::size_t bytes() const;
    /// Compares with a flood fill of the map.
    void audit(const Map& map, Violations& violations) const;

private:
    using Chunks = std::array<std::vector<Region>, district_chunks>;
    using Masks = std::array<ChunkMask, district_chunks>;
    /// With neither of these, it is all blocked.
    struct District {
        std::unique_ptr<Chunks> chunks;
        /// If it is all open: the one region of each chunk, by `shape_of`.
        std::unique_ptr<std::array<Region, 4>> all_open;
    };
    struct Layer {
        Way way;
        std::vector<District> districts;
        Changes changes;
    };
    /// A region, and the corner of its chunk.
    struct Spot {
        Cell corner;
        Region* region = nullptr;

        friend bool operator==(Spot, Spot) = default;
    };
    enum class Across : std::uint8_t { own_district, other_districts };

    [[gnu::always_inline]] Layer& layer(Way way) const {
        require(has(way), "that way of moving is not in use: call Navigator::use first");
        return *layers_[detail::slot_of(way)];
    }
    std::size_t district_index(Cell cell) const { return districts_.index(detail::district_of(cell)); }
    /// Which of the map's right and bottom edges cut the chunk around a cell.
    int shape_of(Cell cell) const {
        const Cell last = chunk_area(cell).max;
        return (last.x >= size_.width ? 1 : 0) | (last.y >= size_.height ? 2 : 0);
    }
    std::span<Region> regions_in(const Layer& layer, Cell cell) const {
        const District& district = layer.districts[district_index(cell)];
        if (district.chunks) {
            return (*district.chunks)[chunk_in_district(cell)];
        }
        return district.all_open ? std::span(&(*district.all_open)[shape_of(cell)], 1) : std::span<Region>{};
    }
    [[gnu::always_inline]] Region* region_in(const Layer& layer, Cell cell) const {
        if (!size_.contains(cell)) {
            return nullptr;
        }
        const District& district = layer.districts[district_index(cell)];
        if (!district.chunks) {
            return district.all_open ? &(*district.all_open)[shape_of(cell)] : nullptr;
        }
        for (Region& region : (*district.chunks)[chunk_in_district(cell)]) {
            if (region.cells.has(in_chunk(cell))) {
                return &region;
            }
        }
        return nullptr;
    }

    // Building.
    ChunkSet chunks_of(Cell corner) const;
    void build(const Map& map, std::span<const Way> ways);
    District all_open(Cell corner) const;
    District cut_into_regions(Cell corner, const Masks& open) const;
    void find_groups(Layer& layer, Cell corner);

    // Repairing.
    void each_neighbour(const Layer& layer, Spot from, Across across, auto&& use) const;
    std::span<const GroupId> groups_beside(const Layer& layer, Cell cell);
    void count_across(const Layer& layer, Cell cell, GroupId group, int pairs);
    void move_cells(Layer& layer, Spot spot, GroupId from, GroupId to);
    void label(Layer& layer, Spot spot, GroupId group);
    void spread(Layer& layer, Spot from, GroupId group);
    std::vector<Region>& regions_to_edit(Layer& layer, Cell cell);
    void open(Layer& layer, Cell cell);
    void close(Layer& layer, Cell cell);

    // In zones_links.cpp.
    std::optional<std::array<GroupId, 2>> groups_joined_by(const Layer& layer, const CellLink& link) const;
    void attach(Layer& layer, const CellLink& link);
    void detach(Layer& layer, const CellLink& link);
    void move_links(const Layer& layer, Spot spot, GroupId from, GroupId to);
    void update_links_at(const Map& map, Cell cell);

    Size size_;
    Size districts_;
    std::vector<Way> ways_;
    std::array<std::unique_ptr<Layer>, detail::way_slots> layers_;
    Links links_;
    ZoneGraph graph_;
    std::vector<GroupId> beside_;
    std::array<std::vector<Spot>, sides.size()> queues_;
};

} // namespace croft
