#include <croft/work/by_walk.hpp>

#include <algorithm>

namespace croft {
namespace {

/// How many candidates are compared round one place, and how many of those may each cost a search.
constexpr std::size_t most_compared = 48;
constexpr int most_searches = 4;
/// A candidate is searched for only if it could save this much, and one part in so many of the best trip.
constexpr Distance worth_a_search = 2 * straight_length;
constexpr int parts_of_a_trip = 8;
/// Nor is it if it is in sight of one that has been, within this many steps, and has no greater bonus.
constexpr int same_spot = 6;
/// A fetch that is this close to the shortest possible is not worth improving.
constexpr Distance small_detour = 6 * straight_length;
constexpr Cost cost_per_length = cell_cost / straight_length;

constexpr Distance length_of(int cells) {
    return Distance{cells} * straight_length;
}

/// The cells of some shelves that a wish does not rule out at a glance.
auto eligible_of(const Shelves& shelves, Cell walker, const Wish<Cell>& wish) {
    const auto will_do = [&wish](Cell cell) { return !wish.bonus || wish.bonus(cell); };
    return ShelvesWhere(shelves, will_do, walker, length_of(wish.range));
}

/// The `most_compared` cells that are nearest to a centre, as the crow flies.
std::vector<Cell> cells_round(const Shelf& shelf, Cell centre, Distance bound) {
    std::vector<std::pair<Distance, Cell>> heap;
    bound = std::clamp<Distance>(bound, 0, any_distance);
    shelf.cells.search<Walk>(centre, bound, [&](Cell cell, Distance distance) {
        heap.emplace_back(distance, cell);
        std::ranges::push_heap(heap);
        if (heap.size() > most_compared) {
            std::ranges::pop_heap(heap);
            heap.pop_back();
            bound = heap.front().first;
        }
    });
    std::vector<Cell> cells;
    cells.reserve(heap.size());
    for (const auto& [distance, cell] : heap) {
        cells.push_back(cell);
    }
    return cells;
}

} // namespace

/// The best cell so far. Of equals, it keeps the first.
class ByWalk::Contest {
public:
    Contest(const ByWalk& walk, const Wish<Cell>& wish) : walk_(walk), wish_(wish) {}

    std::optional<Cell> winner() const { return winner_; }
    /// No trip that is longer than this can win.
    Distance longest_trip() const { return least_ + length_of(wish_.most_bonus); }

    /// Measures those that could win, the likeliest first. Says whether any of them was no straight walk.
    bool enter(std::span<const Cell> cells, int searches = most_searches) {
        std::vector<std::pair<Distance, Cell>> hopefuls;
        for (const Cell cell : cells) {
            if (const std::optional<int> bonus = wish_.bonus ? wish_.bonus(cell) : 0) {
                hopefuls.emplace_back(flight_by(cell) - length_of(*bonus), cell);
            }
        }
        std::ranges::sort(hopefuls);
        const int allowed = searches;
        for (const auto& [at_best, cell] : hopefuls) {
            if (at_best >= least_) {
                break;
            }
            if (cell == winner_) {
                continue;
            }
            if (is_straight(cell)) {
                if (octile(walk_.from_, cell) <= length_of(wish_.range)) {
                    winner_ = cell;
                    least_ = at_best;
                }
            } else if (searches > 0 && is_worth_a_search(cell, at_best)) {
                --searches;
                measure(cell, at_best);
            }
        }
        return searches < allowed;
    }
    void enter(std::optional<Cell> cell) {
        if (cell) {
            enter(std::span(&*cell, 1));
        }
    }

private:
    Distance flight_by(Cell cell) const {
        return Distance{octile(walk_.from_, cell)} + (wish_.then ? octile(cell, *wish_.then) : 0);
    }
    bool is_straight(Cell cell) const {
        return walk_.is_straight(walk_.from_, cell) && (!wish_.then || walk_.is_straight(cell, *wish_.then));
    }

    bool is_worth_a_search(Cell cell, Distance at_best) const {
        const Distance bonus = flight_by(cell) - at_best;
        if (winner_ && at_best + std::max(worth_a_search, flight_by(*winner_) / parts_of_a_trip) >= least_) {
            return false;
        }
        return std::ranges::none_of(measured_, [&](const auto& other) {
            return bonus <= other.second && steps_between(cell, other.first) <= same_spot && winner_ &&
                   walk_.is_straight(cell, other.first);
        });
    }

    void measure(Cell cell, Distance at_best) {
        const Distance bonus = flight_by(cell) - at_best;
        measured_.emplace_back(cell, bonus);
        const Distance limit = least_ + bonus - 1;
        const std::optional<Distance> there = walk_.length(walk_.from_, cell, std::min(limit, length_of(wish_.range)));
        if (!there) {
            return;
        }
        if (const std::optional<Distance> on = wish_.then ? walk_.length(cell, *wish_.then, limit - *there) : 0) {
            winner_ = cell;
            least_ = *there + *on - bonus;
        }
    }

