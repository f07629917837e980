#include "maps.hpp"

#include <croft/nav/pockets.hpp>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace croft {
namespace {

TEST(Pockets, AreWhatBuildingTheWallCutsOff) {
    Random random(1);
    int cuts = 0;
    for (int round = 0; round < 150; ++round) {
        const Navigator before(
            maze({2 * random.between(1, 25) + 1, 2 * random.between(1, 20) + 1}, random, random.below(40)));
        const Cell cell = any_open_cell(random, before.map(), Way::colonist);
        Map walled = before.map();
        walled.set_cover(cell, {Barrier::wall});
        const Navigator after(walled);
        const Cut cut = cut_by_closing(before, cell, Way::colonist, CellGrid<bool>(walled.size()));

        std::map<ZoneId, std::pair<bool, std::int64_t>> ranks;
        std::set<Cell> expected;
        const ZoneId outside = after.zones().zone(cut.way_out.value(), Way::colonist);
        walled.size().area().each([&](Cell at) {
            if (const ZoneId zone = after.zones().zone(at, Way::colonist)) {
                ranks[zone] = {ranks[zone].first || !walled.size().area().grown(-1).contains(at),
                               ranks[zone].second + 1};
                if (zone != outside) {
                    expected.insert(at);
                }
            }
        });
        std::set<Cell> found;
        for (const Pocket& pocket : cut.pockets) {
            pocket.each([&](Cell at) { found.insert(at); });
        }
        ASSERT_TRUE(found == expected);
        ASSERT_EQ(cut.pockets.size() + 1, ranks.size());
        ASSERT_TRUE(std::ranges::all_of(ranks, [&](const auto& entry) { return entry.second <= ranks.at(outside); }));
        cuts += cut.pockets.empty() ? 0 : 1;
    }
    EXPECT_GT(cuts, 30);
}

} // namespace
} // namespace croft
