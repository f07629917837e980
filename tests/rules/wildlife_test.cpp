#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Wildlife, AWolfTakesTheNearestDeerThatItCanReachAndEatsIt) {
    Colony colony(with_only(
        "wildlife", R"(map.rows = [".#......................", "##......................", "........................"]
        spawn = [{ kind = "deer", at = [0, 0], name = "penned" }, { kind = "wolf", at = [2, 0] }, { kind = "deer", at = [14, 1], name = "doe" }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.named("doe") && colony.why("doe").contains("flee"); }, 800));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("carcass") == 1; }, 600));
    EXPECT_TRUE(colony.named("penned"));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("carcass") == 0; }, 200));
    EXPECT_EQ(colony.figure("paths", "failed"), 0);
}

TEST(Wildlife, DeerGrazeOrStarve) {
    Colony colony(with_only("wildlife", R"(map.rows = ["......#.."]
        thing.deer = { animal = { whim = 20, eats = "grass" }, appetite = { lasts = 100, endures = 500 } }
        thing.grass.grow = { ticks = 150 }
        spawn = [{ kind = "deer", at = [0, 0], name = "fed" }, { kind = "deer", at = [8, 0], name = "unfed" }, { kind = "grass", at = [5, 0] }])"));
    colony.run(1500);
    EXPECT_TRUE(colony.named("fed"));
    EXPECT_FALSE(colony.named("unfed"));
    EXPECT_EQ(colony.count("carcass"), 1);
}

TEST(Wildlife, FishAndGrassMultiplyWithinBoundsAndFishDieOfAge) {
    Colony colony(with_only("wildlife", R"(map.rows = ["~~~~~....", "~~~~~....", "~~~~~...."]
        thing.fish = { animal = { whim = 20 }, life = { ticks = 900, adult = 50, spread = 30 }, breeds = { every = 60, range = 9, crowd = 6 } }
        thing.grass = { grow = { ticks = 20 }, seeds = { every = 20, range = 9, crowd = 4 } }
        spawn = [{ kind = "fish", count = 3, around = [1, 1] }, { kind = "grass", at = [7, 1] }])"));
    EXPECT_FALSE(colony.run_until([&] { return colony.count("fish") > 6 || colony.count("grass") > 4; }, 2000));
    EXPECT_GE(colony.count("fish"), 4);
    EXPECT_EQ(colony.count("grass"), 4);
    EXPECT_GT(colony.things().ledger().page(colony.kind("fish")).at("old age").ended, 3);
}

TEST(Wildlife, NothingSeedsBesideAHearth) {
    Colony colony(with_only("wildlife", R"(map.size = [5, 3]
        thing.grass = { grow = { ticks = 20 }, seeds = { every = 20, range = 4, crowd = 99 } }
        spawn = [{ kind = "campfire", at = [1, 1] }, { kind = "grass", at = [4, 1] }])"));
    colony.run(3000);
    EXPECT_EQ(colony.count("grass"), 6);
    EXPECT_EQ(colony.things().ledger().page(colony.kind("grass")).count("burnt"), 0U);
}

TEST(Hunting, AFleeingDeerIsRunDownAndButchered) {
    Colony colony(with_only("wildlife", R"(map.size = [40, 9]
        spawn = [{ kind = "colonist", at = [0, 4] }, { kind = "deer", at = [12, 4] }]
        order = [{ do = "hunt", area = [0, 0, 39, 8] }])"));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("meat") == 6; }, 1200));
}

TEST(Hunting, StandingOrdersStopAtTheirStock) {
    Colony colony(quiet(R"(map.rows = ["....~~~~", "....~~~~"]
        hunting.fishing = 10
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "fish", count = 5, around = [6, 0] }, { kind = "deer", count = 3, around = [2, 1] }]
        order = [{ do = "fish", area = [0, 0, 7, 1], keep = 2 }, { tick = 1400, do = "hunt", area = [0, 0, 7, 1], keep = 5 }])"));
    colony.run(1400);
    EXPECT_EQ(colony.count("fish"), 3);
    colony.run(1500);
    EXPECT_EQ(colony.count("deer"), 2);
    EXPECT_EQ(colony.count("meat"), 8);
}

TEST(Tracking, SensesTheNearestWithinARangeThatGrowsWithSkill) {
    Colony colony(with_only("needs", R"(map.size = [30, 1]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "log", at = [9, 0] }, { kind = "log", at = [3, 0] }, { kind = "log", at = [19, 0] }])"));
    const auto sensed = [&](int count) {
        return colony.world().state<Tracking>()->sense(colony.named("Ann"), {colony.kind("log"), count});
    };
    EXPECT_EQ(sensed(1), std::vector{colony.all("log")[1]});
    EXPECT_EQ(sensed(5).size(), 2U);
    colony.order(R"(do = "spawn", kind = "carcass", at = [0, 0])");
    colony.run(200);
    EXPECT_EQ(sensed(5).size(), 3U);
    colony.order(R"(do = "track", who = "Ann", kind = "log", count = 2)");
    EXPECT_TRUE(std::ranges::contains(colony.world().details(colony.named("Ann")),
                                      "the log at [3, 0], the log at [9, 0]", &Detail::text));
}

} // namespace
} // namespace croft
