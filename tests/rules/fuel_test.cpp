#include <croft/world/archive.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

/// A cell takes an ore and 50 ticks of labour.
std::string plant(std::string_view fuel, std::string_view stock, int cells) {
    return quiet(concat(R"(map.size = [10, 6]
        thing.colonist.ticks_per_cell = 1
        thing.rod.stack = 10
        thing.ore.stack = 10
        thing.cell.stack = 10
        recipe.cell = { at = "reactor", items = { ore = 1 }, makes = { cell = 1 }, labour = 50 }
        thing.reactor = { blocks = true, size = [2, 2], build = { items = { stick = 1 }, labour = 5 }, fuel = )",
                        fuel, R"( }
        spawn = [{ kind = "reactor", at = [5, 2], name = "reactor" }, { kind = "colonist", count = 2, around = [1, 1] }, )",
                        stock, R"(]
        order = [{ do = "craft", at = [5, 2], recipe = "cell", count = )",
                        cells, " }]"));
}

constexpr std::string_view ore_and_rods =
    R"({ kind = "ore", count = 9, at = [0, 0] }, { kind = "rod", count = 4, at = [0, 5] })";

TEST(Fuel, IsBurntByTheTickOfLabour) {
    Colony colony(plant("{ items = { rod = 30 }, holds = 2 }", ore_and_rods, 3));
    colony.run(600);
    EXPECT_EQ(colony.count("cell"), 2);
    EXPECT_EQ(colony.count("rod"), 0);
    EXPECT_TRUE(mentions(colony.why("reactor"), "it has no fuel; it needs 2 rod"));
    // The third has had 20 ticks of its 50.
    colony.order(R"(do = "spawn", kind = "rod", count = 4, at = [0, 5])");
    colony.run(300);
    EXPECT_EQ(colony.count("cell"), 3);
    EXPECT_EQ(colony.count("rod"), 3);
    EXPECT_TRUE(colony.things().held_by(colony.named("reactor")).empty());
}

TEST(Fuel, MayBeAnIngredientToo) {
    Colony colony(plant("{ items = { ore = 50 }, holds = 2 }", R"({ kind = "ore", count = 5, at = [0, 0] })", 9));
    colony.run(600);
    EXPECT_EQ(colony.count("cell"), 2);
    EXPECT_EQ(colony.count("ore"), 1);
    EXPECT_TRUE(mentions(colony.why("reactor"), "it has no fuel"));
}

TEST(Fuel, IsOfWhicheverKindCanBeHad) {
    Colony colony(
        plant("{ items = { log = 50, rod = 25 } }", concat(ore_and_rods, R"(, { kind = "log", at = [9, 5] })"), 9));
    colony.run(800);
    EXPECT_EQ(colony.count("cell"), 3);
    EXPECT_EQ(colony.count("rod") + colony.count("log"), 0);
}

TEST(Fuel, ComesBackUnburnt) {
    for (const char* verb : {"cancel", "deconstruct"}) {
        Colony colony(plant("{ items = { rod = 30 }, holds = 3 }", R"({ kind = "rod", count = 4, at = [0, 5] })", 1));
        colony.run(100);
        ASSERT_EQ(colony.things().units_held(colony.named("reactor"), colony.kind("rod")), 3);
        colony.order(concat("do = '", verb, "', at = [5, 2]"));
        colony.run(200);
        EXPECT_EQ(colony.count("rod"), 4);
        for (const ThingId rod : colony.all("rod")) {
            EXPECT_FALSE(colony.things().holder(rod));
        }
    }
}

TEST(Fuel, SurvivesSavingAtAnyTick) {
    Colony colony(plant("{ items = { log = 9, rod = 20 } }", ore_and_rods, 1));
    colony.run(1);
    while (colony.count("cell") == 0) {
        ASSERT_LT(colony.world().tick(), 300);
        const auto copy = clone(colony.world());
        copy->step();
        colony.run(1);
        ASSERT_EQ(copy->hash(), colony.world().hash());
    }
    EXPECT_EQ(or_throw(unarchive(archive(colony.world()), builtin_rules())).world->hash(), colony.world().hash());
}

TEST(Fuel, BadContentIsRefusedAtItsLine) {
    for (const auto& [keys, cause] : {std::pair{"workbench.fuel = { items = {} }", "nothing to burn"},
                                      {"workbench.fuel = { items = { tree = 5 } }", "is not an item"},
                                      {"workbench.fuel = { items = { log = 5 }, holds = 0 }", "holds"},
                                      {"log.fuel = { items = { log = 5 } }", "\"fuel\""}}) {
        const std::string fault = fault_in(concat("map.size = [2, 2]\nthing.", keys));
        EXPECT_TRUE(mentions(fault, "test:2: "));
        EXPECT_TRUE(mentions(fault, cause));
    }
}

} // namespace
} // namespace croft
