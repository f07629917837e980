#include <croft/rules/hearths.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

int burning(Colony& colony) {
    int count = 0;
    colony.things().each([&](ThingId thing) { count += colony.detail(thing, "burning") == 1 ? 1 : 0; });
    return count;
}

TEST(Fire, TakesAWoodAndStopsAtARiver) {
    Colony colony(quiet(R"(map.rows = ["TTTTTT~TTT", "TT.TTTT~TT", "TTTT.TTT~T", "T.TTTTTTT~"]
        order = [{ do = "ignite", at = [0, 0] }])"));
    colony.run(399);
    EXPECT_EQ(colony.count("tree"), 33);
    colony.run(1);
    EXPECT_EQ(colony.count("tree"), 32);
    colony.run(400);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"tree", 6}}));
    EXPECT_EQ(burning(colony), 0);
}

TEST(Fire, EachThingIgnitesAtItsOwnTemperature) {
    Colony colony(quiet(R"(map.size = [5, 3]
        thing.asbestos = { stack = 1, burn = { ignites_at = 2000, ticks = 5 } }
        spawn = [{ kind = "campfire", at = [1, 1] }, { kind = "plant_fibre", at = [0, 0], name = "quick" }, { kind = "wall", at = [2, 2], name = "slow" },
                 { kind = "asbestos", at = [1, 0] }, { kind = "stick", at = [4, 0] }])"));
    colony.run(35);
    EXPECT_EQ(colony.detail(colony.named("quick"), "burning"), 1);
    EXPECT_EQ(colony.detail(colony.named("slow"), "burning"), -1);
    colony.run(1000);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"asbestos", 1}, {"campfire", 1}, {"stick", 1}}));
    colony.order(R"(do = "spawn", kind = "stick", at = [0, 1])");
    colony.run(50);
    EXPECT_EQ(burning(colony), 1);
}

TEST(Fire, RainAndColonistsPutItOut) {
    const std::string wood = R"(map.size = [12, 12]
        order = [{ do = "ignite", at = [4, 4] }]
        spawn = [{ kind = "tree", count = 64, area = [0, 0, 7, 7] }, )";
    for (const std::string& scenario :
         {"weather.rain = 100\n" + wood + "]", quiet(wood + R"({ kind = "colonist", count = 4, around = [9, 6] }])")}) {
        Colony colony(scenario);
        colony.run(1);
        EXPECT_EQ(burning(colony), 1);
        colony.run(1500);
        EXPECT_EQ(burning(colony), 0);
        EXPECT_GT(colony.count("tree"), 60);
    }
}

