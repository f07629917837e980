#include "../../src/nav/savings.hpp"
#include "landscapes.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

/// Holds the estimate for a trip against the parts before and after each cell that a walk within the limit can pass.
void expect_no_overstatement(const Savings& savings, const Map& map, Cell from, Cell to) {
    SCOPED_TRACE((SolvedTrip{from, to}.text()));
    const std::vector<Cost> before = costs_from(map, from, Way::colonist);
    const std::vector<Cost> after = costs_from(map, to, Way::colonist);
    const Size size = map.size();
    const Cost cheapest = before[size.index(to)];
    if (cheapest < 0) {
        return;
    }
    for (const Cost limit : {cheapest, cheapest * 3 / 2, any_cost}) {
        const Estimate estimate = savings.estimate(from, to, limit);
        Cost most_over = 0;
        Area{{0, 0, size.lowest}, {size.width - 1, size.height - 1, size.highest}}.each([&](Cell cell) {
            const std::size_t i = size.index(cell);
            if (before[i] >= 0 && before[i] + after[i] <= limit) {
                most_over = std::max({most_over, estimate.between(from, cell) - before[i],
                                      estimate.between(cell, to) - after[i],
                                      estimate.step_by_step().over(octile(cell, to)) - after[i]});
            }
        });
        EXPECT_EQ(most_over, 0) << "limit " << limit;
    }
}

using SavingsEstimate = testing::TestWithParam<Landscape>;

TEST_P(SavingsEstimate, NeverOverstatesAsTheMapIsEdited) {
    Random random(1);
    Map map = make_landscape(GetParam(), {110, 50}, random);
    Savings savings(map);
    std::vector<Map::Edit> edits;
    for (int round = 0; round < 8; ++round) {
        const Cell from = any_land_cell(random, map);
        expect_no_overstatement(savings, map, from, any_land_cell_near(random, map, from, 4 + 10 * round));
        edit_at_random(map, random, true);
        if (round >= 4) {
            edit_link_at_random(map, random);
        }
        map.take_edits(edits);
        for (const Map::Edit edit : edits) {
            savings.take_in(edit);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, SavingsEstimate, testing::ValuesIn(all_landscapes), testing::PrintToStringParamName());

TEST(Savings, CountAnyRoadOrLinkThatIsWorthADetour) {
    Random random(2);
    for (int round = 0; round < 20; ++round) {
        Map map = bare_map({90, 60});
        const Cell from{random.below(20), random.below(20)};
        const Cell to{random.between(60, 89), random.below(20)};
        const int row = random.below(60);
        if (round % 2 == 0) {
            map.add_link({{from.x, row}, {to.x, row}, random.between(1, 300)});
        } else {
            const Cover road{.extra_cost = -random.between(1, 9)};
            Area{{0, row}, {89, row}}.each([&](Cell cell) { map.set_cover(cell, road); });
        }
        expect_no_overstatement(Savings(map), map, from, to);
    }
}

} // namespace
} // namespace croft
