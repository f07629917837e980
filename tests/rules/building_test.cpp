#include <support/colony.hpp>

namespace croft {
namespace {

std::string with_quick_walls(std::string_view scenario) {
    return quiet(concat("thing.wall.build = { items = { log = 2 }, labour = 5 }\nthing.colonist.ticks_per_cell = 1\n",
                        scenario));
}

void order_ring(Colony& colony, Area ring) {
    for (const Area side : {Area{ring.min, {ring.max.x, ring.min.y}},
                            {{ring.min.x, ring.max.y}, ring.max},
                            {ring.min, {ring.min.x, ring.max.y}},
                            {{ring.max.x, ring.min.y}, ring.max}}) {
        or_throw(colony.world().apply(Build{colony.kind("wall"), side}));
    }
}

void expect_everyone_can_reach(Colony& colony, Cell cell) {
    for (const ThingId pawn : colony.all("colonist")) {
        EXPECT_TRUE(colony.world().navigator().reachable(colony.things().cell(pawn), {cell}, Way::colonist))
            << colony.things().describe(pawn);
    }
}

TEST(Building, TakesItsItemsThenItsLabourThenStands) {
    Colony colony(quiet(R"(map.size = [6, 3]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", at = [1, 0] }]
        order = [{ do = "build", kind = "wall", at = [5, 1] }])"));
    colony.run(100);
    const ThingId site = colony.all("blueprint").at(0);
    EXPECT_EQ(colony.things().units_held(site), 1);
    EXPECT_EQ(colony.world().why(site),
              "a wall, 0% built; it needs 1 log, but there is none to spare that can be reached");
    colony.order(R"(do = "spawn", kind = "log", count = 3, at = [1, 0])");
    ASSERT_TRUE(colony.run_until([&] { return colony.things().units_held(site) == 2; }, 100));
    colony.run(39);
    EXPECT_EQ(colony.count("wall"), 0);
    colony.run(3);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"colonist", 1}, {"log", 2}, {"wall", 1}}));
}

