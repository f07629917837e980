#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Raids, AColonistTakesTheNearestWeaponThatItCanReachAndHealsInBed) {
    Colony colony(with_only(
        "raids",
        R"(map.rows = [".#............................", "##............................", ".............................."]
        thing.raider.raids = { lasts = 5000 }
        spawn = [{ kind = "iron_spear", at = [0, 0] }, { kind = "spear", at = [7, 2], name = "near" }, { kind = "spear", at = [12, 0] },
                 { kind = "bed", at = [4, 2] }, { kind = "colonist", at = [2, 0], name = "Ann" }, { kind = "raider", at = [29, 1] }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("raider") == 0; }, 600));
    EXPECT_EQ(colony.things().holder(colony.named("near")), colony.named("Ann"));
    EXPECT_EQ(colony.figure("paths", "failed"), 0);
    EXPECT_EQ(colony.world().events().front().kind, "raid");
    EXPECT_EQ(colony.world().events().back().kind, "peace");
    const int wounded = colony.things().health(colony.named("Ann"));
    colony.run(1200);
    EXPECT_EQ(colony.things().cell(colony.named("Ann")), (Cell{4, 2}));
    EXPECT_GE(colony.things().health(colony.named("Ann")), wounded + 10);
}

TEST(Raids, RaidersBreakTheDoorStealAndLeave) {
    Colony colony(with_only(
        "raids", R"(map.rows = ["..........", ".....####.", ".....#..#.", ".....#..+.", ".....####.", ".........."]
        spawn = [{ kind = "meal", count = 20, at = [6, 2] }, { kind = "raider", at = [1, 2] }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("raider") == 0; }, 900));
    EXPECT_EQ(colony.count("door"), 0);
    EXPECT_EQ(colony.count("wall"), 11);
    EXPECT_EQ(colony.count("meal"), 5);
}

TEST(Raids, RaidersBreakWallsOnlyWhereThereIsNoOpenWay) {
    for (const auto& [row, broken] : {std::pair{"....##....", 2}, {"..........", 0}}) {
        Colony colony(with_only("raids", concat(R"(map.rows = ["....##....", "..R.##....", ")", row, R"("]
            thing.wall.health = 20
            spawn = [{ kind = "colonist", at = [9, 0], name = "Ann" }, { kind = "raider", at = [0, 1] }]
            order = [{ do = "move", who = "Ann", to = [9, 0] }])")));
        const std::int64_t walls = colony.count("wall");
        ASSERT_TRUE(colony.run_until([&] { return !colony.named("Ann"); }, 900));
        EXPECT_EQ(walls - colony.count("wall"), broken);
    }
}

TEST(Raids, GrowWithWealthAndComeFromTheEdge) {
    for (const auto& [iron, raiders] : {std::pair{0, 1}, {400, 5}}) {
        Colony colony(with_only("raids", concat(R"(map.size = [40, 40]
            raid = { first = 5, wealth_each = 1000 }
            spawn = [{ kind = "colonist", at = [20, 20] }, { kind = "iron", at = [20, 20], count = )",
                                                iron, " }]")));
        colony.run(6);
        EXPECT_EQ(colony.count("raider"), raiders);
        EXPECT_FALSE(colony.world().size().area().grown(-3).contains(colony.things().cell(colony.all("raider").at(0))));
    }
}

TEST(Raids, NewcomersJoinWhileThereIsFoodAndABed) {
    for (const auto& [meals, people] : {std::pair{0, 1}, {30, 3}}) {
        Colony colony(with_only("raids needs moods", concat(R"(map.size = [9, 9]
            newcomer.every = 10
            spawn = [{ kind = "colonist", at = [4, 4] }, { kind = "bed", count = 3, around = [2, 2] }, { kind = "meal", at = [5, 5], count = )",
                                                            meals, " }]")));
        colony.run(100);
        EXPECT_EQ(colony.count("colonist"), people);
    }
}

TEST(Groups, AreSentToAPlaceAgainstATargetAndBackToWork) {
    Colony colony(quiet(R"(map.rows = ["T...................", "....................", "...................#"]
        spawn = [{ kind = "colonist", count = 3, around = [2, 1], name = "Ann" }, { kind = "raider", at = [19, 0] }]
        thing.colonist.weapon = 25
        order = [{ do = "send", from = [0, 0, 5, 2], to = [12, 1] }, { do = "chop", at = [0, 0] }])"));
    colony.run(300);
    EXPECT_EQ(colony.count("raider"), 0);
    EXPECT_EQ(colony.count("tree"), 1);
    EXPECT_TRUE(mentions(colony.why("Ann"), "working to stand guard"));
    colony.order(R"(do = "attack", who = "Ann", aim = [19, 2])");
    EXPECT_TRUE(colony.run_until([&] { return colony.count("wall") == 0; }, 200));
    EXPECT_EQ(colony.attempt(R"(do = "attack", who = ["Ann"], aim = [19, 2])").error().cause,
              "there is nothing to attack at [19, 2]");
    colony.order(R"(do = "dismiss", from = [0, 0, 19, 2])");
    EXPECT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 200));
}

} // namespace
} // namespace croft
