// Tall piles, and crowds at them. The files in bench/cliffs show the same at full size.
#include "support/colony.hpp"

#include <croft/rules/needs.hpp>

namespace croft {
namespace {

/// How many stacks are judged while one colonist chooses a meal from a pile.
int stacks_judged_among(int stacks) {
    int judged = 0;
    Rules rules = builtin_rules();
    const auto count = [&judged](Setup& setup) {
        setup.needed<Eating>().shun([&judged](ThingId) {
            ++judged;
            return false;
        });
    };
    rules.push_back({.name = "counting", .needs = {"needs"}, .install = count});
    const std::string toml = with_only("needs", concat(R"(map.size = [8, 8]
        thing.colonist.hunger = { lasts = 40, endures = 1000 }
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "meal", at = [1, 0], count = )",
                                                       30 * stacks, " }]"));
    Scenario scenario = or_throw(Scenario::from(or_throw(Value::parse(toml, "test")), rules));
    for (int tick = 0; tick < 60; ++tick) {
        or_throw(scenario.step());
    }
    return judged;
}

TEST(Piles, ChoosingAMealTakesNoLongerFromATallerOne) {
    EXPECT_GT(stacks_judged_among(100), 0);
    EXPECT_EQ(stacks_judged_among(800), stacks_judged_among(100));
}

std::int64_t meals_eaten_by(int colonists, int side) {
    Colony colony(with_only("needs", concat("map.size = [", side, ", ", side, "]\n",
                                            "thing.colonist.hunger = { lasts = 100, endures = 36000 }\n",
                                            "spawn = [{ kind = 'meal', count = 3000, at = [", side / 2, ", ", side / 2,
                                            "] }, ", "{ kind = 'colonist', count = ", colonists, ", area = [0, 0, ",
                                            side - 1, ", ", side - 1, "] }]")));
    colony.audit_every(200);
    colony.run(600);
    return 3000 - colony.count("meal");
}

TEST(Piles, ALargerCrowdIsFedNoMoreSlowly) {
    const std::int64_t by_few = meals_eaten_by(100, 32);
    EXPECT_GE(by_few, 200);
    EXPECT_GE(meals_eaten_by(800, 90), by_few);
}

TEST(Piles, NothingIsDoneToFoodWhileItCooks) {
    Colony colony(quiet(R"(map.size = [4, 4]
        spawn = [{ kind = "campfire", at = [1, 1] }, { kind = "meat", count = 3000, at = [1, 2] }])"));
    colony.audit_every(100);
    colony.run(1);
    int noticed = 0;
    colony.world().observe([&noticed](Cell, bool) { ++noticed; });
    colony.run(298);
    EXPECT_EQ(noticed, 0);
    EXPECT_EQ(colony.count("meat"), 3000);
    colony.run(1);
    EXPECT_EQ(colony.count("meal"), 3000);
}

TEST(Piles, StacksKeepTheirCookingAsTheyAreSplitMovedAndMerged) {
    Colony colony(quiet(R"(map.size = [6, 1]
        spawn = [{ kind = "campfire", at = [0, 0], name = "fire" }, { kind = "meat", count = 20, at = [1, 0], name = "hot" },
                 { kind = "meat", count = 10, at = [5, 0], name = "raw" }])"));
    Things& things = colony.things();
    const ThingId hot = colony.named("hot");
    colony.run(120);
    const ThingId taken_off = things.put_down(hot, 10, {3, 0});
    things.merge(colony.named("raw"), 10, hot);
    colony.run(90);
    EXPECT_DOUBLE_EQ(colony.detail(taken_off, "cooked"), 40);
    EXPECT_DOUBLE_EQ(colony.detail(hot, "cooked"), 50);

    or_throw(things.move_to(colony.named("fire"), {4, 0}));
    colony.run(179);
    EXPECT_EQ(colony.count("meal"), 0);
    colony.run(1);
    EXPECT_EQ(colony.count("meal"), 10);
    EXPECT_DOUBLE_EQ(colony.detail(hot, "cooked"), 50);
}

TEST(Piles, OneIsDousedWholeOrBurnsAwayWhole) {
    Colony colony(quiet(R"(map.size = [40, 3]
        spawn = [{ kind = "log", count = 5000, at = [1, 1] }, { kind = "colonist", at = [3, 1] },
                 { kind = "stick", count = 5000, at = [39, 1] }]
        order = [{ do = "ignite", area = [0, 0, 39, 2] }])"));
    colony.audit_every(50);
    colony.run(500);
    EXPECT_EQ(colony.count("log"), 5000);
    EXPECT_EQ(colony.count("stick"), 0);
    EXPECT_FALSE(colony.world().crowd().is_hazard({1, 1}));
    EXPECT_FALSE(colony.world().crowd().is_hazard({39, 1}));
}

TEST(Piles, FoodIsGoneThroughOnceForAllTheRotBesideIt) {
    Colony colony(with_only("disease", R"(map.size = [4, 1]
        thing.rot.rot = { after = 10 }
        spawn = [{ kind = "rot", count = 5000, at = [0, 0] }, { kind = "wheat", count = 5000, at = [1, 0] }])"));
    colony.audit_every(50);
    colony.run(1);
    int noticed = 0;
    colony.world().observe([&noticed](Cell cell, bool) {
        if (cell == Cell{1, 0}) {
            ++noticed;
        }
    });
    colony.run(20);
    EXPECT_EQ(colony.count("rot"), 0);
    EXPECT_EQ(noticed, 100);
    EXPECT_EQ(colony.detail(colony.all("wheat").front(), "tainted"), 1);
}

} // namespace
} // namespace croft
