#include "../../src/nav/strip.hpp"
#include "landscapes.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

void expect_traced_at_its_cost(const auto& strip, const Map& map, const SolvedTrip& trip) {
    Route route;
    strip.trace(route);
    const Cost cost = checked_cost(map, Way::colonist, trip.from, trip.to, route);
    EXPECT_GE(cost, trip.cheapest) << trip.text();
    EXPECT_LE(cost, strip.cost()) << trip.text();
}

template <class AnyStrip>
void hold_to_the_cheapest_walks(Landscape landscape) {
    Random random(1);
    const Map map = make_landscape(landscape, {117, 70}, random);
    AnyStrip strip;
    int proved = 0;
    for (const int reach : {6, 25, AnyStrip::most_steps}) {
        for (const SolvedTrip& trip : solved_trips(random, map, 6, reach)) {
            if (trip.from == trip.to || !strip.cross(map.costs(Way::colonist, 0), trip.from, trip.to)) {
                continue;
            }
            ASSERT_GE(trip.cheapest, 0) << trip.text();
            expect_traced_at_its_cost(strip, map, trip);
            const int per_mille = random.between(900, 1000);
            if (strip.prove(per_mille, map.cheapest())) {
                ++proved;
                expect_traced_at_its_cost(strip, map, trip);
                // Coarse costs are up to 0.2% off, and the limit is rounded down to a whole one.
                EXPECT_LE(strip.cost() * (per_mille - 2) / 1000 - fine_cost(1), trip.cheapest) << trip.text();
            }
        }
    }
    EXPECT_GT(proved, 50);
}

using Strips = testing::TestWithParam<Landscape>;

TEST_P(Strips, FindLegalWalksAndProveOnlyWhatIsTrue) {
    hold_to_the_cheapest_walks<NarrowStrip>(GetParam());
    hold_to_the_cheapest_walks<WideStrip>(GetParam());
}

INSTANTIATE_TEST_SUITE_P(, Strips,
                         testing::Values(Landscape::open, Landscape::walls, Landscape::maze, Landscape::mixed,
                                         Landscape::forest, Landscape::roads, Landscape::extremes),
                         testing::PrintToStringParamName());

} // namespace
} // namespace croft
