#include "straight.hpp"

namespace croft {

std::optional<Cost> walk_straight_at(int rate, const CostView ground, Cell from, Cell to, Cost slack, Route* route) {
    const Cell offset = to - from;
    const Cell span = gap(from, to);
    const Direction straight = direction_of(span.x >= span.y ? Cell{offset.x, 0} : Cell{0, offset.y});
    const Direction diagonal = direction_of(offset);
    const Cell ahead = offsets[straight];
    const Cell aside = offsets[diagonal] - ahead;
    const int steps = steps_between(from, to);
    const int diagonals = std::min(span.x, span.y);
    const std::size_t before = route != nullptr ? route->size() : 0;
    Direction* next_step = nullptr;
    if (route != nullptr) {
        route->resize(before + steps);
        next_step = route->data() + before;
    }
    Cost spent = 0;
    int diagonals_left = diagonals;
    int here = ground.cost(from);
    // Keeping to the true line leaves steps of both kinds, to dodge with, until the end.
    int drift = steps / 2;
    for (int left = steps; left > 0; --left) {
        const auto [front, side, corner] = ground.with_neighbours(from, [&](auto cost_at) {
            return std::array{cost_at(ahead.x, ahead.y), cost_at(aside.x, aside.y),
                              cost_at(ahead.x + aside.x, ahead.y + aside.y)};
        });
        drift += diagonals;
        bool turns = diagonals_left == left || (diagonals_left > 0 && drift >= steps);
        if (((front ^ rate) | (side ^ rate) | (corner ^ rate) | (here ^ rate)) != 0) [[unlikely]] {
            const auto excess = [&](bool allowed, int length, int there) {
                return allowed ? Cost{length} * std::max(here + there - 2 * rate, 0) : 2 * any_cost;
            };
            const Cost by_straight = excess(diagonals_left < left && front != 0, straight_length, front);
            const Cost by_diagonal =
                excess(diagonals_left > 0 && std::min({front, side, corner}) != 0, diagonal_length, corner);
            if (by_straight != by_diagonal) {
                turns = by_diagonal < by_straight;
            }
            spent += std::min(by_straight, by_diagonal);
            if (spent > slack) {
                if (route != nullptr) {
                    route->resize(before);
                }
                return std::nullopt;
            }
            here = turns ? corner : front;
        }
        const int turn = static_cast<int>(turns);
        drift -= turn * steps;
        diagonals_left -= turn;
        from.x += ahead.x + turn * aside.x;
        from.y += ahead.y + turn * aside.y;
        if (next_step != nullptr) {
            *next_step++ = turns ? diagonal : straight;
        }
    }
    return Cost{2} * rate * octile(span) + spent;
}

int length_of(std::span<const Direction> steps) {
    const auto diagonals = static_cast<int>(std::ranges::count_if(steps, is_diagonal));
    return diagonals * diagonal_length + (static_cast<int>(steps.size()) - diagonals) * straight_length;
}

bool walk_straight(const Map& map, Way way, Cell from, Cell to, Cost slack, Route* route) {
    return from.z == to.z && walk_straight_at(std::max(map.cheapest(from.z), normal_cost), map.costs(way, from.z), from,
                                              to, std::min(slack, any_cost), route);
}

} // namespace croft
