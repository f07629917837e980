// Choosing among many goals by the walk to each.
#include "savings.hpp"
#include "searches.hpp"
#include "straight.hpp"

namespace croft {
namespace {

/// From this many steps away, the choice matters too little for a search, which would cost as much as the route.
constexpr int out_of_sight = 256;
/// A flood looks this far for the nearest target before the hierarchy takes over.
constexpr Cost flood_limit = 16 * cell_cost;
/// And the hierarchy takes this many patches from its queue of flat tiles, before it turns to the blocks.
constexpr int most_patches = 64;

/// From far off, the way to another target than that of a chunk's centre is taken to be up to 12 cells over the least.
constexpr Coarse far_doubt = normal_cost * coarse_length({12, 0});

Coarse on_bare_ground(Cell a, Cell b) {
    return normal_cost * coarse_length(gap(a, b));
}

/// Whether a strip has a walk that is at most a twelfth longer than the crow's flight. `route` is scratch.
bool is_nearly_straight(NarrowStrip& strip, const CostView& ground, Cell from, Cell to, Route& route) {
    if (from.z != to.z || steps_between(from, to) > NarrowStrip::most_steps || !strip.cross(ground, from, to)) {
        return false;
    }
    route.clear();
    strip.trace(route);
    return length_of(route) <= octile(from, to) + octile(from, to) / 12;
}

/// An area with every target that a flood could get to.
Area round_close_targets(const Map& map, const Targets& targets, Cell from, Cell closest) {
    const auto reach = static_cast<int>(flood_limit / map.least_cost(from, from + sides[0]));
    if (!map.links().empty() || reach > 2 * chunk_side) {
        return map.size().area();
    }
    const Area around = Area::of(from).grown(reach).clipped(map.size().area());
    Area round = Area::of(closest);
    for (int y = chunk_corner(around.min).y; y <= around.max.y; y += chunk_side) {
        for (int x = chunk_corner(around.min).x; x <= around.max.x; x += chunk_side) {
            const Cell corner{x, y, from.z};
            targets.in_chunk_at(corner).each([&](int place) {
                if (const Cell cell = corner + chunk_offset(place); map.least_cost(from, cell) < flood_limit) {
                    round = {Area::between(round.min, cell).min, Area::between(round.max, cell).max};
                }
            });
        }
    }
    return round;
}

/// About what is left from a cell to the nearest target.
///
/// The targets are asked once for each chunk. From elsewhere in it, none can be nearer by more than the way there; and
/// from far off, hardly any other is nearer.
class TargetEstimate {
public:
    TargetEstimate(const Targets& targets, Size size, Cell from, Cell closest)
        : targets_(targets), size_(size), last_asked_(from), last_(closest) {}

    /// For the cells in and just round a chunk.
    auto operator()(Cell corner) {
        const Answer& answer = answer_for(corner);
        const Coarse at_centre = on_bare_ground(answer.asked, answer.target);
        return [answer, at_centre, far = is_far(answer)](Cell cell) {
            const Coarse surely = std::max(at_centre - on_bare_ground(answer.asked, cell), 0);
            return far ? std::min(on_bare_ground(cell, answer.target), surely + far_doubt) * 17 / 16 : surely;
        };
    }

    bool may_have_target(Cell corner) {
        const Answer& answer = answer_for(corner);
        return octile(answer.asked, answer.target) <= octile(answer.asked, corner);
    }

private:
    struct Answer {
        Cell asked{-1, -1};
        Cell target;
    };

    static bool is_far(const Answer& answer) { return steps_between(answer.asked, answer.target) > 3 * chunk_side / 2; }

    const Answer& answer_for(Cell cell) {
        const Cell centre = chunk_corner(cell) + Cell{chunk_side / 2, chunk_side / 2};
        Answer& answer = answers_[chunk_in_district(cell)];
        if (answer.asked != centre) {
            ask(centre, answer);
        }
        return answer;
    }

    [[gnu::noinline]] void ask(Cell centre, Answer& answer) {
        // From far off, one answer serves the chunks round about too.
        if (centre.z == last_asked_.z &&
            3 * steps_between(centre, last_asked_) < steps_between(last_asked_, last_) - 2 * chunk_side) {
            answer = {centre, last_};
            return;
        }
        last_asked_ = centre;
        const Cell on_map{std::min(centre.x, size_.width - 1), std::min(centre.y, size_.height - 1), centre.z};
        last_ = on_map.z == last_.z ? targets_.nearest_given(on_map, last_) : targets_.nearest(on_map).value_or(last_);
        answer = {centre, last_};
        if (on_map != centre && chunk_corner(last_) != chunk_corner(centre) &&
            targets_.in_chunk_at(chunk_corner(centre)).any()) {
            answer.target = centre;
        }
    }

    const Targets& targets_;
    Size size_;
    Cell last_asked_;
    Cell last_; ///< the nearest target from there
    std::array<Answer, district_chunks> answers_;
};

/// The cheapest way found so far to end at a target. Of equals it keeps the first in reading order, so that it does not
/// matter in what order they are found.
class Finish {
public:
    /// No cell costs less than `rate`.
    Finish(const Zones& zones, Way way, const Targets& targets, int rate)
        : zones_(zones), way_(way), targets_(targets), rate_(rate) {}

    const Coarse& bound() const { return bound_; }
    std::optional<Cell> cell() const { return cell_; }