TEST(Fire, EndsEvenIfItIsLitAgainAndAgain) {
    Colony colony(quiet(R"(map.rows = ["#..", "..."]
        thing.wall.burn = { ignites_at = 100, ticks = 60 }
        spawn = [{ kind = "colonist", at = [0, 1] }])"));
    for (int lit = 0; lit < 20; ++lit) {
        colony.order(R"(do = "ignite", at = [0, 0])");
        colony.run(100);
    }
    EXPECT_EQ(colony.count("wall"), 0);
    EXPECT_GT(colony.figure("jobs", "done"), 2);
}

TEST(Fire, KillsWhoeverCannotGetOutAndSaysSo) {
    Colony colony(quiet(R"(map.rows = ["RRR", "R.R", "RRR"]
        fire.harm = 20
        spawn = [{ kind = "colonist", at = [1, 1], name = "Ann" }, { kind = "log", at = [1, 1] }]
        order = [{ do = "prioritise", work = "douse", priority = 0 }, { do = "ignite", at = [1, 1] }])"));
    colony.run(20);
    EXPECT_EQ(colony.things().health(colony.named("Ann")), 20);
    colony.run(5);
    EXPECT_EQ(colony.count("colonist"), 0);
    EXPECT_TRUE(std::ranges::contains(colony.world().events(), "Ann has died (burnt)", &Event::text));
}

TEST(Fire, EveryCreatureLeavesItAtOnce) {
    for (const char* kind : {"colonist", "deer", "raider"}) {
        Colony colony(quiet(concat(R"(map.size = [7, 7]
            spawn = [{ kind = "log", count = 9, area = [2, 2, 4, 4] }, { kind = ")",
                                   kind, R"(", at = [3, 3], name = "it" }]
            order = [{ do = "ignite", area = [2, 2, 4, 4] }])")));
        colony.run(500);
        EXPECT_GE(colony.things().health(colony.named("it")), colony.things().kind(colony.named("it")).health - 6)
            << kind;
    }
}

TEST(Fire, WalkersGoRoundItOrElseThrough) {
    for (const int last_row : {18, 19}) {
        Colony colony(quiet(concat(R"(map.size = [21, 20]
            spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "log", count = )",
                                   last_row + 1, ", area = [10, 0, 10, ", last_row, R"(] }]
            order = [{ do = "move", who = "Ann", to = [20, 0] }, { do = "ignite", area = [10, 0, 10, 19], tick = 20 }])")));
        const ThingId ann = colony.named("Ann");
        bool crossed = false;
        EXPECT_TRUE(colony.run_until(
            [&] {
                crossed = crossed || colony.world().crowd().is_hazard(colony.things().cell(ann));
                return colony.things().cell(ann) == Cell{20, 0};
            },
            300));
        EXPECT_EQ(crossed, last_row == 19);
    }
}

TEST(Fire, ASavedFireGoesOnTheSame) {
    const std::string meadow = quiet(R"(map.size = [14, 14]
        spawn = [{ kind = "grass", count = 196, area = [0, 0, 13, 13] }, { kind = "campfire", at = [1, 1] },
                 { kind = "log", count = 60, at = [2, 1] }, { kind = "colonist", count = 6, area = [4, 4, 13, 13] }]
        order = [{ do = "ignite", area = [5, 5, 9, 9] }])");
    Colony first(meadow);
    Colony second(meadow, 2);
    first.run(42);
    second.world().restore(first.world().snapshot());
    first.run(200);
    second.run(200);
    EXPECT_EQ(second.world().hash(), first.world().hash());
}

TEST(Hearths, NobodyStaysInOne) {
    Colony colony(quiet(R"(map.size = [5, 5]
        spawn = [{ kind = "colonist", at = [2, 2], name = "Ann" }, { kind = "campfire", at = [2, 2] }])"));
    colony.run(10);
    EXPECT_NE(colony.things().cell(colony.named("Ann")), (Cell{2, 2}));
}

TEST(Hearths, WhatIsDroppedLandsOutOfReach) {
    Colony colony(quiet(R"(map.rows = [".......", "...T...", ".......", "......."]
        spawn = [{ kind = "campfire", at = [3, 2] }]
        order = [{ do = "damage", at = [3, 1], amount = 1000 }])"));
    colony.run(600);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"campfire", 1}, {"log", 1}, {"stick", 2}}));
}

TEST(Hearths, SayWhatWouldCatchFire) {
    const std::string camp = R"(map.rows = ["T.......", "........"]
        spawn = [{ kind = "campfire", at = [7, 0] }])";
    Colony colony(quiet(camp));
    const Hearths hearths(colony.world());
    EXPECT_TRUE(mentions(hearths.fire_risk(colony.kind("campfire"), Area::of({1, 1})), "tree"));
    EXPECT_TRUE(mentions(hearths.fire_risk(colony.kind("wall"), Area::of({6, 1})), "campfire"));
    EXPECT_EQ(hearths.fire_risk(colony.kind("campfire"), Area::of({2, 1})), "");
    EXPECT_EQ(hearths.fire_risk(colony.kind("well"), Area::of({6, 1})), "");

    Colony fireless("disable = [\"fire\"]\n" + camp);
    EXPECT_EQ(Hearths(fireless.world()).fire_risk(colony.kind("campfire"), Area::of({1, 1})), "");
}

} // namespace
} // namespace croft
