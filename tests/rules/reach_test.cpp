#include <croft/rules/needs.hpp>
#include <croft/rules/reach.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

constexpr std::string_view larder_and_closet = R"(map.rows = ["....#..", "....#.."]
    faction.rivals = {}
    spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "meal", at = [2, 0] },
             { kind = "meal", count = 300, at = [6, 0] }, { kind = "meal", count = 7, at = [1, 1], faction = "rivals" }])";

TEST(Reach, CountsFollowWallsAndHands) {
    Colony colony(with_only("needs", larder_and_closet));
    colony.run(1);
    const Reach& reach = *colony.world().state<Reach>();
    const KindId meal = colony.kind("meal");
    EXPECT_EQ(reach.units(meal, first_faction), 1);
    EXPECT_EQ(reach.units_from(meal, first_faction, Area::of({5, 1})), 300);
    EXPECT_EQ(reach.units_from(meal, first_faction, Area::of({4, 1})), 301);

    colony.things().hand_to(colony.things().at({2, 0}, Form::item), 1, colony.named("Ann"));
    colony.world().settle();
    EXPECT_EQ(reach.units(meal, first_faction), 1);

    colony.things().destroy(colony.things().at({4, 0}, Form::fixture), "destroyed");
    colony.run(1);
    EXPECT_EQ(reach.units(meal, first_faction), 301);
}

TEST(Reach, FoodRunsLowThoughThereIsPlentyBehindAWall) {
    Colony colony(with_only("needs", larder_and_closet));
    colony.run(ticks_per_hour);
    EXPECT_TRUE(colony.has_event("food"));
}

TEST(Reach, AGoalIsNotMetByItemsBehindAWall) {
    Colony colony(quiet(R"(map.rows = ["..#.."]
        goal.1 = { text = "Logs", counts = { log = 5 } }
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", count = 10, at = [4, 0] }]
        order = [{ tick = 50, do = "set_cell", at = [2, 0], to = "." }])"));
    colony.run(50);
    EXPECT_FALSE(colony.has_event("goal"));
    colony.run(50);
    EXPECT_TRUE(colony.has_event("goal"));
}

TEST(Reach, AFishingSpotSaysThatNobodyCanGetToIt) {
    Colony colony(quiet(R"(map.rows = [".#.~~"]
        spawn = [{ kind = "colonist", at = [0, 0] }]
        order = [{ do = "fish", area = [0, 0, 4, 0] }])"));
    colony.run(1);
    EXPECT_TRUE(mentions(colony.world().why(Cell{3, 0}), "nobody can get to its bank"));
}

} // namespace
} // namespace croft
