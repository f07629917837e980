#include "random_colony.hpp"
#include "support/colony.hpp"

namespace croft {
namespace {

std::string order_of(const Rules& rules) {
    const auto sorted = sorted_rules(rules);
    if (!sorted) {
        return sorted.error().cause;
    }
    std::string names;
    for (const Rule& rule : *sorted) {
        names += rule.name + " ";
    }
    return std::string(trimmed(names));
}

TEST(RuleOrder, ARuleIsOnlyEverPulledForward) {
    EXPECT_EQ(order_of({{.name = "c"}, {.name = "a"}, {.name = "b", .needs = {"c"}}}), "c a b");
    EXPECT_EQ(order_of({{.name = "a", .needs = {"c"}}, {.name = "b"}, {.name = "c"}}), "c a b");
    EXPECT_EQ(order_of({{.name = "a", .after = {"absent", "b"}}, {.name = "b"}}), "b a");
}

TEST(RuleOrder, ACycleIsNamed) {
    EXPECT_EQ(order_of({{.name = "x", .needs = {"a"}}, {.name = "a", .needs = {"b"}}, {.name = "b", .after = {"a"}}}),
              R"(the rules cannot be put in order: they ask for "a" after "b" after "a")");
    EXPECT_EQ(order_of({{.name = "a"}, {.name = "a"}}), R"(two rules have the name "a")");
}

TEST(RuleOrder, UsersRulesStayAfterThoseThatTheyFollowed) {
    const Rule one{.name = "one", .built_in_place = 1};
    const Rule two{.name = "two", .built_in_place = 2};
    const Rule three{.name = "three", .built_in_place = 3};
    EXPECT_EQ(order_of({{.name = "u"}, two, {.name = "v"}, three, one, {.name = "w"}}), "u one two v three w");
    EXPECT_EQ(order_of({{.name = "u", .needs = {"two"}}, {.name = "v"}, one, two, three}), "one two u v three");
    Rule patient = one;
    patient.after = {"u"};
    EXPECT_EQ(order_of({patient, two, {.name = "u", .needs = {"three"}}, three}), "two three u one");
}

TEST(RuleOrder, ContentIsLaidInThatOrder) {
    const Rules rules{{.name = "giants", .content = "thing.colonist.health = 500", .after = {"basics"}}, basics_rule()};
    const Content content = or_throw(content_for(rules));
    EXPECT_EQ(content[content.find("colonist")].health, 500);
}

TEST(RuleOrder, AnyShuffleOfTheBuiltInRulesGivesTheSameWorld) {
    const auto hash_with = [](const Rules& rules) {
        const auto world = or_throw(World::create({.rules = rules, .layout = {{16, 16}}}));
        or_throw(world->apply(Spawn{.kind = world->kind("colonist"), .count = 6, .area = world->size().area()}));
        Random random(3, 3);
        for (int tick = 0; tick < 20; ++tick) {
            give_random_orders(*world, random);
            world->step();
        }
        // The audit also lists any state that a built-in rule looks for and has not declared.
        EXPECT_EQ(world->audit(), Violations{});
        return world->hash();
    };
    Rules rules = builtin_rules();
    const std::string listed = order_of(rules);
    const std::uint64_t expected = hash_with(rules);
    Random random(1, 2);
    for (int shuffle = 0; shuffle < 4; ++shuffle) {
        for (int place = 1; place < std::ssize(rules); ++place) {
            std::swap(rules[place], rules[random.below(place + 1)]);
        }
        EXPECT_EQ(order_of(rules), listed);
        EXPECT_EQ(hash_with(rules), expected);
    }
}

TEST(RuleOrder, TheAuditNamesAStateThatABuiltInRuleHasNotDeclared) {
    Rules rules = builtin_rules();
    std::erase(std::ranges::find(rules, "rot", &Rule::name)->after, "weather");
    const Violations found = or_throw(World::create({.rules = rules, .layout = {{1, 1}}}))->audit();
    ASSERT_EQ(found.size(), 1U);
    EXPECT_TRUE(mentions(found[0], R"(the rule "rot" uses a state of "weather")"));
}

} // namespace
} // namespace croft
