#include "story.hpp"

#include <croft/rules/story/sight.hpp>

namespace croft {
namespace {

/// Ann is beaten by a raider, which then leaves. Bo is shut away until the door is unlocked.
std::string beating(std::string_view more) {
    return calm_story(concat(R"(map.rows = ["............R...", "............+...", "............R..."]
        thing.raider = { weapon = 30, carries = 0, raids = { lasts = 400, beast = true } }
        spawn = [{ kind = "colonist", name = "Ann", at = [3, 1] }, { kind = "raider", at = [1, 1] },
                 { kind = "colonist", name = "Bo", at = [15, 1] }, { kind = "bed", at = [14, 0] }, { kind = "herbs", at = [15, 2] },
                 { kind = "meal", count = 9, at = [15, 0] }]
        order = [{ do = "lock", at = [12, 1] }]
    )",
                             more));
}

TEST(TheBeaten, FallAndAreTendedAndCarriedToBed) {
    Colony colony(beating("wounds.bleeds = 1_000_000"));
    const ThingId ann = colony.named("Ann");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("raider") == 0; }, 1000));
    EXPECT_EQ(event_text(colony.world(), "fallen"), "Ann was struck down by a raider");
    EXPECT_TRUE(mentions(colony.why("Ann"), "lie helpless"));
    EXPECT_EQ(colony.detail(ann, "bleeding"), 1);

    const Cell fell_at = colony.things().cell(ann);
    std::ignore = colony.attempt("do = 'move', who = 'Ann', to = [0, 0]");
    colony.run(100);
    EXPECT_EQ(colony.things().cell(ann), fell_at);

    colony.order("do = 'unlock', at = [12, 1]");
    ASSERT_TRUE(colony.run_until([&] { return colony.things().cell(ann) == Cell{14, 0}; }, 1000));
    EXPECT_EQ(colony.detail(ann, "bleeding"), -1);
    EXPECT_EQ(colony.count("herbs"), 0);
    colony.audit_every(50);
    EXPECT_TRUE(colony.run_until([&] { return !colony.things().is_wounded(ann); }, 20'000));
    colony.run(500);
    EXPECT_EQ(colony.things().physique(ann), Physique{});
}

TEST(TheBeaten, BleedToDeathIfNobodyComes) {
    Colony colony(beating("wounds.bleeds = 100_000_000"));
    colony.audit_every(50);
    ASSERT_TRUE(colony.run_until([&] { return colony.count("colonist") == 1; }, 12'000));
    EXPECT_TRUE(mentions(event_text(colony.world(), "death"), "Ann has died (wounds)"));
}

TEST(TheBeaten, AreKilledByARaiderThatSlaysWhichThenLeaves) {
    const auto left_alive = [](int slays) {
        Colony colony(calm_story(concat(R"(map.size = [12, 3]
            wounds.bleeds = 0
            spawn = [{ kind = "colonist", count = 2, around = [5, 1] }, { kind = "raider", at = [1, 1] }]
            thing.raider = { weapon = 90, health = 5000, carries = 0, raids = { lasts = 3000, slays = )",
                                        slays, " } }")));
        EXPECT_TRUE(colony.run_until([&] { return colony.count("raider") == 0; }, 2000));
        return colony.count("colonist");
    };
    EXPECT_EQ(left_alive(0), 2);
    EXPECT_EQ(left_alive(100), 1);
}

TEST(TheBeaten, AreFedWhileTheyCannotGetUp) {
    Colony colony(beating("wounds = { bleeds = 0, rises_at = 100, tended_below = 0 }\nthing.bed.bed = false"));
    colony.audit_every(50);
    colony.run(1000);
    colony.order("do = 'unlock', at = [12, 1]");
    colony.run(14'000);
    EXPECT_TRUE(mentions(colony.why("Ann"), "lie helpless"));
    EXPECT_LT(colony.detail(colony.named("Ann"), "hunger"), 10);
    EXPECT_EQ(colony.count("meal"), 7);
}

TEST(TheBeaten, MayRiseWithAScar) {
    Colony colony(calm_story(R"(map.size = [9, 3]
        wounds = { bleeds = 0, scars_untended = 100 }
        thing.raider = { weapon = 90, carries = 0, raids = { lasts = 400, beast = true } }
        spawn = [{ kind = "colonist", name = "Ann", at = [3, 1] }, { kind = "raider", at = [1, 1] }])",
                             "'weather'"));
    colony.audit_every(50);
    ASSERT_TRUE(colony.run_until([&] { return colony.has_event("scar"); }, 50'000));
    EXPECT_TRUE(mentions(detail_text(colony.world(), colony.named("Ann"), "life"), "is left"));
}

TEST(Wounds, SlowTheWalk) {
    Colony colony(calm_story("map.size = [9, 3]\nspawn = [{ kind = 'colonist', name = 'Ann', at = [3, 1] }]"));
    colony.order("do = 'damage', at = [3, 1], amount = 70");
    EXPECT_EQ(colony.things().physique(colony.named("Ann")).walk, 70);
}

TEST(Armour, StopsPartOfEachBlowByItsQuality) {
    const auto first_blow = [](std::string_view armour) {
        Colony colony(calm_story(concat(
            "map.size = [9, 3]\nthing.raider.weapon = 20\nthing.colonist.hunger = false\n",
            "spawn = [{ kind = 'colonist', name = 'Ann', at = [3, 1] }, { kind = 'raider', at = [8, 1], tick = 6000 }",
            armour, "]")));
        colony.audit_every(500);
        colony.run_until([&] { return colony.things().is_wounded(colony.named("Ann")); }, 7000);
        return 100 - colony.things().health(colony.named("Ann"));
    };
    EXPECT_EQ(first_blow(""), 20);
    EXPECT_EQ(first_blow(", { kind = 'mail', at = [1, 1] }"), 11);
    EXPECT_EQ(first_blow(", { kind = 'mail', at = [1, 1], quality = 100 }"), 6);
    EXPECT_EQ(first_blow(", { kind = 'jerkin', at = [2, 1] }, { kind = 'plate', at = [0, 0], tick = 50 }"), 7);
}

TEST(SightLines, AreTheSameBothWaysAndStoppedOnlyByWhatIsBetween) {
    Colony colony(calm_story("map.size = [14, 14]\nspawn = [{ kind = 'wall', count = 16, area = [0, 0, 13, 13] }]"));
    const Sight sight(colony.world());
    Random random(3);
    int clear = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const Cell from{random.below(14), random.below(14)};
        const Cell to{random.below(14), random.below(14)};
        // Twice the area of the triangle, over the line's length in steps, is how far a wall is off the line.
        bool is_surely_clear = true;
        bool is_surely_blocked = false;
        Area::between(from, to).each([&](Cell cell) {
            const int off = 2 * std::abs((to.x - from.x) * (cell.y - from.y) - (to.y - from.y) * (cell.x - from.x));
            if (cell != from && cell != to && colony.things().at(cell, Form::fixture)) {
                is_surely_clear = is_surely_clear && off > steps_between(from, to);
                is_surely_blocked = is_surely_blocked || off < steps_between(from, to);
            }
        });
        const bool is_clear = sight.is_clear(from, to);
        EXPECT_EQ(is_clear, sight.is_clear(to, from));
        EXPECT_TRUE(is_clear ? !is_surely_blocked : !is_surely_clear) << to_text(from) << to_text(to);
        clear += is_clear ? 1 : 0;
    }
    EXPECT_GT(clear, 500);
    EXPECT_LT(clear, 1800);
}

TEST(Bows, CountRangeSightAndCover) {
    // The target is across a river, and cannot move.
    const auto harm_done = [](int distance, std::string_view in_front) {
        Colony colony(calm_story(concat(
            R"(map.rows = "...~.................."
            thing.dummy = { ticks_per_cell = 4, team = 1, health = 100_000 }
            shooting.each_level = 0
            order = [{ do = "use", who = "Ann", aim = [0, 0] }, { do = "release", who = "Ann" }, { do = "send", who = "Ann", to = [0, 0], tick = 10 }]
            spawn = [{ kind = "colonist", name = "Ann", at = [0, 0] }, { kind = "bow", at = [1, 0] }, { kind = "dummy", name = "It", at = [)",
            distance, ", 0] }",
            in_front.empty() ? "" : concat(", { kind = '", in_front, "', at = [", distance - 1, ", 0] }"), "]")));
        colony.audit_every(100);
        colony.run(5000);
        return static_cast<double>(100'000 - colony.things().health(colony.named("It")));
    };
    const double in_the_open = harm_done(10, "");
    EXPECT_NEAR(in_the_open, 200 * 22 * 0.7, 500);
    EXPECT_GT(harm_done(5, ""), in_the_open);
    EXPECT_EQ(harm_done(16, ""), 0);
    EXPECT_EQ(harm_done(10, "wall"), 0);
    EXPECT_NEAR(harm_done(10, "barricade") / in_the_open, 0.45, 0.12);
    EXPECT_NEAR(harm_done(10, "loophole") / in_the_open, 0.2, 0.1);
}

constexpr std::string_view a_hut =
    R"(map.rows = ["................", "..........#####.", "..........#...#.", "..........#####.", "................"]
)";

TEST(Attackers, RamsBreakWallsAndWolvesDoNot) {
    const auto walls_left = [](std::string_view kind) {
        Colony colony(calm_story(
            concat(a_hut, "spawn = [{ kind = 'colonist', at = [12, 2] }, { kind = '", kind, "', at = [1, 2] }]")));
        colony.audit_every(20);
        colony.run(600);
        return colony.count("wall");
    };
    EXPECT_LT(walls_left("ram"), 11);
    EXPECT_EQ(walls_left("starved_wolf"), 12);
}

TEST(Attackers, ThievesTakeGoodsAndLeaveThoseWhoDoNotStopThem) {
    Colony colony(calm_story(concat(
        a_hut,
        R"(spawn = [{ kind = "colonist", at = [12, 2] }, { kind = "robber", at = [1, 2] }, { kind = "iron", count = 9, at = [5, 2] }])")));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("robber") == 0; }, 2000));
    EXPECT_EQ(colony.count("iron"), 0);
    EXPECT_EQ(colony.count("wall"), 12);
}

TEST(Attackers, SpringATrapOnceAndColonistsNever) {
    Colony colony(calm_story(R"(map.rows = ["RRRRRRRRRRRR", "...........R", "RRRRRRRRRRRR"]
        thing.raider.weapon = 1
        spawn = [{ kind = "colonist", name = "Ann", at = [3, 1] }, { kind = "spike_trap", at = [5, 1] }, { kind = "raider", name = "Rob", at = [0, 1], tick = 100 }]
        order = [{ do = "move", who = "Ann", to = [10, 1] }])"));
    colony.run(100);
    EXPECT_FALSE(colony.things().is_wounded(colony.named("Ann")));
    colony.run(300);
    EXPECT_EQ(colony.things().health(colony.named("Rob")), 55);
}

} // namespace
} // namespace croft
