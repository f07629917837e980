#include "landscapes.hpp"

#include <croft/nav/detail/route_queue.hpp>

#include <gtest/gtest.h>

namespace croft {
namespace {

TEST(RouteQueue, ServesSoManyWantedTripsAtATimeInOrderOnAnyThreads) {
    constexpr std::size_t most = 64;
    Random random(6);
    const Navigator navigator(make_landscape(Landscape::walls, {101, 101}, random));
    const std::vector<RouteQuery> queries = any_queries(random, navigator.map(), 600);
    Router lone(navigator);
    for (const int thread_count : {1, 3}) {
        Threads threads(thread_count);
        RouteQueue queue(navigator);
        std::vector<Route> routes(queries.size());
        for (std::uint32_t who = 0; who < queries.size(); ++who) {
            queue.add(who);
        }
        const auto ask_for_even = [&](std::uint32_t who) -> std::optional<RouteQueue::Trip> {
            if (who % 2 != 0) {
                return std::nullopt;
            }
            return RouteQueue::Trip{who, queries[who].from, queries[who].goal, queries[who].way, &routes[who]};
        };
        EXPECT_TRUE(queue.serve(0, threads, ask_for_even).empty());
        std::uint32_t next = 0;
        std::int64_t found = 0;
        for (const std::size_t expected_count : {most, most, most, most, 300 - 4 * most}) {
            const auto trips = queue.serve(most, threads, ask_for_even);
            ASSERT_EQ(trips.size(), expected_count);
            for (const RouteQueue::Trip& trip : trips) {
                ASSERT_EQ(trip.who, next);
                Route route;
                ASSERT_EQ(trip.found, lone.find(queries[next].from, queries[next].goal, queries[next].way, route));
                ASSERT_EQ(routes[next], route);
                if (trip.found == Found::yes) {
                    ++found;
                }
                next += 2;
            }
        }
        EXPECT_EQ(queue.size(), 0U);
        EXPECT_EQ(queue.counts().searches, found);
        EXPECT_EQ(queue.counts().failed, 0);
    }
}

} // namespace
} // namespace croft
