#include "story.hpp"

#include <croft/rules/story/crafts.hpp>

#include <set>

namespace croft {
namespace {

TEST(CraftsToLearn, LockOrdersUntilTheyAreStudied) {
    Colony colony(calm_story(R"(map.size = [12, 12]
        thing.colonist.hunger = false
        craft.carpentry.study = 6000
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "tally_post", at = [5, 5] }, { kind = "workbench", at = [8, 8] }])"));
    colony.audit_every(50);
    const auto has_alert = [&] {
        return std::ranges::contains(colony.world().alerts(), "no_study", &ActiveAlert::kind);
    };
    EXPECT_TRUE(
        mentions(refusal_of(colony, "do = 'build', kind = 'sawhorse', at = [2, 2]"), "needs the craft of carpentry"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'farm', kind = 'herb_plant', at = [2, 2]"), "gardening"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'set_bill', recipe = 'bow', at = [8, 8]"), "archery"));
    EXPECT_TRUE(mentions(colony.world().why_locked("craft", "cloth"), "weaving"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'learn', craft = 'baking'"), "the age of the hamlet"));
    EXPECT_EQ(colony.world().settings_at({8, 8}).rows.back().buttons.size(), 1U);
    EXPECT_TRUE(has_alert());

    colony.order("do = 'learn', craft = 'carpentry'");
    EXPECT_FALSE(has_alert());
    ASSERT_TRUE(colony.run_until([&] { return colony.has_event("craft"); }, 7000));
    EXPECT_GT(colony.world().tick(), 4500);
    EXPECT_EQ(refusal_of(colony, "do = 'build', kind = 'sawhorse', at = [2, 2]"), "");
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'learn', craft = 'carpentry'"), "it is known"));
    EXPECT_TRUE(has_alert());
}

TEST(CraftsToLearn, AreEachFactionsOwnAndOpenWithItsAge) {
    Colony colony(calm_story(R"(map.size = [12, 12]
        faction.rivals = {}
        age.croft.goals = { 1 = { text = "Have two beds", counts = { bed = 2 } } }
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "colonist", at = [9, 1], faction = "rivals" },
                 { kind = "bed", count = 2, around = [3, 6], tick = 300 }])"));
    colony.run(300);
    EXPECT_FALSE(colony.has_event("age"));
    colony.run(300);
    EXPECT_TRUE(mentions(event_text(colony.world(), "age"), "has become a hamlet"));
    EXPECT_EQ(refusal_of(colony, "do = 'learn', craft = 'smelting'"), "");
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'learn', craft = 'baking'"), "masonry comes first"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'learn', craft = 'smelting', faction = 'rivals'"), "hamlet"));
}

/// Each recipe is followed once, at its first workshop, from just its items and some fuel.
TEST(LongRecipes, EachMakesWhatItSays) {
    Colony whole("story = true\nmap.size = [1, 1]");
    const Content& content = whole.world().content();
    std::string all_known;
    for (const Value& craft : content.section("craft").members()) {
        all_known += concat("craft.", craft.key(), ".study = 0\n");
    }
    for (const Value& recipe : content.section("recipe").members()) {
        if (recipe.find("makes") == nullptr) {
            continue;
        }
        const Kind& workshop = content[content.kind_of(recipe.at("at").one_or_more().front())];
        std::string spawns =
            concat("{ kind = 'colonist', at = [0, 0] }, { kind = '", workshop.name, "', at = [6, 6] }");
        for (const Amount item : content.amounts(recipe.at("items"))) {
            spawns += concat(", { kind = '", content[item.kind].name, "', count = ", item.count, ", at = [1, 1] }");
        }
        if (const Value* fuel = workshop.key("fuel")) {
            spawns += concat(", { kind = '", fuel->at("items").members().front().key(), "', count = 5, at = [2, 1] }");
        }
        Colony colony(
            calm_story(concat(all_known, "gear.comes_with = false\nmap.size = [10, 10]\nspawn = [", spawns, "]")));
        colony.audit_every(25);
        colony.order(concat("do = 'craft', at = [6, 6], recipe = '", recipe.key(), "'"));
        const Value& product = recipe.at("makes").members().front();
        const KindId kind = colony.kind(product.key());
        EXPECT_TRUE(
            colony.run_until([&] { return colony.things().ledger().balance(kind) == product.number(1, 100); }, 4000))
            << recipe.key();
    }
}

