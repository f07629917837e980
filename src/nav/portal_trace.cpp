// From the costs that a search of portals has left, to the steps of its route.
//
// Going back from the end, the portal before this one is the first of its tile whose cost, with the walk from there,
// makes up this one's. Within a block, the costs of the crossings between its parts come first, from the portals that
// fit. Those on a cheapest route then have their true costs, and no others can fit.
#include "portal_search.hpp"
#include "vectors.hpp"

namespace croft {
namespace {

PackedRun run_through(Portal portal) {
    return portal.wide != 0 ? PackedRun::wide_crossing(portal.step) : PackedRun::of(portal.step);
}

/// The portals from the first to the last whose costs, with those of a row, make up a cost. There must be one.
struct Fitting {
    int first = 0;
    int last = 0;

    Fitting(const Coarse* costs, const Coarse* row, int width, Coarse cost) {
        std::array<int, cost_lanes> lowest{};
        lowest.fill(coarse_far);
        std::array<int, cost_lanes> negated_highest{};
        for (int begin = 0; begin < width; begin += cost_lanes) {
#pragma GCC unroll 1
            for (int lane = 0; lane < cost_lanes; ++lane) {
                const bool fits = costs[begin + lane] + row[begin + lane] == cost;
                lowest[lane] = std::min(lowest[lane], fits ? begin + lane : coarse_far);
                negated_highest[lane] = std::min(negated_highest[lane], fits ? -(begin + lane) : 0);
            }
        }
        first = least_of(lowest);
        last = -least_of(negated_highest);
    }
};

} // namespace

std::span<const PackedRun> PortalSearch::trace() {
    run_vectorised([this] { trace_runs(); });
    return std::span(runs_).first(run_count_);
}

void PortalSearch::trace_runs() {
    run_count_ = 0;
    const Visit* here = &visits_[end_.visit];
    traced_range_ = here->tile().cost_range();
    int portal = Fitting(lists_of(*here).costs, end_.costs.data(), here->patch.width, total_).first;
    PackedRun* end = here->tile().walk_to(here->patch, portal, in_chunk(end_.cell), room_for_a_tile());
    *end = run_through(here->portal(portal));
    run_count_ = end + 1 - runs_.data();
    while (true) {
        const Coarse cost = lists_of(*here).costs[portal];
        const Cell cell = cell_beyond(here->corner, here->portal(portal));
        const BlockCover::Piece& piece = cover_.at(cell);
        const PortalId in = twin_in(piece, cell, here->corner, here->portal(portal));
        here = &visits_[visit_numbers_[piece.first_patch + in.patch]];
        portal = in.portal;
        if (here == &visits_[origin_.visit] && origin_.costs[portal] == cost) {
            break;
        }
        portal = trace_any<top_tier>(*here->block, here->patch, lists_of(*here).costs, portal, cost);
    }
    traced_range_.take_in(here->tile().cost_range());
    PackedRun* begin = room_for_a_tile();
    const std::span walk(begin, here->tile().walk_to(here->patch, portal, in_chunk(origin_.cell), begin));
    std::ranges::reverse(walk);
    std::ranges::transform(walk, begin, &PackedRun::reversed);
    run_count_ += walk.size();
}

// Each of these goes back through a patch from a portal that has this cost, and out by another, which it gives.

/// For a block of this tier or a lower one.
template <int Tier>
int PortalSearch::trace_any(const Block& block, const BlockPatch& patch, const Coarse* costs, int portal, Coarse cost) {
    if constexpr (Tier > 0) {
        if (block.tier() < Tier) {
            return trace_any<Tier - 1>(block, patch, costs, portal, cost);
        }
    }
    return trace_block<Tier>(block, patch, costs, portal, cost);
}

template <int Tier>
int PortalSearch::trace_block(const Block& block, const BlockPatch& patch, const Coarse* costs, int portal,
                              Coarse cost) {
    if constexpr (Tier == 0) {
        return trace_tile(static_cast<const Tile&>(block), patch, costs, portal, cost);
    } else {
        const int width = patch.width;
        const int inner_width = patch.row_length - width;
        // The costs of its nodes, and then those of the portals of one of its parts' patches.
        constexpr int most_nodes = Block::most_portals_in_parts + 2 * cost_lanes;
        Coarse* own = room_in(traced_costs_[Tier], 2 * most_nodes);
        Coarse* in_part = own + most_nodes;
        copy_row(own, costs, width);
        const Coarse* row = block.row(patch, portal);
        const Fitting fitting(costs, row, width, cost);
        copy_row(own + width, block.row(patch, fitting.first) + width, inner_width, costs[fitting.first]);
        for (int other = fitting.first + 1; other <= fitting.last; ++other) {
            if (costs[other] + row[other] == cost) {
                lower_by_row(own + width, costs[other], block.row(patch, other) + width, inner_width);
            }
        }
        for (Block::Home home = block.homes(patch, portal)[0];;) {
            const Block& part = *block.parts()[home.part];
            const BlockPatch& theirs = part.patches()[home.id.patch];
            const std::uint16_t* node_of = block.nodes_of(home.part, theirs);
            gather_row(in_part, own, node_of, theirs.width);
            const int node = node_of[trace_block<Tier - 1>(part, theirs, in_part, home.id.portal, cost)];
            if (node < width) {
                return node;
            }
            cost = own[node];
            const auto& homes = block.homes(patch, node);
            home = homes[homes[0].part == home.part ? 1 : 0];
        }
    }
}

int PortalSearch::trace_tile(const Tile& tile, const BlockPatch& patch, const Coarse* costs, int portal, Coarse cost) {
    const int before = Fitting(costs, tile.row(patch, portal), patch.width, cost).first;
    traced_range_.take_in(tile.cost_range());
    PackedRun* end = tile.walk_between(patch, portal, before, room_for_a_tile());
    *end = run_through(tile.portals(patch)[before]);
    run_count_ = end + 1 - runs_.data();
    return before;
}

PackedRun* PortalSearch::room_for_a_tile() {
    return room_in(runs_, run_count_ + chunk_cells) + run_count_;
}

} // namespace croft
