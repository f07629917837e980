#include <croft/nav/route.hpp>

#include <algorithm>

namespace croft {
namespace {

/// None if a step is not allowed.
std::optional<Cost> cost_on(const CostView ground, Cell from, std::span<const Direction> route) {
    Cost total = 0;
    for (const Direction step : route) {
        const Cost cost = ground.step_cost(from, step);
        if (cost == 0) {
            return std::nullopt;
        }
        total += cost;
        from = from + offsets[step];
    }
    return total;
}

/// A route being pulled taut, a step at a time.
///
/// A route is as short as it can be, among those that pass each obstacle on the same side, when it has no bend that
/// could be moved inward. A bend is a run in one direction between a step that turns into it and a step that turns on
/// out of it; cutting it makes one straight run between the same two cells. Steps move one at a time from `ahead` to
/// `done`. When one completes a bend whose cut is legal and cheaper, the bend is taken off `done` and the cut is put
/// back on `ahead`, as it may make a new bend with what came before. Each cut lowers the cost, so this ends, and it
/// needs no search and no test of a line of sight.
class Taut {
public:
    Taut(CostView ground, Cell from, Route& done, Route& ahead)
        : ground_(ground), end_(from), done_(done), ahead_(ahead) {}

    void pull() {
        while (!ahead_.empty()) {
            const Direction step = ahead_.back();
            ahead_.pop_back();
            if (done_.empty() || done_.back() == step || !cut_bend(step)) {
                done_.push_back(step);
                end_ = end_ + offsets[step];
            }
        }
    }

private:
    bool cut_bend(Direction out) {
        const Direction last = done_.back();
        const int turn = (out - last) & 7;
        std::size_t run = 0;
        if (turn == 1 || turn == 7) {
            while (run < done_.size() && done_[done_.size() - 1 - run] == last) {
                ++run;
            }
            if (run == done_.size() || turned(done_[done_.size() - 1 - run], turn) != last) {
                return false;
            }
        }
        const Direction in = done_[done_.size() - 1 - run];
        const int along = static_cast<int>(run);
        const Cell start = end_ - Cell{offsets[last].x * along, offsets[last].y * along} - offsets[in];
        const Cell finish = end_ + offsets[out];
        const int steps = steps_between(start, finish);
        const Direction straight = direction_of(finish - start);
        if (!cheaper(start, straight, steps, run + 1, out)) {
            return false;
        }
        done_.resize(done_.size() - run - 1);
        ahead_.insert(ahead_.end(), steps, straight);
        end_ = start;
        return true;
    }

    /// Whether `steps` steps from `start` are legal, and cheaper than the last `replaced` steps and then `out`.
    bool cheaper(Cell start, Direction straight, int steps, std::size_t replaced, Direction out) const {
        Cost cost = 0;
        Cell at = start;
        for (int i = 0; i < steps; ++i, at = at + offsets[straight]) {
            const Cost step = ground_.step_cost(at, straight);
            if (step == 0) {
                return false;
            }
            cost += step;
        }
        if (cost == ground_.least_cost(start, at)) {
            return true;
        }
        return cost <
               cost_on(ground_, start, std::span(done_).last(replaced)).value_or(0) + ground_.step_cost(end_, out);
    }

    CostView ground_;
    Cell end_;
    Route& done_;
    Route& ahead_; ///< the next step last
};

} // namespace

void list_cells(Cell from, std::span<const Direction> route, std::vector<Cell>& cells) {
    cells.resize(route.size() + 1);
    auto out = cells.begin();
    *out = from;
    for (const Direction step : route) {
        from = from + offsets[step];
        *++out = from;
    }
}

std::optional<Cost> cost_of(const Map& map, Way way, Cell from, std::span<const Direction> route) {
    return cost_on(map.costs(way, from.z), from, route);
}

void reverse_route(std::span<Direction> route) {
    std::ranges::reverse(route);
    std::ranges::transform(route, route.begin(), opposite);
}

bool walk_straight(const Map& map, Way way, Cell from, Cell to, Cost slack, Route* route) {
    if (from.z != to.z) {
        return false;
    }
    const CostView ground = map.costs(way, from.z);
    const Cell offset = to - from;
    const Cell span = gap(from, to);
    const std::array<Direction, 2> headings{direction_of(span.x >= span.y ? Cell{offset.x, 0} : Cell{0, offset.y}),
                                            direction_of(offset)};
    const std::array<Cost, 2> least{Cost{2} * straight_length * ground.cheapest(),
                                    Cost{2} * diagonal_length * ground.cheapest()};
    const int steps = steps_between(from, to);
    const int diagonals = std::min(span.x, span.y);
    // There are two kinds of step: 0 is straight, and 1 is diagonal.
    std::array left{steps - diagonals, diagonals};
    const std::size_t before = route != nullptr ? route->size() : 0;
    // Keeping to the true line leaves steps of both kinds, to dodge with, until the end.
    int drift = steps / 2;
    for (int i = 0; i < steps; ++i) {
        drift += diagonals;
        int kind = left[0] == 0 || (left[1] > 0 && drift >= steps) ? 1 : 0;
        Cost excess = ground.step_cost(from, headings[kind]) - least[kind];
        if (excess != 0 && left[1 - kind] > 0) {
            const Cost other = ground.step_cost(from, headings[1 - kind]) - least[1 - kind];
            if (other >= 0 && (excess < 0 || other < excess)) {
                kind = 1 - kind;
                excess = other;
            }
        }
        if (excess < 0 || excess > slack) {
            if (route != nullptr) {
                route->resize(before);
            }
            return false;
        }
        slack -= excess;
        drift -= kind * steps;
        --left[kind];
        from = from + offsets[headings[kind]];
        if (route != nullptr) {
            route->push_back(headings[kind]);
        }
    }
    return true;
}

void tighten(const Map& map, Way way, Cell from, Route& route, Route& scratch) {
    scratch.assign(route.rbegin(), route.rend());
    route.clear();
    Taut(map.costs(way, from.z), from, route, scratch).pull();
}

} // namespace croft
