#include <support/colony.hpp>

#include <set>

namespace croft {
namespace {

void ann(Colony& colony, const std::string& order, Tick then_run = 1) {
    colony.order("who = \"Ann\", " + order);
    colony.run(then_run);
}

TEST(Hands, AGrabTakesWhatIsNearestTheAimWithinReach) {
    Colony colony(quiet(R"(map.rows = ["..#......", "..#......", "..#......"]
        spawn = [{ kind = "colonist", at = [3, 1], name = "Ann" }, { kind = "spear", at = [1, 1] }, { kind = "stick", at = [3, 0] },
                 { kind = "log", count = 20, at = [5, 2] }, { kind = "meal", at = [8, 2] }])"));
    const auto held = [&](const char* kind) {
        return colony.things().units_held(colony.named("Ann"), colony.kind(kind));
    };
    ann(colony, R"(do = "grab", aim = [1, 1])");
    EXPECT_EQ(held("stick"), 1);
    ann(colony, R"(do = "grab", aim = [8, 2])");
    EXPECT_EQ(held("log"), 14);
    EXPECT_EQ(colony.attempt(R"(do = "grab", who = "Ann", aim = [5, 2])").error().cause, "Ann can carry no more");
}

TEST(Hands, OneDropScattersEverythingAndNeverThroughAWall) {
    for (const auto& [aim, centre] : {std::pair{"", Cell{3, 2}},
                                      {", aim = [6, 2]", Cell{6, 2}},
                                      {", aim = [11, 2]", Cell{3, 2}},
                                      {", aim = [1, 2]", Cell{3, 2}}}) {
        Colony colony(
            quiet(R"(map.rows = ["..#.........", "..#.........", "..+.........", "..#.........", "..#........."]
            spawn = [{ kind = "colonist", at = [3, 2], name = "Ann" }, { kind = "log", count = 12, holder = "Ann" }, { kind = "spear", count = 3, holder = "Ann" }])"));
        ann(colony, concat(R"(do = "drop")", aim));
        EXPECT_EQ(colony.things().units_held(colony.named("Ann")), 0);
        std::set<Cell> cells;
        for (const char* kind : {"log", "spear"}) {
            std::ranges::for_each(colony.all(kind), [&](ThingId item) { cells.insert(colony.things().cell(item)); });
        }
        EXPECT_EQ(cells.size(), 15U) << aim;
        EXPECT_TRUE(std::ranges::all_of(cells, [&](Cell cell) {
            return cell.x >= 2 && steps_between(cell, centre) <= 2;
        })) << aim;
    }
}

TEST(Hands, FarmAPlotFromStartToEnd) {
    Colony colony(quiet(R"(map.rows = ["....~", "....."]
        thing.wheat_plant = { grow = { ticks = 300, yields = { wheat = 3 } }, wet = { dries_in = 250 } }
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "stick", at = [1, 1] }])"));
    EXPECT_TRUE(mentions(colony.attempt(R"(do = "use", who = "Ann", aim = [1, 1])").error().cause,
                         "the stick at [1, 1] lies there"));
    ann(colony, R"(do = "grab", aim = [1, 1])");
    ann(colony, R"(do = "use", aim = [1, 1])", 40);
    ann(colony, R"(do = "use", aim = [1, 1], kind = "wheat_plant")", 150);
    ann(colony, R"(do = "use", aim = [1, 1])", 200);
    ann(colony, R"(do = "use", aim = [1, 1])", 30);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"colonist", 1}, {"stick", 1}, {"wheat", 3}}));
}

TEST(Hands, RaiseABuildingFromStartToEnd) {
    Colony colony(quiet(R"(map.rows = ["T....", "T...."]
        spawn = [{ kind = "colonist", at = [2, 0], name = "Ann" }]
        order = [{ do = "build", kind = "wall", at = [3, 1] }])"));
    for (const char* tree : {"[0, 0]", "[0, 1]"}) {
        for (int click = 0; click < 7; ++click) {
            ann(colony, concat(R"(do = "use", aim = )", tree), click < 6 ? 9 : 40);
        }
        ann(colony, concat(R"(do = "grab", aim = )", tree));
        ann(colony, concat(R"(do = "grab", aim = )", tree));
    }
    ann(colony, R"(do = "drop", aim = [3, 1])");
    ann(colony, R"(do = "use", aim = [3, 1])", 60);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"colonist", 1}, {"stick", 4}, {"wall", 1}}));
}

TEST(Hands, CookDouseAndStrike) {
    Colony colony(quiet(R"(map.rows = [".......T", "........"]
        spawn = [{ kind = "colonist", at = [3, 0], name = "Ann" }, { kind = "meat", holder = "Ann" }, { kind = "iron_spear", holder = "Ann" },
                 { kind = "campfire", at = [0, 0] }, { kind = "deer", at = [4, 1], name = "doe" }])"));
    ann(colony, R"(do = "use", aim = [4, 1])", 8);
    EXPECT_EQ(colony.things().health(colony.named("doe")), 10);
    colony.order(R"(do = "ignite", at = [7, 0])");
    ann(colony, R"(do = "use", aim = [7, 0])", 40);
    ann(colony, R"(do = "use", aim = [0, 0])", 500);
    EXPECT_EQ(colony.count("meal"), 1);
    EXPECT_EQ(colony.count("tree"), 1);
}

} // namespace
} // namespace croft
