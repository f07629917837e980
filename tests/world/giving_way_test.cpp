#include "package/examples_0_1_0/tavern/tavern.hpp"
#include "support/colony.hpp"

#include <croft/world/archive.hpp>

namespace croft {
namespace {

struct Stoke {
    static constexpr std::string_view verb = "brew";
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

/// What a later release might add: a built-in rule with names that users have chosen too, the tavern's among them.
Rules with_a_new_built_in_rule() {
    const auto install = [](Setup& setup) {
        const Content& content = setup.world().content();
        int& stoked = setup.state<int>("ale");
        setup.order<Stoke>([&stoked](const Stoke&) {
            ++stoked;
            return Result<>{};
        });
        setup.level("stoked", [&stoked] { return stoked; });
        if (!content.has_given_way("thing.coal")) {
            content.read_each<int>("coal",
                                   [](const Value& value, const Kind&) { return value.at("ticks").number(1, 9); });
        }
        if (!content.has_given_way("want")) {
            content.section("want").at("warmth");
        }
    };
    Rules rules = builtin_rules();
    rules.push_back({.name = "tavern",
                     .keys = {.sections = {"want"}, .thing = {"coal"}},
                     .content = R"(want.warmth = { lasts = 5 }
                         thing.campfire.coal = { ticks = 5 }
                         thing.cask = { stack = 3, letter = "k", worth = 77 }
                         thing.ladder = { letter = "l", drops = { cask = 1, log = 1 } })",
                     .install = install,
                     .gives_way = {.name = true,
                                   .sections = {"want"},
                                   .thing_keys = {"coal"},
                                   .entries = {"thing.cask", "thing.ladder"},
                                   .verbs = {"brew"},
                                   .states = {"ale"}},
                     .built_in_place = 1000});
    rules.push_back({.name = "smoke", .needs = {"tavern"}, .built_in_place = 1001});
    return rules;
}

Rule users_stove_rule(std::string name) {
    const auto install = [](Setup& setup) {
        setup.world().content().read_each<int>("coal",
                                               [](const Value& value, const Kind&) { return value.number(1, 9); });
        setup.world().content().section("want").allow({"tea"});
        int& brewed = setup.state<int>("ale");
        setup.order({.verb = "brew", .fields = {{.name = "cups"}}}, [&brewed](const SchemaRecord& order) {
            brewed += order.get<int>("cups");
            return Result<>{};
        });
        setup.level("brewed", [&brewed] { return brewed; });
    };
    return {.name = std::move(name),
            .keys = {.sections = {"want"}, .thing = {"coal"}},
            .content = "want.tea = 1\nthing.cask = { coal = 2, letter = 'L' }",
            .install = install};
}

Rules plus(Rules rules, Rule rule) {
    rules.push_back(std::move(rule));
    return rules;
}

std::unique_ptr<World> tiny_world(const Rules& rules) {
    return or_throw(World::create({.rules = rules, .layout = {{3, 3}}}));
}

void give(World& world, std::string_view order) {
    or_throw(world.apply(world.read_order(or_throw(Value::parse(order, "test")))));
}

TEST(GivingWay, ABuiltInRuleKeepsItsNamesWhileNobodyElseWantsThem) {
    const Rules rules = with_a_new_built_in_rule();
    const auto world = tiny_world(rules);
    give(*world, "do = 'brew'\nat = [0, 0]");
    EXPECT_FALSE(world->content().has_given_way("thing.coal"));
    EXPECT_EQ(world->content().lettered('l').kind, world->kind("ladder"));
    const Unarchived loaded = or_throw(unarchive(archive(*world), rules));
    EXPECT_EQ(loaded.world->levels().at("stoked"), 1);
    EXPECT_EQ(loaded.world->hash(), world->hash());
}

TEST(GivingWay, AUsersRuleTakesEveryNameWhereverItIsListed) {
    Rules first = with_a_new_built_in_rule();
    first.insert(first.begin(), users_stove_rule("tavern"));
    for (const Rules& rules : {first, plus(with_a_new_built_in_rule(), users_stove_rule("tavern"))}) {
        const auto world = tiny_world(rules);
        give(*world, "do = 'brew'\ncups = 4");
        EXPECT_EQ(world->levels().at("brewed"), 4);
        EXPECT_EQ(world->levels().at("stoked"), 0);
        const Content& content = world->content();
        EXPECT_EQ(content[world->kind("cask")].keys.shown(), R"({ coal = 2, letter = "L" })");
        EXPECT_EQ(content[world->kind("ladder")].keys.shown(), "{ drops = { log = 1 } }");
        EXPECT_EQ(or_throw(unarchive(archive(*world), rules)).world->hash(), world->hash());
        const Rules sorted = or_throw(sorted_rules(rules));
        EXPECT_EQ(std::ranges::find(sorted, "smoke", &Rule::name)->needs, Keys{"croft.tavern"});
    }
}

TEST(GivingWay, AWorldFromBeforeTheBuiltInRuleKeepsTheUsersState) {
    const auto old = tiny_world(plus(builtin_rules(), users_stove_rule("tavern")));
    give(*old, "do = 'brew'\ncups = 4");
    const Unarchived loaded =
        or_throw(unarchive(archive(*old), plus(with_a_new_built_in_rule(), users_stove_rule("tavern"))));
    EXPECT_EQ(loaded.unread, Keys{});
    EXPECT_EQ(loaded.world->levels().at("brewed"), 4);
    EXPECT_EQ(loaded.world->levels().at("stoked"), 0);
    EXPECT_EQ(loaded.world->content()[loaded.world->kind("cask")].form, Form::fixture);
}

TEST(GivingWay, AUsersRuleThatJoinsASavedWorldIsNotShownTheBuiltInKeys) {
    const auto old = tiny_world(with_a_new_built_in_rule());
    const auto loaded = unarchive(archive(*old), plus(with_a_new_built_in_rule(), users_stove_rule("stove")));
    ASSERT_TRUE(loaded) << loaded.error().text();
    EXPECT_EQ(loaded->world->content().section("want").find("warmth"), nullptr);
}

TEST(GivingWay, TheEnginesOwnKeysGiveWayToo) {
    const Rule rule{.name = "tailor",
                    .keys = {.sections = {"faction", "way", "need"}, .thing = {"size", "faction", "fuel"}},
                    .content = R"(faction.guild = 3
                        way.stitch = "cross"
                        need.thread = false
                        thing.coat = { stack = 1, size = "large", faction = 7, fuel = "none" })"};
    const auto world = tiny_world(plus(builtin_rules(), rule));
    EXPECT_EQ(world->content()[world->kind("coat")].key("size")->text(), "large");
    EXPECT_EQ(world->content().section("faction").shown(), "{ guild = 3 }");
    EXPECT_EQ(world->content().section("need").shown(), "{ thread = false }");
    EXPECT_EQ(world->content()[world->kind("raider")].key("faction"), nullptr);
    const auto guilds = tiny_world(plus(builtin_rules(), {.name = "guilds", .keys = {.sections = {"faction"}}}));
    EXPECT_EQ(guilds->content().factions().size(), 1U);
}

TEST(GivingWay, TheTavernPlaysAsItDoesWithoutItsNamesakes) {
    const auto evening = [](const Rules& rules) {
        Scenario scenario = or_throw(Scenario::open(
            CROFT_SOURCE_DIR "/tests/package/examples_0_1_0/tavern/evening.toml", plus(rules, tavern_rule())));
        while (scenario.world().tick() < 330) {
            or_throw(scenario.step());
        }
        return scenario.world().why(scenario.world().things().named("Ann"));
    };
    EXPECT_EQ(evening(with_a_new_built_in_rule()), evening(builtin_rules()));
}

} // namespace
} // namespace croft
