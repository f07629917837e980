#include "maps.hpp"

#include <croft/nav/detail/route_queue.hpp>

#include <gtest/gtest.h>

#include <set>

namespace croft {
namespace {

/// How much dearer than the cheapest some routes are.
class Excess {
public:
    void add(Cost found, Cost least) {
        ASSERT_GE(found, least) << "the route is not legal";
        const double share = least > 0 ? static_cast<double>(found - least) / static_cast<double>(least) : 0;
        total_ += share;
        worst_ = std::max(worst_, share);
        ++count_;
    }

    void expect_within_bounds() const {
        EXPECT_GT(count_, 100);
        EXPECT_LE(total_ / count_, 0.02);
        EXPECT_LE(worst_, 0.10);
    }

private:
    double total_ = 0;
    double worst_ = 0;
    int count_ = 0;
};

void hold_routes_to_their_bounds(Size size, std::uint64_t seed, bool mixed_costs, Way way) {
    Random random(seed);
    Navigator navigator(bare_map(size));
    const Map& map = navigator.map();
    Router router(navigator);
    Route route;
    Excess alone;
    Excess sharing;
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
            alone.add(checked_cost(map, way, from, to, route), best);
            if (const auto hub = SharedRoute::hub_for(map, from, to, way)) {
                SharedRoute shared(navigator, *hub, way);
                ASSERT_EQ(router.find_shared(from, to, shared, route), Found::yes);
                sharing.add(checked_cost(map, way, from, to, route), best);
            }
            if (query % 10 == 0) {
                router.find_exact(from, to, way, route);
                ASSERT_EQ(checked_cost(map, way, from, to, route), best);
            }
        }
    }
    alone.expect_within_bounds();
    sharing.expect_within_bounds();
}

TEST(Router, KeepsItsBoundsOnEvenGroundUnderEdits) {
    hold_routes_to_their_bounds({150, 110}, 1, false, Way::colonist);
}

TEST(Router, KeepsItsBoundsOnMixedGroundUnderEdits) {
    hold_routes_to_their_bounds({150, 110}, 2, true, Way::colonist);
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

TEST(Router, GivesTheSameRoutesWarmOrCold) {
    Random random(4);
    Navigator warm(bare_map({120, 90}));
    Router router(warm);
    for (int round = 0; round < 30; ++round) {
        for (int edit = 0; edit < 15; ++edit) {
            edit_at_random(warm.map(), random, true);
        }
        warm.update();
        const Navigator cold(warm.map());
        const Cell to = any_open_cell(random, warm.map(), Way::colonist);
        SharedRoute reused(warm, to, Way::colonist);
        for (int query = 0; query < 10; ++query) {
            const Cell from = any_cell(random, warm.map().size());
            Route ours;
            Route theirs;
            router.find(from, {to}, Way::colonist, ours);
            Router(cold).find(from, {to}, Way::colonist, theirs);
            ASSERT_EQ(ours, theirs);
            if (SharedRoute::hub_for(warm.map(), from, to, Way::colonist) == to) {
                SharedRoute fresh(cold, to, Way::colonist);
                router.find_shared(from, to, reused, ours);
                Router(cold).find_shared(from, to, fresh, theirs);
                ASSERT_EQ(ours, theirs);
            }
        }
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

struct SomeCells : Targets {
    std::set<Cell> cells;

    bool contains(Cell cell) const override { return cells.contains(cell); }
    std::optional<Cell> nearest(Cell from) const override {
        return std::ranges::min(cells, {}, [&](Cell cell) { return octile(from, cell); });
    }
};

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

TEST(RouteQueue, SpreadsABurstOverTicksInOrderOnAnyThreads) {
    Random random(6);
    const Navigator navigator(maze({101, 101}, random, 30));
    std::vector<std::pair<Cell, Cell>> trips;
    for (int i = 0; i < 10'000; ++i) {
        trips.emplace_back(any_open_cell(random, navigator.map(), Way::colonist),
                           i % 2 == 0 ? Cell{50, 50} : any_open_cell(random, navigator.map(), Way::colonist));
    }
    const auto serve_all = [&](int thread_count) {
        Threads threads(thread_count);
        RouteQueue queue(navigator);
        std::vector<Route> routes(trips.size());
        for (std::uint32_t who = 0; who < trips.size(); ++who) {
            queue.add(who);
        }
        const auto ask = [&](std::uint32_t who) {
            return RouteQueue::Trip{who, trips[who].first, {trips[who].second}, Way::colonist, &routes[who]};
        };
        std::vector<std::size_t> left_after_tick;
        for (std::uint32_t next = 0; queue.size() > 0; left_after_tick.push_back(queue.size())) {
            for (const RouteQueue::Trip& trip : queue.serve({30'000, 1000}, threads, ask)) {
                EXPECT_EQ(trip.who, next++);
                EXPECT_GE(checked_cost(navigator.map(), Way::colonist, trip.from, trip.goal.cell, *trip.route), 0);
            }
        }
        EXPECT_GT(left_after_tick.size(), 10U);
        EXPECT_GT(queue.counts().shared, 1000);
        return std::pair(routes, left_after_tick);
    };
    EXPECT_TRUE(serve_all(1) == serve_all(3));
}

} // namespace
} // namespace croft
