#include "portal_search.hpp"

#include "savings.hpp"
#include "vectors.hpp"

namespace croft {
namespace {

/// A patch is left by all the portals that rank within this many cells of its best, by tier. The rest
/// wait, as the search may end before it needs them.
constexpr std::array<int, top_tier + 1> rank_window{24, 48, 96, 96, 96};
/// A search of flat tiles is short, and pays more for each patch that it comes to.
constexpr int flat_rank_window = 8;

/// An `Estimate` of what is left to one cell, in coarse costs.
class CoarseEstimate {
public:
    CoarseEstimate(const Estimate& estimate, Cell end)
        : end_(end), bare_rate_(estimate.bare.rate), paved_rate_(estimate.paved.rate),
          bare_saving_(generous(estimate.bare.saving)), paved_saving_(generous(estimate.paved.saving)) {}

    Coarse operator()(Cell cell) const {
        const Coarse length = coarse_length(gap(cell, end_));
        return std::max(std::max(length * bare_rate_ - bare_saving_, length * paved_rate_ - paved_saving_), 0);
    }

private:
    /// Coarse diagonals are a little longer, and so save a little more.
    static Coarse generous(Cost saving) { return saving > 0 ? coarse_cost(saving + saving / 64) + 2 : 0; }

    Cell end_;
    int bare_rate_;
    int paved_rate_;
    Coarse bare_saving_;
    Coarse paved_saving_;
};

} // namespace

PortalSearch::PortalSearch(const Navigator& navigator)
    : navigator_(navigator), links_(navigator.map().links()), cover_(navigator.map().size()) {}

Coarse PortalSearch::find(Cell from, Cell to, Way way, Coarse limit) {
    reset(to, from, way, Relief::real);
    return find_with(navigator_.savings().estimate(from, to, limit < coarse_far ? fine_cost(limit + 1) : any_cost),
                     limit);
}

Coarse PortalSearch::find_flat(Cell from, Cell to, Way way, Coarse limit) {
    reset(to, from, way, Relief::flat);
    return find_with({}, limit);
}

Coarse PortalSearch::find_with(const Estimate& least, Coarse limit) {
    const auto estimate = [to_end = CoarseEstimate(least, end_.cell)](Cell) { return to_end; };
    total_ = coarse_far;
    run_vectorised([&] {
        Coarse bound = std::min(limit, coarse_far - 1);
        leave_origin(estimate);
        attach(end_, estimate);
        const auto entered = [&](const Visit& here, int portal, Coarse cost) {
            if (&here == &visits_[end_.visit] && cost + end_.costs[portal] <= bound) {
                total_ = cost + end_.costs[portal];
                bound = total_;
            }
        };
        while (next(bound, estimate, entered)) {
        }
    });
    return total_;
}

void PortalSearch::reset(Cell origin, Cell end, Way way, Relief relief) {
    origin_.cell = origin;
    end_.cell = end;
    way_ = way;
    relief_ = relief;
    cover_.reset(navigator_.hierarchy(), way, relief, origin, end);
    visits_.clear();
    queue_.clear();
    lists_end_ = 0;
}

void PortalSearch::find_costs(End& end) const {
    const Visit& here = visits_[end.visit];
    Coarse* costs = room_in(end.costs, here.patch.width);
    std::fill_n(costs + here.patch.width - cost_lanes, cost_lanes, coarse_far);
    for (int portal = 0; portal < here.patch.count; ++portal) {
        costs[portal] = here.tile().cost_to(here.patch, portal, in_chunk(end.cell));
    }
}

std::uint32_t PortalSearch::take_from_queue(Coarse bound) {
    while (!queue_.empty() && static_cast<Coarse>(queue_.top() >> 32) <= bound) {
        const std::uint64_t least = queue_.pop();
        const auto number = static_cast<std::uint32_t>(least);
        if (visits_[number].rank == static_cast<Coarse>(least >> 32)) {
            return number;
        }
    }
    return no_visit;
}

/// The portals of a visit that are due to be left by. It is queued again for the rest.
std::span<const std::uint16_t> PortalSearch::take_exits(std::uint32_t number, Coarse bound) {
    Visit& here = visits_[number];
    const int window = relief_ == Relief::flat ? flat_rank_window : rank_window[here.block->tier()];
    const Coarse due = std::min(bound, here.rank + window * 2 * coarse_straight * normal_cost);
    const Lists own = lists_of(here);
    const int width = here.patch.width;
    std::uint16_t* exits = room_in(exits_, width);
    std::size_t count = 0;
    std::array<Coarse, cost_lanes> least{};
    least.fill(coarse_far);
    // Which they are cannot be foreseen, so they are found with no branch, as a bit for each of 32 at a time.
    for (int begin = 0; begin < width; begin += 32) {
        std::array<std::uint32_t, cost_lanes> bits{};
        for (int first = begin; first < std::min(begin + 32, width); first += cost_lanes) {
#pragma GCC unroll 1
            for (int lane = 0; lane < cost_lanes; ++lane) {
                const Coarse rank = own.rank(first + lane);
                const std::uint32_t bit = lane_bits[lane] << (first - begin);
                bits[lane] |= rank <= due ? bit : 0;
                least[lane] = std::min(least[lane], rank <= due ? coarse_far : rank);
            }
        }
        for (std::uint32_t rest = union_of(bits); rest != 0; rest &= rest - 1) {
            const int portal = begin + std::countr_zero(rest);
            own.passed_on[portal] = own.costs[portal];
            exits[count++] = static_cast<std::uint16_t>(portal);
        }
    }
    here.rank = least_of(least);
    if (here.rank <= bound) {
        queue_.push(static_cast<std::uint64_t>(here.rank) << 32 | number);
    }
    return {exits, count};
}

} // namespace croft
