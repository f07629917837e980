#include <croft/world/archive.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

std::string ship(std::string_view rest, std::string_view rules = "needs") {
    return with_only(rules, concat(R"(map.size = [12, 6]
        faction.red = {}
        thing.crew = { ticks_per_cell = 1, works = true, carries = 5, health = 20 }
        thing.oxygen.stack = 10
        thing.vent = { blocks = true, size = [2, 2] }
        need.air = { who = ["crew"], lasts = 100, endures = 100, harm = 5, items = { oxygen = 50 }, at = ["vent"], mood = -10 }
        )",
                                   rest));
}

TEST(DeclaredNeeds, AreMetWithItemsAndThenKill) {
    Colony colony(
        ship(R"(spawn = [{ kind = "crew", at = [0, 0], name = "Ann" }, { kind = "oxygen", count = 3, at = [5, 0] }])",
             "needs moods"));
    const ThingId ann = colony.named("Ann");
    colony.run(50);
    EXPECT_NEAR(colony.detail(ann, "air"), 25, 1);
    const double mood = colony.detail(ann, "mood");
    colony.run(90);
    EXPECT_EQ(colony.count("oxygen"), 1);
    ASSERT_TRUE(colony.run_until([&] { return colony.has_event("air"); }, 300));
    EXPECT_NEAR(static_cast<double>(colony.world().tick()), 350, 2);
    EXPECT_EQ(colony.detail(ann, "mood"), mood - 10);
    EXPECT_TRUE(mentions(colony.why("Ann"), "cannot reach anything that there is to meet its need for air"));
    colony.run(150);
    EXPECT_EQ(colony.things().health(ann), 15);
    colony.run(260);
    EXPECT_EQ(colony.things().ledger().page(colony.kind("crew")).at("lack of air").ended, 1);
}

TEST(DeclaredNeeds, AFixtureServesOneAtATimeAndSurvivesSaving) {
    const std::string toml = ship(R"(spawn = [{ kind = "crew", at = [3, 2], name = "Ann" },
        { kind = "crew", at = [9, 3], name = "Bo" }, { kind = "vent", at = [5, 2], name = "vent" }])");
    Colony colony(toml);
    colony.run(110);
    EXPECT_EQ(colony.claims(), 1U);
    EXPECT_TRUE(mentions(colony.why("Ann") + colony.why("Bo"), "the place for that is in use"));
    for (int i = 0; i < 12; ++i) {
        const auto copy = or_throw(unarchive(archive(colony.world()), builtin_rules())).world;
        for (int tick = 0; tick < 7; ++tick) {
            copy->step();
        }
        colony.run(7);
        ASSERT_EQ(copy->hash(), colony.world().hash());
    }
    colony.run(300);
    EXPECT_FALSE(colony.has_event("air"));
    ASSERT_TRUE(colony.run_until([&] { return colony.claims() == 1; }, 200));
    colony.things().destroy(colony.named("vent"), "destroyed");
    colony.world().settle();
    EXPECT_EQ(colony.claims(), 0U);
}

TEST(DeclaredNeeds, LeaveAnotherFactionsThingsAlone) {
    Colony colony(ship(R"(spawn = [{ kind = "crew", at = [0, 0] }, { kind = "vent", at = [5, 2], faction = "red" },
        { kind = "oxygen", at = [1, 0], faction = "red" }, { kind = "crew", at = [0, 5], faction = "red", name = "Rob" }])"));
    colony.run(650);
    EXPECT_EQ(colony.all("crew"), std::vector{colony.named("Rob")});
}

TEST(DeclaredNeeds, ThatHarmBreakOffLongWork) {
    Colony colony(ship(R"(recipe.slow = { at = "workbench", items = {}, makes = { log = 1 }, labour = 700 }
        spawn = [{ kind = "crew", at = [0, 0], name = "Ann" }, { kind = "vent", at = [5, 2] }, { kind = "workbench", at = [1, 1] }]
        order = [{ do = "craft", at = [1, 1], recipe = "slow" }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("log") == 1; }, 1200));
    EXPECT_EQ(colony.things().health(colony.named("Ann")), 20);
}

TEST(DeclaredNeeds, ThatHarmWakeASleeper) {
    Colony colony(with_only("needs", R"(map.size = [4, 1]
        thing.colonist.tiredness = { lasts = 10, endures = 9000 }
        need.air = { who = "colonist", lasts = 3100, endures = 300, harm = 5, at = "well" }
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "well", at = [3, 0] }]
        order = [{ do = "move", who = "Ann", to = [1, 0] }, { tick = 3000, do = "release", who = "Ann" }])"));
    colony.audit_every(100);
    colony.run(3090);
    ASSERT_TRUE(mentions(colony.why("Ann"), "rest on the ground"));
    colony.run(400);
    EXPECT_FALSE(colony.has_event("air"));
}

TEST(DeclaredNeeds, AreOffWithTheRule) {
    Colony colony(ship(R"(spawn = [{ kind = "crew", at = [0, 0], name = "Ann" }])", ""));
    EXPECT_EQ(colony.detail(colony.named("Ann"), "air"), -1);
}

TEST(DeclaredNeeds, BadContentIsRefusedAtItsLine) {
    const auto fault = [](std::string_view name, std::string_view keys) {
        return fault_in(concat("map.size = [2, 2]\nneed.", name, " = { lasts = 5, endures = 5, ", keys, " }"));
    };
    EXPECT_EQ(fault("water", "who = 'colonist'"), "");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {fault("hunger", "who = 'colonist'"), "a rule has a need of that name"},
             {fault("mood", "who = 'colonist'"), "a detail of that name"},
             {fault("air", "who = []"), "names no creature"},
             {fault("air", "who = 'deer'"), "works = true"},
             {fault("air", "who = 'colonist', at = 'log'"), "a thing that stands"},
             {fault("air", "who = 'colonist', items = { tree = 5 }"), "is not an item"},
             {fault("air", "who = 'colonist', hram = 1"), "\"harm\""}}) {
        EXPECT_TRUE(mentions(text, "test:2: "));
        EXPECT_TRUE(mentions(text, cause));
    }
}

TEST(DeclaredNeeds, AndFuelGiveWayToAUsersRule) {
    Rules rules = builtin_rules();
    rules.push_back({.name = "mine", .keys = {.sections = {"need"}, .thing = {"fuel"}}});
    const Value file = or_throw(Value::parse("map.size = [2, 2]\nneed.tea.cups = 2\nthing.log.fuel = 3", "test"));
    EXPECT_TRUE(Scenario::from(file, rules, {}).has_value());
    EXPECT_FALSE(Scenario::from(file, builtin_rules(), {}).has_value());
}

} // namespace
} // namespace croft
