#include "commands.hpp"
#include "picture.hpp"
#include "progress.hpp"

#include <croft/scenario/moving_ai.hpp>

#include <format>
#include <numbers>

namespace croft {
namespace {

/// More than this many paths hide the map.
constexpr std::size_t most_drawn = 100;

using Clock = std::chrono::steady_clock;

double microseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

double length_of(const Route& route) {
    return static_cast<double>(route.size()) +
           static_cast<double>(std::ranges::count_if(route, is_diagonal)) * (std::numbers::sqrt2 - 1);
}

void print_answer(std::ostream& out, std::optional<double> length, std::span<const Cell> cells, double us) {
    std::string line = std::format(R"({{"length": {}, "cells": [)", length ? std::format("{:.8f}", *length) : "null");
    for (const Cell& cell : cells) {
        line += concat(&cell == cells.data() ? "[" : ",[", cell.x, ",", cell.y, "]");
    }
    out << line << std::format(R"(], "us": {:.3f}}})", us) << '\n';
}

struct Totals {
    std::size_t found = 0;
    std::size_t compared = 0;
    double us = 0;
    double excess = 0;
    double worst = 0;

    void add(const Query& query, std::optional<double> length, double time) {
        us += time;
        found += length ? 1 : 0;
        if (length && query.published_length > 0) {
            // Published lengths are rounded, some to two decimals.
            const double over = *length - query.published_length;
            const double share = std::abs(over) <= 0.0051 + 1e-5 * *length ? 0 : over / query.published_length;
            ++compared;
            excess += share;
            worst = std::max(worst, share);
        }
    }

    void print(std::ostream& out, std::size_t queries, double preparing) const {
        out << std::format("Found {} of {} paths; there is no way for the other {}\n", found, queries, queries - found);
        out << std::format("  a query   {:.1f} us on average, after {:.1f} ms to prepare the map\n",
                           us / static_cast<double>(std::max<std::size_t>(queries, 1)), preparing / 1000);
        if (compared > 0) {
            out << std::format("  length    {:.3f}% over the published on average, and {:.3f}% at worst\n",
                               100 * excess / static_cast<double>(compared), 100 * worst);
        }
    }
};

} // namespace

int path_command(const PathOptions& options, const Rules& rules, Console console) {
    Layout layout = or_throw(read_moving_ai_map(options.map));
    const std::vector<Query> queries = or_throw(read_moving_ai_queries(options.queries, layout.size));
    check_outputs({&options.png, 1}, std::array{options.map, options.queries});

    const Clock::time_point began = Clock::now();
    const auto world = or_throw(World::create({.rules = rules, .layout = std::move(layout)}));
    if (!options.exact) {
        world->navigator().prepare(Way::colonist);
    }
    const double preparing = microseconds_since(began);
    std::optional<Picture> picture;
    if (!options.png.empty()) {
        picture.emplace(*world).tint_zones();
    }

    Router router(world->navigator());
    Route route;
    std::vector<Cell> cells;
    Totals totals;
    std::size_t done = 0;
    for (Progress progress(console.err, "query", std::ssize(queries), options.json); const Query& query : queries) {
        const Clock::time_point start = Clock::now();
        const Found found = options.exact ? router.find_exact(query.from, query.to, Way::colonist, route)
                                          : router.find(query.from, {query.to}, Way::colonist, route);
        list_cells(query.from, route, cells);
        const double us = microseconds_since(start);

        const auto length = found == Found::yes ? std::optional(length_of(route)) : std::nullopt;
        totals.add(query, length, us);
        if (options.json) {
            print_answer(console.out, length, length ? cells : std::span<const Cell>{}, us);
        }
        if (picture && length && done % (queries.size() / most_drawn + 1) == 0) {
            picture->draw_path(cells, done);
        }
        progress.show(static_cast<std::int64_t>(++done));
    }
    if (!options.json) {
        totals.print(console.out, queries.size(), preparing);
    }
    if (picture) {
        picture->write(options.png);
    }
    return 0;
}

} // namespace croft