    const ByWalk& walk_;
    const Wish<Cell>& wish_;
    std::optional<Cell> winner_;
    Distance least_ = any_distance;
    std::vector<std::pair<Cell, Distance>> measured_; ///< with their bonuses
};

bool ByWalk::is_straight(Cell from, Cell to) const {
    return walk_straight(navigator_.map(), way_, from, to, any_cost, nullptr);
}

std::optional<Distance> ByWalk::length(Cell from, Cell to, Distance limit) const {
    const Distance flight = octile(from, to);
    if (flight > limit) {
        return std::nullopt;
    }
    if (is_straight(from, to)) {
        return flight;
    }
    return router_.distance(from, {to, true}, way_, limit * cost_per_length).transform([&](Cost cost) {
        return std::max(flight, cost / cost_per_length);
    });
}

std::optional<Cell> ByWalk::best(const Shelves& shelves, const Wish<Cell>& wish) const {
    const auto eligible = eligible_of(shelves, from_, wish);
    const std::optional<Cell> nearest = router_.nearest(from_, way_, eligible);
    if (!nearest) {
        return std::nullopt;
    }
    const bool is_only = shelves.size() == 1;
    // Going there and back is the most that it can add to a fetch.
    const bool is_on_the_way =
        !wish.then || (2 * Distance{octile(from_, *nearest)} <= small_detour && is_straight(from_, *nearest));
    if (wish.range == Wish<Cell>::anywhere && (is_only || (wish.most_bonus == 0 && is_on_the_way))) {
        return nearest;
    }
    Contest contest(*this, wish);
    contest.enter(nearest);
    if (wish.then && contest.longest_trip() > octile(from_, *wish.then) + small_detour) {
        const Cell end = *wish.then;
        if (navigator_.zones().zone(end, way_) == navigator_.zones().zone(from_, way_)) {
            contest.enter(router_.nearest(end, way_, eligible));
        }
        const Cell middle{(from_.x + end.x) / 2, (from_.y + end.y) / 2, from_.z};
        for (const Shelf* shelf : shelves.all()) {
            contest.enter(cells_round(*shelf, middle, contest.longest_trip() / 2));
        }
    }
    if (wish.most_bonus == 0) {
        return contest.winner();
    }
    for (const Shelf* shelf : shelves.all()) {
        const Distance farthest = std::min(contest.longest_trip(), length_of(wish.range));
        const std::vector<Cell> close = cells_round(*shelf, from_, farthest);
        // If the closest are behind a wall, there may be others that are nearer by the walk.
        if (!contest.enter(close) || close.size() <= std::size_t{most_searches}) {
            continue;
        }
        const Shelves one(*shelf);
        const std::optional<Cell> found =
            one.contains(*nearest) ? nearest : router_.nearest(from_, way_, eligible_of(one, from_, wish));
        if (found && found != nearest) {
            contest.enter(found);
        }
        if (found && !std::ranges::contains(close, *found)) {
            contest.enter(cells_round(*shelf, *found, length_of(wish.most_bonus)));
        }
    }
    return contest.winner();
}

ThingId ByWalk::best(const Things& things, const KindSet& kinds, const Wish<ThingId>& wish) const {
    const auto bonus_of = [&](ThingId thing) { return wish.bonus ? wish.bonus(thing) : 0; };
    // Of a large thing, it is the nearest cell that can be touched.
    const auto place_of = [&](ThingId thing) {
        std::optional<Cell> place;
        things.area(thing).each([&](Cell cell) {
            if ((!place || octile(from_, cell) < octile(from_, *place)) &&
                navigator_.reachable(from_, {cell, true}, way_)) {
                place = cell;
            }
        });
        return place;
    };
    const auto suits = [&](ThingId thing) { return bonus_of(thing) && place_of(thing); };
    const int radius = std::min(wish.range, 2 * max_map_side);
    // This spares asking about each stack of a pile. A large thing may be touched on another cell than its own.
    const auto may_be_reached = [&](Cell cell) {
        return navigator_.reachable(from_, {cell, true}, way_) ||
               std::ranges::any_of(detail::Footprints::forms,
                                   [&](Form form) { return static_cast<bool>(things.large_at(cell, form)); });
    };
    const ThingId closest = kinds.nearest(from_, radius, suits, may_be_reached);
    if (!closest) {
        return {};
    }
    if (const Cell place = place_of(closest).value(); wish.most_bonus == 0 && !wish.then && is_straight(from_, place) &&
                                                      octile(from_, place) <= length_of(wish.range)) {
        return closest;
    }
    const std::vector<ThingId> few = kinds.nearest_few(from_, radius, most_compared, suits, may_be_reached);
    std::vector<Cell> places;
    places.reserve(few.size());
    for (const ThingId thing : few) {
        places.push_back(place_of(thing).value());
    }
    const auto best_at = [&](Cell cell) {
        ThingId found;
        for (std::size_t i = 0; i < few.size(); ++i) {
            if (places[i] == cell && (!found || bonus_of(few[i]) > bonus_of(found))) {
                found = few[i];
            }
        }
        return found;
    };
    const Wish<Cell> for_place{wish.range, wish.then, [&](Cell cell) { return bonus_of(best_at(cell)); },
                               wish.most_bonus};
    Contest contest(*this, for_place);
    // No one search finds the nearest of these, so more are measured.
    contest.enter(places, 4 * most_searches);
    return contest.winner().transform(best_at).value_or(ThingId{});
}

} // namespace croft
