#include <support/colony.hpp>

namespace croft {
namespace {

std::string with_quick_wheat(std::string_view scenario) {
    return concat("thing.wheat_plant = { grow = { ticks = 600, yields = { wheat = 3 } }, wet = { dries_in = 400 } }\n",
                  scenario);
}

TEST(Growth, ACropRipensAndDriesOnItsTicks) {
    Colony colony(quiet(with_quick_wheat(R"(map.size = [2, 1]
        spawn = [{ kind = "wheat_plant", at = [0, 0], name = "crop" }, { kind = "tree", at = [1, 0], name = "oak" }])")));
    colony.run(300);
    EXPECT_DOUBLE_EQ(colony.detail(colony.named("crop"), "growth"), 50);
    EXPECT_DOUBLE_EQ(colony.detail(colony.named("crop"), "wetness"), 25);
    EXPECT_DOUBLE_EQ(colony.detail(colony.named("oak"), "growth"), 100);
    colony.run(99);
    EXPECT_EQ(colony.count("wheat_plant"), 1);
    colony.run(1);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"tree", 1}}));
}

TEST(Growth, OnlyARipeCropDropsItsFood) {
    Colony colony(quiet(with_quick_wheat(R"(map.size = [2, 1]
        spawn = [{ kind = "wheat_plant", at = [0, 0], growth = 99 }, { kind = "wheat_plant", at = [1, 0], growth = 98 }]
        order = [{ do = "damage", area = [0, 0, 1, 0], amount = 10, tick = 6 }])")));
    colony.run(7);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"wheat", 3}}));
}

TEST(Growth, RainKeepsACropAliveOutdoorsOnly) {
    Colony colony(with_quick_wheat(R"(weather.rain = 100
        map.rows = ["###.", "#.#.", "###."]
        spawn = [{ kind = "wheat_plant", at = [1, 1], name = "in" }, { kind = "wheat_plant", at = [3, 1], name = "out" }])"));
    colony.run(2000);
    EXPECT_FALSE(colony.named("in"));
    EXPECT_DOUBLE_EQ(colony.detail(colony.named("out"), "wetness"), 100);
}

TEST(Growth, ABushBearsAgainOnceItsFruitIsTaken) {
    Colony colony(quiet(R"(map.rows = "B..."
        thing.bush.bears = { every = 50, items = { berry = 3 } })"));
    colony.run(200);
    EXPECT_EQ(colony.count("berry"), 3);
    colony.order(R"(do = "spawn", kind = "colonist", at = [2, 0])");
    colony.order(R"(do = "stockpile", at = [3, 0])");
    colony.run(140);
    EXPECT_EQ(colony.stocked("berry"), 9);
}

TEST(Farming, ClearsTillsSowsWatersHarvestsAndSowsAgain) {
    for (const char* water :
         {R"(do = "set_cell", at = [9, 0], to = "~")", R"(do = "spawn", kind = "well", at = [9, 0])"}) {
        Colony colony(
            quiet(with_quick_wheat(R"(map.rows = ["..........", "...T......", "....O.....", "..........", ".........."]
            spawn = [{ kind = "stick", count = 4, area = [2, 1, 4, 3] }, { kind = "log", count = 20, at = [3, 2] }, { kind = "grass", at = [2, 2] },
                     { kind = "colonist", count = 4, around = [7, 2] }]
            order = [{ do = "farm", kind = "wheat_plant", area = [2, 1, 4, 3] }])")));
        colony.order(water);
        ASSERT_TRUE(colony.run_until([&] { return colony.count("wheat_plant") == 9; }, 600));
        Area{{2, 1}, {4, 3}}.each([&](Cell cell) {
            EXPECT_FALSE(colony.things().at(cell, Form::item) || colony.things().at(cell, Form::floor));
        });
        ASSERT_TRUE(colony.run_until([&] { return colony.count("wheat") == 54; }, 1800));
        EXPECT_FALSE(colony.things().ledger().page(colony.kind("wheat_plant")).contains("withered"));
        EXPECT_EQ(colony.count("log"), 21);
        EXPECT_EQ(colony.figure("jobs", "aborted"), 0);
    }
}

TEST(Farming, SaysWhyACropGoesThirsty) {
    Colony colony(quiet(with_quick_wheat(R"(map.rows = "...#.~"
        spawn = [{ kind = "colonist", at = [0, 0] }]
        order = [{ do = "farm", kind = "wheat_plant", at = [1, 0] }])")));
    colony.run(300);
    EXPECT_TRUE(mentions(colony.world().why(Cell{1, 0}), "it needs water, but no river or well can be reached"));
    colony.order(R"(do = "cancel", at = [1, 0])");
    colony.run(300);
    EXPECT_EQ(colony.count("wheat_plant"), 0);
    EXPECT_TRUE(
        mentions(colony.attempt(R"(do = "farm", kind = "wheat_plant", at = [5, 0])").error().cause, "is fertile"));
}

TEST(Farming, LitterIsCarriedOffALargeFieldAndNotBack) {
    Colony colony(quiet(R"(map.size = [12, 9]
        spawn = [{ kind = "log", at = [0, 0], name = "wood" }, { kind = "colonist", at = [0, 1] }]
        order = [{ do = "stockpile", at = [0, 0] }, { do = "farm", kind = "wheat_plant", area = [0, 0, 9, 8] }])"));
    colony.audit_every(20);
    colony.run(5000);
    EXPECT_EQ(colony.things().cell(colony.named("wood")).x, 10);
    EXPECT_EQ(colony.count("wheat_plant"), 90);
    EXPECT_EQ(colony.figure("jobs", "done"), 181);
}

} // namespace
} // namespace croft
