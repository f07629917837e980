// Newcomers, homes and trades.
#include "town.hpp"

#include <croft/rules/story/homes.hpp>

namespace croft {
namespace {

/// Nobody in it eats, sleeps or is lonely, so days pass quickly.
std::string settlement(int people, int beds, int meals, std::string_view more = "") {
    return concat(R"(story = true
        amend = true
        disable = ['storyteller', 'weather', 'characters', 'kinship']
        raid.kind = false
        map.size = [60, 60]
        thing.colonist = { tiredness = false, loneliness = false, hunger = { lasts = 900_000, endures = 900_000 } }
        thing.meal.rot = false
        settlers = { none_at_mood = 40, usual_at_mood = 50 }
        spawn = [{ kind = "colonist", area = [5, 5, 50, 20], count = )",
                  people, R"( }, { kind = "bed", area = [5, 30, 50, 50], count = )", beds,
                  R"( }, { kind = "meal", at = [30, 25], count = )", meals, " }]\n", more);
}

std::int64_t come_in_a_day(const std::string& scenario) {
    Colony colony(scenario);
    colony.audit_every(6000);
    colony.run(1);
    const std::int64_t before = colony.count("colonist");
    colony.run(ticks_per_day);
    return colony.count("colonist") - before;
}

TEST(Settlers, ComeInProportionToTheColony) {
    EXPECT_EQ(come_in_a_day(settlement(25, 400, 5000)), 2);
    EXPECT_EQ(come_in_a_day(settlement(250, 400, 5000)), 20);
}

TEST(Settlers, AreHeldBackByWhatThePageNames) {
    EXPECT_EQ(come_in_a_day(settlement(100, 103, 5000)), 3);
    // Three days' food for 102.
    EXPECT_EQ(come_in_a_day(settlement(100, 400, 612)), 2);
    EXPECT_EQ(come_in_a_day(settlement(100, 400, 5000, "mood.base = 40")), 0);
    for (const auto& [scenario, cause] : {std::pair{settlement(20, 20, 5000), "too few spare beds"},
                                          {settlement(20, 40, 20), "too little food"},
                                          {settlement(20, 40, 5000, "mood.base = 42"), "low spirits"},
                                          {settlement(20, 40, 5000), "Nothing holds"}}) {
        Colony colony(scenario);
        colony.run(1);
        EXPECT_TRUE(mentions(row_text(colony.world(), "town", "20 people"), cause));
    }
}

TEST(Settlers, KeepAwayAfterDeathsAndCannotComeThroughAWall) {
    Colony mourning(settlement(40, 80, 5000));
    mourning.run(1);
    mourning.order("do = 'damage', area = [5, 5, 20, 20], amount = 500");
    EXPECT_FALSE(mourning.world().conditions().at("growth").empty());
    EXPECT_TRUE(mentions(row_text(mourning.world(), "town", "safety"), "100%"));

    Colony walled(settlement(20, 80, 5000));
    walled.run(1);
    for (const char* side : {"[1, 1, 58, 1]", "[1, 58, 58, 58]", "[1, 1, 1, 58]", "[58, 1, 58, 58]"}) {
        walled.order(concat("do = 'set_cell', to = 'R', area = ", side));
    }
    EXPECT_EQ(walled.world().conditions().at("growth"), "no way in from the edge of the map");
}

TEST(HomesAndTrades, EachSleepsInTheirOwnBedAndLeavesItToAnother) {
    Colony colony(R"(story = true
        disable = ['storyteller', 'weather', 'settlers']
        map.size = [30, 5]
        spawn = [{ kind = "bed", at = [2, 2] }, { kind = "bed", at = [27, 2] }, { kind = "meal", count = 30, at = [26, 4] }]
        order = [{ do = "spawn", tick = 5, kind = "colonist", name = "Ann", at = [3, 2] },
                 { do = "spawn", tick = 9, kind = "colonist", name = "Bo", at = [4, 2] }])");
    colony.audit_every(200);
    colony.run(20);
    const Homes& homes = *colony.world().state<Homes>();
    const ThingId ann = colony.named("Ann");
    ASSERT_EQ(colony.things().cell(homes.home_of(ann)), (Cell{2, 2}));
    EXPECT_EQ(colony.things().cell(homes.home_of(colony.named("Bo"))), (Cell{27, 2}));
    // She has eaten beside the other bed by then.
    const auto is_in_bed = [&] { return colony.world().state<Resting>()->posture(ann) == Resting::Posture::in_bed; };
    ASSERT_TRUE(colony.run_until(is_in_bed, ticks_per_day));
    EXPECT_EQ(colony.things().cell(ann), (Cell{2, 2}));

    colony.things().kill(ann, "a test");
    colony.order("do = 'spawn', kind = 'colonist', name = 'Cy', at = [9, 2]");
    colony.run(Lives::round * 2);
    EXPECT_EQ(colony.things().cell(homes.home_of(colony.named("Cy"))), (Cell{2, 2}));
}

TEST(HomesAndTrades, AWoodcutterBecomesAForesterAndMovesToTheWood) {
    Colony colony(calm_story(R"(map.size = [120, 9]
        thing.colonist.hunger = false
        spawn = [{ kind = "bed", at = [2, 2] }, { kind = "bed", at = [95, 2] }, { kind = "colonist", name = "Ann", at = [3, 2] },
                 { kind = "tree", count = 20, area = [100, 0, 115, 8] }])"));
    colony.audit_every(500);
    colony.run(Lives::round * 2);
    const Homes& homes = *colony.world().state<Homes>();
    const ThingId ann = colony.named("Ann");
    EXPECT_EQ(colony.things().cell(homes.home_of(ann)), (Cell{2, 2}));
    EXPECT_EQ(homes.trade_of(ann), "");
    colony.order("do = 'chop', area = [100, 0, 115, 8]");
    colony.run(Lives::round * 3);
    EXPECT_EQ(detail_text(colony.world(), ann, "trade"), "forester");
    EXPECT_EQ(colony.things().cell(homes.home_of(ann)), (Cell{95, 2}));
}

} // namespace
} // namespace croft
