#include <croft/rules/resting.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Needs, ThirtyHungryPawnsShareTwentySevenMeals) {
    Colony colony(with_only("needs", R"(map.size = [30, 12]
        thing.colonist.hunger = { lasts = 12_000, endures = 12_000 }
        thing.porter = { ticks_per_cell = 4, works = true, carries = 15 }
        spawn = [{ kind = "meal", count = 27, at = [15, 6] }, { kind = "porter", at = [14, 6] },
                 { kind = "colonist", count = 30, area = [0, 0, 9, 11] }]
        order = [{ do = "stockpile", at = [29, 0] }])"));
    Need& hunger = const_cast<Eating*>(colony.world().state<Eating>())->hunger();
    std::ranges::for_each(colony.all("colonist"), [&](ThingId pawn) { hunger.add(pawn, -12'000); });
    colony.run(1000);
    EXPECT_EQ(colony.count("meal"), 0);
    EXPECT_EQ(std::ranges::count_if(colony.all("colonist"), [&](ThingId pawn) { return hunger.wants(pawn); }), 3);
    EXPECT_EQ(colony.figure("jobs", "aborted"), 0);
}

/// Says whether the food that is named "best" is the first that a colonist at [0, 0] eats.
bool eats_the_best_of(std::string_view rules, std::string_view food) {
    Colony colony(with_only(rules, concat(R"(map.size = [80, 1]
        thing.colonist.hunger = { lasts = 400, endures = 9000 }
        spawn = [{ kind = "colonist", at = [0, 0] }, )",
                                          food, "]")));
    colony.run(1);
    const auto left = [&] { return colony.count("meal") + colony.count("meat"); };
    const std::int64_t before = left();
    return colony.run_until([&] { return left() < before; }, 900) && !colony.named("best");
}

TEST(Needs, CookedAndWholesomeComeBeforeNear) {
    for (const char* rules : {"needs moods", "needs disease"}) {
        EXPECT_TRUE(eats_the_best_of(rules, R"({ kind = "meat", at = [1, 0] }, { kind = "meal", at = [2, 0], rot = 90 },
                                               { kind = "meal", at = [39, 0], name = "best" })"));
    }
}

TEST(Needs, TheOldestWholesomeFoodGoesFirstUnlessItIsFarOff) {
    EXPECT_TRUE(
        eats_the_best_of("needs moods", R"({ kind = "meal", at = [1, 0] }, { kind = "meal", at = [2, 0], rot = 30 },
                                                   { kind = "meal", at = [12, 0], rot = 70, name = "best" })"));
    EXPECT_TRUE(eats_the_best_of("needs moods", R"({ kind = "meal", at = [1, 0], name = "best" },
                                                   { kind = "meal", at = [79, 0], rot = 70 })"));
}

TEST(Needs, TheOldestFoodIsCookedFirst) {
    Colony colony(quiet(R"(map.size = [12, 5]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "campfire", at = [10, 3] }, { kind = "meat", at = [1, 0], name = "fresh" },
                 { kind = "meat", at = [0, 4], rot = 60 }]
        order = [{ do = "craft", at = [10, 3], recipe = "roast", count = 1 }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("meal") > 0; }, 2000));
    EXPECT_TRUE(colony.named("fresh"));
}

TEST(Needs, APawnStarvesWithoutASearchIfTheFoodIsSealedOff) {
    Colony colony(with_only("needs", R"(map.rows = ["..#."]
        thing.colonist = { hunger = { lasts = 10, endures = 10 }, health = 2 }
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "meal", at = [3, 0] }])"));
    colony.run(30);
    EXPECT_TRUE(mentions(colony.why("Ann"), "cannot reach anything that there is to eat"));
    ASSERT_TRUE(colony.run_until([&] { return !colony.named("Ann"); }, 2100));
    EXPECT_EQ(colony.world().events().back().text, "Ann has died (starved)");
    EXPECT_TRUE(colony.has_event("food"));
    EXPECT_EQ(colony.figure("paths", "searches"), 0);
}

TEST(Needs, OneSleepsInTheBedAndTheOtherOnTheGround) {
    Colony colony(with_only("needs", R"(map.size = [9, 2]
        thing.colonist.tiredness = { lasts = 900, endures = 900 }
        spawn = [{ kind = "colonist", count = 2, around = [0, 0] }, { kind = "bed", at = [8, 0] }])"));
    colony.run(1000);
    std::vector<Resting::Posture> postures;
    for (const ThingId pawn : colony.all("colonist")) {
        postures.push_back(colony.world().state<Resting>()->posture(pawn));
    }
    EXPECT_EQ(postures, (std::vector{Resting::Posture::in_bed, Resting::Posture::on_the_ground}));
    colony.run(550);
    EXPECT_EQ(colony.claims(), 0U);
    EXPECT_LT(colony.detail(colony.all("colonist")[1], "tiredness"), 20);
}

TEST(Needs, ColonistsHaveNamesAndAges) {
    Colony colony(with_only("needs", R"(map.size = [20, 20]
        spawn = [{ kind = "colonist", count = 300, around = [9, 9], name = "Ann" }])"));
    EXPECT_TRUE(colony.named("Ann"));
    for (const ThingId pawn : colony.all("colonist")) {
        EXPECT_EQ(colony.named(colony.things().name(pawn)), pawn);
        EXPECT_GE(colony.detail(pawn, "age"), 18);
        EXPECT_LT(colony.detail(pawn, "age"), 55);
    }
}

TEST(Needs, PracticeMakesWorkFaster) {
    Colony colony(with_only("needs", R"(map.rows = [".T"]
        skill.gathering = { practice = 1, pace = 100 }
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }])"));
    const auto fell = [&] {
        const Tick start = colony.world().tick();
        colony.order(R"(do = "set_cell", at = [1, 0], to = "T")");
        colony.order(R"(do = "chop", at = [1, 0])");
        colony.run_until([&] { return colony.count("tree") == 0; }, 100);
        return static_cast<int>(colony.world().tick() - start);
    };
    EXPECT_NEAR(fell(), 60, 2);
    EXPECT_NEAR(fell(), 30, 2);
    EXPECT_EQ(colony.world().state<Skills>()->level(colony.named("Ann"), "gathering"), 1);
}

TEST(Needs, EachCanBeMetByHand) {
    Colony colony(with_only("needs", R"(map.size = [9, 3]
        thing.colonist.hunger = { lasts = 3000, endures = 3000 }
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "colonist", at = [8, 2], name = "Bo" },
                 { kind = "meal", holder = "Ann" }, { kind = "meal", at = [3, 0] }, { kind = "bed", at = [5, 0] }]
        order = [{ do = "move", who = "Ann", to = [0, 0] }, { do = "move", who = "Bo", to = [8, 2] }])"));
    colony.run(1000);
    for (const auto& [aim, need, ticks] : {std::tuple{"[0, 0]", "hunger", 70},
                                           {"[5, 0]", "tiredness", 400},
                                           {"[3, 0]", "hunger", 90},
                                           {"[8, 2]", "loneliness", 200}}) {
        const double before = colony.detail(colony.named("Ann"), need);
        colony.order(concat(R"(do = "use", who = "Ann", aim = )", aim));
        colony.run(ticks);
        EXPECT_LT(colony.detail(colony.named("Ann"), need), before / 3) << need;
    }
    EXPECT_EQ(colony.count("meal"), 0);
}

TEST(Needs, TheLonelyWaitForASecondAndGiveUpIfNoneComes) {
    Colony colony(with_only("needs", R"(map.size = [12, 3]
        thing.colonist.loneliness = { lasts = 700, endures = 9000 }
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }])"));
    colony.run(750);
    EXPECT_TRUE(mentions(colony.why("Ann"), "waiting for company"));
    colony.run(600);
    EXPECT_TRUE(mentions(colony.why("Ann"), "nobody came"));
    colony.order(R"(do = "spawn", kind = "colonist", at = [11, 2])");
    EXPECT_TRUE(colony.run_until([&] { return colony.detail(colony.named("Ann"), "loneliness") < 1; }, 1000));
}

TEST(Moods, AMiserablePawnSmashesAWallAndRecoversWithNothingLost) {
    Colony colony(
        with_only("moods", R"(map.rows = ["..................................", "#................................."]
        mood = { base = 25, review = 20, breakdown = 600, smashes = 100 }
        thing.wall.health = 20
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "stick", count = 9, at = [1, 0] }]
        order = [{ do = "stockpile", at = [33, 0], accepts = "stick" }, { do = "damage", at = [0, 0], amount = 50 }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.has_event("breakdown"); }, 60));
    EXPECT_EQ(colony.world().events().back().text, "Ann is smashing things: in pain -10");
    EXPECT_EQ(colony.claims(), 0U);
    EXPECT_EQ(colony.things().units_held(colony.named("Ann")), 0);
    ASSERT_TRUE(colony.run_until([&] { return colony.stocked("stick") == 9; }, 1200));
    EXPECT_EQ(colony.count("wall"), 0);
    EXPECT_EQ(colony.detail(colony.named("Ann"), "mood"), 45);
}

TEST(Disease, RotInfectsItPassesOnAndTheSickRestAndMend) {
    Colony colony(with_only("disease", R"(map.rows = [".......#.."]
        disease = { by_air = 100, by_touch = 100, course = 3000, harm = 1 }
        thing.rot.rot = { after = 10 }
        spawn = [{ kind = "rot", at = [0, 0] }, { kind = "meal", at = [1, 0], name = "meal" }, { kind = "colonist", at = [3, 0], name = "Ann" },
                 { kind = "colonist", at = [5, 0], name = "Bo" }, { kind = "colonist", at = [8, 0], name = "Cy" }])"));
    colony.run(20);
    EXPECT_EQ(colony.detail(colony.named("meal"), "tainted"), 1);
    EXPECT_TRUE(mentions(colony.why("Ann"), "rest on the ground"));
    EXPECT_EQ(colony.detail(colony.named("Bo"), "sick"), -1);
    colony.run(300);
    EXPECT_EQ(colony.detail(colony.named("Bo"), "sick"), 1);
    colony.run(2000);
    for (const char* name : {"Ann", "Bo", "Cy"}) {
        EXPECT_EQ(colony.detail(colony.named(name), "sick"), -1) << name;
    }
    EXPECT_EQ(colony.world().event_count(), 2);
}

TEST(Disease, BadFoodCanKillAndTheDeadAreBuried) {
    Colony colony(with_only("disease needs", R"(map.size = [6, 1]
        disease = { by_food = 100, by_touch = 0, harm = 100_000 }
        thing.colonist.hunger = { lasts = 900, endures = 9000 }
        spawn = [{ kind = "colonist", count = 2, around = [0, 0] }, { kind = "meal", at = [3, 0], rot = 90 }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("corpse") == 1; }, 1500));
    EXPECT_TRUE(mentions(colony.world().events().back().text, "has died (sickness)"));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("corpse") == 0; }, 300));
}

