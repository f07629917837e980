// Many queries at once: on one thread and on all, and for their distances alone.
#include "maps.hpp"
#include "queries.hpp"

#include <croft/nav/batch_router.hpp>

namespace croft::bench {
namespace {

constexpr int batch_passes = 3;

/// By the wall clock.
double batch_seconds(const Navigator& navigator, std::span<const RouteQuery> queries, int thread_count) {
    Threads threads(thread_count);
    BatchRouter router(navigator);
    std::vector<RouteAnswer> answers;
    return least_of(batch_passes, [&] { return wall_seconds_of([&] { router.find(queries, threads, answers); }); });
}

void compare_threads(const std::string& name, const Navigator& navigator, std::span<const RouteQuery> queries) {
    const auto count = static_cast<double>(queries.size());
    const double one = batch_seconds(navigator, queries, 1);
    const double all = batch_seconds(navigator, queries, Threads::cores());
    note(concat(name, ": ", Threads::cores(), " threads against 1"),
         concat(duration(all / count), " against ", duration(one / count), ": ", figure(one / all), "x"));
}

void compare_distance(const std::string& name, const Navigator& navigator, std::span<const RouteQuery> queries) {
    const auto seconds_each = [&](auto&& answer) {
        const auto pass = [&] { return cpu_seconds_of([&] { std::ranges::for_each(queries, answer); }); };
        return least_of(batch_passes, pass) / static_cast<double>(queries.size());
    };
    Router router(navigator);
    Route route;
    const double find =
        seconds_each([&](const RouteQuery& query) { router.find(query.from, query.goal, query.way, route); });
    const double distance = seconds_each([&](const RouteQuery& query) {
        require(router.distance(query.from, query.goal, query.way).has_value(), "joined cells have no distance");
    });
    note(concat(name, ": a distance against a route"),
         concat(duration(distance), " against ", duration(find), ": ", figure(find / distance), "x"));
}

void measure_batch(const std::string& name, const Navigator& navigator, const std::vector<Query>& pairs) {
    std::vector<RouteQuery> queries;
    queries.reserve(pairs.size());
    for (const Query& pair : pairs) {
        queries.push_back({.from = pair.from, .goal = {pair.to}});
    }
    compare_threads(name, navigator, queries);
    compare_distance(name, navigator, queries);
}

} // namespace

void batch() {
    const Navigator land(generated_land(1024));
    land.prepare(Way::colonist);
    measure_batch("10 to 100 cells", land, short_queries(land, 10'000));
    measure_batch("long trips", land, long_queries(land, 2000));
}

} // namespace croft::bench
