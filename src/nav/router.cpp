#include "portal_search.hpp"

#include <croft/nav/router.hpp>

namespace croft {
namespace {

/// A walk within this share of the least possible cost needs no search.
constexpr int good_enough = 64;
/// Trips of up to this many steps, as the crow flies, go straight to exact A*.
constexpr int nearby = 6;
/// A route of fewer steps than this is made the cheapest.
constexpr std::size_t tiny_route = 20;
/// One of fewer steps than these, on even ground and on uneven, is too short to absorb a badly placed portal. Exact A*
/// looks for another that costs under `much_cheaper` percent of it.
constexpr std::size_t short_route = 64;
constexpr std::size_t short_uneven_route = 112;
constexpr int much_cheaper = 93;
/// On uneven ground, each stretch of this many steps is searched again exactly. Stretches overlap by half.
constexpr std::size_t stretch = 20;
/// Crossings are a little off the best line, so an honest estimate would search a wide band of near ties. It is raised
/// to this many 64ths, for trips shorter and longer than `far_trip`.
constexpr int near_weight = 66;
constexpr int far_weight = 68;
constexpr int far_trip = 128;
/// On uneven ground the estimate falls further short, and a very long trip would search much of the map.
constexpr int rough_weight = 72;
constexpr int rough_trip = 320;
/// On uneven ground, a trip of up to this many steps that nothing blocks first tries A*, for this many cells a step.
constexpr int direct_trip = 96;
constexpr int direct_effort = 12;
/// A route of at least this many steps that ignores rough ground is kept if that adds little, in percent, once it is
/// polished. If it adds much before, that is not tried.
constexpr std::size_t least_flat_route = 32;
constexpr int little = 6;
constexpr int hopeless = 45;
/// A shorter trip is not worth a shared search.
constexpr int least_shared = 40;
/// A flood looks this far for the nearest target before the hierarchy takes over.
constexpr Cost flood_limit = 16 * cell_cost;
/// And the hierarchy settles this many crossings, about 50 open chunks, before it makes do with a guess.
constexpr int most_crossings = 400;

constexpr auto no_estimate = [](Cell) { return Cost{0}; };

/// The least coarse cost between two points given in half cells.
Cost coarse_least(int cheapest, Cell a, Cell b) {
    const Cell span = gap(a, b);
    return Cost{cheapest} * (coarse_straight * std::max(span.x, span.y) +
                             (coarse_diagonal - coarse_straight) * std::min(span.x, span.y));
}

/// Whether all open cells of a level cost the same.
bool is_even(const Map& map, Way way, int level) {
    return map.dearest(way, level) == map.cheapest(level);
}

Found found_if(bool success) {
    return success ? Found::yes : Found::lost;
}

/// The cells from which a blocked cell can be touched. Diagonal ones are reached through these.
class Beside final : public Targets {
public:
    Beside(const Zones& zones, Cell centre, Way way, ZoneId zone)
        : zones_(zones), centre_(centre), way_(way), zone_(zone) {}

    bool contains(Cell cell) const override {
        return octile(cell, centre_) == straight_length && zones_.zone(cell, way_) == zone_;
    }

