#include "maps.hpp"

#include <croft/nav/pockets.hpp>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace croft {
namespace {

/// Closes an area of each of many mazes, and compares with the zones of the map that has it closed.
void close_areas_of_mazes(Cell extent) {
    Random random(1);
    int cuts = 0;
    for (int round = 0; round < 150; ++round) {
        Map walled = maze({2 * random.between(1, 25) + 1, 2 * random.between(1, 20) + 1}, random, random.below(40));
        const Cell cell = any_open_cell(random, walled, Way::colonist);
        const Area area = Area{cell, cell + extent}.clipped(walled.size().area());
        area.each([&](Cell at) { walled.set_cover(at, {}); });
        const Navigator before(walled);
        area.each([&](Cell at) { walled.set_cover(at, {Barrier::wall}); });
        const Navigator after(walled);
        const Cut cut = cut_by_closing(before, area, Way::colonist, CellGrid<bool>(walled.size()));

        std::map<ZoneId, std::pair<bool, std::int64_t>> ranks;
        std::set<Cell> expected;
        const ZoneId outside = cut.way_out ? after.zones().zone(*cut.way_out, Way::colonist) : ZoneId{};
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
        ASSERT_EQ(cut.pockets.size() + (outside ? 1 : 0), ranks.size());
        ASSERT_TRUE(std::ranges::all_of(ranks, [&](const auto& entry) { return entry.second <= ranks.at(outside); }));
        ASSERT_TRUE(!cut.way_out || area.grown(1).contains(*cut.way_out));
        if (!cut.pockets.empty()) {
            ++cuts;
        }
    }
    EXPECT_GT(cuts, 30);
}

TEST(Pockets, AreWhatBuildingTheWallCutsOff) {
    close_areas_of_mazes({0, 0});
}

TEST(Pockets, AreWhatALargeBuildingCutsOff) {
    for (const Cell extent : {Cell{1, 2}, {3, 0}, {18, 5}}) {
        close_areas_of_mazes(extent);
    }
}

} // namespace
} // namespace croft
