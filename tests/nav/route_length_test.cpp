// The guarantees on the length of a route, each by itself.
#include "excess.hpp"
#include "landscapes.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

struct Sample {
    Size size{117, 90};
    int goals = 8;
    int reach = max_map_side;
    std::size_t steps_under = std::numeric_limits<std::size_t>::max();
};

Excess excess_of_routes(Landscape landscape, std::uint64_t seed, Sample sample) {
    Random random(seed);
    const Navigator navigator(make_landscape(landscape, sample.size, random));
    Router router(navigator);
    Route route;
    Excess excess;
    for (const SolvedTrip& trip : solved_trips(random, navigator.map(), sample.goals, sample.reach)) {
        const Found found = router.find(trip.from, {trip.to}, Way::colonist, route);
        EXPECT_EQ(found, trip.cheapest < 0 ? Found::unreachable : Found::yes) << trip.text();
        if (found == Found::yes && route.size() < sample.steps_under) {
            excess.add(checked_cost(navigator.map(), Way::colonist, trip.from, trip.to, route), trip.cheapest,
                       trip.text());
        }
    }
    return excess;
}

using RouteLength = testing::TestWithParam<Landscape>;
using EvenRouteLength = testing::TestWithParam<Landscape>;
using LongRouteLength = testing::TestWithParam<Landscape>;

TEST_P(RouteLength, IsAllButTheLeastUnder20Steps) {
    excess_of_routes(GetParam(), 1, {.size = {70, 53}, .goals = 20, .reach = 16, .steps_under = 20})
        .expect_worst_within(0.016);
}

TEST_P(RouteLength, IsAllButTheLeastOverAFewSteps) {
    excess_of_routes(GetParam(), 5, {.size = {70, 53}, .goals = 20, .reach = 3, .steps_under = 20})
        .expect_worst_within(0.016);
}

TEST_P(EvenRouteLength, IsCloseToTheLeastUnder64Steps) {
    excess_of_routes(GetParam(), 2, {.goals = 12, .reach = 45, .steps_under = 64}).expect_worst_within(0.076);
}

TEST_P(RouteLength, KeepsItsBoundsOnAnyTrip) {
    excess_of_routes(GetParam(), 3, {}).expect_within_bounds();
}

TEST_P(LongRouteLength, KeepsItsBoundsOnALargeMap) {
    excess_of_routes(GetParam(), 4, {.size = {530, 275}, .goals = 3}).expect_within_bounds();
}

INSTANTIATE_TEST_SUITE_P(, RouteLength, testing::ValuesIn(all_landscapes), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, EvenRouteLength, testing::ValuesIn(even_landscapes), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, LongRouteLength, testing::ValuesIn(all_landscapes), testing::PrintToStringParamName());

} // namespace
} // namespace croft
