// Orders that change what one person does: now, in one place, at certain hours, or not at all.
#include <support/colony.hpp>

namespace croft {
namespace {

TEST(DoNow, BringsASitesItemsAndBuildsItWhateverThePriorities) {
    Colony colony(quiet(R"(map.size = [30, 5]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "log", count = 9, at = [5, 4] }, { kind = "tree", count = 5, area = [1, 0, 5, 0] }]
        order = [{ do = "chop", area = [0, 0, 9, 0] }, { do = "build", kind = "wall", area = [20, 2, 21, 2] },
                 { do = "prioritise", work = "deliver", priority = 0 }, { do = "prioritise", work = "build", priority = 0 }])"));
    colony.run(10);
    colony.order(R"(do = "do_now", who = "Ann", aim = [21, 2])");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("wall") == 1; }, 400));
    EXPECT_TRUE(colony.things().at({21, 2}, Form::fixture));
    EXPECT_EQ(colony.count("tree"), 5);
    EXPECT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 1000)) << "she goes back to her work";
    EXPECT_EQ(colony.count("wall"), 1);
}

TEST(DoNow, TakesTheWorkFromWhoeverHadItAndSaysWhyItCannot) {
    Colony colony(quiet(R"(map.rows = ["....T.....#T"]
        spawn = [{ kind = "colonist", at = [3, 0], name = "Ann" }, { kind = "colonist", at = [9, 0], name = "Bo" }]
        order = [{ do = "chop", at = [4, 0] }])"));
    colony.run(20);
    colony.order(R"(do = "do_now", who = "Bo", aim = [4, 0])");
    colony.run(2);
    EXPECT_TRUE(mentions(colony.why("Bo"), "chop"));
    EXPECT_TRUE(mentions(colony.why("Ann"), "idle"));
    EXPECT_TRUE(mentions(colony.attempt(R"(do = "do_now", who = "Bo", aim = [11, 0])").error().cause, "no way"));
    EXPECT_TRUE(mentions(colony.attempt(R"(do = "do_now", who = "Bo", aim = [0, 0])").error().cause, "nothing to do"));
}

TEST(Forbidding, KeepsItemsFromHaulersBuildersAndEatersUntilTheyAreAllowed) {
    Colony colony(with_only("needs", R"(map.size = [20, 5]
        thing.colonist.hunger = { lasts = 300, endures = 9000 }
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", count = 5, at = [15, 1] }, { kind = "meal", count = 1, at = [15, 2] }]
        order = [{ do = "stockpile", area = [0, 3, 2, 4] }, { do = "build", kind = "wall", at = [5, 0] }])"));
    colony.run(20);
    ASSERT_GT(colony.claims(), 0U);
    colony.order(R"(do = "forbid", area = [15, 0, 15, 4])");
    colony.run(600);
    EXPECT_EQ(colony.stocked("log") + colony.count("wall"), 0);
    EXPECT_EQ(colony.count("meal"), 1);
    colony.order(R"(do = "allow", area = [15, 0, 15, 4])");
    EXPECT_TRUE(colony.run_until(
        [&] { return colony.count("meal") == 0 && colony.count("wall") == 1 && colony.stocked("log") == 3; }, 1500));
}

TEST(Holding, LastsUntilItIsDismissed) {
    Colony colony(quiet(R"(map.size = [20, 5]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "tree", at = [9, 4] }]
        order = [{ do = "hold", who = ["Ann"], to = [4, 2] }, { do = "chop", at = [9, 4] }])"));
    colony.audit_every(100);
    colony.run(9000);
    EXPECT_EQ(colony.things().cell(colony.named("Ann")), (Cell{4, 2}));
    EXPECT_EQ(colony.count("tree"), 1);
    colony.order(R"(do = "dismiss", who = ["Ann"])");
    EXPECT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 300));
}

TEST(Holding, StrikesOnlyWhatComesNextToIt) {
    Colony colony(with_only("raids", R"(map.size = [20, 5]
        spawn = [{ kind = "colonist", at = [4, 2], name = "Ann" }, { kind = "raider", at = [15, 2], tick = 5 }]
        order = [{ do = "hold", who = ["Ann"] }])"));
    colony.run(6);
    const ThingId raider = colony.all("raider").at(0);
    const auto has_struck = [&] {
        EXPECT_EQ(colony.things().cell(colony.named("Ann")), (Cell{4, 2}));
        return colony.things().health(raider) < 100;
    };
    EXPECT_TRUE(colony.run_until(has_struck, 300));
}

TEST(AllowedAreas, KeepSomeoneToTheWorkWithin) {
    Colony colony(quiet(R"(map.size = [40, 5]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "tree", at = [2, 2] }, { kind = "tree", at = [30, 2] }]
        order = [{ do = "paint_area", name = "a", area = [25, 0, 35, 4] }, { do = "keep_to", who = "Ann", name = "a" }, { do = "chop", area = [0, 0, 39, 4] }])"));
    colony.run(600);
    EXPECT_TRUE(colony.things().at({2, 2}, Form::fixture));
    EXPECT_FALSE(colony.things().at({30, 2}, Form::fixture));
    EXPECT_TRUE(mentions(colony.why("Ann"), "the area that it is kept to"));
    colony.order(R"(do = "keep_to", name = "anywhere")");
    EXPECT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 400));
    EXPECT_TRUE(mentions(fault_in("map.size = [1, 1]\norder = [{ do = 'keep_to', name = 'hone' }]"), "\"home\""));
}

TEST(TheHomeArea, HasWhatIsBrokenInItPlannedAgain) {
    Colony colony(with_only("needs", R"(map.size = [30, 5]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", count = 4, at = [1, 1] }, { kind = "wall", at = [25, 2] }]
        order = [{ do = "build", kind = "wall", at = [4, 2] }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("wall") == 2; }, 400));
    for (const ThingId wall : colony.all("wall")) {
        colony.things().damage(wall, 1000, "burnt");
    }
    colony.run(1500);
    EXPECT_TRUE(colony.things().at({4, 2}, Form::fixture));
    EXPECT_EQ(colony.count("wall") + colony.count("blueprint"), 1) << "the other was outside it";
    colony.order(R"(do = "deconstruct", at = [4, 2])");
    colony.run(1800);
    EXPECT_EQ(colony.count("wall") + colony.count("blueprint"), 0);
}

