#include "excess.hpp"
#include "landscapes.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

void hold_routes_to_their_bounds(Size size, std::uint64_t seed, bool mixed_costs, Way way) {
    Random random(seed);
    Navigator navigator(bare_map(size));
    const Map& map = navigator.map();
    Router router(navigator);
    Route route;
    Excess excess;
    for (int round = 0; round < 12; ++round) {
        for (std::size_t edited = 0; edited < size.cell_count() / 10; navigator.update()) {
            edited += edit_at_random(navigator.map(), random, mixed_costs);
        }
        const Cell to = any_open_cell(random, map, way);
        const auto least = costs_from(map, to, way);
        for (int query = 0; query < 150; ++query) {
            const Cell from = any_cell(random, size);
            const Cost best = least[size.index(from)];
            ASSERT_EQ(router.find(from, {to}, way, route), best < 0 ? Found::unreachable : Found::yes);
            if (best < 0) {
                continue;
            }
            excess.add(checked_cost(map, way, from, to, route), best, SolvedTrip{from, to}.text());
            if (query % 10 == 0) {
                router.find_exact(from, to, way, route);
                ASSERT_EQ(checked_cost(map, way, from, to, route), best);
            }
        }
    }
    excess.expect_within_bounds();
}

TEST(Router, KeepsItsBoundsOnEvenGroundUnderEdits) {
    hold_routes_to_their_bounds({150, 110}, 1, false, Way::colonist);
}

TEST(Router, KeepsItsBoundsOnMixedGroundUnderEdits) {
    hold_routes_to_their_bounds({150, 110}, 2, true, Way::colonist);
}

TEST(Router, KeepsItsBoundsRoundHousesAmongTrees) {
    Random random(8);
    Map map = bare_map({120, 100});
    map.size().area().each([&](Cell cell) {
        const bool in_house = cell.x % 40 >= 8 && cell.x % 40 < 36 && cell.y % 25 >= 6 && cell.y % 25 < 17;
        if (in_house || random.chance(8)) {
            map.set_cover(cell, {in_house ? Barrier::wall : Barrier::none, normal_cost});
        }
    });
    const Navigator navigator(std::move(map));
    Router router(navigator);
    Route route;
    Excess excess;
    for (const SolvedTrip& trip : solved_trips(random, navigator.map(), 8, 40)) {
        ASSERT_EQ(router.find(trip.from, {trip.to}, Way::colonist, route), Found::yes);
        excess.add(checked_cost(navigator.map(), Way::colonist, trip.from, trip.to, route), trip.cheapest, trip.text());
    }
    excess.expect_within_bounds();
}

TEST(Router, GoesByTheCrowsFlightWhileEditsArePending) {
    Navigator navigator(bare_map({9, 30}));
    Area{{4, 0}, {4, 28}}.each([&](Cell cell) { navigator.map().set_cover(cell, {Barrier::wall}); });
    navigator.update();
    Router router(navigator);
    SomeCells targets;
    targets.cells = {{5, 0}, {0, 9}};
    EXPECT_GT(router.distance({3, 0}, {{5, 0}}, Way::colonist), 50 * cell_cost);
    EXPECT_EQ(router.nearest({3, 0}, Way::colonist, targets), (Cell{0, 9}));
    navigator.map().set_cover({8, 8}, {Barrier::wall});
    EXPECT_EQ(router.distance({3, 0}, {{5, 0}}, Way::colonist), 2 * cell_cost);
    EXPECT_EQ(router.distance({3, 0}, {{5, 0}}, Way::colonist, cell_cost), std::nullopt);
    EXPECT_EQ(router.distance({3, 0}, {{4, 0}}, Way::colonist), std::nullopt);
    EXPECT_EQ(router.nearest({3, 0}, Way::colonist, targets), (Cell{5, 0}));
}

TEST(Router, KeepsItsBoundsForThoseWhoBreakWalls) {
    hold_routes_to_their_bounds({150, 110}, 3, true, Way::breacher);
}

