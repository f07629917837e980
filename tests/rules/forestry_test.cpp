#include <support/colony.hpp>

namespace croft {
namespace {

Cell target_of(Colony& colony, std::string_view pawn) {
    const Job* job = colony.world().work().job(colony.named(pawn));
    return job != nullptr ? job->steps.front().place.cell : Cell{-1, -1};
}

TEST(Forestry, TakesOneHealthATick) {
    Colony colony(quiet(R"(map.rows = ".T"
        spawn = [{ kind = "colonist", at = [0, 0] }]
        order = [{ do = "chop", at = [1, 0] }])"));
    colony.run(11);
    EXPECT_EQ(colony.things().health(colony.all("tree").at(0)), 50);
    colony.run(49);
    EXPECT_EQ(colony.count("tree"), 1);
    colony.run(1);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"colonist", 1}, {"log", 1}, {"stick", 2}}));
}

TEST(Forestry, NoTwoPawnsGoForOneTree) {
    Colony colony(quiet(R"(map.rows = ["........T", "........T", "........."]
        spawn = [{ kind = "colonist", count = 6, around = [0, 1] }]
        order = [{ do = "chop", area = [0, 0, 8, 2] }])"));
    colony.run(2);
    EXPECT_EQ(colony.claims(), 2U);
    colony.run(150);
    EXPECT_EQ(colony.figure("jobs", "done"), 2);
    EXPECT_EQ(colony.figure("jobs", "aborted"), 0);
    EXPECT_EQ(colony.figure("paths", "searches"), 2);
}

TEST(Forestry, NearestMeansNearestToWalkTo) {
    Colony colony(quiet(R"(map.rows = ["T#.....T", ".#......", ".#......", ".#......", ".#......", "........"]
        spawn = [{ kind = "colonist", at = [2, 0], name = "Ann" }]
        order = [{ do = "chop", area = [0, 0, 7, 5] }])"));
    colony.run(1);
    EXPECT_EQ(target_of(colony, "Ann"), (Cell{7, 0}));
}

TEST(Forestry, FollowsEachPawnsPriorities) {
    Colony colony(quiet(R"(map.rows = ["..T.....O", "..T.....O"]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "colonist", at = [0, 1], name = "Bo" }]
        order = [{ do = "chop", area = [0, 0, 8, 1] }, { do = "mine", area = [0, 0, 8, 1] },
                 { do = "prioritise", who = "Bo", work = "mine", priority = 1 }])"));
    colony.run(1);
    EXPECT_EQ(target_of(colony, "Ann").x, 2);
    EXPECT_EQ(target_of(colony, "Bo").x, 8);
    colony.order(R"(do = "prioritise", work = "mine", priority = 0)");
    colony.run(300);
    EXPECT_EQ(colony.count("tree"), 0);
    EXPECT_EQ(colony.count("boulder"), 2);
    EXPECT_TRUE(mentions(colony.why("Bo"), "it is not to mine"));
    EXPECT_TRUE(mentions(colony.world().why(Cell{8, 0}), "nobody who can reach it is free to mine"));
}

TEST(Forestry, TunnelsIntoRockFromTheOutside) {
    Colony colony(quiet(R"(map.rows = ["..RRR", "..RRR"]
        terrain.rock.health = 3
        spawn = [{ kind = "colonist", count = 2, around = [0, 0] }]
        order = [{ do = "mine", area = [2, 0, 4, 1] }])"));
    colony.run(1);
    EXPECT_TRUE(mentions(colony.world().why(Cell{4, 0}), "no colonist can reach it"));
    colony.run(100);
    EXPECT_EQ(colony.count("chipped_rock"), 12);
    EXPECT_EQ(colony.figure("paths", "failed"), 0);
}

TEST(Forestry, CancellingFreesTheClaimAndKeepsTheWound) {
    Colony colony(quiet(R"(map.rows = ".T"
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }]
        order = [{ do = "chop", at = [1, 0] }])"));
    colony.run(21);
    colony.order(R"(do = "cancel", area = [0, 0, 1, 0])");
    EXPECT_EQ(colony.claims(), 0U);
    colony.run(100);
    EXPECT_EQ(colony.things().health(colony.all("tree").at(0)), 40);
    EXPECT_TRUE(mentions(colony.why("Ann"), "the order was cancelled"));
}

TEST(Forestry, ALostTargetEndsTheJob) {
    for (const char* order : {R"(do = "damage", at = [6, 0], amount = 99)", R"(do = "set_cell", at = [6, 0], to = "T")",
                              R"(do = "set_cell", at = [4, 0], to = "#")"}) {
        Colony colony(quiet(R"(map.rows = "......T"
            spawn = [{ kind = "colonist", at = [0, 0] }]
            order = [{ do = "chop", at = [6, 0] }])"));
        colony.run(3);
        ASSERT_EQ(colony.claims(), 1U);
        colony.order(order);
        EXPECT_EQ(colony.claims(), 0U) << order;
        colony.run(100);
        EXPECT_EQ(colony.figure("jobs", "done"), 0);
    }
}

TEST(Priorities, HoldEverywhereAmongFewAndNearbyAmongMany) {
    for (const auto& [others, first] : {std::pair{0, "chop"}, {600, "mine"}}) {
        Colony colony(quiet(concat(R"(map.size = [120, 60]
            order = [{ do = "prioritise", work = "chop", priority = 0 }, { do = "prioritise", work = "mine", priority = 0 },
                     { do = "prioritise", work = "chop", priority = 1, who = "Ann" }, { do = "prioritise", work = "mine", priority = 2, who = "Ann" },
                     { do = "prioritise", work = "deconstruct", priority = 0, who = "Ann" }, { do = "deconstruct", area = [0, 20, 119, 59] },
                     { do = "chop", at = [100, 0], tick = 2 }, { do = "mine", at = [5, 0], tick = 2 }]
            spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "tree", at = [100, 0] }, { kind = "boulder", at = [5, 0] },
                     { kind = "wall", area = [0, 20, 119, 59], count = 600 }, { kind = "colonist", area = [0, 20, 119, 59], count = )",
                                   others, " }]")));
        colony.audit_every(200);
        colony.run(3);
        const Job* job = colony.world().work().job(colony.things().named("Ann"));
        ASSERT_NE(job, nullptr);
        EXPECT_EQ(colony.world().work().name_of(*job), first);
        colony.run(1100);
        EXPECT_EQ(colony.count("tree") + colony.count("boulder"), 0);
    }
}

} // namespace
} // namespace croft
