#include "../../src/nav/cell_search.hpp"
#include "maps.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

/// The most that the links of a map can take off a walk's length at this rate.
Cost saving_of_all_links(const Map& map, int rate) {
    Cost saving = 0;
    for (const CellLink& link : map.links().all()) {
        saving += std::max<Cost>(Cost{octile(link.from, link.to)} * 2 * rate - link.step_cost(), 0);
    }
    return saving;
}

TEST(CellSearch, FindsTheCheapestWalkAcrossLinksAndLevels) {
    Random random(1);
    int linked_routes = 0;
    for (int round = 0; round < 60; ++round) {
        Map map = bare_map({40, 20, -(round % 2), 0});
        for (int edit = 0; edit < 12; ++edit) {
            edit_at_random(map, random, true);
        }
        for (int edits = random.between(1, 8); edits > 0; --edits) {
            edit_link_at_random(map, random);
        }
        const int rate = std::min(map.cheapest(0), map.cheapest(map.size().lowest));
        const Cost saving = saving_of_all_links(map, rate);
        const Cell from = any_open_cell(random, map, Way::colonist);
        const std::vector<Cost> costs = costs_from(map, from, Way::colonist);
        CellSearch search(map);
        for (int query = 0; query < 10; ++query) {
            const Cell to = any_cell_of_any_level(random, map.size());
            const Cost cheapest = costs[map.size().index(to)];
            Route route;
            const auto is_end = [&](Cell cell) { return cell == to; };
            const auto estimate = [&](Cell cell) {
                return std::max<Cost>(Cost{octile(cell, to)} * 2 * rate - saving, 0);
            };
            const auto end = search.run(from, Way::colonist, any_cost, is_end, estimate, [](Cell) { return 0; });
            ASSERT_EQ(end.has_value(), cheapest >= 0);
            if (end) {
                ASSERT_EQ(search.cost_to(to), cheapest);
                search.trace(from, to, route);
            }
            ASSERT_EQ(checked_cost(map, Way::colonist, from, to, route), cheapest) << "round " << round;
            ASSERT_EQ(cost_of(map, Way::colonist, from, route), std::max<Cost>(cheapest, 0));
            if (takes_links(route)) {
                ++linked_routes;
            }
        }
    }
    EXPECT_GT(linked_routes, 100);
}

} // namespace
} // namespace croft