    /// For one who has entered a tile by a portal, at a cost.
    void consider(const PortalSearch::Visit& here, int portal, Coarse cost) {
        // A tile's entries come together, so its targets are asked for once.
        if (listed_at_ != here.corner) {
            listed_at_ = here.corner;
            listed_ = targets_.in_chunk_at(here.corner);
        }
        const Cell entry = here.portal(portal).offset();
        const ChunkMask in_reach = listed_ & zones_.region(here.corner + entry, way_)->cells;
        const auto try_place = [&](int place) {
            if (cost + rate_ * coarse_length(gap(entry, chunk_offset(place))) > bound_) {
                return;
            }
            const Coarse total = cost + here.tile().cost_to(here.patch, portal, place);
            const Cell end = here.corner + chunk_offset(place);
            if (total < bound_ || (total == bound_ && end < cell_)) {
                bound_ = total;
                cell_ = end;
            }
        };
        // The closest first, as that rules out most of the rest.
        int first = INT32_MAX;
        in_reach.each(
            [&](int place) { first = std::min(first, octile(entry, chunk_offset(place)) * chunk_cells + place); });
        if (in_reach.any()) {
            try_place(first % chunk_cells);
            in_reach.each(try_place);
        }
    }

private:
    const Zones& zones_;
    Way way_;
    const Targets& targets_;
    int rate_;
    Coarse bound_ = coarse_far - 1;
    std::optional<Cell> cell_;
    std::optional<Cell> listed_at_;
    ChunkMask listed_;
};

} // namespace

ChunkMask Targets::in_chunk_at(Cell corner) const {
    ChunkMask found;
    chunk_area(corner).each([&](Cell cell) {
        if (contains(cell)) {
            found.add(in_chunk(cell));
        }
    });
    return found;
}

std::optional<Cell> Router::nearest(Cell from, Way way, const Targets& targets) {
    const auto closest = map_.size().contains(from) && map_.open(from, way) ? targets.nearest(from) : std::nullopt;
    if (!closest || steps_between(from, *closest) >= out_of_sight ||
        walk_straight(map_, way, from, *closest, any_cost, nullptr)) {
        return closest;
    }
    return nearest_round(from, way, targets, *closest);
}

std::optional<Cell> Router::nearest_round(Cell from, Way way, const Targets& targets, Cell closest) {
    if (!map_.edits().empty() || steps_between(from, closest) >= out_of_sight) {
        return closest;
    }
    const Region* region = navigator_.zones().region(from, way);
    if (region == nullptr) {
        return std::nullopt;
    }
    const auto flood = [&](Area area, Cost limit) {
        const auto is_target = [&](Cell cell) { return area.contains(cell) && targets.contains(cell); };
        const auto least_left = [&](Cell cell) {
            return map_.least_cost(
                cell, {std::clamp(cell.x, area.min.x, area.max.x), std::clamp(cell.y, area.min.y, area.max.y)});
        };
        return searches_->cells.run(from, way, limit, is_target, least_left, [](Cell) { return Cost{0}; });
    };
    if (map_.least_cost(from, closest) < flood_limit) {
        if (const auto found = flood(round_close_targets(map_, targets, from, closest), flood_limit)) {
            return found;
        }
    }
    if (is_nearly_straight(searches_->narrow, map_.costs(way, from.z), from, closest, searches_->route_to_measure)) {
        return closest;
    }
    // The hierarchy sees only what lies beyond a crossing.
    const bool in_own_region = octile(from, closest) < chunk_side * diagonal_length &&
                               (region->cells & targets.in_chunk_at(chunk_corner(from))).any();
    return in_own_region ? flood(map_.size().area(), any_cost) : nearest_by_portals(from, way, targets, closest);
}

std::optional<Cell> Router::nearest_by_portals(Cell from, Way way, const Targets& targets, Cell closest) {
    ++long_searches_;
    TargetEstimate estimate(targets, map_.size(), from, closest);
    Finish finish(navigator_.zones(), way, targets, normal_cost);
    const auto entered = [&](const PortalSearch::Visit& here, int portal, Coarse cost) {
        if (estimate.may_have_target(here.corner)) {
            finish.consider(here, portal, cost);
        }
    };
    searches_->portals.begin_flat(from, way, estimate);
    for (int patches = 0; searches_->portals.next(finish.bound(), estimate, entered); ++patches) {
        if (patches == most_patches) {
            return finish.cell() ? finish.cell() : nearest_by_blocks(from, way, targets).value_or(closest);
        }
    }
    return finish.cell();
}

/// For when the closest targets are a long way round. They would only mislead an estimate, so this has none.
std::optional<Cell> Router::nearest_by_blocks(Cell from, Way way, const Targets& targets) {
    const auto may_have_target = [&](Cell corner, int side) {
        const Cell centre{std::min(corner.x + side / 2, map_.size().width - 1),
                          std::min(corner.y + side / 2, map_.size().height - 1), corner.z};
        const std::optional<Cell> target = targets.nearest(centre);
        return target && octile(centre, *target) <= octile(centre, corner);
    };
    Finish finish(navigator_.zones(), way, targets, navigator_.savings().estimate(from, from, any_cost).paved.rate);
    const auto entered = [&](const PortalSearch::Visit& here, int portal, Coarse cost) {
        if (here.block->tier() == 0) {
            finish.consider(here, portal, cost);
        }
    };
    const auto no_estimate = [](Cell) { return [](Cell) { return 0; }; };
    searches_->portals.begin_among(from, way, no_estimate, may_have_target);
    while (searches_->portals.next(finish.bound(), no_estimate, entered)) {
    }
    return finish.cell();
}

} // namespace croft
