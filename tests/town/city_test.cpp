// What a city needs, and what its ruler is shown.
#include "town.hpp"

#include <view/watched_colony.hpp>

namespace croft {
namespace {

std::string calm_town(std::string_view toml) {
    return calm_story(concat("thing.colonist.hunger = false\nthing.colonist.loneliness = false\n", toml));
}

int units_in(Colony& colony, std::string_view kind, Area area) {
    int units = 0;
    colony.things().each_in(area, [&](ThingId thing) {
        units += colony.things().kind_id(thing) == colony.kind(kind) ? colony.things().count(thing) : 0;
    });
    return units;
}

TEST(Stores, ACartKeepsAMarketFilledFromTheGranaryWhichKeepsRatsOff) {
    Colony colony(R"(story = true
        amend = true
        disable = ['weather', 'characters', 'kinship', 'settlers']
        incident.rats.warning = 10
        thing.colonist = { hunger = false, tiredness = false }
        map.size = [60, 9]
        spawn = [{ kind = "granary", at = [1, 1] }, { kind = "meal", count = 30, at = [2, 2] }, { kind = "meal", count = 30, at = [3, 2] },
                 { kind = "wheat", count = 50, at = [2, 3] }, { kind = "handcart", at = [8, 2] }, { kind = "colonist", at = [8, 3] }])");
    colony.audit_every(50);
    colony.run(20);
    EXPECT_EQ(colony.stocked("meal"), 60);
    colony.order("do = 'foretell', incident = 'rats'");
    colony.run(300);
    EXPECT_TRUE(colony.has_event("rats"));
    EXPECT_EQ(colony.count("wheat"), 50);

    colony.order("do = 'spawn', kind = 'market', at = [50, 2]");
    const Area market{{50, 2}, {52, 4}};
    ASSERT_TRUE(colony.run_until([&] { return units_in(colony, "meal", market) > 0; }, 1000));
    EXPECT_GT(units_in(colony, "meal", market), 15) << "more than hands can hold";
    colony.run(1500);
    EXPECT_EQ(units_in(colony, "meal", market), 60);
    EXPECT_EQ(units_in(colony, "wheat", market), 0);
    colony.order("do = 'damage', at = [50, 2], amount = 1000");
    colony.run(2);
    EXPECT_FALSE(has_mark(colony.world(), {51, 3}, "stockpile"));
}

TEST(TheOutskirts, AreAsFarAsAnyoneGoesForAWindfall) {
    Colony colony(calm_town(R"(map.size = [200, 5]
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "workbench", at = [1, 3] }]
        order = [{ do = "stockpile", area = [3, 0, 5, 1] }])"));
    colony.audit_every(100);
    colony.run(1);
    const auto windfall = [&](Cell cell) {
        return colony.things().create(colony.kind("berry"), cell, 3, "fell", {.owner = FactionId{}});
    };
    windfall({50, 2});
    const ThingId far = windfall({180, 2});
    colony.run(2500);
    EXPECT_EQ(colony.stocked("berry"), 3);
    EXPECT_TRUE(mentions(colony.world().why(far), "too far from any building"));
    colony.order("do = 'spawn', kind = 'well', at = [150, 2]");
    colony.run(2500);
    EXPECT_EQ(colony.stocked("berry"), 6);
}

TEST(FireWatches, GetPeopleOffWorkThatTheFireAloneWouldNot) {
    const auto leaves_work = [](std::string_view watch) {
        Colony colony(calm_town(concat(R"(map.size = [70, 5]
            thing.boulder.health = 100_000
            order = [{ do = "mine", at = [60, 2] }, { do = "ignite", at = [5, 2], tick = 60 }]
            spawn = [{ kind = "colonist", name = "Ann", at = [59, 2] }, { kind = "boulder", at = [60, 2] },
                     { kind = "wall", at = [5, 2] }, { kind = "well", at = [9, 4] })",
                                       watch, "]")));
        colony.audit_every(50);
        colony.run(200);
        return colony.things().cell(colony.named("Ann")).x < 50;
    };
    EXPECT_FALSE(leaves_work(""));
    EXPECT_TRUE(leaves_work(R"(, { kind = "fire_watch", at = [30, 0] })"));
}

TEST(CompaniesOfSoldiers, MarchAndStandDownAsOne) {
    Colony colony(calm_town(R"(map.size = [40, 9]
        spawn = [{ kind = "colonist", count = 6, area = [0, 0, 3, 3] }, { kind = "colonist", name = "Ann", at = [1, 8] }])"));
    colony.audit_every(20);
    colony.run(1);
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'march', company = 'first', to = [30, 4]"), "nobody in it"));
    colony.order("do = 'enlist', company = 'first', from = [0, 0, 3, 3]");
    colony.order("do = 'march', company = 'first', to = [30, 4], hold = true");
    colony.run(300);
    EXPECT_EQ(units_in(colony, "colonist", Area::of({30, 4}).grown(2)), 6);
    EXPECT_EQ(colony.things().cell(colony.named("Ann")), (Cell{1, 8}));
    EXPECT_EQ(row_text(colony.world(), "town", "first"), "6 of 6 can fight.");
    colony.order("do = 'stand_down', company = 'first', disband = true");
    colony.run(5);
    EXPECT_EQ(colony.world().work().job(colony.things().at({30, 4}, Form::creature)), nullptr);
    EXPECT_EQ(row_text(colony.world(), "town", "first"), "");
}

TEST(TheRulersPage, SaysWhatWasMadeAndUsedAndWhereWorkWaits) {
    const std::string yard = R"(map.size = [20, 9]
        order = [{ do = "chop", area = [0, 0, 19, 8] }, { do = "build", kind = "wall", at = [9, 7] }, { do = "build", kind = "well", at = [12, 7] }]
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "tree", count = 5, area = [5, 0, 15, 3] })";
    Colony colony(calm_town(yard + "]"));
    colony.audit_every(5000);
    colony.run(ticks_per_day + 2);
    EXPECT_EQ(row_text(colony.world(), "town", "log"), "5 made, 2 used (2 built); 3 now.");
    EXPECT_TRUE(mentions(row_text(colony.world(), "town", "deliver"), "none to spare"));

