// A square of the map, as a search that passes through it needs it: its portals, and the cheapest walk within it
// between each two. A block of tier 0 is a chunk's Tile. One of a higher tier is made of four parts of the tier below.
//
// Costs are counted to the middle of a portal's crossing or link, so the blocks on both sides of it agree, and they
// hold both ways. A block is a pure function of its parts: it may be built at any time, on any thread, and shared.
#pragma once

#include "cost_rows.hpp"

#include <croft/map/links.hpp>

#include <bit>
#include <span>
#include <vector>

namespace croft {

inline constexpr int top_tier = 4;

constexpr int side_of_tier(int tier) {
    return chunk_side << tier;
}

/// The corner of one of a block's four parts, in reading order, from the block's own.
constexpr Cell part_offset(int part, int tier) {
    return {part % 2 * side_of_tier(tier - 1), part / 2 * side_of_tier(tier - 1)};
}

struct alignas(4) Portal {
    std::uint8_t x = 0; ///< of its cell, from the block's corner
    std::uint8_t y = 0;
    Direction step = 0;        ///< that leaves by it
    std::uint8_t rank : 7 = 0; ///< among the crossings of that side of its chunk
    std::uint8_t wide : 1 = 0; ///< whether the border may be open beside it

    Cell offset() const { return {x, y}; }
    /// Of the cell across the border, or of its own for a link. It takes a portal's bytes as one word, and has no
    /// branch or table, so that it vectorises.
    static Cell offset_beyond(std::int32_t word) {
        const auto leaves = [word](int direction) { return static_cast<int>((word >> 16 & 0xff) == direction); };
        return {(word & 0xff) + leaves(0) - leaves(4), (word >> 8 & 0xff) + leaves(2) - leaves(6)};
    }
};

/// The portals of a block that are joined within it. In a maze, a block has many small ones.
///
/// Its nodes are its portals and then, from `width` on, the crossings between the block's parts. Each portal has a row
/// of costs, to every node. Its cost to itself is not 0, as that walk would serve no route.
struct BlockPatch {
    std::uint32_t first_cost = 0;
    std::uint16_t first_portal = 0;
    std::uint16_t first_home = 0;
    std::uint16_t count = 0; ///< of its portals
    std::uint16_t width = 0; ///< the same, padded
    std::uint16_t row_length = 0;
};

/// A portal of a block.
struct PortalId {
    std::uint16_t patch = 0;
    std::uint16_t portal = 0; ///< among those of the patch
};

class Block {
public:
    using Parts = std::array<const Block*, 4>;
    /// A node, as a portal of one of the parts.
    struct Home {
        std::uint16_t part = 0;
        PortalId id;
    };
    /// The most that its parts may have together. More would take more memory than they are worth.
    static constexpr int most_portals_in_parts = 1024;

    /// The parts must outlive it.
    explicit Block(const Parts& parts);

    int tier() const { return tier_; }
    int portal_count() const { return static_cast<int>(in_order_.size()); }
    bool has_links() const { return first_link_ < portal_count(); }
    std::span<const BlockPatch> patches() const { return patches_; }
    /// Like a row, they may be read up to its width.
    const Portal* portals(const BlockPatch& patch) const { return &portals_[patch.first_portal]; }
    const Coarse* row(const BlockPatch& patch, int portal) const {
        return &costs_[patch.first_cost + portal * patch.row_length];
    }

    /// The portal at the other end of a neighbour's crossing. `offset` is its cell, from the corner.
    PortalId twin_of_crossing(Portal theirs, Cell offset) const {
        const int side = theirs.step / 2 ^ 2;
        return in_order_[first_of_chunk_[side][(side % 2 == 0 ? offset.y : offset.x) >> chunk_shift] + theirs.rank];
    }
    PortalId portal_of_link(Cell offset, Direction step) const;

    const Parts& parts() const { return parts_; }
    /// For each portal of a part's patch, the node that it is here. They too may be read up to its width.
    const std::uint16_t* nodes_of(int part, const BlockPatch& theirs) const {
        return &nodes_[first_node_[part] + theirs.first_portal];
    }
    /// A portal has one, and a crossing between parts has two.
    const std::array<Home, 2>& homes(const BlockPatch& patch, int node) const {
        return homes_[patch.first_home + node - (node < patch.width ? 0 : patch.width - patch.count)];
    }

    std::size_t bytes() const;

protected:
    Block() = default;

    template <class T>
    static std::size_t bytes_in(const std::vector<T>& list) {
        return list.capacity() * sizeof(T);
    }

    /// Takes the portals of each side in turn, in order along it, and then those of links. `groups` has a number for
    /// each, which is the same for those that are joined.
    void list_portals(std::span<const Portal> portals, std::span<const int> groups);
    /// Makes room for the rows of the next patch, all `coarse_far`.
    void add_rows(BlockPatch& patch, int inner_nodes);
    Coarse* row_to_fill(const BlockPatch& patch, int portal) {
        return &costs_[patch.first_cost + portal * patch.row_length];
    }
    const Portal& portal(PortalId id) const { return portals(patches_[id.patch])[id.portal]; }

    std::vector<BlockPatch> patches_;
    std::vector<PortalId> in_order_; ///< as they were listed
    int first_link_ = 0;             ///< in that order

private:
    using Homes = std::array<Home, 2>;

    std::uint16_t& node_at(Home home);
    std::vector<Homes> pair_inner_crossings() const;
    std::vector<Home> outer_portals() const;
    void find_costs(BlockPatch& patch, std::span<const Homes> homes);

    int tier_ = 0;
    std::vector<Portal> portals_;
    std::vector<Coarse> costs_;
    Parts parts_{};
    std::array<std::uint16_t, 4> first_node_{};
    std::vector<std::uint16_t> nodes_;
    std::vector<Homes> homes_;
    /// Places in `in_order_`, by side and by chunk along it.
    std::array<std::array<std::uint16_t, 1 << top_tier>, 4> first_of_chunk_{};
};

} // namespace croft
