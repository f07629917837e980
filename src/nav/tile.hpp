// The block of one chunk. It also knows the way to each of its portals from every cell.
//
// Those walks are found eight at once, by sweeping the chunk until nothing improves. That does more sums than eight
// searches would, but has no queue and no branches, and the compiler vectorises it.
#pragma once

#include "block.hpp"
#include "pattern.hpp"
#include "runs.hpp"

#include <croft/nav/chunk_mask.hpp>

namespace croft {

/// Of some open cells.
struct CostRange {
    int cheapest = breach_cost;
    int dearest = 0;

    bool is_even() const { return cheapest == dearest; }
    void take_in(CostRange other) {
        cheapest = std::min(cheapest, other.cheapest);
        dearest = std::max(dearest, other.dearest);
    }
};

class Tile : public Block {
public:
    explicit Tile(Pattern pattern);

    const Pattern& pattern() const { return pattern_; }
    CostRange cost_range() const { return cost_range_; }
    /// That of a region of the chunk. None if it has no portals.
    std::optional<std::uint16_t> patch_in(const ChunkMask& region) const;

    /// From a cell of the patch to the middle of a portal's crossing.
    Coarse cost_to(const BlockPatch& patch, int portal, int place) const {
        Coarse cost = half_crossing(portals(patch)[portal]);
        if (is_plain_) {
            return cost +
                   cost_range_.cheapest * coarse_length(gap(portals(patch)[portal].offset(), chunk_offset(place)));
        }
        follow(patch, portal, place, [&](Direction step, int from, int to) {
            cost +=
                (is_diagonal(step) ? coarse_diagonal : coarse_straight) * (pattern_.costs[from] + pattern_.costs[to]);
        });
        return cost;
    }

    // These two write the walk to a portal's own cell, and give its end. They need room for `chunk_cells` runs.

    /// From a cell of the patch.
    PackedRun* walk_to(const BlockPatch& patch, int portal, int place, PackedRun* runs) const {
        follow(patch, portal, place, [&](Direction step, int, int) { *runs++ = PackedRun::of(step); });
        return runs;
    }
    /// From another portal.
    PackedRun* walk_between(const BlockPatch& patch, int from, int to, PackedRun* runs) const {
        const std::uint64_t ready = walks_.empty() ? 0 : walks_[walk_index(patch, from, to)];
        if (ready == 0) {
            return walk_to(patch, to, in_chunk(portals(patch)[from].offset()), runs);
        }
        std::memcpy(static_cast<void*>(runs), &ready, sizeof ready);
        return runs + (std::bit_width(ready) + 7) / 8;
    }

    std::size_t bytes_with_walks() const;

private:
    /// A direction of four bits for each cell, a row to a word.
    using Field = std::array<std::uint64_t, chunk_side>;

    void find_portals();
    void sweep_to_portals();
    void pack_walks(const BlockPatch& patch);
    std::size_t walk_index(const BlockPatch& patch, int from, int to) const {
        return static_cast<std::size_t>(patch.first_portal + from) * fields_.size() + to;
    }
    Coarse half_crossing(Portal portal) const {
        const int place = in_chunk(portal.offset());
        return coarse_straight *
               (is_link(portal.step) ? pattern_.link_cost(place, portal.step) : pattern_.costs[place]);
    }

    [[gnu::always_inline]] void follow(const BlockPatch& patch, int portal, int place, auto use) const {
        // What each direction adds to a place, a byte each, as a shift is quicker than a table in memory.
        constexpr std::uint64_t strides = 0xf1'f0'ef'ff'0f'10'11'01;
        const Field& field = fields_[portal];
        for (const int end = in_chunk(portals(patch)[portal].offset()); place != end;) {
            const auto step = static_cast<Direction>(field[place >> chunk_shift] >> (4 * place & 63) & 7);
            const int next = place + static_cast<std::int8_t>(strides >> 8 * step);
            use(step, place, next);
            place = next;
        }
    }

    CostRange cost_range_;
    bool is_plain_ = false; ///< all open, and even
    /// The way to the first portal of each patch, to the second, and so on.
    std::vector<Field> fields_;
    /// On even ground, where a walk has few turns: its runs, or 0 if they are more than eight.
    std::vector<std::uint64_t> walks_;
    Pattern pattern_;
};

} // namespace croft
