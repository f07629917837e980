#include "excess.hpp"
#include "landscapes.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

class WalkingDistance : public testing::TestWithParam<Landscape> {
protected:
    Random random{1};
    Navigator navigator{make_landscape(GetParam(), {170, 101}, random)};
    Router router{navigator};
};

TEST_P(WalkingDistance, IsCloseToTheCheapestAndNoneOnlyIfUnreachable) {
    Excess excess;
    for (const int reach : {30, max_map_side}) {
        for (const SolvedTrip& trip : solved_trips(random, navigator.map(), 4, reach)) {
            const std::optional<Cost> distance = router.distance(trip.from, {trip.to}, Way::colonist);
            ASSERT_EQ(distance.has_value(), trip.cheapest >= 0) << trip.text();
            if (distance) {
                // Coarse costs are up to 0.2% off.
                ASSERT_GE(*distance, trip.cheapest - trip.cheapest / 500) << trip.text();
                excess.add(std::max(*distance, trip.cheapest), trip.cheapest, trip.text());
            }
        }
    }
    // No route is smoothed, so these are wider than the bounds on routes.
    excess.expect_mean_within(0.03);
    excess.expect_worst_within(0.15);
}

TEST_P(WalkingDistance, IsWithinItsLimitAndNoneOnlyIfItWouldBeOver) {
    for (const RouteQuery& query : any_queries(random, navigator.map(), 150)) {
        SCOPED_TRACE((SolvedTrip{query.from, query.goal.cell}.text()));
        const std::optional<Cost> unlimited = router.distance(query.from, query.goal, query.way);
        ASSERT_EQ(unlimited.has_value(), navigator.reachable(query.from, query.goal, query.way));
        const Cost cost = unlimited.value_or(100 * cell_cost);
        for (const Cost limit : {Cost{0}, cost / 2, cost * 97 / 100, cost - 1, cost, cost + 1, 2 * cost,
                                 std::numeric_limits<Cost>::max()}) {
            const std::optional<Cost> limited = router.distance(query.from, query.goal, query.way, limit);
            if (limited) {
                ASSERT_TRUE(unlimited && *limited <= std::min(limit, cost)) << "limit " << limit;
            } else {
                ASSERT_TRUE(!unlimited || cost > limit) << "limit " << limit;
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, WalkingDistance, testing::ValuesIn(all_landscapes), testing::PrintToStringParamName());

} // namespace
} // namespace croft
