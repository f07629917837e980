// Best-first search over the crossings between chunks. It can be stopped and taken up again, and what it has settled
// never changes, so one search can answer many queries.
//
// A crossing is a pair of portals, one in each chunk, and costs are counted to its middle. Settling the portal that
// leaves a chunk therefore settles its twin too, and offers every other portal of the twin's region, at costs that the
// tile has ready. So a chunk takes a few table look-ups in place of a search of its cells. The steps come afterwards,
// from the directions that each tile keeps toward its portals.
#pragma once

#include "cell_search.hpp"
#include "tiles.hpp"

#include <croft/nav/navigator.hpp>

namespace croft {

class PortalSearch {
public:
    /// A settled crossing, seen from the chunk that it leads into. Costs are coarse.
    struct Entry {
        std::uint32_t node = 0;
        const Tile* tile = nullptr;
        int portal = 0;
        Cell cell;
        Cost cost = 0;
    };

    /// The cheapest way found so far to finish at a cell.
    struct Finish {
        Cost cost = any_cost;
        Entry entry;
        Cell cell;

        /// `end` must be in the entry's region.
        void consider(const Entry& by, Cell end) {
            const Cost total = by.cost + by.tile->cost_to(by.portal, in_chunk(end));
            if (total < cost || (total == cost && by.node < entry.node)) {
                *this = {total, by, end};
            }
        }
    };

    explicit PortalSearch(const Navigator& navigator);

    /// `estimate` gives what is left from the middle of a crossing, which it gets in half cells.
    void begin(Cell origin, Way way, Relief relief, auto estimate) {
        relief_ = relief;
        const Region& region = reset(origin, way);
        const Visit here = visit(chunk_corner(origin));
        for (int i = 0; i < std::ssize(here.tile->portals()); ++i) {
            if (region.cells.has(here.tile->portals()[i].place)) {
                offer(here, i, here.tile->cost_to(i, in_chunk(origin)), no_node, estimate);
            }
        }
    }

    /// Settles one more crossing, unless all that are left rank above `bound`.
    std::optional<Entry> next(Cost bound, auto estimate) {
        for (std::uint32_t exit = 0; (exit = open_.pop(bound >> rank_shift)) != no_value;) {
            const Cost cost = nodes_[exit].cost;
            if (cost < 0) {
                continue;
            }
            nodes_[exit].cost = ~cost;
            const Visit left = visits_[nodes_[exit].visit];
            const Portal out = left.tile->portals()[exit - left.first_node];
            const Visit here =
                visit(left.corner + Cell{sides[out.side].x * chunk_side, sides[out.side].y * chunk_side});
            const int twin = here.tile->twin_of(out);
            const std::uint32_t entry = here.first_node + twin;
            nodes_[entry].cost = ~cost;
            nodes_[entry].from = exit;
            const Portal in = here.tile->portals()[twin];
            // Which of these are better cannot be foreseen, so they are found first, with no branch.
            const auto between = here.tile->costs_from(in);
            const Cost unit = here.tile->unit();
            std::uint64_t better = 0;
            for (std::size_t i = between.size(); i-- > 0;) {
                better += better + (cost + unit * between[i] < nodes_[here.first_node + in.first + i].cost ? 1 : 0);
            }
            for (; better != 0; better &= better - 1) {
                const int i = std::countr_zero(better);
                offer(here, in.first + i, cost + unit * between[i], entry, estimate);
            }
            return Entry{entry, here.tile, twin, here.corner + chunk_offset(in.place), cost};
        }
        return std::nullopt;
    }

    /// Considers every crossing into `end`'s region that is settled already.
    void consider_settled(Cell end, Finish& finish);
    /// Appends the steps from the finish back to the origin.
    void trace_back(const Finish& finish, Route& route) const;
    std::size_t bytes() const { return visit_of_.bytes() + nodes_.size() * sizeof(Node) + open_.bytes(); }

private:
    /// Ranks within about a quarter of a step on bare ground count as equal, which saves sorting them.
    static constexpr int rank_shift = 6;
    static constexpr std::uint32_t no_node = UINT32_MAX;

    struct Visit {
        const Tile* tile = nullptr;
        Cell corner;
        std::uint32_t first_node = 0;
    };
    /// One side of a crossing. An exit comes from an entry of the same chunk, and an entry from the exit across it.
    struct Node {
        Cost cost = any_cost; ///< inverted once settled
        std::uint32_t from = no_node;
        std::uint32_t visit = 0;
    };

    void offer(const Visit& at, int portal, Cost cost, std::uint32_t from, auto estimate) {
        Node& node = nodes_[at.first_node + portal];
        node.cost = cost;
        node.from = from;
        const Portal out = at.tile->portals()[portal];
        const Cell cell = at.corner + chunk_offset(out.place);
        open_.push((cost + estimate(cell + cell + sides[out.side])) >> rank_shift, at.first_node + portal);
    }

    Visit visit(Cell corner) {
        if (const std::uint32_t number = visit_of_[corner]; number != 0) {
            return visits_[number - 1];
        }
        add_visit(corner.x, corner.y);
        return visits_.back();
    }

    const Region& reset(Cell origin, Way way);
    void add_visit(int x, int y);

    const Navigator& navigator_;
    Way way_ = Way::colonist;
    Relief relief_ = Relief::real;
    Cell origin_;
    ChunkNumbers visit_of_; ///< from 1
    std::vector<Visit> visits_;
    std::vector<Node> nodes_;
    Frontier<0> open_;
};

} // namespace croft
