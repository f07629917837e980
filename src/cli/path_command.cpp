#include "commands.hpp"
#include "outputs.hpp"
#include "picture.hpp"
#include "progress.hpp"

#include <croft/scenario/moving_ai.hpp>

#include <format>
#include <numbers>

namespace croft {
namespace {

/// More than this many paths hide the map.
constexpr std::size_t most_drawn = 100;
constexpr std::size_t most_rows_named = 20;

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

/// By how much the length is over the published one. Those are rounded, some to two decimals and some to six figures,
/// and a difference within that counts as none.
double over_published(const Query& query, double length) {
    const double over = length - query.published_length;
    return std::abs(over) <= 0.0051 + 1e-5 * length ? 0 : over;
}

/// Empty if the answer agrees with the row. A length of 0 claims no path, and so any answer agrees with it.
std::string disagreement(const Query& query, std::optional<double> length, const PathOptions& options) {
    if (query.published_length == 0) {
        return "";
    }
    if (!length) {
        return std::format("no path was found from {} to {}, but the published length is {}", to_text(query.from),
                           to_text(query.to), query.published_length);
    }
    const double over = over_published(query, *length);
    if (over < 0 || (over > 0 && options.exact)) {
        return std::format("the path from {} to {} has length {:.8f}, which is {} than the published optimum of {}",
                           to_text(query.from), to_text(query.to), *length, over < 0 ? "shorter" : "longer",
                           query.published_length);
    }
    return "";
}

void print_disagreements(std::span<const Error> rows, std::ostream& err) {
    for (const Error& row : rows.first(std::min(rows.size(), most_rows_named))) {
        err << row.text() << '\n';
    }
    if (rows.size() > most_rows_named) {
        err << printable(rows[0].file) << ": " << rows.size() << " rows disagree in all\n";
    }
}

struct Totals {
    std::size_t found = 0;
    std::size_t compared = 0;
    double us = 0;
    double excess = 0;
    double worst = 0;

    void add(const Query& query, std::optional<double> length, double time) {
        us += time;
        if (length) {
            ++found;
        }
        if (length && query.published_length > 0) {
            const double share = over_published(query, *length) / query.published_length;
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

/// The map's two sorts of cell, so that the command does not depend on a game's content.
Rule open_and_blocked() {
    return {.name = "map", .content = R"(
        terrain.open = { letter = ".", colour = "#8a9a5b" }
        terrain.blocked = { letter = "R", colour = "#55545c", walk = false })"};
}

} // namespace

int path_command(const PathOptions& options, Console console) {
    Layout layout = or_throw(read_moving_ai_map(options.map));
    const std::vector<Query> queries = or_throw(read_moving_ai_queries(options.queries, layout.size));
    check_outputs({&options.png, 1}, std::array{options.map, options.queries});
    protect_saves({&options.png, 1});

    const Clock::time_point began = Clock::now();
    const auto world = or_throw(World::create({.rules = {open_and_blocked()}, .layout = std::move(layout)}));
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
    std::vector<Error> disagreements;
    std::size_t done = 0;
    for (Progress progress(console.err, "query", std::ssize(queries), options.json); const Query& query : queries) {
        const Clock::time_point start = Clock::now();
        const Found found = options.exact ? router.find_exact(query.from, query.to, Way::colonist, route)
                                          : router.find(query.from, {query.to}, Way::colonist, route);
        list_cells(world->map(), query.from, route, cells);
        const double us = microseconds_since(start);

        const auto length = found == Found::yes ? std::optional(length_of(route)) : std::nullopt;
        totals.add(query, length, us);
        if (std::string cause = disagreement(query, length, options); !cause.empty()) {
            disagreements.push_back({std::move(cause), options.queries, query.line});
        }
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
    print_disagreements(disagreements, console.err);
    if (picture) {
        picture->write(options.png);
    }
    return disagreements.empty() ? 0 : exit_failure;
}

} // namespace croft
