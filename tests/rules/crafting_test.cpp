#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Crafting, MakesAsManyAsOrdered) {
    Colony colony(quiet(R"(map.size = [9, 5]
        spawn = [{ kind = "workbench", at = [6, 2], name = "bench" }, { kind = "stick", count = 9, at = [0, 0] },
                 { kind = "chipped_rock", count = 2, at = [0, 4] }, { kind = "colonist", count = 2, around = [2, 2] }]
        order = [{ do = "craft", at = [6, 2], recipe = "spear", count = 3 }])"));
    colony.run(1000);
    EXPECT_EQ(colony.count("spear"), 2);
    EXPECT_TRUE(mentions(colony.why("bench"), "it needs 1 chipped_rock, but there is none"));
    colony.order(R"(do = "spawn", kind = "chipped_rock", count = 5, at = [0, 4])");
    colony.run(1000);
    EXPECT_EQ(colony.count("spear"), 3);
    EXPECT_EQ(colony.count("stick") + colony.count("chipped_rock"), 10);
    EXPECT_EQ(colony.why("bench"), "");
    EXPECT_TRUE(mentions(colony.attempt(R"(do = "craft", at = [6, 2], recipe = "iron")").error().cause,
                         "is made at a bloomery"));
}

TEST(Crafting, KeepsAStockAcrossWorkshopsAsItIsUsed) {
    Colony colony(quiet(R"(map.size = [14, 7]
        spawn = [{ kind = "campfire", at = [11, 1] }, { kind = "campfire", at = [11, 5] }, { kind = "wheat", count = 50, at = [0, 0] },
                 { kind = "colonist", count = 3, around = [2, 2] }]
        order = [{ do = "craft", at = [11, 1], recipe = "meal", keep = 14 }, { do = "craft", at = [11, 5], recipe = "meal", keep = 14 }])"));
    colony.run(1000);
    EXPECT_EQ(colony.count("meal"), 14);
    colony.things().use_up(colony.all("meal").at(0), 3, "eaten");
    colony.run(2000);
    EXPECT_EQ(colony.world().tallies()["counts"],
              (Tally{{"campfire", 2}, {"colonist", 3}, {"meal", 14}, {"wheat", 33}}));
}

TEST(Crafting, FoodCooksByAFireAndBurnsIfLeft) {
    Colony colony(quiet(R"(map.size = [4, 1]
        spawn = [{ kind = "meat", count = 2, at = [1, 0], name = "near" }, { kind = "meat", at = [2, 0], name = "far" }, { kind = "campfire", at = [0, 0] }])"));
    colony.run(60);
    EXPECT_DOUBLE_EQ(colony.detail(colony.named("near"), "cooked"), 20);
    EXPECT_EQ(colony.detail(colony.named("far"), "cooked"), -1);
    colony.run(240);
    EXPECT_EQ(colony.count("meal"), 2);
    colony.run(1200);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"ash", 2}, {"campfire", 1}, {"meat", 1}}));
}

TEST(Crafting, OreBecomesAnAxeThatFellsFaster) {
    Colony colony(quiet(R"(map.rows = ["II.......", ".........", "........T"]
        spawn = [{ kind = "chipped_rock", count = 10, at = [3, 1] }, { kind = "log", count = 2, at = [3, 1] }, { kind = "stick", at = [3, 1] },
                 { kind = "colonist", at = [2, 2], name = "Ann" }]
        order = [{ do = "mine", area = [0, 0, 1, 0] }, { do = "build", kind = "bloomery", at = [6, 0] },
                 { do = "craft", at = [6, 0], recipe = "iron_axe" }, { do = "craft", at = [6, 0], recipe = "iron", count = 2 }])"));
    colony.run(3000);
    ASSERT_TRUE(colony.things().is_worn(colony.all("iron_axe").at(0)));
    colony.order(R"(do = "chop", at = [8, 2])");
    colony.run_until([&] { return colony.things().health(colony.all("tree").at(0)) < 60; }, 100);
    const Tick began = colony.world().tick();
    colony.run_until([&] { return colony.count("tree") == 0; }, 100);
    EXPECT_NEAR(static_cast<double>(colony.world().tick() - began), 60 / 1.6, 1.5);
    EXPECT_EQ(colony.things().holder(colony.all("iron_axe").at(0)), colony.named("Ann"));
}

TEST(Crafting, AFullWorkshopSpillsWhenItIsTakenDown) {
    Colony colony(quiet(R"(map.size = [6, 3]
        spawn = [{ kind = "bloomery", at = [4, 1], name = "it" }, { kind = "iron_ore", count = 2, at = [0, 0] }, { kind = "log", at = [0, 0] },
                 { kind = "colonist", count = 2, around = [2, 2] }]
        order = [{ do = "craft", at = [4, 1], recipe = "iron" }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.things().units_held(colony.named("it")) == 3; }, 200));
    colony.order(R"(do = "deconstruct", at = [4, 1])");
    colony.run(400);
    EXPECT_EQ(colony.world().tallies()["counts"],
              (Tally{{"chipped_rock", 10}, {"colonist", 2}, {"iron_ore", 2}, {"log", 1}}));
    EXPECT_EQ(colony.claims(), 0U);
}

} // namespace
} // namespace croft
