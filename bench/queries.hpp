// Making queries for routes, answering them, and judging the answers. It uses only the API that release 0.1.0 also has.
#pragma once

#include "bench.hpp"

#include <croft/core/random.hpp>
#include <croft/nav/router.hpp>
#include <croft/scenario/moving_ai.hpp>

namespace croft::bench {

/// Pairs of joined cells that are from `nearest` to `farthest` steps apart on open ground.
inline std::vector<Query> random_queries(const Navigator& navigator, std::size_t count, int nearest, int farthest) {
    const Size size = navigator.map().size();
    Random random(2);
    std::vector<Query> queries;
    while (queries.size() < count) {
        const Query query{{random.below(size.width), random.below(size.height)},
                          {random.below(size.width), random.below(size.height)}};
        const int steps = steps_between(query.from, query.to);
        if (steps >= nearest && steps <= farthest && navigator.reachable(query.from, {query.to}, Way::colonist)) {
            queries.push_back(query);
        }
    }
    return queries;
}

/// At least half of a square map apart.
inline std::vector<Query> long_queries(const Navigator& navigator, std::size_t count) {
    const int side = navigator.map().size().width;
    return random_queries(navigator, count, side / 2, side);
}

inline std::vector<Query> short_queries(const Navigator& navigator, std::size_t count) {
    return random_queries(navigator, count, 10, 100);
}

/// Answers queries as a pawn's are, and lists every cell.
class Asker {
public:
    explicit Asker(const Navigator& navigator) : router_(navigator) {}

    const Route& ask(const Query& query) {
        router_.find(query.from, {query.to}, Way::colonist, route_);
        list_cells(query.from, route_, cells_);
        return route_;
    }

    void ask_all(std::span<const Query> queries) {
        for (const Query& query : queries) {
            ask(query);
        }
    }

private:
    Router router_;
    Route route_;
    std::vector<Cell> cells_;
};

/// How much more some routes cost than the cheapest ones.
class Excess {
public:
    void add(Cost cost, Cost cheapest) {
        const double percent =
            100 * static_cast<double>(cost - cheapest) / static_cast<double>(std::max<Cost>(cheapest, 1));
        total_ += percent;
        worst_ = std::max(worst_, percent);
        ++routes_;
    }

    std::string text() const { return concat(figure(total_ / routes_), "% longer, at worst ", figure(worst_), "%"); }

private:
    double total_ = 0;
    double worst_ = 0;
    int routes_ = 0;
};

} // namespace croft::bench