TEST(Schedules, SetTheHoursOfSleepTimeOffAndWork) {
    // The day begins at 6:00.
    Colony colony(with_only("needs", R"(map.size = [30, 30]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "tree", count = 200, area = [2, 2, 29, 29] }, { kind = "meal", count = 9, at = [1, 0] }]
        order = [{ do = "schedule", who = "Ann", hours = "aaaaaasrwaaaaaaaaaaaaaaa" }, { do = "chop", area = [0, 0, 29, 29] }])"));
    colony.audit_every(20);
    for (const char* expected : {"rest", "time off", "chop"}) {
        colony.run(700);
        EXPECT_TRUE(mentions(colony.why("Ann"), expected));
        colony.run(300);
    }
    EXPECT_TRUE(mentions(fault_in("map.size = [1, 1]\norder = [{ do = 'schedule', hours = 'sw' }]"), "24 letters"));
}

TEST(Renaming, TakesAnyScriptButNoNameThatIsInUse) {
    Colony colony(quiet(R"(map.size = [3, 1]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "colonist", at = [1, 0], name = "Bo" }])"));
    colony.order(R"(do = "rename", who = "Ann", to = "さくら")");
    EXPECT_TRUE(colony.named("さくら"));
    EXPECT_FALSE(colony.named("Ann"));
    EXPECT_TRUE(mentions(colony.attempt(R"(do = "rename", who = "Bo", to = "さくら")").error().cause, "is taken"));
}

TEST(Rooms, ThatShareAWallRaiseNoError) {
    Colony colony(quiet("map.size = [9, 9]"));
    colony.order(R"(do = "build", kind = "wall", area = [4, 1, 4, 5])");
    EXPECT_TRUE(colony.attempt(R"(do = "build", kind = "wall", area = [4, 2, 4, 4])"));
    EXPECT_EQ(colony.count("blueprint"), 5);
}

} // namespace
} // namespace croft
