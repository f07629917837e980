#include "maps.hpp"

#include <gtest/gtest.h>

#include <set>

namespace croft {
namespace {

TEST(Zones, EqualAFloodFillUnderRandomEdits) {
    Random random(1);
    for (const Size size : {Size{1, 40}, {16, 16}, {33, 17}, {70, 50}}) {
        Navigator navigator(bare_map(size));
        for (int round = 0; round < 400; ++round) {
            for (int edits = random.between(1, 3); edits > 0; --edits) {
                edit_at_random(navigator.map(), random, true);
            }
            navigator.update();
            Violations violations;
            navigator.zones().audit(navigator.map(), violations);
            ASSERT_EQ(violations, Violations{}) << "round " << round;
        }
    }
}

TEST(Zones, StayTrueWhereDistrictsMeetAndSayWhereTheyChanged) {
    constexpr Size size{district_side + 9, district_side + 7};
    Random random(3);
    // Open only near the borders, so that contacts are few and each matters.
    Navigator navigator(bare_map(size));
    const auto by_a_border = [](Cell cell) {
        return std::abs(cell.x - district_side) < 3 || std::abs(cell.y - district_side) < 3 || cell.x == 0 ||
               cell.y == 0;
    };
    std::vector<Cell> cells;
    size.area().each([&](Cell cell) {
        if (by_a_border(cell)) {
            cells.push_back(cell);
        } else {
            navigator.map().set_cover(cell, {Barrier::wall});
        }
    });
    navigator.update();
    const Zones& zones = navigator.zones();
    for (int round = 0; round < 60; ++round) {
        for (int edit = 0; edit < 30; ++edit) {
            std::vector<ZoneId> before;
            std::ranges::transform(cells, std::back_inserter(before),
                                   [&](Cell cell) { return zones.zone(cell, Way::colonist); });
            const Cell edited = cells[random.below(static_cast<int>(cells.size()))];
            navigator.map().set_cover(edited, {random.chance(round < 40 ? 60 : 0) ? Barrier::wall : Barrier::none});
            navigator.update();
            std::set<Cell> listed;
            for (const ChunkSet& chunks : zones.changes(Way::colonist).chunks) {
                chunks.each([&](Cell corner) { listed.insert(corner); });
            }
            for (std::size_t i = 0; i < cells.size(); ++i) {
                ASSERT_TRUE(cells[i] == edited || zones.zone(cells[i], Way::colonist) == before[i] ||
                            listed.contains(chunk_corner(cells[i])));
            }
        }
        Violations violations;
        zones.audit(navigator.map(), violations);
        ASSERT_EQ(violations, Violations{}) << "round " << round;
    }
}

TEST(Zones, StayTrueAsDistrictsThatWereAllAlikeAreEdited) {
    constexpr Size size{2 * district_side + 5, district_side + 20};
    const auto terrain = [](Cell cell) { return TerrainId::at(cell.x / district_side == 1 ? 1 : 0); };
    Navigator navigator(Map(size, {{bit(Way::colonist)}, {0}}, terrain));
    const Cell far_corner = size.area().max;
    const auto expect_joined = [&](bool joined) {
        navigator.update();
        EXPECT_EQ(navigator.reachable({0, 0}, {far_corner}, Way::colonist), joined);
        Violations violations;
        navigator.zones().audit(navigator.map(), violations);
        EXPECT_EQ(violations, Violations{});
    };
    expect_joined(false);
    Area{{district_side, 3}, {2 * district_side - 1, 3}}.each(
        [&](Cell cell) { navigator.map().set_terrain(cell, TerrainId::at(0)); });
    expect_joined(true);
    Area{{2 * district_side, district_side}, {far_corner.x, district_side}}.each(
        [&](Cell cell) { navigator.map().set_cover(cell, {Barrier::wall}); });
    expect_joined(false);
}

TEST(Zones, OfBareGroundCostByTheDistrict) {
    constexpr std::size_t districts = std::size_t{16} * 16;
    EXPECT_LT(Navigator(bare_map({2048, 2048})).zones().bytes(), 2000 * districts);
}

TEST(Zones, JoinExactlyTheCellsThatAWalkDoes) {
    Random random(2);
    Navigator navigator(bare_map({45, 38}));
    for (int round = 0; round < 100; ++round) {
        edit_at_random(navigator.map(), random, true);
        navigator.update();
        const Way way = all_ways[round % all_ways.size()];
        const Cell from = any_cell(random, navigator.map().size());
        const auto costs = costs_from(navigator.map(), from, way);
        navigator.map().size().area().each([&](Cell to) {
            ASSERT_EQ(navigator.reachable(from, {to}, way),
                      navigator.map().open(from, way) && costs[navigator.map().size().index(to)] >= 0);
        });
    }
}

TEST(Zones, TheAuditNoticesStaleOnes) {
    Navigator navigator(bare_map({9, 1}));
    navigator.map().set_cover({4, 0}, {Barrier::wall});
    Violations violations;
    navigator.zones().audit(navigator.map(), violations);
    EXPECT_FALSE(violations.empty());
}

TEST(Zones, BarriersSuitEachWayOfMoving) {
    const auto passes = [](Barrier barrier) {
        Navigator navigator(bare_map({3, 1}));
        navigator.map().set_cover({1, 0}, {barrier});
        navigator.update();
        Ways ways = 0;
        for (const Way way : all_ways) {
            if (navigator.reachable({0, 0}, {{2, 0}}, way)) {
                ways |= bit(way);
            }
        }
        return ways;
    };
    EXPECT_EQ(passes(Barrier::none), land_ways);
    EXPECT_EQ(passes(Barrier::door), bit(Way::colonist) | bit(Way::breacher));
    EXPECT_EQ(passes(Barrier::locked_door), bit(Way::breacher));
    EXPECT_EQ(passes(Barrier::wall), bit(Way::breacher));
}

} // namespace
} // namespace croft
