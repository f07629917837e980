#include "support/colony.hpp"
#include "world/random_colony.hpp"

#include <croft/world/archive.hpp>

namespace croft {
namespace {

std::shared_ptr<const Content> built_in_with(std::string_view toml) {
    return or_throw(content_from(builtin_rules(), toml));
}

std::string key_of(const Content& content, std::string_view kind, std::string_view key) {
    const Value* value = content[content.find(kind)].key(key);
    return value != nullptr ? value->shown() : "none";
}

/// Puts one or two of everything in a world, and runs it under random orders.
void exercise(World& world, int ticks) {
    for (std::size_t kind = 0; kind < world.content().kinds().size(); ++kind) {
        std::ignore = world.apply(Spawn{.kind = KindId::at(kind), .count = 2, .area = world.size().area()});
    }
    Random random(7, 7);
    for (int tick = 0; tick < ticks && !world.verbs().empty(); ++tick) {
        give_random_orders(world, random);
        world.step();
    }
    world.step();
    EXPECT_EQ(world.audit(), Violations{});
}

TEST(Removal, AnyBuiltInKindCanGo) {
    const Rules rules = builtin_rules();
    const Content whole = or_throw(content_for(rules));
    for (const Kind& kind : whole.kinds()) {
        if (kind.name == "blueprint") {
            continue;
        }
        SCOPED_TRACE(kind.name);
        const auto content = content_from(rules, concat("thing.", kind.name, " = false\nraid.first = 1"));
        ASSERT_TRUE(content) << content.error().text();
        EXPECT_FALSE((*content)->find(kind.name));
        EXPECT_EQ((*content)->kinds().size(), whole.kinds().size() - 1);
        const auto world = World::create({.rules = rules, .content = *content, .layout = {{12, 12}}});
        ASSERT_TRUE(world) << world.error().text();
        exercise(**world, 2);
        const Unarchived loaded = or_throw(unarchive(archive(**world), rules));
        EXPECT_EQ(loaded.world->hash(), (*world)->hash());
        EXPECT_FALSE(loaded.upgraded);
    }
}

TEST(Removal, AnyBuiltInTerrainCanGo) {
    const Content whole = or_throw(content_for(builtin_rules()));
    for (const TerrainKind& terrain : whole.terrains()) {
        EXPECT_EQ(fault_in(concat("map.generate.size = [40, 40]\nterrain.", terrain.name, " = false\n",
                                  terrain.letter == '.' ? "terrain.deck.letter = '.'" : "")),
                  "");
    }
    const auto content = built_in_with("terrain.soil = false\nterrain.deck.letter = '.'");
    EXPECT_EQ((*content)[(*content)[content->lettered('R').terrain].leaves].name, "deck");
}

TEST(Removal, WhatTheRulesSaidOfItGoesToo) {
    const auto content = built_in_with("thing = { stick = false, wolf = false, meal = false, bloomery = false }");
    EXPECT_EQ(key_of(*content, "tree", "drops"), "{ log = 1 }");
    EXPECT_TRUE(mentions(key_of(*content, "deer", "animal"), R"(flees = ["colonist", "raider"])"));
    EXPECT_EQ(key_of(*content, "bed", "build"), "none");
    EXPECT_NE(key_of(*content, "wall", "build"), "none");
    EXPECT_EQ(key_of(*content, "wheat", "cook"), "none");
    for (const char* recipe : {"spear", "meal", "roast", "iron"}) {
        EXPECT_EQ(content->section("recipe").find(recipe), nullptr) << recipe;
    }
    EXPECT_EQ(built_in_with("thing.workbench = false")->section("recipe").at("spear").at("at").shown(),
              R"(["campfire"])");
    EXPECT_EQ(built_in_with("recipe.spear = false")->section("recipe").find("spear"), nullptr);
    EXPECT_NE(built_in_with("thing.stick = false\nrecipe.spear.items = { log = 1 }")->section("recipe").find("spear"),
              nullptr);

    Rules rules = builtin_rules();
    rules.push_back({.name = "quests", .content = R"(goal.a = { text = "Wolves", outlasts = "wolf" }
                                                     goal.b = { text = "Logs", counts = { log = 1 } })"});
    EXPECT_EQ(or_throw(content_from(rules, "thing.wolf = false"))->section("goal").members().size(), 1U);
}

TEST(Removal, AUsersOwnMentionIsRefusedAtItsLine) {
    for (const char* line : {"thing.tree.drops = { log = 3 }", "spawn = [{ kind = 'log', at = [0, 0] }]",
                             "hunting.keeps = 'log'", "expect = [{ counts.log = 0 }]"}) {
        EXPECT_EQ(fault_in(concat("map.size = [2, 2]\nthing.log = false\n", line)),
                  R"(test:3: the kind "log" has been removed)");
    }
    EXPECT_TRUE(mentions(fault_in("map.size = [2, 2]\nthing.wlof = false"), "test:2: there is nothing to remove"));
    EXPECT_EQ(fault_in("map.size = [2, 2]\nthing.blueprint = false"),
              R"(test:2: the rule "building" cannot do without the kind "blueprint")");
    EXPECT_EQ(fault_in("map.size = [2, 2]\nthing.blueprint = false\ndisable = ['building']"), "");
}

TEST(Removal, ASettingCanRemove) {
    Scenario scenario = or_throw(Scenario::from(or_throw(Value::parse("map.size = [2, 2]", "test")), builtin_rules(),
                                                {.settings = {"thing.wall.build.labour=7", "thing.wolf=false"}}));
    EXPECT_FALSE(scenario.world().kind("wolf"));
    EXPECT_EQ(key_of(scenario.world().content(), "wall", "build"), "{ items = { log = 2 }, labour = 7 }");
}

TEST(Removal, FalseIsStillAValueForASetting) {
    const Rules rules{basics_rule(), {.name = "inn", .keys = {.sections = {"inn"}}, .content = "inn.open = true"}};
    EXPECT_TRUE(or_throw(content_from(rules, "inn.open = false"))->section("inn").at("open").is_false());
    EXPECT_EQ(fault_in("map.size = [2, 2]\nraid.kind = false\nhunting.keeps = false"), "");
}

TEST(Removal, LastsUnderALaterReleasesContent) {
    // The deer is removed and then made anew, as an item.
    const std::array layers{or_throw(Value::parse("thing = { wolf = false, deer = false }\nrecipe.iron = false", "a")),
                            or_throw(Value::parse("thing = { wolf = false, deer.stack = 5 }", "b"))};
    Rules rules = builtin_rules();
    const auto content = std::make_shared<const Content>(or_throw(content_for(rules, layers)));
    EXPECT_EQ(key_of(*content, "deer", "animal"), "none");
    EXPECT_EQ(or_throw(content_from(rules, content->as_toml()))->hash(), content->hash());
    const Value alone = or_throw(Value::parse(content->as_toml(), "saved"));
    EXPECT_EQ(or_throw(Content::from({&alone, 1}, content->keys())).hash(), content->hash());

    const Bytes saved = archive(*or_throw(World::create({.rules = rules, .content = content, .layout = {{2, 2}}})));
    rules.push_back({.name = "later", .content = R"(thing.wolf.worth = 9
        thing.bear = { ticks_per_cell = 4, animal = { whim = 9, hunts = ["wolf", "fish"] } })"});
    const auto world = or_throw(unarchive(saved, rules)).world;
    EXPECT_FALSE(world->kind("wolf"));
    EXPECT_EQ(world->content().section("recipe").find("iron"), nullptr);
    EXPECT_EQ(key_of(world->content(), "bear", "animal"), R"({ hunts = ["fish"], whim = 9 })");
    EXPECT_EQ(key_of(world->content(), "deer", "animal"), "none");
}

void add_with_needs(const std::string& name, const Rules& all, Rules& chosen) {
    if (!std::ranges::contains(chosen, name, &Rule::name)) {
        const Rule& rule = *std::ranges::find(all, name, &Rule::name);
        chosen.push_back(rule);
        for (const std::string& need : rule.needs) {
            add_with_needs(need, all, chosen);
        }
    }
}

/// Its "wall" and "log" share no more than their names with the built-in kinds.
void run_on_own_kinds(const Rules& rules) {
    const bool has_basics = std::ranges::contains(rules, "basics", &Rule::name);
    const auto content = content_from(
        rules, concat(R"(
        thing.crew = { ticks_per_cell = 2, works = true, carries = 5, health = 50, letter = "c" }
        thing.crate = { stack = 9, letter = "k" }
        thing.hull = { blocks = true, health = 20, letter = "h" }
        )",
                      has_basics ? "" : "terrain.deck.letter = '.'\nthing.wall.stack = 1\nthing.log.blocks = true"));
    ASSERT_TRUE(content) << content.error().text();
    const auto world = World::create({.rules = rules,
                                      .content = *content,
                                      .layout = {{6, 3},
                                                 "c.k..h"
                                                 ".c...."
                                                 "k....h"}});
    ASSERT_TRUE(world) << world.error().text();
    exercise(**world, 12);
    if (has_basics) {
        return;
    }
    Keys kinds = (*content)->numbering().kinds;
    std::erase(kinds, "blueprint");
    EXPECT_EQ(kinds, (Keys{"crate", "crew", "hull", "log", "wall"}));
    EXPECT_EQ((*content)->numbering().terrains, Keys{"deck"});
    EXPECT_EQ((**content)[(*content)->find("wall")].keys.shown(), "{ stack = 1 }");
    EXPECT_FALSE((*content)->as_toml().contains(R"("recipe".)"));
}

TEST(OwnKinds, EachBuiltInRuleRunsWithOnlyItsNeeds) {
    const Rules all = builtin_rules();
    for (const Rule& rule : all) {
        SCOPED_TRACE(rule.name);
        Rules rules;
        add_with_needs(rule.name, all, rules);
        run_on_own_kinds(rules);
        add_with_needs("basics", all, rules);
        run_on_own_kinds(rules);
    }
}

TEST(OwnKinds, AllTheBuiltInRulesRunWithoutBasics) {
    Rules rules = builtin_rules();
    std::erase_if(rules, [](const Rule& rule) { return rule.name == "basics"; });
    rules.push_back({.name = "soon", .content = "raid.first = 1\nnewcomer = { every = 2, food = 0 }"});
    run_on_own_kinds(rules);
}

} // namespace
} // namespace croft
