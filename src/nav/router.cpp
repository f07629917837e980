#include "hop.hpp"
#include "savings.hpp"
#include "searches.hpp"
#include "straight.hpp"

namespace croft {
namespace {

// Portals make a route longer by a few steps at each border. A long route absorbs that, and smoothing takes most of it
// out. A short one is held against a search of cells for one that is much cheaper, which settles far fewer cells than
// a search for the cheapest.

/// Routes of fewer steps than these are held so, the first more closely than the second.
constexpr int tiny_route = 20;
constexpr int short_route = 64;
/// The second has this many more steps for each time over three that the dearest cell costs the cheapest.
constexpr int steps_for_contrast = 10;
/// The thousandths of its cost that no other route may go below. They leave room for coarse costs.
constexpr int tiny_route_share = 987;
constexpr int short_route_share = 932;
constexpr int uneven_route_share = 915;
/// The same for a route by flat tiles, held against its cost on flat ground.
constexpr int flat_route_share = 955;
/// A straight walk may cost one part in so many over the least: if it is tiny, and otherwise.
constexpr int tiny_straight_parts = 64;
constexpr int straight_parts = 25;

/// Trips of up to this many steps, as the crow flies, go straight to a search of cells.
constexpr int nearby = 3;
/// Up to the first of these, a strip is tried before the portals. From the second on, it may be a wide one.
constexpr int strip_trip = 100;
constexpr int wide_strip_trip = 10;
/// If that is not proved good, one of fewer steps than this goes on to a search of cells. Its route by portals would
/// have to be held against one too.
constexpr int direct_trip = 40;
/// Flat tiles are searched for a walk of up to this many cells.
constexpr int flat_walk = 128;
/// A distance is taken from a smoothed route if it is under this many steps, and not from the portals alone.
constexpr int short_distance = 96;
/// So is any distance, where one cell costs this many times another.
constexpr int great_contrast = 6;

/// For a route of so many steps over such ground, the thousandths of its cost that no other may go below, or 0.
int share_to_hold(std::ptrdiff_t steps, CostRange ground) {
    if (steps < tiny_route) {
        return tiny_route_share;
    }
    if (ground.is_even()) {
        return steps < short_route ? short_route_share : 0;
    }
    const int contrast = std::max(ground.dearest / ground.cheapest - 3, 0);
    return steps < short_route + steps_for_contrast * contrast ? uneven_route_share : 0;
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

    ChunkMask in_chunk_at(Cell corner) const override {
        ChunkMask found;
        for (const Cell side : sides) {
            if (chunk_corner(centre_ + side) == corner && contains(centre_ + side)) {
                found.add(in_chunk(centre_ + side));
            }
        }
        return found;
    }

private:
    const Zones& zones_;
    Cell centre_;
    Way way_;
    ZoneId zone_;
};

bool has_links_near(const Map& map, Cell from, Cell to) {
    if (map.links().empty()) {
        return false;
    }
    const Area area = Area::between(from, to).grown(WideStrip::lanes).clipped(map.size().area());
    for (int y = chunk_corner(area.min).y; y <= area.max.y; y += chunk_side) {
        for (int x = chunk_corner(area.min).x; x <= area.max.x; x += chunk_side) {
            if (!map.links().in_chunk_of({x, y, from.z}).empty()) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

Router::Router(const Navigator& navigator)
    : navigator_(navigator), map_(navigator.map()), searches_(std::make_unique<Searches>(navigator)) {}

Router::Router(Router&&) noexcept = default;
Router::~Router() = default;

bool Router::is_reachable(Cell from, Goal goal, Way way) const {
    require(map_.edits().empty(), "update the navigator after editing its map");
    return navigator_.reachable(from, goal, way);
}

/// The open cell that a trip to a goal within reach ends on.
std::optional<Cell> Router::last_cell(Cell from, Goal goal, Way way) {
    if (map_.open(goal.cell, way)) {
        return goal.cell;
    }
    const Zones& zones = navigator_.zones();
    return nearest(from, way, Beside(zones, goal.cell, way, zones.zone(from, way)));
}

Found Router::find(Cell from, Goal goal, Way way, Route& route) {
    route.clear();
    if (!is_reachable(from, goal, way)) {
        return Found::unreachable;
    }
    const std::optional<Cell> to = last_cell(from, goal, way);
    if (!to || !(try_short({from, *to, way}, &route) || find_by_portals({from, *to, way}, route))) {
        return Found::lost;
    }
    if (*to != goal.cell) {
        route.push_back(direction_of(goal.cell - *to));
    }
    return Found::yes;
}

std::optional<Cost> Router::distance(Cell from, Goal goal, Way way, Cost limit) {
    limit = std::min(limit, any_cost);
    if (!map_.edits().empty()) {
        const Cost flight = Cost{2} * normal_cost * octile(from, goal.cell);
        return flight <= limit && navigator_.reachable(from, goal, way) ? std::optional(flight) : std::nullopt;
    }
    if (!is_reachable(from, goal, way)) {
        return std::nullopt;
    }
    const std::optional<Cell> to = last_cell(from, goal, way);
    if (!to || navigator_.savings().estimate(from, *to, limit).between(from, *to) > limit) {
        return std::nullopt;
    }
    const std::optional<Cost> cost = measure({from, *to, way}, limit);
    return cost && *cost <= limit ? cost : std::nullopt;
}

/// The cost of a walk, unless it is known to be over `limit`.
std::optional<Cost> Router::measure(const Trip& trip, Cost limit) {
    if (const auto cost = try_short(trip, nullptr)) {
        return cost;
    }
    if (limit < short_route * cell_cost) {
        return search_cells(trip, limit + 1, nullptr);
    }
    ++long_searches_;
    const bool great = map_.dearest(trip.way, trip.from.z) >= great_contrast * map_.cheapest(trip.from.z);
    const int rate = std::max({map_.cost(trip.from, trip.way), map_.cost(trip.to, trip.way), normal_cost});
    const Cost worth_smoothing = great ? any_cost : short_distance * cell_cost * rate / normal_cost;
    const Coarse coarse_limit = std::min(coarse_cost(std::max(limit, worth_smoothing)) + 2, coarse_far);
    const Coarse by_portals = searches_->portals.find(trip.from, trip.to, trip.way, coarse_limit);
    if (by_portals == coarse_far) {
        return coarse_limit == coarse_far ? search_cells(trip, limit + 1, nullptr) : std::nullopt;
    }
    if (fine_cost(by_portals) >= worth_smoothing) {
        return fine_cost(by_portals);
    }
    Route& route = searches_->route_to_measure;
    route.clear();
    finish_by_portals(trip, route);
    return cost_of(map_, trip.way, trip.from, route);
}

Found Router::find_exact(Cell from, Cell to, Way way, Route& route) {
    route.clear();
    if (!is_reachable(from, {to}, way)) {
        return Found::unreachable;
    }
    return found_if(search_cells({from, to, way}, any_cost, &route).has_value());
}

// Each of the following gives the cost of the walk that it finds, if any, and puts its steps in `route`, if given.

/// The cheapest, if it costs less than `limit`.
std::optional<Cost> Router::search_cells(const Trip& trip, Cost limit, Route* route) {
    const Estimate estimate = navigator_.savings().estimate(trip.from, trip.to, limit);
    if (estimate.between(trip.from, trip.to) >= limit) {
        return std::nullopt;
    }
    const auto end = searches_->cells.run(
        trip.from, trip.way, limit, [to = trip.to](Cell cell) { return cell == to; },
        LeastLeft(map_, trip.way, trip.to, estimate.step_by_step()), [](Cell) { return 0; });
    if (!end) {
        return std::nullopt;
    }
    if (route != nullptr) {
        route->clear();
        searches_->cells.trace(trip.from, trip.to, *route);
    }
    return searches_->cells.cost_to(trip.to);
}

/// These ways need nothing that a felled tree outdates, as it does the tiles and blocks of the hierarchy.
std::optional<Cost> Router::try_short(const Trip& trip, Route* route) {
    if (trip.from.z != trip.to.z) {
        return std::nullopt;
    }
    if (const auto cost = try_straight(trip, route)) {
        return cost;
    }
    if (steps_between(trip.from, trip.to) <= nearby) {
        if (const auto cost = try_nearby(trip, route)) {
            return cost;
        }
    } else if (steps_between(trip.from, trip.to) <= strip_trip) {
        // Where rough ground makes a walk dear, it takes a wider strip to prove that no detour is cheaper.
        const bool even = map_.dearest(trip.way, trip.from.z) == map_.cheapest(trip.from.z);
        const bool narrow = even || steps_between(trip.from, trip.to) < wide_strip_trip;
        if (const auto cost =
                narrow ? try_strip(searches_->narrow, trip, route) : try_strip(searches_->wide, trip, route)) {
            return cost;
        }
    }
    return is_within_region(trip) ? search_cells(trip, any_cost, route) : std::nullopt;
}

bool Router::is_within_region(const Trip& trip) const {
    return chunk_corner(trip.from) == chunk_corner(trip.to) &&
           navigator_.zones().region(trip.from, trip.way)->cells.has(in_chunk(trip.to));
}

std::optional<Cost> Router::try_nearby(const Trip& trip, Route* route) {
    const CostView ground = map_.costs(trip.way, trip.from.z);
    const int rate = std::max(ground.cost(trip.from), ground.cost(trip.to));
    const Cost limit = 5 * nearby * cell_cost * rate / normal_cost;
    if (map_.links().empty()) {
        const LeastLeft least(map_, trip.way, trip.to,
                              navigator_.savings().estimate(trip.from, trip.to, limit).step_by_step());
        if (const auto cost = hop(ground, trip.from, least, limit, tiny_route_share, route)) {
            return cost;
        }
    }
    const auto cost = search_cells(trip, limit, route);
    return cost ? cost : try_flat(trip, route);
}

/// For a trip that has something in its way. It goes by the flat tiles, which only a wall outdates, and then dodges
/// what is slow. No walk costs much less than one would on flat ground, so if this one costs little more, it is good.
std::optional<Cost> Router::try_flat(const Trip& trip, Route* route) {
    const int level = trip.from.z;
    if (map_.dearest(trip.way, level) == map_.cheapest(level) || !map_.links().empty() || is_within_region(trip) ||
        navigator_.savings().estimate(trip.from, trip.to, flat_walk * cell_cost).bare.saving > 0) {
        return std::nullopt;
    }
    ++long_searches_;
    if (searches_->portals.find_flat(trip.from, trip.to, trip.way, coarse_cost(flat_walk * cell_cost)) == coarse_far) {
        return std::nullopt;
    }
    Route& steps = route != nullptr ? *route : searches_->route_to_measure;
    steps.clear();
    const int taut = searches_->smoother.pull_taut_and_polish(map_.costs(trip.way, level), trip.from,
                                                              searches_->portals.trace(), steps);
    const Cost cost = cost_of(map_, trip.way, trip.from, steps).value();
    if (std::ssize(steps) < tiny_route) {
        return search_cells(trip, cost * tiny_route_share / 1000, route).value_or(cost);
    }
    const Cost at_ends = LeastLeft(map_, trip.way, trip.to, {}).at_ends(trip.from);
    if (cost * flat_route_share / 1000 <= Cost{2} * normal_cost * taut + at_ends) {
        return cost;
    }
    if (cost < direct_trip * cell_cost) {
        return search_cells(trip, cost * short_route_share / 1000, route).value_or(cost);
    }
    steps.clear();
    return std::nullopt;
}

std::optional<Cost> Router::try_straight(const Trip& trip, Route* route) const {
    const int length = octile(trip.from, trip.to);
    const Cost on_bare_ground = Cost{2} * length * std::max(map_.cheapest(trip.from.z), normal_cost);
    const Estimate::Bound least = navigator_.savings().estimate(trip.from, trip.to, on_bare_ground).best_over(length);
    const int parts = steps_between(trip.from, trip.to) < tiny_route ? tiny_straight_parts : straight_parts;
    const Cost at_ends = LeastLeft(map_, trip.way, trip.to, least).at_ends(trip.from);
    const Cost slack = least.over(length) / parts - least.saving + at_ends;
    if (slack < 0) {
        return std::nullopt;
    }
    return walk_straight_at(least.rate, map_.costs(trip.way, trip.from.z), trip.from, trip.to, slack, route);
}

std::optional<Cost> Router::try_strip(auto& strip, const Trip& trip, Route* route) {
    const int steps = steps_between(trip.from, trip.to);
    if (!strip.cross(map_.costs(trip.way, trip.from.z), trip.from, trip.to)) {
        return try_flat(trip, route);
    }
    const int share = steps < tiny_route ? tiny_route_share : short_route_share;
    const Estimate estimate = navigator_.savings().estimate(trip.from, trip.to, strip.cost());
    const Estimate::Bound least = estimate.step_by_step();
    const int length = octile(trip.from, trip.to);
    const Estimate::Bound best = estimate.best_over(length);
    const bool proved =
        strip.cost() * share / 1000 <=
            best.over(length) + LeastLeft(map_, trip.way, trip.to, best).at_ends(trip.from) ||
        (least.saving == 0 && !has_links_near(map_, trip.from, trip.to) && strip.prove(share, least.rate));
    if (!proved) {
        if (steps >= direct_trip) {
            return std::nullopt;
        }
        if (const auto cost = search_cells(trip, strip.cost() * share / 1000, route)) {
            return cost;
        }
    }
    if (route != nullptr) {
        strip.trace(*route);
    }
    return strip.cost();
}

bool Router::find_by_portals(const Trip& trip, Route& route) {
    ++long_searches_;
    if (searches_->portals.find(trip.from, trip.to, trip.way, coarse_far) == coarse_far) {
        // Only a walk of hundreds of thousands of steps costs too much for the portals to count.
        return search_cells(trip, any_cost, &route).has_value();
    }
    finish_by_portals(trip, route);
    return true;
}

/// Makes a route of what the portals have just found.
void Router::finish_by_portals(const Trip& trip, Route& route) {
    trace_portals(trip, route);
    if (const int share = share_to_hold(std::ssize(route), searches_->portals.traced_costs()); share > 0) {
        search_cells(trip, cost_of(map_, trip.way, trip.from, route).value_or(0) * share / 1000, &route);
    }
}

/// Appends the route that the portals have just found. Each part that lies between links is smoothed by itself.
void Router::trace_portals(const Trip& trip, Route& route) {
    std::span<const PackedRun> runs = searches_->portals.trace();
    for (Cell from = trip.from;;) {
        const auto link = map_.links().empty() ? runs.end() : std::ranges::find_if(runs, is_link, &PackedRun::step);
        const std::span on_foot(runs.begin(), link);
        const std::size_t before = route.size();
        if (searches_->portals.traced_costs().is_even()) {
            searches_->smoother.pull_taut(map_.costs(trip.way, from.z), map_.cost(from, trip.way), from, on_foot,
                                          route);
        } else {
            searches_->smoother.polish(map_.costs(trip.way, from.z), from, on_foot, route);
        }
        if (link == runs.end()) {
            return;
        }
        for (const Direction step : std::span(route).subspan(before)) {
            from = from + offsets[step];
        }
        from = map_.links().taken_by(from, link->step())->to;
        route.push_back(link->step());
        runs = {link + 1, runs.end()};
    }
}

Found Router::find_around(Cell from, Cell to, Way way, const std::function<bool(Cell)>& avoid, Cost toll,
                          Route& route) {
    route.clear();
    if (!is_reachable(from, {to}, way)) {
        return Found::unreachable;
    }
    const auto end = searches_->cells.run(
        from, way, any_cost, [&](Cell cell) { return cell == to; },
        LeastLeft(map_, way, to, navigator_.savings().estimate(from, to, any_cost).step_by_step()),
        [&](Cell cell) { return avoid(cell) ? toll : 0; });
    if (end) {
        searches_->cells.trace(from, to, route);
    }
    return found_if(end.has_value());
}

} // namespace croft
