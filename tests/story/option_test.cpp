// Turning the story on: in scenarios, beside users' own names, and in worlds that were saved without it.
#include "story.hpp"

#include <croft/store/world_file.hpp>
#include <croft/ui/starts.hpp>
#include <croft/world/archive.hpp>

#include <package/examples_0_1_0/tavern/tavern.hpp>

namespace croft {
namespace {

Rules with_the_story(Rules rules) {
    const Value on = or_throw(Value::parse("story = true", "test"));
    return with_options(std::move(rules), {&on, 1});
}

TEST(TheStory, LeavesNoTraceWhereItIsOff) {
    Colony plain("map.size = [9, 9]");
    EXPECT_FALSE(plain.kind("bread"));
    EXPECT_FALSE(std::ranges::contains(plain.world().verbs(), "learn"));
    EXPECT_TRUE(plain.world().page_names().empty());
    EXPECT_EQ(Colony("story = false\nmap.size = [9, 9]").world().hash(), plain.world().hash());
    EXPECT_TRUE(mentions(fault_in("map.size = [9, 9]\ntrait.odd.text = 'is odd'"), "trait"));
    EXPECT_TRUE(mentions(fault_in("map.size = [9, 9]\nstory = 1"), "story"));
}

TEST(TheStory, IsStillWithoutTheRulesThatActUnprompted) {
    Colony colony(
        quiet("story = true\nmap.size = [20, 20]\nspawn = [{ kind = 'colonist', count = 3, around = [9, 9] }]"));
    colony.audit_every(10'000);
    colony.run(100'000);
    EXPECT_EQ(colony.world().work().counts().done, 0);
    EXPECT_EQ(colony.count("colonist"), 3);
    EXPECT_TRUE(colony.world().events().empty());
}

TEST(TheStory, RunsWithoutAnyOneOfItsRules) {
    for (const Rule& rule : builtin_rules()) {
        if (!rule.option.empty()) {
            Colony colony(concat("story = true\ndisable = ['", rule.name, "']\nmap.size = [12, 12]\n",
                                 "spawn = [{ kind = 'colonist', count = 3, around = [5, 5] }]"));
            colony.audit_every(500);
            colony.run(4500);
            EXPECT_EQ(colony.count("colonist"), 3) << rule.name;
        }
    }
}

TEST(TheStory, GivesWayToAUsersKindInSavesToo) {
    Colony colony("story = true\nmap.size = [9, 9]\nthing.bread.health = 7");
    const auto reopened = or_throw(unarchive(archive(colony.world()), builtin_rules()));
    EXPECT_FALSE(reopened.upgraded);
    EXPECT_EQ(reopened.world->hash(), colony.world().hash());
    for (const World* world : {&colony.world(), reopened.world.get()}) {
        const Kind& bread = world->content()[world->kind("bread")];
        EXPECT_EQ(bread.form, Form::fixture);
        EXPECT_EQ(bread.key("food"), nullptr);
        EXPECT_EQ(world->content().section("recipe").find("bread"), nullptr);
        EXPECT_NE(world->content().section("recipe").find("pie"), nullptr);
    }
}

TEST(TheStory, IsChangedAndNotReplacedByWhatAmendsIt) {
    const Value file = or_throw(Value::parse("map.size = [9, 9]", "test"));
    Colony amended("story = true\namend = true\nmap.size = [9, 9]\nthing.bread.stack = 7");
    Scenario swept =
        or_throw(Scenario::from(file, builtin_rules(), {.settings = {"thing.bread.stack=7", "story=true"}}));
    for (const World* world : {&amended.world(), &swept.world()}) {
        EXPECT_EQ(world->content()[world->kind("bread")].stack, 7);
        EXPECT_NE(world->content()[world->kind("bread")].key("food"), nullptr);
        EXPECT_NE(world->content().section("recipe").find("bread"), nullptr);
    }
}

TEST(TheStory, LoadsWithAnyOneOfItsKindsRemoved) {
    const Rules rules = with_the_story(builtin_rules());
    const Content plain = or_throw(content_for(builtin_rules()));
    const Content whole = or_throw(content_for(rules));
    // Those that the most content names, and a tenth of the rest.
    const Keys named_most{"coin", "trader", "tunic", "hay", "beam", "grave", "body", "robber", "sheep", "tally_post"};
    for (int place = 0; const Kind& kind : whole.kinds()) {
        if (!plain.find(kind.name) && (place++ % 10 == 0 || std::ranges::contains(named_most, kind.name))) {
            EXPECT_EQ(fault_in(concat("story = true\nmap.size = [2, 2]\nthing.", kind.name, " = false")), "")
                << kind.name;
        }
    }
    EXPECT_EQ(fault_in("story = true\nmap.size = [2, 2]\nthing.raider = false\nthing.meal = false\nthing.bed = false"),
              "");
}

TEST(TheStory, LeavesTheTavernOfTheFirstReleaseWorking) {
    Rules rules = builtin_rules();
    rules.push_back(tavern_rule());
    Scenario evening = or_throw(
        Scenario::open(CROFT_SOURCE_DIR "/tests/package/examples_0_1_0/tavern/evening.toml", with_the_story(rules)));
    while (evening.world().tick() < evening.ticks()) {
        or_throw(evening.step());
    }
    EXPECT_TRUE(evening.world().kind("bread"));
    EXPECT_EQ(evening.expectations_checked(), 3);
    EXPECT_TRUE(evening.unmet().empty());
    EXPECT_EQ(or_throw(unarchive(archive(evening.world()), rules)).world->hash(), evening.world().hash());
}

TEST(TheStory, IsWhatANewColonyStarts) {
    const NewGame game = new_game_for(builtin_rules()).value();
    NewGame::Answers answers = game.usual_answers();
    EXPECT_TRUE(or_throw(Scenario::from(game.scenario(answers), builtin_rules())).world().kind("bread"));
    answers.options["goals"] = false;
    EXPECT_EQ(or_throw(Scenario::from(game.scenario(answers), builtin_rules())).world().hash(),
              or_throw(Scenario::open("homestead", builtin_rules())).world().hash());
}

TEST(TheStory, CanBeTurnedOnInAnOldWorldWithoutDoomingIt) {
    const auto open = [](const Rules& rules) {
        return or_throw(
            or_throw(WorldFile::open(CROFT_SOURCE_DIR "/tests/worlds/raided_village.croft", WorldFile::Access::read))
                .load(rules));
    };
    const auto before = open(builtin_rules());
    const auto world = open(with_the_story(builtin_rules()));
    const Tally counts = before->tallies()["counts"];
    for (const auto& [kind, units] : counts) {
        EXPECT_EQ(world->tallies()["counts"][kind], units) << kind;
    }
    EXPECT_EQ(world->tallies()["counts"]["tunic"], counts.at("colonist"));
    EXPECT_EQ(world->content()[world->kind("colonist")].key("remains")->as_toml(),
              or_throw(Value::parse("body = 1", "")).as_toml());
    EXPECT_EQ(world->audit(), Violations{});
    for (const Tick end = world->tick() + 2 * ticks_per_day; world->tick() < end;) {
        world->step();
    }
    EXPECT_EQ(world->audit(), Violations{});
    EXPECT_GE(world->tallies()["counts"]["colonist"], counts.at("colonist") - 1);
    const auto reopened = or_throw(unarchive(archive(*world), builtin_rules()));
    EXPECT_FALSE(reopened.upgraded);
    EXPECT_EQ(reopened.world->hash(), world->hash());
}

TEST(TheStory, GrantsAnOldWorldTheCraftsThatItUses) {
    Colony old("map.size = [9, 9]\nspawn = [{ kind = 'colonist', at = [1, 1] }, { kind = 'bloomery', at = [5, 5] }]");
    const auto world = or_throw(unarchive(archive(old.world()), with_the_story(builtin_rules()))).world;
    EXPECT_EQ(world->why_locked("build", "bloomery"), "");
    EXPECT_EQ(world->why_locked("craft", "iron_axe"), "");
    EXPECT_TRUE(mentions(world->why_locked("build", "oven"), "baking"));
}

} // namespace
} // namespace croft
