#include "maps.hpp"

#include <croft/nav/router.hpp>

#include <gtest/gtest.h>

namespace croft {
namespace {

void lay_road(Navigator& navigator, Area road) {
    road.each([&](Cell cell) { navigator.map().set_cover(cell, {.extra_cost = -5}); });
    navigator.update();
}

TEST(Roads, AreTakenWhenWorthADetour) {
    for (const auto& [length, aside] : {std::pair{15, 2}, {40, 5}, {90, 12}, {280, 40}}) {
        Navigator navigator(bare_map({300, 70}));
        const Map& map = navigator.map();
        const Cell from{5, 10};
        const Cell to = from + Cell{length, 0};
        lay_road(navigator, {{0, from.y + aside}, {299, from.y + aside}});
        Route route;
        ASSERT_EQ(Router(navigator).find(from, {to}, Way::colonist, route), Found::yes);
        const Cost cheapest = costs_from(map, from, Way::colonist)[map.size().index(to)];
        const Cost allowed = cheapest * 110 / 100;
        ASSERT_LT(allowed, length * cell_cost) << "the straight walk would do";
        const Cost cost = checked_cost(map, Way::colonist, from, to, route);
        EXPECT_GE(cost, cheapest) << length;
        EXPECT_LE(cost, allowed) << length;
    }
}

TEST(Roads, FarOffChangeNoStraightWalkAndStartNoLongSearch) {
    const Navigator unpaved(bare_map({700, 700}));
    Navigator paved(unpaved.map());
    lay_road(paved, {{0, 690}, {699, 691}});
    Router unpaved_router(unpaved);
    Router paved_router(paved);
    Random random(1);
    for (int query = 0; query < 300; ++query) {
        const Cell from = any_cell(random, {200, 200});
        const Goal goal{any_cell(random, {200, 200})};
        Route expected;
        Route route;
        ASSERT_EQ(unpaved_router.find(from, goal, Way::colonist, expected), Found::yes);
        paved_router.find(from, goal, Way::colonist, route);
        ASSERT_EQ(route, expected);
        ASSERT_EQ(paved_router.distance(from, goal, Way::colonist), unpaved_router.distance(from, goal, Way::colonist));
    }
    EXPECT_EQ(paved_router.long_searches(), 0U);
}

} // namespace
} // namespace croft
