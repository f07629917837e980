#include <croft/rules/building.hpp>
#include <croft/world/archive.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Labour, TakesTheSameTicksAtAnyStride) {
    const Step step;
    const auto last_tick = [&](Tick now, int pace, int stride, const auto& labour) {
        for (int progress = 0;;) {
            const auto effort = static_cast<int>(now * pace / 100 - (now - 1) * pace / 100);
            const Outcome outcome = labour(Turn{{}, step, progress, effort, pace, {}, true, stride, now});
            if (outcome.is_done()) {
                return now;
            }
            now += outcome.ticks;
        }
    };
    Random random(1, 0);
    for (int round = 0; round < 2000; ++round) {
        const int total = random.between(1, 300);
        const int pace = random.between(3, 400);
        const Tick start = random.between(1, 1000);
        Tick expected = start;
        while (expected * pace / 100 - (start - 1) * pace / 100 < total) {
            ++expected;
        }
        int done = 0;
        const auto on = [&](const Turn& turn) { return turn.labour_on(done, total); };
        ASSERT_EQ(last_tick(start, pace, random.between(1, 16), on), expected);
        ASSERT_EQ(last_tick(start, pace, 1, [&](const Turn& turn) { return turn.labour_for(total); }), expected);
    }
}

TEST(Shortages, AreSharedOutAlikeAfterLoadingAtAnyTick) {
    Colony colony(quiet(R"(map.size = [16, 6]
        thing.colonist.ticks_per_cell = 1
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "colonist", at = [14, 1] }, { kind = "log", count = 3, at = [0, 0] },
                 { kind = "stick", count = 4, at = [15, 0] }, { kind = "workbench", at = [8, 4] }]
        order = [{ do = "build", kind = "bed", at = [2, 4] }, { do = "build", kind = "bed", at = [13, 4] },
                 { do = "craft", at = [8, 4], recipe = "spear", keep = 2 }])"));
    for (int tick = 0; tick < 100; ++tick) {
        const auto copy = clone(colony.world(), 1);
        copy->step();
        colony.run(1);
        ASSERT_EQ(copy->hash(), colony.world().hash()) << tick;
    }
    colony.run(200);
    EXPECT_EQ(colony.count("bed"), 1);
}

TEST(Shortages, EachOrderOfAWorkshopSaysWhatItLacks) {
    Colony colony(quiet(R"(map.size = [8, 8]
        spawn = [{ kind = "workbench", at = [3, 3], name = "bench" }, { kind = "colonist", at = [0, 0] },
                 { kind = "iron", at = [6, 6] }, { kind = "stick", count = 10, at = [1, 6] }]
        order = [{ do = "craft", recipe = "spear", at = [3, 3] }, { do = "craft", recipe = "iron_axe", at = [3, 3] }])"));
    colony.run(200);
    EXPECT_TRUE(mentions(colony.why("bench"), "it needs 1 chipped_rock, but there is none"));
    EXPECT_TRUE(mentions(colony.why("bench"), "iron_axe takes 2 iron, and there is not enough"));
}

TEST(Repair, WaitsUntilTheAttackIsOver) {
    Colony colony(quiet(R"(map.size = [8, 8]
        spawn = [{ kind = "wall", at = [4, 4], name = "target" }, { kind = "colonist", name = "Ann", at = [3, 4] },
                 { kind = "colonist", at = [5, 4] }]
        order = [{ do = "attack", who = ["Ann"], aim = [4, 4] }])"));
    colony.run(100);
    EXPECT_EQ(colony.things().health(colony.named("target")), 150);
    EXPECT_TRUE(mentions(colony.why("target"), "is to be repaired once that stops"));
    colony.order(R"(do = "dismiss", who = ["Ann"])");
    colony.run(200);
    EXPECT_EQ(colony.things().health(colony.named("target")), 200);
}

TEST(Building, APreviewWarnsOfFire) {
    Colony colony(quiet(R"(map.size = [20, 5]
        spawn = [{ kind = "campfire", at = [2, 2] }, { kind = "tree", at = [7, 2] }]
        order = [{ do = "build", kind = "campfire", at = [12, 2] }, { do = "build", kind = "bed", at = [17, 2] }])"));
    colony.run(1);
    const auto preview = [&](std::string_view kind, Cell cell) {
        return colony.world().preview(Command::of(Build{colony.kind(kind), Area::of(cell)}));
    };
    EXPECT_TRUE(mentions(preview("bed", {3, 3}).objection, "the campfire at [2, 2] would set it alight"));
    EXPECT_TRUE(mentions(preview("campfire", {8, 2}).objection, "the tree at [7, 2] alight"));
    EXPECT_TRUE(mentions(preview("bed", {13, 2}).objection, "the campfire planned at [12, 2]"));
    EXPECT_TRUE(mentions(preview("campfire", {18, 2}).objection, "the bed planned at [17, 2]"));
    EXPECT_EQ(preview("bed", {3, 3}).cells, 1);
    EXPECT_EQ(preview("bed", {4, 2}).objection, "");
}

} // namespace
} // namespace croft
