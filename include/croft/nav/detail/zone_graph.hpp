// The upper level of the zones: groups of regions, the contacts between them, and the zone that each is in.
//
// A group is a joined part of one district of the map. A wall that cuts a great map in two relabels only groups.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/id.hpp>
#include <croft/map/detail/ground_pages.hpp>

#include <bit>
#include <span>
#include <vector>

namespace croft {

using ZoneId = Id<struct ZoneTag>;
using GroupId = Id<struct GroupTag>;

inline constexpr int district_chunks = district_cells / chunk_cells;

/// The place of a cell's chunk within its district, in reading order.
constexpr int chunk_in_district(Cell cell) {
    return (cell.y >> chunk_shift & 7) * 8 + (cell.x >> chunk_shift & 7);
}

/// Some of the chunks of a district.
struct ChunkSet {
    Cell corner;
    std::uint64_t bits = 0;

    static ChunkSet of(Cell cell) {
        return {detail::district_corner(cell), std::uint64_t{1} << chunk_in_district(cell)};
    }
    /// Calls `use` with the corner of each.
    void each(auto&& use) const {
        for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1) {
            use(corner + Cell{std::countr_zero(rest) % 8 * chunk_side, std::countr_zero(rest) / 8 * chunk_side});
        }
    }
};

class ZoneGraph {
public:
    ZoneId zone(GroupId group) const { return zones_[group.index]; }
    std::uint32_t cells_in(GroupId group) const { return groups_[group.index].cells; }
    std::int64_t cells_in(ZoneId zone) const { return cells_in_[zone.index]; }
    /// No zone has an id as great as this.
    std::size_t zone_limit() const { return cells_in_.size(); }
    std::size_t bytes() const;

    /// With no zone given, it has a new one. It must be given cells at once.
    GroupId add_group(ZoneId zone = {});
    /// The cells are in the chunk around `at`. A group or a zone goes with its last cell.
    void add_cells(GroupId group, Cell at, int cells);
    /// Counts pairs of cells that touch across the border of a district, or are the ends of a link. A group has no
    /// contact with itself.
    void add_contacts(GroupId a, GroupId b, int pairs);

    // These append the chunks in which cells may have changed zone.
    /// Puts the groups, and all that are joined to them, in the largest of their zones, and gives that.
    ZoneId join(std::span<const GroupId> groups, std::vector<ChunkSet>& changed);
    /// Gives new zones to those of up to four groups that are no longer joined to the rest. Says whether any were.
    bool split(std::span<const GroupId> groups, std::vector<ChunkSet>& changed);

private:
    struct Contact {
        GroupId to;
        int pairs = 0;
    };
    struct Group {
        std::uint32_t cells = 0;
        std::uint32_t visit = 0;
        ChunkSet chunks; ///< at least those that it has cells in
        std::vector<Contact> contacts;
    };

    ZoneId new_zone();
    void count(ZoneId zone, std::int64_t cells);
    void label(GroupId group, ZoneId zone, std::vector<ChunkSet>& changed);

    std::vector<Group> groups_;
    std::vector<ZoneId> zones_; ///< by group. It is apart from them as every question about a zone reads it
    std::vector<GroupId> unused_groups_;
    std::vector<std::int64_t> cells_in_; ///< by zone
    std::vector<ZoneId> unused_zones_;
    std::array<std::vector<GroupId>, 4> queues_;
};

} // namespace croft