TEST(Router, KeepsItsBoundsInAMazeOfTheDearestGround) {
    Random random(7);
    const Map plain = maze({161, 121}, random, 4);
    const auto terrain = [&](Cell cell) { return TerrainId::at(plain.open(cell, Way::colonist) ? 0 : 1); };
    const Navigator navigator(Map(plain.size(), {{land_ways, max_cost}, {0}}, terrain));
    Router router(navigator);
    Route route;
    Excess excess;
    const Cell to = any_open_cell(random, plain, Way::colonist);
    const auto least = costs_from(navigator.map(), to, Way::colonist);
    for (int query = 0; query < 200; ++query) {
        const Cell from = any_open_cell(random, plain, Way::colonist);
        ASSERT_EQ(router.find(from, {to}, Way::colonist, route), Found::yes);
        excess.add(checked_cost(navigator.map(), Way::colonist, from, to, route), least[plain.size().index(from)]);
    }
    excess.expect_within_bounds();
}

TEST(LongRouter, KeepsItsBoundsOnManyLargeMaps) {
    for (std::uint64_t seed = 16; seed < 20; ++seed) {
        hold_routes_to_their_bounds({300, 260}, seed, seed % 4 != 0, seed % 3 == 0 ? Way::breacher : Way::raider);
    }
}

TEST(Router, TouchesABlockedGoalFromTheSideThatItCanReach) {
    Navigator navigator(bare_map({9, 3}));
    Area{{4, 0}, {4, 2}}.each([&](Cell cell) { navigator.map().set_cover(cell, {Barrier::wall}); });
    navigator.update();
    Router router(navigator);
    Route route;
    EXPECT_EQ(router.find({8, 1}, {{4, 1}}, Way::colonist, route), Found::unreachable);
    EXPECT_EQ(router.find({8, 1}, {{4, 1}, true}, Way::colonist, route), Found::yes);
    EXPECT_EQ(route, Route(4, 4));
}

TEST(Router, FindsTheTargetThatIsNearestToWalkTo) {
    Random random(5);
    Excess excess;
    for (int round = 0; round < 40; ++round) {
        const Navigator navigator(maze({61, 45}, random, round));
        Router router(navigator);
        SomeCells targets;
        for (int count = random.between(1, 12); count > 0; --count) {
            targets.cells.insert(any_open_cell(random, navigator.map(), Way::colonist));
        }
        for (int query = 0; query < 5; ++query) {
            const Cell from = any_open_cell(random, navigator.map(), Way::colonist);
            const auto costs = costs_from(navigator.map(), from, Way::colonist);
            const auto cost_to = [&](Cell cell) { return costs[navigator.map().size().index(cell)]; };
            excess.add(cost_to(router.nearest(from, Way::colonist, targets).value()),
                       cost_to(std::ranges::min(targets.cells, {}, cost_to)));
        }
    }
    excess.expect_within_bounds();
}

TEST(Router, PrefersAFarTargetToACloseOneThatIsALongWayRound) {
    Navigator navigator(bare_map({500, 900}));
    Area{{400, 0}, {400, 880}}.each([&](Cell cell) { navigator.map().set_cover(cell, {Barrier::wall}); });
    navigator.update();
    Router router(navigator);
    SomeCells targets;
    targets.cells = {{401, 20}, {30, 300}, {20, 700}};
    EXPECT_EQ(router.nearest({399, 20}, Way::colonist, targets), (Cell{30, 300}));
    navigator.prepare(Way::colonist);
    EXPECT_EQ(router.nearest({399, 20}, Way::colonist, targets), (Cell{30, 300}));
    EXPECT_EQ(router.nearest({399, 200}, Way::colonist, targets), (Cell{30, 300}));
    targets.cells.insert({480, 800});
    targets.cells.insert({401, 790});
    EXPECT_EQ(router.nearest({399, 790}, Way::colonist, targets), (Cell{401, 790}));
}

} // namespace
} // namespace croft
