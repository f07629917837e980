#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Rot, ChainsAndCyclesTurnOnTheExactTickWhereverTheyAre) {
    Colony colony(quiet(R"(map.size = [4, 1]
        thing.plant_fibre.rot = { after = 60, into = { rot = 2 } }
        thing.rot = { stack = 6, rot = { after = 40 } }
        thing.yin = { stack = 1, rot = { after = 10, into = { yang = 1 } } }
        thing.yang = { stack = 1, rot = { after = 10, into = { yin = 1, rot = 1 } } }
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "plant_fibre", count = 5, holder = "Ann" },
                 { kind = "plant_fibre", count = 5, at = [1, 0] }, { kind = "plant_fibre", count = 5, at = [2, 0] },
                 { kind = "yin", at = [3, 0], tick = 100 }]
        order = [{ do = "move", who = "Ann", to = [0, 0] }, { do = "stockpile", at = [2, 0] }])"));
    colony.run(59);
    EXPECT_EQ(colony.count("plant_fibre"), 15);
    colony.run(1);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"colonist", 1}, {"rot", 30}}));
    EXPECT_EQ(colony.things().units_held(colony.named("Ann")), 10);
    colony.run(39);
    EXPECT_EQ(colony.count("rot"), 30);
    colony.run(1);
    EXPECT_EQ(colony.count("rot"), 0);
    colony.run(209);
    EXPECT_EQ(colony.count("yin"), 1);
    colony.run(1);
    EXPECT_EQ(colony.count("yang"), 1);
}

TEST(Rot, MergedStacksTakeTheMeanAndNothingMakesFreshness) {
    Colony colony(quiet(R"(map.size = [2, 1]
        thing.berry.rot = { after = 1000 }
        spawn = [{ kind = "berry", rot = 90, at = [0, 0], name = "old" }, { kind = "berry", count = 9, rot = 10, at = [1, 0], name = "new" }])"));
    Things& things = colony.things();
    things.merge(colony.named("old"), 1, colony.named("new"));
    EXPECT_DOUBLE_EQ(colony.detail(colony.named("new"), "rot"), 18);
    colony.order(R"(do = "spawn", kind = "berry", count = 7, rot = 33, at = [0, 0])");
    const auto total_left = [&] {
        Units total = 0;
        std::ranges::for_each(colony.all("berry"), [&](ThingId stack) {
            total += things.count(stack) * colony.world().clocks().find("rot")->left(stack);
        });
        return total;
    };
    Random random(1);
    for (int round = 0; round < 1000; ++round) {
        const Units before = total_left();
        const auto stacks = colony.all("berry");
        const ThingId from = stacks[random.below(static_cast<int>(stacks.size()))];
        const ThingId into = stacks[random.below(static_cast<int>(stacks.size()))];
        const int units = random.between(1, things.count(from));
        if (from == into) {
            things.put_down(from, units, {0, 0});
        } else {
            things.merge(from, units, into);
        }
        ASSERT_LE(total_left(), before);
        ASSERT_GT(total_left(), before - 17);
    }
}

TEST(Rot, CookingKeepsIt) {
    Colony colony(quiet(R"(map.size = [2, 1]
        thing.meat.cook = { ticks = 10, into = { meal = 1 } }
        spawn = [{ kind = "campfire", at = [0, 0] }, { kind = "meat", rot = 80, at = [1, 0] }])"));
    colony.run(10);
    EXPECT_NEAR(colony.detail(colony.all("meal").at(0), "rot"), 80.05, 0.05);
}

TEST(Rot, BreakingKeepsIt) {
    Colony colony(quiet(R"(map.size = [1, 1]
        thing.melon = { stack = 5, health = 1, rot = { after = 1000 }, drops = { berry = 2 } }
        spawn = [{ kind = "melon", rot = 70, at = [0, 0] }])"));
    colony.order(R"(do = "damage", at = [0, 0], amount = 1)");
    EXPECT_NEAR(colony.detail(colony.all("berry").at(0), "rot"), 70, 0.1);
}

TEST(Rot, ABuildingsMaterialsComeBackAsStaleAsTheyWentIn) {
    for (const char* ending : {R"(do = "deconstruct", at = [3, 1])", R"(do = "damage", at = [3, 1], amount = 9)"}) {
        Colony colony(quiet(R"(map.size = [5, 3]
            thing.thatch = { health = 9, build = { items = { plant_fibre = 3 }, labour = 5 } }
            spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "plant_fibre", count = 3, rot = 60, at = [1, 0] }]
            order = [{ do = "build", kind = "thatch", at = [3, 1] }])"));
        ASSERT_TRUE(colony.run_until([&] { return colony.count("thatch") == 1; }, 200));
        colony.order(ending);
        ASSERT_TRUE(colony.run_until([&] { return colony.count("plant_fibre") == 3; }, 200));
        EXPECT_NEAR(colony.detail(colony.all("plant_fibre").at(0), "rot"), 60.1, 0.1) << ending;
    }
}

TEST(Rot, ColdSlowsItAndARoomIsMilder) {
    const auto rot_at = [](int temperature, const char* name) {
        Colony colony(concat("weather = { swing = 0, seasons = [", temperature, ",", temperature, ",", temperature, ",",
                             temperature, R"(] }
            map.rows = ["###.", "#.#.", "###."]
            thing.berry.rot = { after = 1000 }
            spawn = [{ kind = "berry", at = [1, 1], name = "in" }, { kind = "berry", at = [3, 1], name = "out" }])"));
        colony.run(500);
        return colony.detail(colony.named(name), "rot");
    };
    EXPECT_DOUBLE_EQ(rot_at(20, "out"), 50);
    EXPECT_LT(rot_at(-5, "out"), 5);
    EXPECT_GT(rot_at(-5, "in"), rot_at(-5, "out"));
    EXPECT_LT(rot_at(30, "in"), rot_at(30, "out"));
}

TEST(Weather, HasWarmDaysColdWintersAndSomeRain) {
    Colony colony("map.size = [1, 1]");
    const Weather& weather = *colony.world().state<Weather>();
    std::array<int, 4> seasons{};
    std::array<int, 2> by_daylight{};
    int wet_hours = 0;
    for (int hour = 0; hour < 480; ++hour) {
        colony.audit_every(ticks_per_day);
        colony.run(ticks_per_hour);
        seasons[hour / 120] += weather.temperature(Climate::outdoors);
        by_daylight[weather.hour() == 15 ? 1 : 0] +=
            weather.hour() % 12 == 3 ? weather.temperature(Climate::outdoors) : 0;
        wet_hours += weather.rains_on(Climate::outdoors) ? 1 : 0;
    }
    EXPECT_NEAR(seasons[1] / 120.0, 19, 2);
    EXPECT_NEAR(seasons[3] / 120.0, 0, 2);
    EXPECT_NEAR((by_daylight[1] - by_daylight[0]) / 20.0, 10, 2);
    EXPECT_NEAR(wet_hours / 4.8, 15, 7);
}

} // namespace
} // namespace croft
