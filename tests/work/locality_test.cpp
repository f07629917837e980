// A pawn's life depends on who and what is near it, and not on the size of its colony.

#include <croft/world/archive.hpp>

#include <support/colony.hpp>

#include <format>

namespace croft {
namespace {

int colonists_in(Colony& colony, Area area) {
    return static_cast<int>(std::ranges::count_if(
        colony.all("colonist"), [&](ThingId pawn) { return area.contains(colony.things().cell(pawn)); }));
}

/// The wait that 99 in 100 were no longer than.
int p99_wait(const World& world) {
    const auto waits = world.work().waits_to_set_off();
    const std::int64_t all = std::ranges::fold_left(waits, std::int64_t{0}, std::plus{});
    int wait = 0;
    for (std::int64_t seen = waits[0]; 100 * seen < 99 * all; seen += waits[wait]) {
        ++wait;
    }
    return wait;
}

std::string forest(int side, int health) {
    return quiet(std::format(R"(
        thing.tree.health = {3}
        spawn = [
            {{ kind = "tree", count = {1}, area = [0, 0, {0}, {0}] }},
            {{ kind = "colonist", count = {2}, area = [0, 0, {0}, {0}] }},
        ]
        order = [{{ do = "chop", area = [0, 0, {0}, {0}] }}]
        map.size = [{4}, {4}]
    )",
                             side - 1, side * side / 3, side * side / 100, health, side));
}

TEST(Locality, ATownWithNoWorkLeavesAFarTownsWorkToIt) {
    Colony colony(quiet(R"(
        spawn = [
            { kind = "colonist", count = 100, area = [0, 0, 31, 31] },
            { kind = "colonist", count = 40, area = [900, 0, 931, 31] },
            { kind = "tree", count = 300, area = [900, 0, 950, 31] },
        ]
        order = [{ do = "chop", area = [900, 0, 950, 31] }]
        map.size = [1024, 32]
    )"));
    colony.audit_every(200);
    colony.run(100);
    EXPECT_TRUE(mentions(colony.world().why(colony.all("colonist").front()), "left to those who are nearer"));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 3000));
    EXPECT_EQ(colonists_in(colony, {{0, 0}, {31, 31}}), 100);
}

TEST(Locality, APartyGoesToFarWorkThatNobodyIsNear) {
    Colony colony(quiet(R"(
        spawn = [
            { kind = "colonist", count = 100, area = [0, 0, 31, 31] },
            { kind = "tree", count = 60, area = [900, 0, 931, 31] },
        ]
        order = [{ do = "chop", area = [900, 0, 931, 31] }]
        map.size = [1024, 32]
    )"));
    colony.audit_every(200);
    EXPECT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 8000));
    EXPECT_EQ(colonists_in(colony, {{100, 0}, {1023, 31}}), 6);
}

TEST(Locality, EveryoneGoesToAFarPileThatHasWorkForThemAll) {
    Colony colony(quiet(R"(
        spawn = [
            { kind = "colonist", count = 30, area = [0, 0, 15, 15] },
            { kind = "log", count = 8000, at = [250, 8] },
        ]
        order = [{ do = "stockpile", area = [0, 16, 31, 31] }]
        map.size = [256, 32]
    )"));
    colony.run(3);
    for (const ThingId pawn : colony.all("colonist")) {
        EXPECT_NE(colony.world().work().job(pawn), nullptr) << colony.world().why(pawn);
    }
}

TEST(Locality, AThrongAtOnePileIsServedAsFastAsAFew) {
    const auto stocked_by = [](int haulers) {
        Colony colony(quiet(std::format(R"(
            spawn = [
                {{ kind = "log", count = 40_000, at = [50, 50] }},
                {{ kind = "colonist", count = {}, area = [0, 0, 99, 99] }},
            ]
            order = [{{ do = "stockpile", area = [0, 15, 99, 24] }}, {{ do = "stockpile", area = [0, 76, 99, 85] }}]
            map.size = [100, 100]
        )",
                                        haulers)));
        colony.audit_every(1000);
        colony.run(500);
        return colony.world().tallies()["stocked"]["log"];
    };
    EXPECT_GE(stocked_by(1500), stocked_by(250));
}

