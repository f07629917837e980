#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Defence, TheBetterWeaponIsTakenOnAnySeed) {
    for (int seed = 1; seed <= 10; ++seed) {
        Colony colony(with_only("raids", concat("seed = ", seed, R"(
            map.size = [30, 3]
            spawn = [{ kind = "colonist", at = [2, 1], name = "Ann" }, { kind = "spear", at = [3, 1] },
                     { kind = "iron_spear", at = [4, 1], name = "best" }, { kind = "raider", at = [28, 1] }])")));
        colony.run(20);
        EXPECT_EQ(colony.things().holder(colony.named("best")), colony.named("Ann")) << seed;
    }
}

TEST(Defence, AWeaponIsPutDownForABetterOneButAToolIsKept) {
    for (const auto& [first, is_kept] : {std::pair{"spear", false}, {"iron_axe", true}}) {
        Colony colony(quiet(concat(R"(map.size = [9, 3]
            spawn = [{ kind = "colonist", at = [0, 1], name = "Ann" }, { kind = ")",
                                   first, R"(", at = [1, 1], name = "first" },
                     { kind = "iron_spear", at = [3, 1], name = "best", tick = 30 }]
            order = [{ do = "send", who = "Ann", to = [2, 1] }, { do = "send", who = "Ann", to = [6, 1], tick = 31 }])")));
        colony.run(29);
        EXPECT_EQ(colony.things().holder(colony.named("first")), colony.named("Ann"));
        colony.run(40);
        EXPECT_EQ(colony.things().holder(colony.named("best")), colony.named("Ann"));
        EXPECT_EQ(static_cast<bool>(colony.things().holder(colony.named("first"))), is_kept) << first;
    }
}

TEST(Defence, NobodyRunsToAFightThatIsNearOnlyThroughAWall) {
    for (const auto& [wall, comes] :
         {std::pair{"########################.", false}, {"##.#####################.", true}}) {
        Colony colony(with_only("raids", concat(R"(map.rows = [".........................", ")", wall,
                                                R"(", "........................."]
            thing.colonist.health = 1000
            spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "colonist", at = [0, 2], name = "Bo" },
                     { kind = "raider", at = [1, 0] }])")));
        EXPECT_EQ(colony.run_until([&] { return colony.things().cell(colony.named("Bo")) != Cell{0, 2}; }, 200), comes);
    }
}

TEST(Defence, AWallThatIsBeingBrokenWakesThoseBehindIt) {
    Colony colony(with_only("raids", R"(map.rows = [".......", "..####.", "..#..#.", "..####.", "......."]
        thing.wall.health = 5000
        spawn = [{ kind = "colonist", at = [4, 2], name = "Ann" }, { kind = "raider", at = [0, 2], tick = 5 }]
        order = [{ do = "damage", at = [4, 2], amount = 30 }, { do = "prioritise", work = "repair", priority = 0 }])"));
    colony.run(5);
    EXPECT_TRUE(mentions(colony.why("Ann"), "rest"));
    EXPECT_TRUE(colony.run_until([&] { return colony.why("Ann").contains("staying up"); }, 250));
}

TEST(Defence, ABedIsWithinRangeByTheWalk) {
    for (const auto& [width, lies] : {std::pair{20, "in the bed"}, {90, "on the ground"}}) {
        const std::string open(width, '.');
        Colony colony(with_only(
            "raids", concat(R"(map.rows = [")", open, R"(", ")", std::string(width - 1, 'R'), R"(.", ")", open, R"("]
            spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "bed", at = [0, 2] }]
            order = [{ do = "damage", at = [0, 0], amount = 30 }])")));
        colony.run(5);
        EXPECT_TRUE(mentions(colony.why("Ann"), lies));
    }
}

TEST(Defence, OnlyOnesOwnPeopleAreMourned) {
    for (const auto& [team, mood] : {std::pair{0, 30}, {2, 50}}) {
        Colony colony(with_only(
            "moods", concat("thing.other = { ticks_per_cell = 4, works = true, health = 10, team = ", team, R"( }
            map.size = [5, 5]
            spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "other", at = [3, 3] }]
            order = [{ do = "damage", at = [3, 3], amount = 10 }])")));
        colony.run(2);
        EXPECT_EQ(colony.detail(colony.named("Ann"), "mood"), mood);
    }
}

} // namespace
} // namespace croft
