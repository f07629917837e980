// A* over the portals, a patch at a time.
//
// Its queue holds patches, not portals. Taking one from the queue leaves it by its most promising portals. Entering the
// patch beyond by a portal carries that cost to all its others, which is a few vector sums, and those that improve wait
// to be left by in their turn. So a patch may come up again, when it is entered by a better way.
//
// Whatever the blocks, the search ends with the true cost of every portal on a cheapest route. The route is then
// chosen from those costs alone, by taking the first portal that fits in each tile. So it does not depend on which
// blocks happened to be built, nor on the estimate, as long as that never overstates.
#pragma once

#include "block_cover.hpp"
#include "heap.hpp"
#include "savings.hpp"

#include <croft/nav/navigator.hpp>

namespace croft {

class PortalSearch {
public:
    /// A patch that the search has come to.
    struct Visit {
        const Block* block = nullptr;
        BlockPatch patch;
        Cell corner;
        int first = 0;            ///< where its lists begin
        Coarse rank = coarse_far; ///< at which it is queued

        Portal portal(int number) const { return block->portals(patch)[number]; }
        /// For one of tier 0.
        const Tile& tile() const { return static_cast<const Tile&>(*block); }
    };

    explicit PortalSearch(const Navigator& navigator);

    /// The cost of the cheapest route by portals between two cells of one zone that are in different regions, or
    /// `coarse_far` if that is more than `limit`.
    Coarse find(Cell from, Cell to, Way way, Coarse limit);
    /// The same on flat tiles, as if all open ground were bare. The map has no links.
    Coarse find_flat(Cell from, Cell to, Way way, Coarse limit);
    /// The route that `find` has just found. It is valid until the next search.
    std::span<const PackedRun> trace();
    /// Of the chunks that that route goes through.
    CostRange traced_costs() const { return traced_range_; }

    /// Starts a search with no one goal, on flat tiles. `estimate(corner)(cell)` gives what is left from a cell in or
    /// beside the block with that corner.
    void begin_flat(Cell origin, Way way, auto& estimate) {
        reset(origin, origin, way, Relief::flat);
        leave_origin(estimate);
    }

    /// Starts one on any blocks but those that `may_have_goal(corner, side)`.
    void begin_among(Cell origin, Way way, auto& estimate, auto may_have_goal) {
        reset(origin, origin, way, Relief::real);
        cover_.look_into(may_have_goal);
        leave_origin(estimate);
    }

    /// Takes one patch from the queue, unless all that is left ranks above `bound`. For each entry into a patch beyond,
    /// it calls `entered(visit, portal, cost)`, which may lower `bound`.
    bool next(const Coarse& bound, auto& estimate, auto entered) {
        const std::uint32_t number = take_from_queue(bound);
        if (number == no_visit) {
            return false;
        }
        const Visit left = visits_[number];
        // Neighbouring portals mostly lead to the same patch, which is then queued once for them all.
        std::uint32_t to_queue = no_visit;
        BlockCover::Piece piece;
        for (const int exit : take_exits(number, bound)) {
            const Portal out = left.portal(exit);
            const Cell cell = cell_beyond(left.corner, out);
            if (!piece.contains(cell)) {
                piece = cover_.at(cell);
            }
            const PortalId in = twin_in(piece, cell, left.corner, out);
            if (piece.block->tier() > 0 && piece.block->patches()[in.patch].count == 1) {
                continue;
            }
            const std::uint32_t beyond = visit(piece, in.patch, estimate);
            const Visit& here = visits_[beyond];
            const Lists own = lists_of(here);
            const Coarse cost = lists_of(left).costs[exit];
            if (cost >= own.costs[in.portal]) {
                continue;
            }
            lower_by_row(own.costs, cost, here.block->row(here.patch, in.portal), here.patch.width);
            own.costs[in.portal] = cost;
            own.passed_on[in.portal] = cost;
            entered(here, in.portal, cost);
            if (beyond != to_queue) {
                enqueue(std::exchange(to_queue, beyond));
            }
        }
        enqueue(to_queue);
        return true;
    }

private:
    static constexpr std::uint32_t no_visit = UINT32_MAX;

    /// What a visit has for each portal.
    struct Lists {
        Coarse* __restrict costs;
        Coarse* __restrict passed_on; ///< the cost that the patch beyond knows of
        Coarse* __restrict estimates;

        Coarse rank(int portal) const {
            const Coarse total = costs[portal] + estimates[portal];
            return costs[portal] < passed_on[portal] ? total : coarse_far;
        }
    };
    /// One end of the search.
    struct End {
        Cell cell;
        std::uint32_t visit = no_visit; ///< none if its region has no portals
        std::vector<Coarse> costs;      ///< to those portals
    };

    Lists lists_of(const Visit& visit) {
        Coarse* first = lists_.data() + visit.first;
        return {first, first + visit.patch.width, first + std::ptrdiff_t{2} * visit.patch.width};
    }

    void attach(End& end, auto& estimate) {
        const BlockCover::Piece piece = cover_.at(end.cell);
        const auto& tile = static_cast<const Tile&>(*piece.block);
        end.visit = no_visit;
        if (const auto patch = tile.patch_in(navigator_.zones().region(end.cell, way_)->cells)) {
            end.visit = visit(piece, *patch, estimate);
            find_costs(end);
        }
    }

