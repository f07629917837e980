#include <support/colony.hpp>

namespace croft {
namespace {

std::int64_t jobs_begun(Colony& colony) {
    return colony.figure("jobs", "done") + colony.figure("jobs", "aborted") +
           static_cast<std::int64_t>(colony.claims());
}

int units_at(Colony& colony, Cell cell) {
    int units = 0;
    for (const ThingId thing : colony.things().all_at(cell)) {
        units += colony.things().kind(thing).form == Form::item ? colony.things().count(thing) : 0;
    }
    return units;
}

TEST(Hauling, FillsTheHandsFromNearbyStacks) {
    Colony colony(quiet(R"(map.size = [30, 6]
        spawn = [{ kind = "log", count = 30, area = [0, 0, 4, 5] }, { kind = "colonist", at = [10, 3] }]
        order = [{ do = "stockpile", at = [29, 3] }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.stocked("log") == 30; }, 1000));
    EXPECT_EQ(colony.figure("jobs", "done"), 2);
}

TEST(Hauling, HonoursFiltersAndMovesUpToHigherPriorities) {
    Colony colony(quiet(R"(map.size = [12, 3]
        spawn = [{ kind = "log", count = 60, at = [0, 0] }, { kind = "stick", count = 5, at = [0, 0], name = "twigs" },
                 { kind = "colonist", count = 2, around = [1, 1] }]
        order = [{ do = "stockpile", area = [3, 0, 3, 2], accepts = ["log"] }])"));
    colony.run(200);
    EXPECT_EQ(colony.world().tallies()["stocked"], (Tally{{"log", 60}}));
    EXPECT_TRUE(mentions(colony.why("twigs"), "no stockpile accepts it"));
    colony.order(R"(do = "stockpile", at = [11, 1], accepts = ["log"], priority = 1)");
    colony.run(400);
    EXPECT_EQ(units_at(colony, {11, 1}), 50);
    EXPECT_EQ(colony.stocked("log"), 60);
}

TEST(Hauling, SettlesWhenAnEqualStockpileShrinksBelowItsContents) {
    Colony colony(quiet(R"(map.size = [12, 4]
        spawn = [{ kind = "log", count = 300, at = [6, 2] }, { kind = "colonist", count = 5, around = [6, 1] }]
        order = [{ do = "stockpile", area = [0, 0, 0, 3] }, { do = "stockpile", area = [11, 0, 11, 2] }])"));
    colony.run(600);
    ASSERT_EQ(colony.stocked("log"), 300);
    colony.order(R"(do = "remove_stockpile", area = [0, 0, 0, 2])");
    colony.run(600);
    EXPECT_EQ(colony.stocked("log"), 200);
    const auto jobs = jobs_begun(colony);
    const auto thoughts = colony.world().work().counts().thoughts;
    colony.run(300);
    EXPECT_EQ(jobs_begun(colony), jobs);
    EXPECT_EQ(colony.world().work().counts().thoughts, thoughts);
    EXPECT_EQ(colony.count("log"), 300);
}

TEST(Hauling, LiftsOnlyWhatHasRoomWaiting) {
    Colony colony(quiet(R"(map.size = [10, 3]
        spawn = [{ kind = "log", at = [0, 0] }, { kind = "stick", at = [0, 1] }, { kind = "spear", at = [0, 2] },
                 { kind = "colonist", count = 3, area = [1, 0, 1, 2] }]
        order = [{ do = "stockpile", at = [9, 1] }])"));
    colony.run(200);
    EXPECT_EQ(jobs_begun(colony), 1);
    EXPECT_EQ(units_at(colony, {9, 1}), 1);
    EXPECT_EQ(units_at(colony, {0, 0}) + units_at(colony, {0, 1}) + units_at(colony, {0, 2}), 2);
}

TEST(Hauling, PutsItsCargoDownWhenTheStockpileGoesMidCarry) {
    for (const char* order :
         {R"(do = "remove_stockpile", at = [19, 0])", R"(do = "set_cell", at = [19, 0], to = "R")",
          R"(do = "stockpile", at = [19, 0], accepts = ["stick"])", R"(do = "set_cell", at = [17, 0], to = "~")"}) {
        Colony colony(quiet(R"(map.size = [20, 1]
            spawn = [{ kind = "log", count = 9, at = [0, 0] }, { kind = "colonist", at = [1, 0], name = "Ann" }]
            order = [{ do = "stockpile", at = [19, 0] }])"));
        colony.run(25);
        ASSERT_EQ(colony.things().units_held(colony.named("Ann")), 9);
        colony.order(order);
        colony.run(1);
        EXPECT_EQ(colony.claims(), 0U) << order;
        EXPECT_EQ(units_at(colony, colony.things().cell(colony.named("Ann"))), 9) << order;
    }
}

TEST(Hauling, FillsAStockpileThatItsOwnHaulersCrowd) {
    Colony colony(quiet(R"(map.rows = ["..........####", "..........#..#", "..........+..#", "..........####"]
        spawn = [{ kind = "log", count = 260, at = [0, 0] }, { kind = "colonist", count = 25, around = [4, 2] }]
        order = [{ do = "stockpile", area = [11, 1, 12, 2] }])"));
    EXPECT_TRUE(colony.run_until([&] { return colony.stocked("log") == 200 && colony.claims() == 0; }, 500));
    EXPECT_TRUE(mentions(colony.world().why(colony.things().at({0, 0}, Form::item)), "has room for it"));
}

TEST(Hauling, NobodySearchesForWhatIsShutAway) {
    for (const auto& [barrier, opening] : {std::pair{"#", R"(do = "set_cell", at = [2, 0], to = ".")"},
                                           {"~", R"(do = "set_cell", at = [2, 0], to = ":")"},
                                           {"+", R"(do = "unlock", at = [2, 0])"}}) {
        Colony colony(quiet(concat(R"(map.size = [44, 40]
            spawn = [{ kind = "spear", at = [0, 0], name = "prize" }, { kind = "colonist", count = 1000, around = [25, 20], name = "Ann" }]
            order = [{ do = "stockpile", at = [43, 39] }, { do = "set_cell", area = [2, 0, 2, 39], to = ")",
                                   barrier, R"(" },
                     { do = "lock", area = [2, 0, 2, 39] }])")));
        colony.audit_every(50);
        colony.run(5);
        const auto thoughts = colony.world().work().counts().thoughts;
        colony.run(200);
        EXPECT_EQ(colony.world().work().counts().thoughts, thoughts);
        EXPECT_EQ(colony.figure("paths", "searches"), 0);
        EXPECT_TRUE(mentions(colony.why("prize"), "no colonist can reach it"));
        EXPECT_TRUE(mentions(colony.why("Ann"), "it cannot reach anything that there is to haul"));
        colony.order(opening);
        colony.run(1);
        EXPECT_EQ(colony.world().work().counts().thoughts, thoughts + 1) << "one task wakes one pawn";
        EXPECT_TRUE(colony.run_until([&] { return colony.stocked("spear") == 1; }, 1000));
        EXPECT_EQ(colony.figure("paths", "failed"), 0);
    }
}

} // namespace
} // namespace croft
