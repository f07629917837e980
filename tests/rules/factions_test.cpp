#include <croft/view/viewer.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

/// Red and blue are neither friends nor enemies, unless the text says so.
std::string red_and_blue(std::string_view toml, std::string_view rules = "") {
    return with_only(rules, concat("faction.blue.colour = '#0000ff'\nfaction.red.colour = '#ff0000'\n", toml));
}

FactionId faction(Colony& colony, std::string_view name) {
    return colony.world().content().find_faction(name);
}

std::int64_t tally_of(Colony& colony, std::string_view name, const std::string& tally, const std::string& kind) {
    const auto acting = colony.world().acting_for(faction(colony, name));
    return colony.world().tallies()[tally][kind];
}

TEST(Factions, EachFellsAndStocksWhatItHasMarked) {
    Colony colony(red_and_blue(R"(map.rows = ["........TT", "........TT", ".........T"]
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red" }, { kind = "colonist", at = [0, 2], faction = "blue" }]
        order = [{ do = "chop", area = [8, 0, 9, 0], faction = "red" }, { do = "chop", at = [8, 1], faction = "blue" },
                 { do = "chop", at = [9, 2] },
                 { do = "stockpile", area = [0, 0, 1, 0], faction = "red" }, { do = "stockpile", area = [6, 0, 7, 2], faction = "blue" }])"));
    colony.run(900);
    EXPECT_EQ(tally_of(colony, "red", "stocked", "log"), 2);
    EXPECT_EQ(tally_of(colony, "red", "counts", "stick"), 4);
    EXPECT_EQ(tally_of(colony, "blue", "stocked", "log"), 1);
    EXPECT_EQ(tally_of(colony, "colony", "counts", "log"), 0);
    EXPECT_EQ(colony.stocked("log"), 3);
    EXPECT_EQ(colony.count("tree"), 2);
}

TEST(Factions, BothMayMarkOneTreeAndOneCannotCancelTheOthers) {
    Colony colony(red_and_blue(R"(map.rows = ["....T", "....."]
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red" }]
        order = [{ do = "chop", at = [4, 0], faction = "red" }, { do = "chop", at = [4, 0], faction = "blue" },
                 { do = "stockpile", at = [0, 1], faction = "red" }, { do = "farm", kind = "wheat_plant", at = [1, 1], faction = "red" },
                 { do = "build", kind = "wall", at = [2, 1], faction = "red" },
                 { tick = 2, do = "cancel", area = [0, 0, 4, 1], faction = "blue" },
                 { tick = 2, do = "remove_stockpile", area = [0, 0, 4, 1], faction = "blue" },
                 { tick = 2, do = "stockpile", at = [0, 1], faction = "blue" }])"));
    colony.run(600);
    EXPECT_EQ(colony.count("tree"), 0);
    EXPECT_EQ(colony.count("blueprint"), 1);
    EXPECT_EQ(tally_of(colony, "red", "counts", "wheat_plant"), 1);
    EXPECT_EQ(tally_of(colony, "red", "stocked", "stick"), 2);
}

TEST(Factions, NobodyBuildsCraftsOrEatsWithAnothersGoods) {
    Colony colony(red_and_blue(R"(map.size = [10, 4]
        thing.colonist.hunger = { lasts = 50, endures = 100000 }
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red", name = "Rob" }, { kind = "workbench", at = [5, 0], faction = "red" },
                 { kind = "workbench", at = [7, 0], faction = "blue" }, { kind = "iron_axe", at = [1, 3], faction = "blue" },
                 { kind = "log", count = 9, at = [2, 3], faction = "blue" }, { kind = "stick", at = [3, 3], faction = "blue" },
                 { kind = "chipped_rock", at = [4, 3] }, { kind = "meal", count = 5, at = [5, 3], faction = "blue" }]
        order = [{ do = "build", kind = "wall", at = [9, 0], faction = "red" }, { do = "craft", at = [5, 0], recipe = "spear", faction = "red" },
                 { do = "stockpile", area = [0, 1, 5, 1], faction = "red" }])",
                               "needs"));
    colony.run(400);
    EXPECT_EQ(colony.figure("jobs", "done"), 0);
    EXPECT_TRUE(mentions(colony.why("Rob"), "none to spare"));
    EXPECT_TRUE(mentions(colony.attempt("do = 'craft', at = [7, 0], recipe = 'spear', faction = 'red'").error().cause,
                         "another faction's"));
    colony.order("do = 'move', who = 'Rob', to = [5, 2]");
    colony.run(40);
    EXPECT_FALSE(colony.attempt("do = 'grab', who = 'Rob', aim = [5, 3]"));
    EXPECT_FALSE(colony.attempt("do = 'use', who = 'Rob', aim = [5, 3]"));
    EXPECT_FALSE(colony.attempt("do = 'release', who = 'Rob', faction = 'blue'"));
}