TEST(Locality, FarWorkThatNobodyThereMayDoGetsAPawn) {
    Colony colony(quiet(R"(
        spawn = [
            { kind = "colonist", name = "Ann", at = [0, 0] },
            { kind = "colonist", count = 20, area = [400, 0, 431, 31] },
            { kind = "tree", count = 600, area = [400, 0, 450, 31] },
            { kind = "boulder", at = [460, 5] },
        ]
        order = [{ do = "chop", area = [400, 0, 450, 31] }]
        map.size = [512, 32]
    )"));
    Workforce& work = colony.world().work();
    for (const ThingId pawn : colony.all("colonist")) {
        work.set_priority(pawn, work.work_named(pawn == colony.named("Ann") ? "chop" : "mine"), 0);
    }
    colony.run(5);
    colony.order(R"(do = "mine", at = [460, 5])");
    colony.run(2);
    EXPECT_TRUE(mentions(colony.why("Ann"), "mine the boulder"));
}

TEST(Locality, WhatIsScarceGoesToTheSitesNearIt) {
    Colony colony(quiet(R"(
        spawn = [
            { kind = "colonist", name = "Ann", at = [0, 0] },
            { kind = "colonist", name = "Bob", at = [900, 0] },
            { kind = "tree", count = 30, area = [900, 2, 920, 10] },
        ]
        order = [
            { do = "build", kind = "wall", area = [2, 20, 6, 20] },
            { do = "build", kind = "wall", area = [900, 20, 904, 20] },
            { do = "chop", area = [900, 2, 920, 10] },
        ]
        map.size = [1024, 32]
    )"));
    Workforce& work = colony.world().work();
    work.set_priority(colony.named("Ann"), work.work_named("chop"), 0);
    work.set_priority(colony.named("Bob"), work.work_named("deliver"), 0);
    work.set_priority(colony.named("Ann"), work.work_named("deliver"), 0);
    ASSERT_TRUE(colony.run_until([&] { return colony.count("log") > 0; }, 2000));
    colony.run(1);
    work.set_priority(colony.named("Ann"), work.work_named("deliver"), 1);
    EXPECT_TRUE(mentions(colony.world().why(Cell{2, 20}), "goes to others that are nearer"));

    work.set_priority(colony.named("Bob"), work.work_named("deliver"), 1);
    colony.audit_every(100);
    ASSERT_TRUE(colony.run_until([&] { return colony.count("wall") >= 5; }, 20'000));
    EXPECT_TRUE(
        std::ranges::all_of(colony.all("wall"), [&](ThingId wall) { return colony.things().cell(wall).x > 800; }));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("wall") == 10; }, 60'000));
}

TEST(Locality, NobodyTreksToAChat) {
    Colony colony(R"(
        disable = ["weather", "raids", "wildlife", "disease"]
        spawn = [
            { kind = "colonist", name = "Ann", at = [0, 0] },
            { kind = "colonist", name = "Bob", at = [400, 0] },
        ]
        thing.colonist.loneliness = { lasts = 500, endures = 48_000 }
        map.size = [512, 32]
    )");
    EXPECT_TRUE(colony.run_until([&] { return mentions(colony.why("Ann"), "waiting for company"); }, 2000));
    colony.run(1000);
    EXPECT_EQ(colonists_in(colony, {{20, 0}, {380, 31}}), 0);
}

TEST(Locality, AFarCityDoesNotShortenAVillagersHorizon) {
    Colony colony(quiet(R"(
        spawn = [
            { kind = "colonist", count = 600, area = [900, 0, 1023, 63] },
            { kind = "tree", count = 2000, area = [900, 0, 1023, 63] },
            { kind = "tree", at = [100, 5] },
            { kind = "log", at = [2, 5] },
            { kind = "colonist", name = "Ann", at = [0, 5] },
        ]
        order = [{ do = "chop", area = [0, 0, 1023, 63] }, { do = "stockpile", area = [4, 4, 5, 5] }]
        map.size = [1024, 64]
    )"));
    colony.run(3);
    EXPECT_TRUE(mentions(colony.why("Ann"), "chop the tree at [100, 5]"));
}

/// Trees that fall at a blow make the jobs as short as any can be.
TEST(Locality, APawnAmongManyDoesAsManyJobsAsOneAmongFew) {
    for (const int health : {1, 40}) {
        std::vector<double> jobs;
        for (const int side : {200, 1100}) {
            Colony colony(forest(side, health), 2);
            colony.audit_every(1000);
            colony.run(150);
            jobs.push_back(static_cast<double>(colony.world().work().counts().done) /
                           static_cast<double>(colony.count("colonist")));
            EXPECT_LE(p99_wait(colony.world()), 20);
        }
        EXPECT_GT(jobs[0], 2);
        EXPECT_NEAR(jobs[1], jobs[0], jobs[0] / 10);
    }
}

TEST(Locality, BusyTownsAreTheSameInAnyOrderOfThreadsAndAfterLoading) {
    auto towns = or_throw(Scenario::open("metropolis", builtin_rules(), {.settings = {"repeat=[3,3]"}}));
    World& world = towns.world();
    for (int stretch = 0; stretch < 4; ++stretch) {
        const auto copy = clone(world, 2 + stretch);
        copy->threads().set_backwards(stretch % 2 == 1);
        for (int tick = 0; tick < 150; ++tick) {
            world.step();
            copy->step();
        }
        ASSERT_EQ(copy->hash(), world.hash()) << "by tick " << world.tick();
    }
    EXPECT_EQ(world.audit(), Violations{});
    EXPECT_TRUE(world.things().allows_lanes());
}

} // namespace
} // namespace croft
