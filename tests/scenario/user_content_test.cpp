#include <croft/scenario/spelling.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

Result<Scenario> on_a_small_map(const std::string& toml, const Keys& settings = {}) {
    return Scenario::from(or_throw(Value::parse("map.rows = ['.y', '..']\n" + toml, "test")), builtin_rules(),
                          {.settings = settings});
}

TEST(UserContent, AClashWithTheBuiltInContentIsBlamedOnTheUsersKey) {
    const std::string before = "thing.gold.stack = 5\nthing.boulder.drops = { gold = 1 }\nthing.yew.letter = 'y'\n";
    const std::string after = "\nthing.wolf.health = 7";
    for (const std::string line :
         {"thing.raider.stack = 1", "thing.tree.stack = 5", "thing.wall.ticks_per_cell = 2", "thing.deer.stack = 1",
          "thing.apple.letter = 'T'", "terrain.lava.letter = '~'", "terrain.soil.letter = 'z'",
          "thing.blueprint.site = false", "thing.campfire.hearth = false", "thing.meat.cook = false"}) {
        const std::string toml = concat(before, line, after);
        const auto scenario = on_a_small_map(toml);
        ASSERT_FALSE(scenario) << line;
        EXPECT_TRUE(scenario.error().text().starts_with("test:5: ")) << line << '\n' << scenario.error().text();
        const auto checked = check_content(or_throw(Value::parse(toml, "mod")), builtin_rules());
        ASSERT_FALSE(checked) << line;
        EXPECT_TRUE(checked.error().text().starts_with("mod:4: ")) << line << '\n' << checked.error().text();
    }
}

TEST(UserContent, ASettingIsBlamedForItsOwnClashesOnly) {
    const std::string yew = "thing.yew.letter = 'y'\n";
    const auto fault = [](const Result<Scenario>& scenario) { return scenario ? "" : scenario.error().text(); };
    for (const std::string setting : {"thing.raider.stack=1", "thing.tree.stack=5", "thing.yew.letter=q"}) {
        EXPECT_TRUE(mentions(fault(on_a_small_map(yew, {"thing.wolf.health=7", setting, "ticks=3"})),
                             concat("--set ", setting, ":")));
    }
    EXPECT_TRUE(mentions(fault(on_a_small_map(yew + "thing.raider.stack = 1", {"thing.wolf.health=7"})), "test:3: "));
    EXPECT_TRUE(mentions(fault(on_a_small_map(yew + "thing.tree.gather = 'x'", {"thing.wolf.health=7"})), "test:3: "));
    EXPECT_TRUE(mentions(fault(Scenario::open("village", builtin_rules(), {.settings = {"map.generate.size=[40,40]"}})),
                         "--set map.generate.size=[40,40]:"));
}

TEST(UserContent, OnlyAnUnusedNameThatIsNearAnotherIsPointedOut) {
    for (const auto& [toml, meant] : {std::pair{"thing.colonsit.health = 500", "colonist"},
                                      {"thing.tre.health = 5", "tree"},
                                      {"thing.logs.stack = 5", "log"},
                                      {"terrain.watter.swim = true", "water"},
                                      {"recipe.speer = { at = 'campfire', cooks = 'meat' }", "spear"},
                                      {"thing.yeew.health = 5", "yew"},
                                      {"thing.emerald.stack = 5", ""},
                                      {"thing.ore1.stack = 5\nthing.ore2.stack = 5", ""},
                                      {"thing.logs.stack = 5\nthing.tree.drops = { logs = 1 }", ""},
                                      {"thing.logs.stack = 5\nspawn = [{ kind = 'Logs', at = [0, 0] }]", ""}}) {
        const Scenario scenario = or_throw(on_a_small_map(concat("thing.yew.letter = 'y'\n", toml)));
        ASSERT_EQ(scenario.hints().size(), *meant != 0 ? 1U : 0U) << toml;
        for (const Error& hint : scenario.hints()) {
            EXPECT_EQ(hint.line, 3);
            EXPECT_TRUE(mentions(hint.cause, concat("did you mean ", in_quotes(meant))));
        }
    }
}

TEST(UserContent, NoBuiltInScenarioHasALikelyMisspelling) {
    for (const BuiltInScenario& built_in : built_in_scenarios()) {
        const Value file = or_throw(Value::parse(built_in.text, "test"));
        const Content content = or_throw(content_for(builtin_rules(), {&file, 1}));
        EXPECT_TRUE(likely_misspellings(content, builtin_rules(), {&file, 1}).empty()) << built_in.name;
    }
}

TEST(UserContent, ANameWithAControlCharacterIsRefused) {
    for (const char* control : {R"(\u001b)", R"(\u009b)", R"(\n)"}) {
        for (const char* section : {"thing", "terrain", "recipe", "goal", "skill", "thought"}) {
            EXPECT_TRUE(mentions(fault_in(concat("map.size = [1, 1]\n", section, ".\"a", control, "b\" = {}")),
                                 R"(test:2: the name "a\x)"));
        }
        const std::string fault =
            fault_in(concat("map.size = [1, 1]\nspawn = [{ kind = 'log', at = [0, 0], name = \"a", control, "b\" }]"));
        EXPECT_TRUE(fault.starts_with("test:2: ") && printable(fault) == fault) << fault;
    }
}

TEST(UserContent, SavedContentWithSuchANameLoadsAndShowsItEscaped) {
    const Value layer = or_throw(Value::parse(R"(thing."z\u009b".stack = 1)", "saved"));
    const Content content = or_throw(content_for(builtin_rules(), {&layer, 1}, {.kinds = {"z\u009b"}}));
    EXPECT_EQ(content.kinds()[0].name, R"(z\xc2\x9b)");
    EXPECT_EQ(content.numbering().kinds[0], "z\u009b");
    EXPECT_EQ(content.find("z\u009b"), KindId::at(0));
    EXPECT_EQ(content.find(content.kinds()[0].name), KindId::at(0));
}

TEST(Toml, AnyLetterCanFollowABackslashThatEndsALine) {
    // The wide spaces are text to TOML, and must not be trimmed with the indentation.
    for (const std::string letter : {"é", "Ж", "語", "🌳", "\u00a0", "\u3000"}) {
        for (const char* gap : {"\n", " \t\r\n\r\n   "}) {
            const Value file = or_throw(Value::parse(
                concat(R"(a = """x\)", gap, letter, R"( y\)", gap, letter, letter, R"("""  # é)", "\nb = 1"), "test"));
            EXPECT_EQ(file.at("a").text(), concat("x", letter, " y", letter, letter));
            EXPECT_EQ(file.at("b").line(), 2 + 2 * std::ranges::count(std::string_view(gap), '\n'));
        }
    }
    EXPECT_EQ(or_throw(Value::parse("a = '''\\\n é'''", "test")).at("a").text(), "\\\n é");
    EXPECT_EQ(or_throw(Value::parse("a = \"\"\"\\\\\n é\"\"\"", "test")).at("a").text(), "\\\n é");
}

} // namespace
} // namespace croft