    void leave_origin(auto& estimate) {
        attach(origin_, estimate);
        if (origin_.visit != no_visit) {
            const Visit& here = visits_[origin_.visit];
            copy_row(lists_of(here).costs, origin_.costs.data(), here.patch.width);
            enqueue(origin_.visit);
        }
    }

    /// The number of the visit to a patch, which is begun if there is none.
    std::uint32_t visit(const BlockCover::Piece& piece, int patch, auto& estimate) {
        std::uint32_t& number = room_in(visit_numbers_, cover_.patch_count())[piece.first_patch + patch];
        // The numbers are not cleared between searches, so one counts only if its visit agrees.
        if (number < visits_.size() && visited_patches_[number] == piece.first_patch + patch) {
            return number;
        }
        number = static_cast<std::uint32_t>(visits_.size());
        room_in(visited_patches_, number + 1)[number] = piece.first_patch + patch;
        const Visit& added = visits_.emplace_back(piece.block, piece.block->patches()[patch], piece.corner, lists_end_);
        const int width = added.patch.width;
        lists_end_ += 3 * width;
        room_in(lists_, lists_end_);
        const Lists own = lists_of(added);
        const Portal* portals = added.block->portals(added.patch);
        const Cell corner = added.corner;
        const auto left_from = estimate(corner);
        for (int first = 0; first < width; first += cost_lanes) {
            std::array<std::int32_t, cost_lanes> words{};
            std::memcpy(words.data(), portals + first, sizeof words);
#pragma GCC unroll 1
            for (int lane = 0; lane < cost_lanes; ++lane) {
                own.costs[first + lane] = coarse_far;
                own.passed_on[first + lane] = coarse_far;
                own.estimates[first + lane] = left_from(corner + Portal::offset_beyond(words[lane]));
            }
        }
        if (added.block->has_links()) [[unlikely]] {
            for (int i = 0; i < added.patch.count; ++i) {
                if (is_link(portals[i].step)) {
                    const Cell beyond = cell_beyond(corner, portals[i]);
                    own.estimates[i] = estimate(chunk_corner(beyond))(beyond);
                }
            }
        }
        return number;
    }

    Cell cell_beyond(Cell corner, Portal portal) const {
        const Cell cell = corner + portal.offset();
        if (is_link(portal.step)) [[unlikely]] {
            return links_.taken_by(cell, portal.step)->to;
        }
        return cell + offsets[portal.step];
    }

    /// The portal at `cell` that is the other end of a portal of the block with this corner.
    PortalId twin_in(const BlockCover::Piece& piece, Cell cell, Cell corner, Portal portal) const {
        if (is_link(portal.step)) [[unlikely]] {
            return piece.block->portal_of_link(cell - piece.corner,
                                               links_.step_along({cell, corner + portal.offset()}));
        }
        return piece.block->twin_of_crossing(portal, cell - piece.corner);
    }

    /// A visit, if there is one, by the best of its portals that wait to be left by.
    void enqueue(std::uint32_t number) {
        if (number == no_visit) {
            return;
        }
        Visit& here = visits_[number];
        const Lists own = lists_of(here);
        std::array<Coarse, cost_lanes> least{};
        least.fill(coarse_far);
        for (int first = 0; first < here.patch.width; first += cost_lanes) {
#pragma GCC unroll 1
            for (int lane = 0; lane < cost_lanes; ++lane) {
                least[lane] = std::min(least[lane], own.rank(first + lane));
            }
        }
        if (const Coarse rank = least_of(least); rank < here.rank) {
            here.rank = rank;
            queue_.push(static_cast<std::uint64_t>(rank) << 32 | number);
        }
    }

    // In portal_search.cpp.
    void reset(Cell origin, Cell end, Way way, Relief relief);
    Coarse find_with(const Estimate& least, Coarse limit);
    void find_costs(End& end) const;
    std::uint32_t take_from_queue(Coarse bound);
    std::span<const std::uint16_t> take_exits(std::uint32_t number, Coarse bound);

    // In portal_trace.cpp.
    void trace_runs();
    template <int Tier>
    int trace_any(const Block& block, const BlockPatch& patch, const Coarse* costs, int portal, Coarse cost);
    template <int Tier>
    int trace_block(const Block& block, const BlockPatch& patch, const Coarse* costs, int portal, Coarse cost);
    int trace_tile(const Tile& tile, const BlockPatch& patch, const Coarse* costs, int portal, Coarse cost);
    PackedRun* room_for_a_tile();

    const Navigator& navigator_;
    const Links& links_;
    Way way_ = Way::colonist;
    /// A route's search runs from its goal, so that tracing it back gives the steps in order.
    End origin_;
    End end_;
    Relief relief_ = Relief::real;
    Coarse total_ = 0;

    BlockCover cover_;
    std::vector<Visit> visits_;
    std::vector<std::uint32_t> visit_numbers_; ///< by patch of the cover
    std::vector<int> visited_patches_;         ///< by visit
    Heap<std::uint64_t> queue_;                ///< a rank above a visit's number
    std::vector<Coarse> lists_;
    int lists_end_ = 0;
    std::vector<std::uint16_t> exits_;

    std::array<std::vector<Coarse>, top_tier + 1> traced_costs_; ///< of the patch of each tier that is being traced
    std::vector<PackedRun> runs_;
    std::size_t run_count_ = 0;
    CostRange traced_range_;
};

} // namespace croft