TEST(Resting, ASerialReasonIsCalledOnceARoundAndNeverInALane) {
    int calls = 0;
    int calls_in_lanes = 0;
    const auto rest = [&](ThingId, Resting::Posture) {
        ++calls;
        calls_in_lanes += static_cast<int>(Lanes::is_in_lane());
        return Resting::Depth::deep;
    };
    Rules rules = builtin_rules();
    rules.push_back({.name = "siesta", .needs = {"resting"}, .install = [&](croft::Setup& setup) {
                         setup.needed<Resting>().add_reason({[](ThingId) { return true; }, rest});
                     }});
    const std::string toml = quiet(R"(map.size = [20, 100]
        spawn = [{ kind = "colonist", count = 200, area = [0, 0, 19, 99] }])");
    Scenario scenario = or_throw(Scenario::from(or_throw(Value::parse(toml, "test")), rules, {.threads = 2}));
    for (int tick = 0; tick < 350; ++tick) {
        or_throw(scenario.step());
    }
    EXPECT_EQ(calls, 3 * 200);
    EXPECT_EQ(calls_in_lanes, 0);
}

TEST(Resting, ACrowdOfTheWoundedHealsAPointInFourRoundsAndGetsUpToEat) {
    Colony colony(with_only("needs", R"(map.size = [20, 100]
        thing.colonist.hunger = { lasts = 450, endures = 36_000 }
        spawn = [{ kind = "colonist", count = 200, area = [0, 0, 19, 99] }, { kind = "meal", count = 200, area = [0, 0, 19, 99] }]
        )"),
                  2);
    colony.audit_every(100);
    colony.run(1);
    for (const ThingId pawn : colony.all("colonist")) {
        colony.things().damage(pawn, 50);
    }
    colony.run(440);
    for (const ThingId pawn : colony.all("colonist")) {
        ASSERT_EQ(colony.things().health(pawn), 51);
    }
    colony.run(400);
    EXPECT_LT(colony.count("meal"), 20);
}

} // namespace
} // namespace croft