    Colony shared(
        calm_town("faction.rivals = {}\n" + yard + R"(, { kind = "colonist", faction = "rivals", at = [19, 8] }])"));
    shared.audit_every(5000);
    shared.run(ticks_per_day + 2);
    EXPECT_EQ(row_text(shared.world(), "town", "log"), "3 more; 3 now.");
    const auto acting = shared.world().acting_for(shared.world().content().find_faction("rivals"));
    EXPECT_EQ(row_text(shared.world(), "town", "log"), "");
    EXPECT_EQ(row_text(shared.world(), "town", "deliver"), "");
}

TEST(TheRulersMaps, ShowWhoIsHungryOrUnhappyAndWherePeopleWalk) {
    Colony colony(calm_story(R"(map.size = [60, 9]
        thing.colonist.hunger = { lasts = 1000, endures = 50_000 }
        spawn = [{ kind = "colonist", name = "Ann", at = [1, 1] }, { kind = "colonist", at = [1, 7] }])"));
    colony.audit_every(500);
    const auto tints = [&](const std::string& map, Area area) {
        Sketch sketch;
        colony.world().sketch(map, area, sketch);
        return sketch.tints;
    };
    colony.run(1);
    const Area still = Area::of({1, 7});
    const std::uint8_t well = tints("hunger", still).at(0).hue;
    EXPECT_EQ(tints("mood", still).at(0).hue, well);
    colony.order("do = 'move', who = 'Ann', to = [58, 1]");
    colony.run(2500);
    EXPECT_NE(tints("hunger", still).at(0).hue, well);
    EXPECT_NE(tints("mood", still).at(0).hue, well);
    EXPECT_FALSE(tints("traffic", {{0, 0}, {59, 2}}).empty());
    EXPECT_TRUE(tints("traffic", {{0, 4}, {59, 8}}).empty());
}

TEST(KnownPeople, AreTheFirstFewAndThoseWhomThePlayerHasDealtWith) {
    WatchedColony game(calm_town(R"(map.size = [20, 20]
        spawn = [{ kind = "colonist", name = "Ann", at = [0, 0] }]
        order = [{ do = "spawn", tick = 3, kind = "colonist", count = 40, area = [5, 5, 15, 15] },
                 { do = "spawn", tick = 5, kind = "colonist", name = "Bo", at = [19, 0] },
                 { do = "spawn", tick = 5, kind = "colonist", name = "Cy", at = [19, 19] }])"));
    game.colony.run(10);
    game.look.page = "known";
    ASSERT_EQ(game.see().page.size(), 2U);
    game.colony.order("do = 'rename', who = 'Bo', to = 'Bodil'");
    game.colony.order("do = 'remember', who = 'Cy'");
    ASSERT_EQ(game.see().page.size(), 4U);
    const PageRow bodil = *std::ranges::find(game.see().page, "Bodil", &PageRow::heading);
    EXPECT_EQ(bodil.buttons.at(0).thing, game.colony.named("Bodil"));
    game.colony.order(bodil.buttons.at(1).order);
    EXPECT_EQ(game.see().page.size(), 3U);
}

TEST(TheGreatWork, LetsItsBuilderStopToEat) {
    Colony colony(calm_story(R"(map.size = [20, 20]
        craft.master_building.study = 0
        thing.great_spire = { great_work = { people = 1 }, build = { items = { log = 1 }, labour = 60_000 } }
        order = [{ do = "build", kind = "great_spire", at = [10, 10] }]
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "log", at = [2, 1] }, { kind = "meal", count = 30, at = [3, 1] }])"));
    colony.audit_every(10'000);
    ASSERT_TRUE(colony.run_until([&] { return colony.count("great_spire") == 1; }, 8 * ticks_per_day));
    EXPECT_EQ(event_text(colony.world(), "starving"), "");
    EXPECT_LT(colony.count("meal"), 28);
}

TEST(TheGreatWork, NeedsACityWinsTheGameOnceAndIsShownAsATimeLapse) {
    WatchedColony game(calm_town(R"(map.size = [30, 30]
        craft.master_building.study = 0
        thing.great_spire = { great_work = { people = 2 }, build = { items = { log = 1 }, labour = 50 } }
        order = [{ do = "build", kind = "wall", at = [3, 3] }]
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "log", count = 9, at = [2, 1] }])"));
    Colony& colony = game.colony;
    colony.audit_every(2000);
    colony.run(ticks_per_day);
    EXPECT_TRUE(
        mentions(refusal_of(colony, "do = 'build', kind = 'great_spire', at = [10, 10]"), "a city of 2 people"));
    colony.order("do = 'spawn', kind = 'colonist', at = [1, 5]");
    colony.order("do = 'build', kind = 'great_spire', at = [10, 10]");
    colony.order("do = 'build', kind = 'great_spire', at = [20, 20]");
    colony.run(1000);
    EXPECT_EQ(colony.count("great_spire"), 2);
    EXPECT_EQ(std::ranges::count(colony.world().events(), "victory", &Event::kind), 1);
    EXPECT_TRUE(std::ranges::contains(game.alerts(), "The great work is finished: you have won"));
    game.look.page = "time-lapse";
    const std::vector<PageRow::Dot> dots = game.see().page.at(0).time_lapse;
    ASSERT_EQ(dots.size(), 1U + 2 * 49);
    EXPECT_EQ(std::pair(dots.front().kind, dots.front().day), std::pair(colony.kind("wall"), std::uint16_t{1}));
    EXPECT_EQ(dots.back().day, 2);
}

} // namespace
} // namespace croft