    std::optional<Cell> nearest(Cell from) const override {
        std::optional<Cell> best;
        for (const Cell side : sides) {
            if (contains(centre_ + side) && (!best || octile(from, centre_ + side) < octile(from, *best))) {
                best = centre_ + side;
            }
        }
        return best;
    }

private:
    const Zones& zones_;
    Cell centre_;
    Way way_;
    ZoneId zone_;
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

SharedRoute::SharedRoute(const Navigator& navigator, Cell hub, Way way) : navigator_(navigator), hub_(hub), way_(way) {}

SharedRoute::~SharedRoute() = default;

std::optional<Cell> SharedRoute::hub_for(const Map& map, Cell from, Cell to, Way way) {
    const int steps = steps_between(from, to);
    if (steps < least_shared || from.z != to.z || !map.size().contains(to) || !map.open(to, way)) {
        return std::nullopt;
    }
    // Going by the hub adds at most twice the walk from there, which this keeps to a twelfth of the trip.
    const Cell centre{(to.x & ~7) + 4, (to.y & ~7) + 4, to.z};
    const Cost slack = map.least_cost(from, to) / 24 - map.least_cost(centre, to);
    const bool serves = slack >= 0 && map.size().contains(centre) && map.open(centre, way) &&
                        walk_straight(map, way, centre, to, slack, nullptr);
    return serves ? centre : to;
}

std::size_t SharedRoute::bytes() const {
    return search_ ? search_->bytes() : 0;
}

Router::Router(const Navigator& navigator)
    : navigator_(navigator), map_(navigator.map()), cells_(std::make_unique<CellSearch>(map_)),
      portals_(std::make_unique<PortalSearch>(navigator)) {}

Router::Router(Router&&) noexcept = default;
Router::~Router() = default;

bool Router::begin(Cell from, Goal goal, Way way, Route& route) const {
    require(map_.edits().empty(), "update the navigator after editing its map");
    route.clear();
    return navigator_.reachable(from, goal, way);
}

Found Router::find(Cell from, Goal goal, Way way, Route& route) {
    if (!begin(from, goal, way, route)) {
        return Found::unreachable;
    }
    if (map_.open(goal.cell, way)) {
        return find_open(from, goal.cell, way, route);
    }
    const Zones& zones = navigator_.zones();
    const auto beside = nearest(from, way, Beside(zones, goal.cell, way, zones.zone(from, way)));
    if (!beside || find_open(from, *beside, way, route) != Found::yes) {
        return Found::lost;
    }
    route.push_back(direction_of(goal.cell - *beside));
    return Found::yes;
}

Found Router::find_exact(Cell from, Cell to, Way way, Route& route) {
    return begin(from, {to}, way, route) ? found_if(cells_->find(from, to, way, any_cost, route)) : Found::unreachable;
}

Found Router::find_open(Cell from, Cell to, Way way, Route& route) {
    const Cost least = map_.least_cost(from, to);
    if (walk_straight(map_, way, from, to, least / good_enough, &route)) {
        return Found::yes;
    }
    if (!is_even(map_, way, from.z) && try_directly(from, to, way, route)) {
        return Found::yes;
    }
    if (chunk_corner(from) == chunk_corner(to) && navigator_.zones().region(from, way)->cells.has(in_chunk(to))) {
        return found_if(cells_->find(from, to, way, any_cost, route));
    }
    if (steps_between(from, to) <= nearby && cells_->find(from, to, way, 3 * cell_cost * nearby, route)) {
        return Found::yes;
    }
    if (!is_even(map_, way, from.z) && try_as_if_flat(from, to, way, route)) {
        return Found::yes;
    }
    if (!find_by_portals(from, to, way, Relief::real, route)) {
        return Found::lost;
    }
    refine(from, to, way, route);
    return Found::yes;
}

/// Where only rough ground is in the way, this costs less than the hierarchy, whose tiles each felled tree outdates.
bool Router::try_directly(Cell from, Cell to, Way way, Route& route) {
    const int steps = steps_between(from, to);
    const bool promising =
        steps <= nearby || (steps <= direct_trip && walk_straight(map_, way, from, to, any_cost, nullptr));
    if (!promising || !search_cells(from, to, way, any_cost, direct_effort * steps)) {
        return false;
    }
    cells_->trace(from, to, route);
    return true;
}

/// Whether A* gets there for less than `limit`, settling at most `effort` cells. Except on a tiny trip it is a little
/// greedy, and may miss a route that is a sixteenth cheaper.
bool Router::search_cells(Cell from, Cell to, Way way, Cost limit, int effort) {
    const bool tiny = std::cmp_less(steps_between(from, to), tiny_route);
    const int weight = tiny ? 64 : far_weight;
    const CostView ground = map_.costs(way, from.z);
    return cells_->run(
               from, way, limit, [&](Cell cell) { return cell == to || --effort < 0; },
               [&](Cell cell) { return ground.least_cost(cell, to) * weight >> 6; }, no_estimate,
               tiny ? CellSearch::Care::exact : CellSearch::Care::rough) == to;
}

/// The way round what blocks a trip is nearly always the best, if rough ground adds little to it.
bool Router::try_as_if_flat(Cell from, Cell to, Way way, Route& route) {
    if (map_.breaks_in(way) || steps_between(from, to) >= rough_trip ||
        std::min(map_.cost(from, way), map_.cost(to, way)) > map_.cheapest(from.z) ||
        !find_by_portals(from, to, way, Relief::flat, route)) {
        return false;
    }
    const std::int64_t diagonals = std::ranges::count_if(route, is_diagonal);
    const Cost least = Cost{2} * map_.cheapest(from.z) *
                       (diagonals * diagonal_length + (std::ssize(route) - diagonals) * straight_length);
    const auto adds_at_most = [&](int percent) {
        return cost_of(map_, way, from, route) <= least + least * percent / 100;
    };
    if (route.size() >= least_flat_route && adds_at_most(hopeless)) {
        polish(from, way, Relief::flat, route);
        if (adds_at_most(little)) {
            return true;
        }
    }
    // Otherwise, if the trip is not long, its cost at least keeps A* within bounds.
    const Cost limit = cost_of(map_, way, from, route).value_or(any_cost);
    if (route.size() > direct_trip) {
        route.clear();
    } else if (search_cells(from, to, way, limit, INT32_MAX)) {
        route.clear();
        cells_->trace(from, to, route);
    }
    return !route.empty();
}

void Router::refine(Cell from, Cell to, Way way, Route& route) {
    const bool even = is_even(map_, way, from.z);
    if (!even) {
        polish(from, way, Relief::real, route);
    }
    // Portals cross borders squarely, and so may pay for a dear cell that a diagonal would miss.
    const std::size_t contrast = 8 * map_.dearest(way, from.z) / map_.cheapest(from.z);
    if (route.size() >= (even ? short_route : short_uneven_route + contrast)) {
        return;
    }
    // Looking only for a route that is much cheaper searches far fewer cells than looking for the cheapest.
    const Cost limit =
        cost_of(map_, way, from, route).value_or(any_cost) / 100 * (route.size() < tiny_route ? 100 : much_cheaper);
    scratch_.clear();
    if (limit > map_.least_cost(from, to) && cells_->find(from, to, way, limit, scratch_)) {
        route = scratch_;
    }
}

bool Router::find_by_portals(Cell from, Cell to, Way way, Relief relief, Route& route) {
    ++long_searches_;
    // The search runs from the goal, so that tracing it back gives the steps in order.
    const int steps = steps_between(from, to);
    const int usual_weight = steps < far_trip ? near_weight : far_weight;
    const int cheapest = relief == Relief::flat ? normal_cost : map_.cheapest(from.z);
    const int weight = steps >= rough_trip && relief == Relief::real && map_.dearest(way, from.z) != cheapest
                           ? rough_weight
                           : usual_weight;
    const auto estimate = [scale = cheapest * weight, end = from + from](Cell middle) {
        return coarse_least(scale, middle, end) >> 6;
    };
    const Region& region = *navigator_.zones().region(from, way);
    PortalSearch::Finish finish;
    portals_->begin(to, way, relief, estimate);
    while (const auto entry = portals_->next(finish.cost - 1, estimate)) {
        if (chunk_corner(entry->cell) == chunk_corner(from) && region.cells.has(in_chunk(entry->cell))) {
            finish.consider(*entry, from);
        }
    }
    if (finish.cost == any_cost) {
        return false;
    }
    portals_->trace_back(finish, route);
    tighten(map_, way, from, route, scratch_);
    return true;
}

Found Router::find_shared(Cell from, Cell to, SharedRoute& shared, Route& route) {
    const Way way = shared.way_;
    if (!begin(from, {to}, way, route)) {
        return Found::unreachable;
    }
    require(&shared.navigator_ == &navigator_ && SharedRoute::hub_for(map_, from, to, way) == shared.hub_,
            "the shared route does not serve this trip");
    if (walk_straight(map_, way, from, to, map_.least_cost(from, to) / good_enough, &route)) {
        return Found::yes;
    }
    ++long_searches_;
    if (shared.revision_ != navigator_.revision()) {
        shared.revision_ = navigator_.revision();
        shared.search_ = std::make_unique<PortalSearch>(navigator_);
        shared.search_->begin(shared.hub_, way, Relief::real, no_estimate);
    }
    PortalSearch::Finish finish;
    shared.search_->consider_settled(from, finish);
    const Region* region = navigator_.zones().region(from, way);
    while (const auto entry = shared.search_->next(finish.cost, no_estimate)) {
        if (chunk_corner(entry->cell) == chunk_corner(from) && region->cells.has(in_chunk(entry->cell))) {
            finish.consider(*entry, from);
        }
    }
    if (finish.cost == any_cost) {
        return Found::lost;
    }
    shared.search_->trace_back(finish, route);
    walk_straight(map_, way, shared.hub_, to, any_cost, &route);
    tighten(map_, way, from, route, scratch_);
    refine(from, to, way, route);
    return Found::yes;
}

void Router::polish(Cell from, Way way, Relief relief, Route& route) {
    const bool real = relief == Relief::real;
    const CostView ground = map_.costs(way, from.z);
    const auto uneven = [&](Cell cell) { return real && navigator_.tiles().at(cell, way).uneven(); };
    for (std::size_t at = 0; at + stretch / 2 < route.size(); at += stretch / 2) {
        const auto steps = std::span(route).subspan(at, std::min(stretch, route.size() - at));
        Cell to = from;
        bool worth_it = uneven(from);
        for (const Direction step : steps) {
            const Cell before = std::exchange(to, to + offsets[step]);
            worth_it = worth_it || ground.cost(to) != ground.cost(before) ||
                       (chunk_corner(to) != chunk_corner(before) && uneven(to));
        }
        scratch_.clear();
        if (worth_it && cells_->find(from, to, way, cost_of(map_, way, from, steps).value_or(0), scratch_,
                                     CellSearch::Care::rough)) {
            const auto first = route.begin() + static_cast<std::ptrdiff_t>(at);
            route.insert(route.erase(first, first + std::ssize(steps)), scratch_.begin(), scratch_.end());
        }
        for (std::size_t i = at; i < std::min(at + stretch / 2, route.size()); ++i) {
            from = from + offsets[route[i]];
        }
    }
}

Found Router::find_around(Cell from, Cell to, Way way, const std::function<bool(Cell)>& avoid, Cost toll,
                          Route& route) {
    if (!begin(from, {to}, way, route)) {
        return Found::unreachable;
    }
    const auto end = cells_->run(
        from, way, any_cost, [&](Cell cell) { return cell == to; },
        [&](Cell cell) { return map_.least_cost(cell, to); }, [&](Cell cell) { return avoid(cell) ? toll : 0; });
    if (end) {
        cells_->trace(from, to, route);
    }
    return found_if(end.has_value());
}

std::optional<Cell> Router::nearest(Cell from, Way way, const Targets& targets) {
    require(map_.edits().empty(), "update the navigator after editing its map");
    const Region* region = navigator_.zones().region(from, way);
    const auto closest = region != nullptr ? targets.nearest(from) : std::nullopt;
    if (!closest || walk_straight(map_, way, from, *closest, any_cost, nullptr)) {
        return closest;
    }
    const auto is_target = [&](Cell cell) { return targets.contains(cell); };
    const auto flood = [&](Cost limit) { return cells_->run(from, way, limit, is_target, no_estimate, no_estimate); };
    if (map_.least_cost(from, *closest) < flood_limit) {
        if (const auto found = flood(flood_limit)) {
            return found;
        }
    }
    // The hierarchy sees only what lies beyond a crossing.
    const bool in_own_region = octile(from, *closest) < chunk_side * diagonal_length &&
                               (region->cells & targets.in_chunk_at(chunk_corner(from))).any();
    return in_own_region ? flood(any_cost) : nearest_by_portals(from, way, targets, *closest);
}

std::optional<Cell> Router::nearest_by_portals(Cell from, Way way, const Targets& targets, Cell closest) {
    ++long_searches_;
    // The targets are asked once for each chunk. From elsewhere in it, none can be nearer by more than the way there;
    // and from far off, hardly any other is nearer.
    struct Answer {
        Cell asked{-1, -1};
        Cell target;
    };
    std::array<Answer, 64> answers;
    Cell last = closest;
    const auto estimate = [&](Cell middle) {
        const Cell centre = chunk_corner({middle.x / 2, middle.y / 2}) + Cell{chunk_side / 2, chunk_side / 2};
        const Cell asked{std::min(centre.x, map_.size().width - 1), std::min(centre.y, map_.size().height - 1), from.z};
        Answer& answer = answers[(centre.y >> chunk_shift & 7) << 3 | (centre.x >> chunk_shift & 7)];
        if (answer.asked != asked) {
            last = targets.nearest_given(asked, last);
            answer = {asked, last};
        }
        const Cell target = answer.target + answer.target;
        if (steps_between(asked, answer.target) > 3 * chunk_side / 2) {
            return coarse_least(normal_cost, middle, target) * far_weight / 64;
        }
        return std::max<Cost>(
            coarse_least(normal_cost, asked + asked, target) - coarse_least(normal_cost, asked + asked, middle), 0);
    };
    PortalSearch::Finish finish;
    portals_->begin(from, way, Relief::flat, estimate);
    for (int crossings = 0; const auto entry = portals_->next(finish.cost - 1, estimate); ++crossings) {
        if (crossings == most_crossings) {
            return finish.cost == any_cost ? targets.nearest(entry->cell) : finish.cell;
        }
        const Cell centre = chunk_corner(entry->cell) + Cell{chunk_side / 2, chunk_side / 2};
        if (estimate(entry->cell + entry->cell) >
            coarse_least(normal_cost, centre + centre, chunk_corner(centre) + chunk_corner(centre))) {
            continue;
        }
        const Cell corner = chunk_corner(entry->cell);
        const ChunkMask here = navigator_.zones().region(entry->cell, way)->cells & targets.in_chunk_at(corner);
        const auto consider = [&](int place) {
            const Cell cell = corner + chunk_offset(place);
            if (entry->cost + coarse_least(normal_cost, entry->cell + entry->cell, cell + cell) < finish.cost) {
                finish.consider(*entry, cell);
            }
        };
        // The closest first, as that rules out most of the rest.
        int first = INT32_MAX;
        here.each([&](int place) {
            first = std::min(first, octile(entry->cell, corner + chunk_offset(place)) * chunk_cells + place);
        });
        if (here.any()) {
            consider(first % chunk_cells);
            here.each(consider);
        }
    }
    return finish.cost == any_cost ? std::nullopt : std::optional(finish.cell);
}

std::size_t long_searches(std::span<const Router> routers) {
    return std::ranges::fold_left(routers, std::size_t{0},
                                  [](std::size_t sum, const Router& router) { return sum + router.long_searches(); });
}

} // namespace croft
