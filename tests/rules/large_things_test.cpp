#include <support/colony.hpp>

namespace croft {
namespace {

std::string with_mill(std::string_view toml) {
    return quiet(concat(
        R"(thing.mill = { size = [2, 3], blocks = true, health = 90, build = { items = { log = 4 }, labour = 30 }, burn = { ignites_at = 100, ticks = 300 } }
        recipe.grind = { at = "mill", items = { wheat = 2 }, makes = { meal = 1 }, labour = 20 }
        )",
        toml));
}

int blocked_cells(const World& world) {
    int blocked = 0;
    world.size().area().each([&](Cell cell) { blocked += world.map().open(cell, Way::colonist) ? 0 : 1; });
    return blocked;
}

TEST(LargeThings, AreBuiltAsOneThingTurnedAnyWay) {
    for (int turn = 0; turn < 4; ++turn) {
        Colony colony(with_mill(R"(map.rows = ["........", "....T...", "........", "........", "........"]
            spawn = [{ kind = "colonist", count = 3, around = [3, 2] }, { kind = "log", count = 4, at = [0, 0] }, { kind = "stick", at = [4, 2] }])"));
        colony.order(concat("do = 'build', kind = 'mill', at = [3, 1], turn = ", turn));
        EXPECT_EQ(colony.count("blueprint"), 1);
        EXPECT_FALSE(colony.attempt("do = 'build', kind = 'wall', at = [4, 2]"));
        ASSERT_TRUE(colony.run_until([&] { return colony.count("mill") == 1; }, 900)) << colony.world().why(Cell{4, 2});
        const ThingId mill = colony.all("mill").at(0);
        const Area area{{3, 1}, turn % 2 == 0 ? Cell{4, 3} : Cell{5, 2}};
        EXPECT_TRUE(colony.things().area(mill) == area);
        EXPECT_EQ(colony.things().turn(mill), turn);
        EXPECT_EQ(blocked_cells(colony.world()), 6);
        area.each([&](Cell cell) { EXPECT_EQ(colony.things().all_at(cell), std::vector{mill}); });
    }
}

TEST(LargeThings, ThePreviewCoversWholeBuildings) {
    Colony colony(with_mill(R"(map.rows = [".....", ".....", "...R."])"));
    const Preview preview = colony.world().preview(Command::of(Build{colony.kind("mill"), {{0, 0}, {4, 2}}}));
    EXPECT_EQ(preview.cells, 6);
    EXPECT_TRUE(preview.cost == (std::vector<Amount>{{colony.kind("log"), 4}}));
    colony.order("do = 'build', kind = 'mill', area = [0, 0, 4, 2]");
    EXPECT_EQ(colony.count("blueprint"), 1);
    colony.order("do = 'cancel', at = [1, 2]");
    EXPECT_EQ(colony.count("blueprint"), 0);
    colony.run(1);
}

TEST(LargeThings, AreWorkedFromWhicheverSideIsOpen) {
    // Only the cell below its bottom right is open.
    Colony colony(with_mill(R"(map.rows = ["..R..", "..R..", "..R..", "R....", "....."]
        spawn = [{ kind = "mill", at = [0, 0], name = "Mill" }, { kind = "colonist", count = 2, around = [4, 4] }, { kind = "wheat", count = 4, at = [4, 0] }]
        order = [{ do = "craft", at = [1, 1], recipe = "grind", count = 2 }, { do = "damage", area = [0, 0, 1, 2], amount = 30 }])"));
    colony.run(1);
    EXPECT_EQ(colony.things().health(colony.named("Mill")), 60);
    colony.run(700);
    EXPECT_EQ(colony.count("meal"), 2);
    EXPECT_EQ(colony.things().health(colony.named("Mill")), 90);
    colony.order("do = 'deconstruct', at = [1, 0]");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("mill") == 0; }, 200));
    EXPECT_EQ(colony.count("log"), 4);
    EXPECT_EQ(blocked_cells(colony.world()), 4);
}

