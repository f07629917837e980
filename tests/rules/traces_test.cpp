#include <support/colony.hpp>

namespace croft {
namespace {

bool has_trace(const World& world, Cell cell, const std::string& mark) {
    const Keys names = world.mark_names();
    return (world.marks(cell) >> (std::ranges::find(names, mark) - names.begin()) & 1) != 0;
}

TEST(Traces, FireAndBloodMarkTheGroundAndFade) {
    Colony colony(with_only("weather", R"(map.size = [20, 5]
        weather.rain = 0
        spawn = [{ kind = "tree", at = [2, 2] }, { kind = "deer", at = [15, 2] }]
        order = [{ do = "ignite", at = [2, 2] }])"));
    colony.things().damage(colony.all("deer").at(0), 100, "killed");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 1000));
    EXPECT_TRUE(has_trace(colony.world(), {2, 2}, "scorch"));
    EXPECT_TRUE(has_trace(colony.world(), {15, 2}, "blood"));
    colony.audit_every(10'000);
    colony.run(60'000);
    EXPECT_TRUE(has_trace(colony.world(), {2, 2}, "scorch"));
    EXPECT_FALSE(has_trace(colony.world(), {15, 2}, "blood"));
    colony.run(150'000);
    EXPECT_FALSE(has_trace(colony.world(), {2, 2}, "scorch"));
}

TEST(Traces, HaulersWearAPath) {
    Colony colony(with_only("weather", R"(map.size = [20, 9]
        thing.colonist.carries = 1
        spawn = [{ kind = "colonist", at = [0, 4] }, { kind = "log", count = 40, at = [1, 4] }]
        order = [{ do = "stockpile", at = [18, 4] }])"));
    colony.audit_every(100);
    colony.run(5000);
    EXPECT_TRUE(has_trace(colony.world(), {10, 4}, "worn"));
    EXPECT_FALSE(has_trace(colony.world(), {10, 0}, "worn"));
}

TEST(TheHeatOverlay, ShowsRoundACampfire) {
    Colony colony(quiet(R"(map.size = [9, 9]
        spawn = [{ kind = "campfire", at = [4, 4] }])"));
    colony.run(2);
    Sketch sketch;
    colony.world().sketch("heat", colony.world().size().area(), sketch);
    EXPECT_EQ(sketch.tints.size(), 9U);
}

} // namespace
} // namespace croft