TEST(Factions, AnEnemysGoodsCanBeStolenByHand) {
    Colony colony(red_and_blue(R"(map.size = [3, 1]
        faction.red.hostile = ["blue"]
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red", name = "Rob" }, { kind = "log", count = 20, at = [1, 0], faction = "blue" }])"));
    colony.order("do = 'grab', who = 'Rob', aim = [1, 0]");
    colony.run(1);
    EXPECT_EQ(tally_of(colony, "red", "counts", "log"), 15);
    EXPECT_EQ(tally_of(colony, "blue", "counts", "log"), 5);
}

TEST(Factions, ADoorOpensToItsOwnerAndItsFriends) {
    for (const auto& [relation, felled] : {std::pair{"", 0}, {"faction.red.friends = 'blue'\n", 1}}) {
        Colony colony(red_and_blue(concat(relation, R"(map.rows = ["..#..", "....T", "..#.."]
            spawn = [{ kind = "door", at = [2, 1], faction = "red" }, { kind = "colonist", at = [0, 0], faction = "blue", name = "Bo" }]
            order = [{ do = "lock", at = [2, 1], faction = "blue" }, { do = "chop", at = [4, 1], faction = "blue" }])")));
        colony.run(200);
        EXPECT_EQ(colony.count("log"), felled);
        EXPECT_EQ(colony.figure("paths", "searches"), felled);
    }
}

TEST(Factions, GuardsFightEnemiesAndLeaveOthersAlone) {
    for (const auto& [relation, alive] : {std::pair{"", 3}, {"faction.red.hostile = ['blue']\n", 2}}) {
        Colony colony(red_and_blue(concat(relation, R"(map.size = [8, 3]
            spawn = [{ kind = "colonist", at = [0, 0], faction = "red", name = "Rob" }, { kind = "colonist", at = [5, 0], faction = "blue" },
                     { kind = "colonist", at = [2, 2] }]
            order = [{ do = "send", who = "Rob", to = [1, 1] }])")));
        colony.run(500);
        EXPECT_EQ(colony.count("colonist"), alive);
        EXPECT_EQ(tally_of(colony, "colony", "counts", "colonist"), 1);
        for (const Event& event : colony.world().events()) {
            EXPECT_EQ(event.faction, faction(colony, "blue")) << event.text;
        }
    }
}

TEST(Factions, RaidersAreOneAndWhatTheyDropIsStillItsOwners) {
    Colony colony(with_only("raids", R"(map.size = [30, 3]
        spawn = [{ kind = "raider", at = [5, 1], name = "Grim" }, { kind = "iron", count = 3, at = [6, 1] }])"));
    EXPECT_EQ(colony.things().owner(colony.named("Grim")), faction(colony, "raiders"));
    ASSERT_TRUE(colony.run_until([&] { return colony.things().units_held(colony.named("Grim")) == 3; }, 400));
    colony.things().kill(colony.named("Grim"), "killed");
    colony.run(1);
    EXPECT_EQ(tally_of(colony, "colony", "counts", "iron"), 3);
}

TEST(Factions, WhatIsWildBecomesTheirsWhoPickItUp) {
    Colony colony(red_and_blue(R"(map.rows = "....B"
        thing.bush.bears = { every = 20, items = { berry = 3 } }
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red" }]
        order = [{ do = "stockpile", at = [0, 0], faction = "red" }])"));
    EXPECT_FALSE(colony.things().owner(colony.all("bush").at(0)));
    ASSERT_TRUE(colony.run_until([&] { return colony.stocked("berry") >= 6; }, 300));
    EXPECT_EQ(tally_of(colony, "red", "stocked", "berry"), colony.stocked("berry"));
}

TEST(Factions, KeepCountsOnlyTheFactionsOwn) {
    Colony colony(red_and_blue(R"(map.size = [6, 3]
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red" }, { kind = "workbench", at = [5, 0], faction = "red" },
                 { kind = "spear", count = 5, at = [0, 2], faction = "blue" },
                 { kind = "stick", count = 9, at = [2, 0], faction = "red" }, { kind = "chipped_rock", count = 9, at = [2, 1], faction = "red" }]
        order = [{ do = "craft", at = [5, 0], recipe = "spear", keep = 2, faction = "red" }])"));
    colony.run(1200);
    EXPECT_EQ(tally_of(colony, "red", "counts", "spear"), 2);
}

TEST(Factions, OneLearnsNothingOfAnothersPlansOrReasons) {
    Colony colony(red_and_blue(R"(map.rows = ["....T..~~", ".......~~"]
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red", name = "Rob" }, { kind = "workbench", at = [5, 0], faction = "red" },
                 { kind = "wall", at = [6, 1], faction = "red" }, { kind = "deer", at = [3, 1] }, { kind = "stick", at = [1, 0], faction = "red" }]
        order = [{ do = "chop", at = [4, 0], faction = "red" }, { do = "stockpile", at = [0, 1], faction = "red" },
                 { do = "farm", kind = "wheat_plant", at = [1, 1], faction = "red" }, { do = "build", kind = "wall", at = [2, 1], faction = "red" },
                 { do = "craft", at = [5, 0], recipe = "spear", faction = "red" }, { do = "deconstruct", at = [6, 1], faction = "red" },
                 { do = "hunt", area = [0, 0, 8, 1], faction = "red" }, { do = "fish", area = [7, 0, 8, 1], faction = "red" }])",
                               "needs"));
    colony.run(3);
    const World& world = colony.world();
    const auto all_that_is_told = [&](std::string_view asker) {
        const auto acting = world.acting_for(faction(colony, asker));
        std::string told;
        world.size().area().each(
            [&](Cell cell) { told += concat(world.why(cell), world.marks(cell) != 0 ? "marked" : ""); });
        world.things().each([&](ThingId thing) {
            if (world.things().kind(thing).name != "deer") {
                told += world.why(thing);
            }
        });
        return told + concat(world.details(colony.named("Rob")).empty() ? "" : "details");
    };
    EXPECT_EQ(all_that_is_told("blue"), "");
    for (const char* part :
         {"chop", "stockpile", "plot", "% built", "spear", "take down", "fishing", "marked", "details"}) {
        EXPECT_TRUE(mentions(all_that_is_told("red"), part));
    }
}

TEST(Factions, APreviewIsOfTheOrdersFaction) {
    Colony colony(red_and_blue(R"(map.rows = ["...."]
        spawn = [{ kind = "colonist", at = [0, 0], faction = "red", name = "Rob" }, { kind = "wall", at = [3, 0], faction = "red" }])"));
    const World& world = colony.world();
    const auto preview = [&](const std::string& order) { return world.preview(world.read_order(parse_order(order))); };
    EXPECT_EQ(preview(R"({ do = "deconstruct", at = [3, 0], faction = "red" })").cells, 1);
    EXPECT_EQ(preview(R"({ do = "deconstruct", at = [3, 0], faction = "blue" })").cells, 0);
    EXPECT_TRUE(
        mentions(preview(R"({ do = "grab", who = "Rob", aim = [1, 0], faction = "blue" })").objection, "belongs to"));
}

TEST(Factions, APawnThatChangesSidesDropsItsWorkAndTakesItsNewFactions) {
    Colony colony(red_and_blue(R"(map.rows = "T....T"
        spawn = [{ kind = "colonist", at = [2, 0], faction = "red", name = "Rob" }]
        order = [{ do = "chop", at = [0, 0], faction = "red" }, { do = "chop", at = [5, 0], faction = "blue" }])"));
    colony.run(20);
    colony.order(R"(do = "spawn", kind = "stick", holder = "Rob", faction = "red")");
    colony.things().set_owner(colony.named("Rob"), faction(colony, "blue"));
    colony.run(200);
    EXPECT_TRUE(colony.things().at({0, 0}, Form::fixture));
    EXPECT_EQ(tally_of(colony, "blue", "counts", "log"), 1);
    EXPECT_EQ(tally_of(colony, "blue", "counts", "stick"), 3);
}

TEST(Ways, AWorkerMovesAsContentSays) {
    Colony colony(quiet(R"(map.rows = "..~~.T"
        way.flying = { swims = true }
        thing.drone = { ticks_per_cell = 2, works = true, carries = 5, moves_as = "flying" }
        spawn = [{ kind = "drone", at = [0, 0] }, { kind = "colonist", at = [1, 0], name = "Ann" }]
        order = [{ do = "chop", at = [5, 0] }, { do = "stockpile", area = [0, 0, 1, 0] }])"));
    colony.run(400);
    EXPECT_EQ(colony.stocked("log"), 1);
    EXPECT_EQ(colony.stocked("stick"), 2);
    EXPECT_LT(colony.things().cell(colony.named("Ann")).x, 2);
}

TEST(Variants, AreStockedApart) {
    Colony colony(quiet(R"(map.size = [6, 2]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "stick", count = 2, at = [5, 0] }, { kind = "stick", count = 3, at = [5, 0], quality = 7 },
                 { kind = "stick", count = 4, at = [5, 1], quality = 7 }, { kind = "stick", count = 5, at = [4, 0], material = "iron" }]
        order = [{ do = "stockpile", area = [0, 1, 2, 1] }])"));
    colony.run(400);
    std::map<int, Variant> by_count;
    for (const ThingId stack : colony.all("stick")) {
        by_count[colony.things().count(stack)] = colony.things().variant(stack);
    }
    EXPECT_TRUE(by_count == (std::map<int, Variant>{{2, {}}, {5, {colony.kind("iron")}}, {7, {.quality = 7}}}));
    EXPECT_EQ(colony.stocked("stick"), 14);
    EXPECT_EQ(colony.figure("jobs", "aborted"), 0);
    EXPECT_THROW(colony.things().merge(colony.all("stick")[0], 1, colony.all("stick")[1]), std::logic_error);
}

} // namespace
} // namespace croft