TEST(LargeThings, NeverWallAnyoneIn) {
    Colony colony(with_mill(R"(map.rows = ["RRRRRR.....", "R..........", "R..........", "R..........", "RRRRRR....."]
        spawn = [{ kind = "colonist", at = [1, 1], name = "Ann" }, { kind = "colonist", at = [9, 1] }, { kind = "log", count = 4, at = [9, 0] }]
        order = [{ do = "move", who = "Ann", to = [1, 2] }, { do = "build", kind = "mill", at = [3, 1] }])"));
    colony.run(400);
    EXPECT_TRUE(mentions(colony.world().why(Cell{4, 3}), "it would trap Ann"));
    colony.order("do = 'release', who = 'Ann'");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("mill") == 1; }, 400));
    EXPECT_GT(colony.things().cell(colony.named("Ann")).x, 4);
}

TEST(LargeThings, CatchFireAtAnyCellSpreadItFromAllAndGoOutWhole) {
    const std::string scenario = with_mill(R"(map.rows = ["T....", ".....", ".....", "...T.", "....T"]
        spawn = [{ kind = "mill", at = [1, 1], name = "Mill" }]
        )");
    Colony colony(scenario);
    colony.order("do = 'ignite', at = [3, 3]");
    colony.run(1200);
    EXPECT_EQ(colony.count("mill"), 0);
    EXPECT_EQ(colony.count("tree"), 0);

    Colony saved(scenario);
    saved.order("do = 'spawn', kind = 'colonist', at = [0, 3]");
    saved.order("do = 'ignite', at = [2, 1]");
    saved.run(500);
    EXPECT_EQ(saved.count("mill"), 1);
    EXPECT_EQ(saved.figure("jobs", "done"), 1);
}

TEST(LargeThings, CloseARoomAndAreAmongItsContents) {
    Colony colony(with_mill(R"(map.rows = ["####..", "#.....", "#.....", "#.....", "####.."]
        spawn = [{ kind = "log", at = [2, 2], name = "Log" }, { kind = "stick", at = [5, 2] }])"));
    const Rooms& rooms = colony.world().rooms();
    EXPECT_FALSE(rooms.at({2, 2}));
    colony.order("do = 'spawn', kind = 'mill', at = [3, 1], name = 'Mill'");
    const RoomId room = rooms.at({2, 3});
    EXPECT_TRUE(room == RoomId(Cell{1, 1}));
    EXPECT_EQ(rooms.cells(room).size(), 6U);
    EXPECT_EQ(rooms.contents(room), (std::vector{colony.named("Log"), colony.named("Mill")}));
    colony.order("do = 'damage', at = [4, 3], amount = 90");
    EXPECT_TRUE(rooms.contents(room).empty());
}

TEST(LargeThings, AreSpawnedClearOfEachOther) {
    Colony colony(with_mill("map.size = [12, 12]"));
    colony.order("do = 'spawn', kind = 'mill', count = 6, area = [0, 0, 11, 11], turn = 1");
    EXPECT_EQ(blocked_cells(colony.world()), 36);
    EXPECT_FALSE(colony.attempt("do = 'spawn', kind = 'mill', at = [11, 11]"));
    colony.run(1);
}

TEST(Moving, ARuleCanPutAnythingOnAnyCellThatItFits) {
    Colony colony(with_mill(R"(map.rows = ["......R.", "......R.", "......R.", "......R."]
        spawn = [{ kind = "mill", at = [0, 0], name = "Mill" }, { kind = "colonist", at = [2, 0], name = "Ann" }, { kind = "log", holder = "Ann", name = "Log" },
                 { kind = "colonist", at = [2, 2], name = "Bo" }])"));
    Things& things = colony.things();
    EXPECT_FALSE(things.move_to(colony.named("Ann"), {2, 2}));
    EXPECT_FALSE(things.move_to(colony.named("Ann"), {6, 2}));
    EXPECT_FALSE(things.move_to(colony.named("Mill"), {5, 0}));
    EXPECT_FALSE(things.move_to(colony.named("Mill"), {0, 2}));
    EXPECT_TRUE(things.move_to(colony.named("Ann"), {7, 3}));
    EXPECT_EQ(things.cell(colony.named("Log")), (Cell{7, 3}));
    EXPECT_TRUE(things.move_to(colony.named("Mill"), {1, 1}));
    colony.run(2);
    EXPECT_FALSE(things.area(colony.named("Mill")).contains(things.cell(colony.named("Bo"))));
    EXPECT_EQ(blocked_cells(colony.world()), 10);
    EXPECT_TRUE(things.move_to(colony.named("Log"), {0, 0}));
    EXPECT_FALSE(things.holder(colony.named("Log")));
    colony.run(1);
}

} // namespace
} // namespace croft
