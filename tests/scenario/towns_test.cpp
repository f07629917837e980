#include <support/colony.hpp>

#include <set>

namespace croft {
namespace {

std::set<Cell> cells_with(Colony& colony, std::string_view kind) {
    std::set<Cell> cells;
    for (const ThingId thing : colony.all(kind)) {
        cells.insert(colony.things().cell(thing));
    }
    return cells;
}

TEST(Towns, GroundSpawnsAndOrdersAreTurnedAndMirroredTogether) {
    Colony colony(quiet(R"(map.size = [41, 37]
        [map.towns.a]
        rows = ["TO...", ".....", "...BB"]
        spawn = [{ kind = "log", at = [0, 0] }, { kind = "stick", at = [1, 0], tick = 1 }]
        order = [{ do = "damage", area = [3, 2, 4, 2], amount = 999 }, { do = "damage", at = [0, 0], amount = 1 }])"));
    const std::set<Cell> trees = cells_with(colony, "tree");
    EXPECT_GT(trees.size(), 80U);
    EXPECT_EQ(colony.count("bush"), 2 * std::ssize(trees));
    colony.run(2);
    EXPECT_EQ(cells_with(colony, "log"), trees);
    EXPECT_EQ(cells_with(colony, "stick"), cells_with(colony, "boulder"));
    EXPECT_EQ(colony.count("bush"), 0);
    for (const ThingId tree : colony.all("tree")) {
        EXPECT_TRUE(colony.things().is_wounded(tree));
    }
}

TEST(Towns, CopiesLieInAllEightWaysUnlessTheyAreFixed) {
    const auto ways = [](std::string_view fixed) {
        Colony colony(quiet(concat("map.size = [48, 48]\n[map.towns.a]\nrows = ['TO.', '...', '...']\n", fixed)));
        EXPECT_EQ(colony.count("tree"), 16 * 16);
        std::set<Cell> places;
        for (const Cell boulder : cells_with(colony, "boulder")) {
            const Cell corner{boulder.x / 3 * 3, boulder.y / 3 * 3};
            for (const Cell tree : cells_with(colony, "tree")) {
                if (Area{corner, corner + Cell{2, 2}}.contains(tree)) {
                    places.insert(tree + boulder - corner - corner);
                }
            }
        }
        return places.size();
    };
    EXPECT_EQ(ways(""), 8U);
    EXPECT_EQ(ways("fixed = true"), 1U);
}

TEST(Towns, NoTwoOverlapAndTheMapShowsBetweenThem) {
    for (int seed = 1; seed <= 10; ++seed) {
        Colony colony(quiet(concat("seed = ", seed, R"(
            repeat = [37, 29]
            map.rows = "~"
            map.towns.small = { size = [3, 4], spawn = { kind = "bush", count = 12, area = [0, 0, 2, 3] } }
            map.towns.large = { size = [9, 5], spawn = { kind = "tree", count = 45, area = [0, 0, 8, 4] } })")));
        EXPECT_GT(colony.count("tree"), 0);
        EXPECT_GT(colony.count("bush") + colony.count("tree"), 37 * 29 * 2 / 3);
        colony.world().size().area().each([&](Cell cell) {
            EXPECT_NE(colony.world().map().open(cell, Way::colonist), colony.things().is_bare(cell)) << to_text(cell);
        });
    }
}

TEST(Towns, PlansAreChosenByWeight) {
    Colony colony(quiet(R"(map.size = [40, 40]
        map.towns = { a = { rows = "T", weight = 3 }, b = { rows = "B" }, c = { rows = "O", weight = 0 } })"));
    EXPECT_NEAR(static_cast<double>(colony.count("tree")), 1200, 80);
    EXPECT_EQ(colony.count("tree") + colony.count("bush"), 1600);
}

TEST(Towns, FaultsAreReportedAtTheirLine) {
    const auto fault = [](std::string_view plan) {
        return fault_in(concat("map.size = [20, 20]\nthing.hall.size = [2, 3]\nthing.hall.blocks = true\n"
                               "map.towns.b.size = [2, 2]\nmap.towns.a = { ",
                               plan, " }"));
    };
    for (const auto& [plan, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"weight = 2", R"(the town "a" needs exactly one of)"},
             {"size = [5, 5], wieght = 2", R"("weight")"},
             {"size = [5, 5], weight = -1", "from 0 to 1000"},
             {"size = [5, 5], spawn = { kind = 'log', at = [5, 0] }", R"([5, 0] is outside the town "a")"},
             {"size = [5, 5], order = { do = 'chop', area = [3, 3, 1, 1] }", "[3, 3, 1, 1] is back to front"},
             {"size = [5, 5], weight = 0, order = { do = 'chap', at = [1, 1] }", R"("chop")"},
             {"size = [5, 5], weight = 0, spawn = { kind = 'lug', at = [1, 1] }", R"("log")"},
             {"size = [5, 5], spawn = { kind = 'log', at = [1, 1], name = 'x' }", R"(can have a "name")"},
             {"size = [5, 5], spawn = { kind = 'hall', at = [1, 1] }", "fixed = true"}}) {
        EXPECT_TRUE(mentions(fault(plan), "test:5: "));
        EXPECT_TRUE(mentions(fault(plan), cause));
    }
    EXPECT_EQ(fault("size = [5, 5], fixed = true, spawn = { kind = 'hall', at = [1, 1] }"), "");
    EXPECT_TRUE(mentions(fault_in("map = { size = [4, 4], towns.a.size = [5, 1] }"), "fits on a map of 4 by 4"));
    EXPECT_TRUE(mentions(fault_in("map = { size = [2000, 2000], towns.a.size = [1, 1] }"), "limit of 1000000"));
}

TEST(Towns, TheRealmGrowsWithItsMapAndIsAlikeOnAnyThreads) {
    std::set<std::uint64_t> hashes;
    for (const int threads : {1, 3}) {
        Scenario realm = or_throw(
            Scenario::open("realm", builtin_rules(), {.threads = threads, .settings = {"map.size = [240, 180]"}}));
        const std::int64_t people = realm.world().tallies()["counts"]["colonist"];
        EXPECT_GT(people, 240 * 180 / 80);
        EXPECT_GT(realm.world().things().size(), 40 * people);
        while (realm.world().tick() < 20) {
            or_throw(realm.step());
        }
        EXPECT_TRUE(realm.refused().empty());
        hashes.insert(realm.world().hash());
    }
    EXPECT_EQ(hashes.size(), 1U);
}

} // namespace
} // namespace croft
