#include <support/colony.hpp>

#include <set>

namespace croft {
namespace {

std::set<Cell> cells_of(Colony& colony, std::string_view kind) {
    std::set<Cell> cells;
    for (const ThingId thing : colony.all(kind)) {
        cells.insert(colony.things().cell(thing));
    }
    return cells;
}

TEST(Spawning, ASpiralSkipsTreesBlockedAndTakenCells) {
    Colony colony(quiet(R"(map.rows = [".....", ".T~#.", ".R.+.", ".T...", "....."]
        spawn = [{ kind = "deer", at = [3, 3] }, { kind = "colonist", count = 2, around = [2, 2] }])"));
    EXPECT_EQ(cells_of(colony, "colonist"), (std::set<Cell>{{2, 2}, {2, 3}}));
}

TEST(Spawning, MakesAllOrNone) {
    Colony colony(quiet(R"(map.rows = "..T#")"));
    const auto before = colony.world().hash();
    EXPECT_EQ(colony.attempt(R"(do = "spawn", kind = "colonist", count = 3, around = [0, 0])").error().cause,
              "no room for 3 colonist: the map has 2 free cells");
    EXPECT_EQ(colony.world().hash(), before);
}

TEST(Spawning, AnAreaGetsOneToACellAndFollowsTheSeed) {
    const std::string scenario = R"(map.size = [20, 20]
        spawn = [{ kind = "log", count = 30, area = [2, 3, 9, 9] }])";
    Colony one(quiet(scenario));
    Colony other(quiet("seed = 2\n" + scenario));
    const auto cells = cells_of(one, "log");
    EXPECT_EQ(cells.size(), 30U);
    EXPECT_TRUE(std::ranges::all_of(cells, [](Cell cell) { return Area{{2, 3}, {9, 9}}.contains(cell); }));
    EXPECT_NE(cells, cells_of(other, "log"));
}

TEST(Spawning, FishKeepToWater) {
    Colony colony(quiet(R"(map.rows = "...~~"
        spawn = [{ kind = "fish", count = 2, around = [0, 0] }])"));
    EXPECT_EQ(cells_of(colony, "fish"), (std::set<Cell>{{3, 0}, {4, 0}}));
}

TEST(Damage, WhatIsDroppedUnderAWallComesOut) {
    Colony colony(quiet(R"(map.size = [3, 1]
        spawn = [{ kind = "grass", at = [1, 0] }, { kind = "wall", at = [1, 0] }]
        order = [{ do = "damage", at = [1, 0], amount = 5 }])"));
    colony.run(1);
    EXPECT_EQ(colony.things().cell(colony.all("plant_fibre").at(0)), (Cell{0, 0}));
}

TEST(Control, AMovedPawnStaysAndOthersSayWhyTheyWait) {
    Colony colony(quiet(R"(map.rows = ["..#..", "..+.T", "..#.."]
        spawn = [{ kind = "colonist", at = [1, 1], name = "Ann" }, { kind = "colonist", at = [0, 0], name = "Bo" }]
        order = [{ do = "move", who = "Ann", to = [2, 1] }, { tick = 10, do = "chop", at = [4, 1] }])"));
    colony.run(200);
    EXPECT_EQ(colony.things().cell(colony.named("Ann")), (Cell{2, 1}));
    EXPECT_EQ(colony.why("Ann"), "under direct control");
    EXPECT_EQ(colony.why("Bo"), "going to chop the tree at [4, 1], but held up by Ann, who is under direct control");
    colony.order(R"(do = "release", who = "Ann")");
    colony.run(100);
    EXPECT_EQ(colony.count("tree"), 0);
}

} // namespace
} // namespace croft
