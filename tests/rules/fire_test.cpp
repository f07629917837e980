#include <support/colony.hpp>

namespace croft {
namespace {

int burning(Colony& colony) {
    int count = 0;
    colony.things().each([&](ThingId thing) { count += colony.detail(thing, "burning") == 1 ? 1 : 0; });
    return count;
}

TEST(Fire, TakesAWoodAndStopsAtARiver) {
    Colony colony(quiet(R"(map.rows = ["TTTTTT~TTT", "TT.TTTT~TT", "TTTT.TTT~T", "T.TTTTTTT~"]
        order = [{ do = "ignite", at = [0, 0] }])"));
    colony.run(399);
    EXPECT_EQ(colony.count("tree"), 33);
    colony.run(1);
    EXPECT_EQ(colony.count("tree"), 32);
    colony.run(400);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"tree", 6}}));
    EXPECT_EQ(burning(colony), 0);
}

TEST(Fire, EachThingIgnitesAtItsOwnTemperature) {
    Colony colony(quiet(R"(map.size = [5, 3]
        thing.asbestos = { stack = 1, burn = { ignites_at = 2000, ticks = 5 } }
        spawn = [{ kind = "campfire", at = [1, 1] }, { kind = "plant_fibre", at = [0, 0], name = "quick" }, { kind = "wall", at = [2, 2], name = "slow" },
                 { kind = "asbestos", at = [1, 0] }, { kind = "stick", at = [4, 0] }])"));
    colony.run(35);
    EXPECT_EQ(colony.detail(colony.named("quick"), "burning"), 1);
    EXPECT_EQ(colony.detail(colony.named("slow"), "burning"), -1);
    colony.run(1000);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"asbestos", 1}, {"campfire", 1}, {"stick", 1}}));
    colony.order(R"(do = "spawn", kind = "stick", at = [0, 1])");
    colony.run(50);
    EXPECT_EQ(burning(colony), 1);
}

TEST(Fire, RainAndColonistsPutItOut) {
    const std::string wood = R"(map.size = [12, 12]
        order = [{ do = "ignite", at = [4, 4] }]
        spawn = [{ kind = "tree", count = 64, area = [0, 0, 7, 7] }, )";
    for (const std::string& scenario :
         {"weather.rain = 100\n" + wood + "]", quiet(wood + R"({ kind = "colonist", count = 4, around = [9, 6] }])")}) {
        Colony colony(scenario);
        colony.run(1);
        EXPECT_EQ(burning(colony), 1);
        colony.run(1500);
        EXPECT_EQ(burning(colony), 0);
        EXPECT_GT(colony.count("tree"), 60);
    }
}

TEST(Fire, EndsEvenIfItIsLitAgainAndAgain) {
    Colony colony(quiet(R"(map.rows = ["T..", "..."]
        thing.tree.burn = { ignites_at = 100, ticks = 60 }
        spawn = [{ kind = "campfire", at = [1, 0] }, { kind = "colonist", at = [0, 1] }])"));
    EXPECT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 2000));
    EXPECT_GT(colony.figure("jobs", "done"), 2);
}

} // namespace
} // namespace croft