TEST(Workmanships, RiseWithSkill) {
    Colony colony(calm_story(R"(map.size = [8, 8]
        thing.colonist.hunger = false
        recipe.spear.labour = 5
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "workbench", at = [3, 3] }, { kind = "stick", count = 400, at = [2, 2] },
                 { kind = "chipped_rock", count = 400, at = [2, 3] }]
        order = [{ do = "craft", at = [3, 3], recipe = "spear", count = 400 }])"));
    colony.audit_every(1000);
    const auto makes_of = [&](std::int64_t spears) {
        const KindId spear = colony.kind("spear");
        colony.run_until([&] { return colony.things().ledger().balance(spear) >= spears; }, 40'000);
        std::set<std::string> makes;
        for (const ThingId each : colony.all("spear")) {
            makes.insert(detail_text(colony.world(), each, "make"));
        }
        return makes;
    };
    EXPECT_FALSE(makes_of(30).contains("fine"));
    EXPECT_EQ(makes_of(400), (std::set<std::string>{"", "crude", "good", "fine", "a masterwork"}));
}

TEST(Carts, CarryMoreInOneTrip) {
    const auto ticks_to_stock = [](std::string_view cart) {
        Colony colony(calm_story(concat(R"(map.size = [60, 3]
            order = [{ do = "stockpile", area = [58, 0, 59, 2], accepts = "log", tick = 50 }]
            spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", count = 40, at = [1, 1] })",
                                        cart, "]")));
        colony.audit_every(20);
        colony.run_until([&] { return colony.stocked("log") == 40; }, 3000);
        return colony.world().tick();
    };
    EXPECT_GT(ticks_to_stock(""), 1100);
    EXPECT_LT(ticks_to_stock(", { kind = 'handcart', at = [1, 0] }"), 350);
}

TEST(Herding, NeedsAPenAndFodderAndThenYieldsAndBreeds) {
    Colony colony(calm_story(R"(map.size = [24, 12]
        thing.colonist.hunger = false
        thing.sheep.tame = { every = 1000, gives = { wool = 6 } }
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "sheep", count = 2, around = [3, 6] }])"));
    colony.audit_every(20);
    colony.run(2000);
    EXPECT_TRUE(mentions(colony.world().why(colony.all("sheep")[0]), "until it is in a pen"));
    colony.order("do = 'spawn', kind = 'pen', at = [16, 3]");
    colony.run(2000);
    EXPECT_TRUE(mentions(colony.world().why(colony.all("sheep")[0]), "there is no fodder"));
    EXPECT_EQ(colony.count("wool"), 0);
    colony.order("do = 'spawn', kind = 'hay', count = 70, at = [13, 5]");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("hay") == 0; }, 40'000));
    EXPECT_EQ(colony.count("wool"), 70 * 6);
    EXPECT_NEAR(static_cast<double>(colony.count("sheep")), 6, 1);
    EXPECT_GT(colony.count("meat"), 0);
}

TEST(Bridging, GoesOutFromTheBankAndOpensTheFarSide) {
    Colony colony(calm_story(R"(map.rows = ["...:~~~:..T", "...:~~~:...", "...:~~~:..."]
        spawn = [{ kind = "colonist", at = [0, 0] }]
        order = [{ do = "bridge", area = [0, 1, 9, 2] }, { do = "cancel", area = [0, 2, 9, 2] }, { do = "chop", at = [10, 0] }])"));
    colony.run(10);
    EXPECT_TRUE(mentions(colony.world().why(Cell{3, 1}), "there is nothing to make it of"));
    EXPECT_TRUE(mentions(colony.world().why(Cell{5, 1}), "once the bridge has come this far"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'bridge', at = [0, 0]"), "no water"));
    colony.order("do = 'spawn', kind = 'beam', count = 9, at = [1, 1]");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("tree") == 0; }, 2000));
    EXPECT_EQ(colony.count("beam"), 4);
}

} // namespace
} // namespace croft