TEST(Building, TheLastWallOfARingWaitsForThePawnInside) {
    for (const int side : {5, 60}) {
        Colony colony(with_quick_walls(concat("map.size = [", side + 4, ",", side + 4, R"(]
            spawn = [{ kind = "colonist", at = [4, 4], name = "Ann" }, { kind = "log", count = 500, at = [0, 0] },
                     { kind = "colonist", count = 8, around = [3, 3] }]
            order = [{ do = "move", who = "Ann", to = [4, 4] }])")));
        colony.audit_every(side);
        order_ring(colony, {{2, 2}, {side + 1, side + 1}});
        colony.run(side * 50);
        ASSERT_EQ(colony.count("wall"), 4 * (side - 1) - 1);
        EXPECT_TRUE(mentions(colony.world().why(colony.all("blueprint").at(0)), "it would trap Ann"));
        colony.order(R"(do = "move", who = "Ann", to = [0, 0])");
        EXPECT_TRUE(colony.run_until([&] { return colony.count("blueprint") == 0; }, 800));
        expect_everyone_can_reach(colony, {0, 0});
    }
}

TEST(Building, FillsDeadEndsCorridorsAndBlocksWithNobodyShutIn) {
    const std::vector<std::pair<std::string, Area>> cases{
        {R"(["....RRRRRRRRR", "............R", "....RRRRRRRRR"])", {{4, 1}, {11, 1}}},
        {R"(["....RRRRRRRRR....", ".................", "....RRRRRRRRR...."])", {{4, 1}, {12, 1}}},
        {R"(["...........", "...........", "...........", "...........", "...........", "..........."])",
         {{4, 0}, {10, 5}}}};
    for (const auto& [rows, area] : cases) {
        for (int pawns = 1; pawns <= 8; ++pawns) {
            Colony colony(with_quick_walls(concat("seed = ", pawns, "\nmap.rows = ", rows, R"(
                spawn = [{ kind = "log", count = 100, at = [0, 0] }])")));
            or_throw(colony.world().apply(
                Spawn{.kind = colony.kind("colonist"), .count = pawns, .area = colony.world().size().area()}));
            or_throw(colony.world().apply(Build{colony.kind("wall"), area}));
            ASSERT_TRUE(colony.run_until([&] { return colony.count("wall") == area.cell_count(); }, 2500))
                << rows << pawns;
            expect_everyone_can_reach(colony, colony.things().cell(colony.all("colonist").at(0)));
            EXPECT_GE(colony.world().navigator().zones().cells_in(colony.world().navigator().zones().zone(
                          colony.things().cell(colony.all("colonist").at(0)), Way::colonist)),
                      12U);
        }
    }
}

TEST(Building, ARingWaitsForTheWorkAndMaterialsInside) {
    Colony colony(with_quick_walls(R"(map.size = [40, 9]
        thing.tree.health = 400
        spawn = [{ kind = "tree", at = [3, 3] }, { kind = "log", count = 34, at = [4, 4] }, { kind = "colonist", count = 3, around = [8, 4] }]
        order = [{ do = "chop", at = [3, 3] }, { do = "build", kind = "wall", at = [39, 0] }])"));
    order_ring(colony, {{1, 1}, {5, 5}});
    EXPECT_TRUE(colony.run_until([&] { return colony.count("wall") == 17; }, 2000));
    EXPECT_EQ(colony.count("tree"), 0);
    expect_everyone_can_reach(colony, {0, 0});
}

TEST(Building, AnItemOnACornerSiteIsCarriedFartherOff) {
    Colony colony(with_quick_walls(R"(map.size = [8, 8]
        spawn = [{ kind = "spear", at = [0, 0], name = "it" }, { kind = "log", count = 18, at = [7, 7] }, { kind = "colonist", at = [5, 5] }]
        order = [{ do = "build", kind = "wall", area = [0, 0, 2, 2] }])"));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("wall") == 9; }, 1000));
    EXPECT_EQ(steps_between(colony.things().cell(colony.named("it")), {0, 0}), 3);
    EXPECT_EQ(colony.figure("jobs", "aborted"), 0);
}

TEST(Building, IsRepairedAndGivesItsMaterialsBack) {
    Colony colony(with_quick_walls(R"(map.rows = [".###", "...."]
        spawn = [{ kind = "colonist", at = [0, 0] }]
        order = [{ do = "damage", at = [1, 0], amount = 50 }, { do = "damage", at = [2, 0], amount = 200 }, { do = "deconstruct", at = [3, 0] }])"));
    colony.run(100);
    EXPECT_EQ(colony.things().health(colony.all("wall").at(0)), 200);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"colonist", 1}, {"log", 4}, {"wall", 1}}));
}

TEST(Building, AFloorSpeedsWalking) {
    const auto ticks_to_cross = [](int floors) {
        Colony colony(quiet(concat(R"(map.size = [21, 1]
            spawn = [{ kind = "floor", area = [0, 0, 20, 0], count = )",
                                   floors, R"( }, { kind = "colonist", at = [0, 0], name = "Ann" }]
            order = [{ do = "move", who = "Ann", to = [20, 0] }])")));
        colony.run_until([&] { return colony.things().cell(colony.named("Ann")).x == 20; }, 100);
        return colony.world().tick();
    };
    EXPECT_EQ(ticks_to_cross(0), 77);
    EXPECT_EQ(ticks_to_cross(21), 61);
}

TEST(Building, NoOrderingOfOrdersMakesOrLosesMaterial) {
    const std::array<std::string, 3> orders{R"(do = "build", kind = "wall")", R"(do = "cancel")",
                                            R"(do = "deconstruct")"};
    for (int sequence = 0; sequence < 81; ++sequence) {
        for (const Tick pause : {0, 7, 40}) {
            Colony colony(with_quick_walls(R"(map.size = [5, 2]
                spawn = [{ kind = "log", count = 5, at = [0, 0] }, { kind = "colonist", count = 2, around = [1, 1] }])"));
            for (int rest = sequence + 81; rest > 1; rest /= 3) {
                std::ignore = colony.attempt(orders[rest % 3] + ", area = [3, 0, 4, 0]");
                colony.run(pause);
                ASSERT_EQ(colony.count("log") + 2 * colony.count("wall"), 5) << sequence;
            }
            colony.run(80);
            ASSERT_EQ(colony.count("log") + 2 * colony.count("wall"), 5) << sequence;
            ASSERT_EQ(colony.count("blueprint") + static_cast<std::int64_t>(colony.claims()), 0) << sequence;
        }
    }
}

TEST(Building, ADoorTakesThePlaceOfAWall) {
    Colony colony(quiet(R"(map.rows = ["..#..", "....."]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", count = 2, at = [0, 1] }]
        order = [{ do = "build", kind = "wall", at = [3, 0] }, { do = "build", kind = "door", area = [2, 0, 3, 0] }])"));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("door") == 2; }, 600));
    EXPECT_EQ(colony.count("wall") + colony.count("log") + colony.count("blueprint"), 0);
}

} // namespace
} // namespace croft
