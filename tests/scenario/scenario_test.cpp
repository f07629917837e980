#include <croft/scenario/generator.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

Scenario run_built_in(const std::string& name, int threads, std::optional<Tick> ticks = {}) {
    Scenario scenario = or_throw(Scenario::open(name, builtin_rules(), {.threads = threads}));
    while (scenario.world().tick() < ticks.value_or(scenario.ticks())) {
        or_throw(scenario.step());
    }
    for (const Error& error : scenario.unmet()) {
        ADD_FAILURE() << error.text();
    }
    EXPECT_TRUE(scenario.refused().empty());
    return scenario;
}

TEST(BuiltIn, TinyColonyHasThePinnedHashOnAnyThreads) {
    for (const int threads : {1, 2, 5}) {
        EXPECT_TRUE(has_pinned_hash(run_built_in("tiny_colony", threads).world(), "tiny_colony"));
    }
}

TEST(BuiltIn, SealedClosetHasThePinnedHash) {
    EXPECT_TRUE(has_pinned_hash(run_built_in("sealed_closet", 1).world(), "sealed_closet"));
}

TEST(BuiltIn, ASmallerForestHasThePinnedHashOnAnyThreads) {
    for (const int threads : {1, 3}) {
        Colony colony(quiet(R"(map.generate.size = [200, 160]
            thing.tree.health = 4
            spawn = [{ kind = "colonist", count = 400, area = [0, 0, 199, 159] }]
            order = [{ do = "chop", area = [0, 0, 199, 159] }, { do = "prioritise", work = "haul", priority = 4 },
                     { do = "stockpile", area = [90, 70, 110, 90] }, { tick = 400, do = "cancel", area = [0, 0, 199, 159] }])"),
                      threads);
        colony.audit_every(500);
        colony.run(1000);
        EXPECT_EQ(colony.world().crowd().counts().failed, 0);
        EXPECT_TRUE(has_pinned_hash(colony.world(), "smaller_forest"));
    }
}

TEST(LongBuiltIn, EachMeetsItsExpectations) {
    for (const BuiltInScenario& built_in : built_in_scenarios()) {
        if (built_in.name == "metropolis" || built_in.name == "city" || built_in.name == "realm") {
            continue; // Their days take many minutes, and are benchmarks.
        }
        const Scenario scenario = run_built_in(std::string(built_in.name), 0);
        EXPECT_GT(scenario.expectations_checked(), 0) << built_in.name;
        EXPECT_EQ(scenario.world().audit(), Violations{}) << built_in.name;
    }
}

Scenario towns(const std::string& repeat, int threads) {
    return or_throw(
        Scenario::open("metropolis", builtin_rules(), {.threads = threads, .settings = {"repeat=" + repeat}}));
}

TEST(BuiltIn, ATownOfTheMetropolisHasThePinnedHash) {
    Scenario town = towns("[1, 1]", 2);
    while (town.world().tick() < 600) {
        or_throw(town.step());
    }
    EXPECT_EQ(town.world().audit(), Violations{});
    EXPECT_TRUE(has_pinned_hash(town.world(), "town"));
}

TEST(LongBuiltIn, ASmallMetropolisLivesADayAlikeOnAnyThreadsAndAfterLoading) {
    Scenario alone = towns("[3, 2]", 1);
    Scenario shared = towns("[3, 2]", 3);
    while (alone.world().tick() < alone.ticks()) {
        or_throw(alone.step());
        or_throw(shared.step());
        if (alone.world().tick() % 1000 == 0) {
            ASSERT_EQ(shared.world().audit(), Violations{});
            ASSERT_EQ(shared.world().hash(), alone.world().hash()) << alone.world().tick();
            shared.world().restore(shared.world().snapshot());
        }
    }
    EXPECT_GT(alone.world().work().counts().done, 20 * 600);
    EXPECT_GT(alone.world().tallies()["counts"]["colonist"], 580);
    EXPECT_EQ(alone.world().crowd().counts().failed, 0);
}

TEST(Scenario, RepeatCopiesTheMapAndAllThatHappensOnIt) {
    Colony colony(quiet(R"(repeat = [3, 2]
        map.rows = ["T..", "..~"]
        spawn = [{ kind = "log", at = [1, 1] }, { kind = "stick", area = [2, 0, 2, 0], tick = 2, spread = 50 }])"));
    EXPECT_EQ(colony.world().size(), (Size{9, 4}));
    EXPECT_FALSE(colony.world().map().open({8, 3}, Way::colonist));
    EXPECT_EQ(colony.things().kind_id(colony.things().at({6, 2}, Form::fixture)), colony.kind("tree"));
    EXPECT_EQ(colony.things().kind_id(colony.things().at({7, 3}, Form::item)), colony.kind("log"));
    colony.run(27);
    EXPECT_GT(colony.count("stick"), 0);
    EXPECT_LT(colony.count("stick"), 6);
    colony.run(26);
    EXPECT_EQ(colony.count("stick"), 6);
    EXPECT_TRUE(mentions(fault_in("repeat = [900, 1]\nmap.size = [10, 10]"), "limit of 8192"));
    EXPECT_TRUE(mentions(fault_in("repeat = [4000, 4000]\nmap.size = [1, 1]"), "limit of 1000000"));
    EXPECT_TRUE(mentions(fault_in("repeat = [2]\nmap.size = [1, 1]"), "[across, down]"));
}

TEST(Scenario, SpawnsComeBeforeOrdersAtTheStartOfTheirTick) {
    Colony colony(quiet(R"(map.size = [3, 1]
        order = [{ tick = 5, do = "damage", at = [0, 0], amount = 7 }]
        spawn = [{ tick = 5, kind = "tree", at = [0, 0] }, { kind = "log", at = [1, 0] }])"));
    EXPECT_EQ(colony.count("log"), 1);
    colony.run(5);
    EXPECT_EQ(colony.count("tree"), 0);
    colony.run(1);
    EXPECT_EQ(colony.things().health(colony.all("tree").at(0)), 53);
}

TEST(Scenario, TheHashIgnoresHowAFileIsSpelled) {
    Colony clean("[thing.log]\nstack = 9\n[map]\nrows = '''\n.T\n#R\n'''\n[[spawn]]\nkind = 'log'\nat = [0, 0]\n");
    Colony untidy("# a note\r\n[[Spawn]]\r\n AT = [0,0]\r\nKind = ' LOG '\r\n\r\n[MAP]\r\nrows = '''\r\n  .t "
                  "\r\n\r\n\t#r'''\r\n[thing.Log]\r\nStack = 9.0");
    EXPECT_EQ(clean.world().hash(), untidy.world().hash());
}

TEST(Scenario, ContentReplacesNamedKeysWhole) {
    Colony colony("map.size = [1, 1]\nthing.tree.drops = { stick = 5 }");
    const Kind& tree = colony.world().content()[colony.kind("tree")];
    EXPECT_EQ(tree.drops, (std::vector<Amount>{{colony.kind("stick"), 5}}));
    EXPECT_EQ(tree.health, 60);
}

TEST(Scenario, ReadsContentAndMapsFromBesideItself) {
    const Scratch scratch;
    scratch.write("gold.toml", "\xef\xbb\xbf[thing.gold]\r\nstack = 3\r\n");
    scratch.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n");
    const auto path = scratch.write(
        "s.toml", "content = ['gold.toml']\nmap.file = 'a.map'\nspawn = [{ kind = 'gold', count = 7, at = [1, 1] }]");
    const Scenario scenario = or_throw(Scenario::open(path, builtin_rules()));
    EXPECT_EQ(scenario.world().things().size(), 3);
    EXPECT_EQ(scenario.world().content()[scenario.world().map().terrain({2, 0})].name, "rock");
    EXPECT_EQ(scenario.files().size(), 3U);
}

TEST(Scenario, NamesTheLineAndCauseOfBadInput) {
    const std::string map = "[map]\nsize = [4, 4]\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"tiks = 5\n" + map, R"(test:1: unknown key "tiks"; did you mean "ticks"?)"},
        {"ticks = -5\n" + map, R"(test:1: "ticks" must be a whole number from 0 to 1000000000, not -5)"},
        {"disable = ['wether']\n" + map, R"(test:1: unknown rule "wether"; did you mean "weather"?)"},
        {"seed = 1", R"(test:1: the file needs the key "map")"},
        {"seed = = 1", "test:1: "},
        {"[map]\nsize = [8193, 4]", "test:2: the size [8193, 4] is past the limit of 8192 cells a side"},
        {"[map]\ngenerate = { size = [4, 9999999999] }", "test:2: the size [4, 9999999999] is past the limit"},
        {"[map]\nsize = [4, 4]\nrows = '.'", R"(test:1: [map] needs exactly one of)"},
        {"[map]\nrows = '''\n...\n\n..\n...\n'''",
         R"(test:5: the rows are ragged: ".." has 2 cells, but the first has 3)"},
        {"[map]\nrows = [\n'...',\n'.é.']", R"(test:4: unknown letter "é" at [1, 1])"},
        {"[map]\nfile = 'nowhere.map'", R"(test:2: there is no file "nowhere.map")"},
        {map + "[[spawn]]\nkind = 'colonsit'\nat = [0, 0]",
         R"(test:4: unknown kind "colonsit"; did you mean "colonist"?)"},
        {map + "[[spawn]]\nkind = 'log'\nat = [4, 0]", "test:5: the cell [4, 0] is off the map"},
        {map + "[[spawn]]\nkind = 'log'", "test:3: a spawn needs exactly one of"},
        {map + "[[spawn]]\nkind = 'colonist'\ncount = 17\naround = [0, 0]",
         "test:5: no room for 17 colonist: the map has 16 free cells"},
        {map + "[[spawn]]\nkind = 'spear'\ncount = 50000001\nat = [0, 0]",
         "test:5: \"count\" must make from 0 to 50000000 things"},
        {map + "[[order]]\ndo = 'chpo'", R"(test:4: unknown order "chpo"; did you mean "chop"?)"},
        {map + "[[order]]\ndo = 'chop'\naera = [0, 0, 1, 1]", R"(test:5: unknown key "aera"; did you mean "area"?)"},
        {map + "[[order]]\ndo = 'chop'\narea = [2, 2, 1, 1]", "test:5: the area [2, 2, 1, 1] is back to front"},
        {map + "[[order]]\ndo = 'stockpile'\nat = [0, 0]\naccepts = ['tree']", R"(test:6: "tree" is not an item)"},
        {map + "[[order]]\ndo = 'release'\nwho = 'Ann'", R"(test:5: unknown name "Ann")"},
        {"disable = ['forestry']\n" + map + "[[order]]\ndo = 'chop'\nat = [0, 0]",
         R"(test:5: "chop" belongs to a rule that "disable" leaves out)"},
        {map + "[[expect]]\nstocked = { logs = 1 }", R"(test:4: unknown kind "logs"; did you mean "log"?)"},
        {map + "[thing.tree]\ndrops = { wood = 1 }", R"(test:4: unknown kind "wood")"},
        {map + "[thing.tree]\nhelth = 3", R"(test:4: unknown key "helth"; did you mean "health"?)"},
        {map + "[thing.log]\nstack = 0", R"(test:4: "stack" must be a whole number from 1)"},
        {map + "[thing.log]\nstack = 1\nStack = 2", R"(test:5: "stack" is given twice)"},
        {map + "[thing.wheat]\nrot = { after = 0 }", R"(test:4: "after" must be a whole number from 1)"},
        {map + "[thing.wheat]\nrot = { after = 5, into = { mold = 1 } }", R"(test:4: unknown kind "mold")"},
        {map + "[thing.wheat]\nrot = { after = 5, into = { wheat = 2 } }",
         R"(test:4: the rot of "wheat" is in a cycle that multiplies without bound)"},
        {map + "[thing.meat]\nrot = { after = 5, into = { meat = 1, log = 1 } }",
         R"(test:4: the rot of "meat" is in a cycle)"},
        {map + "[thing.log]\nrot = { after = 5, into = { stick = 200 } }\n[thing.stick]\nrot = { after = 5, into = { "
               "ash = 200 } }",
         R"(test:6: the rot of "stick" is in a chain)"},
        {map + "[thing.tree]\ngrow = { ticks = 0 }", R"(test:4: "ticks" must be)"},
        {map + "[thing.tree]\nburn = { ticks = 9 }", R"(test:4: "burn" needs the key "ignites_at")"},
        {map + "[thing.wall]\nbuild = { items = { lgo = 1 }, labour = 1 }",
         R"(test:4: unknown kind "lgo"; did you mean "log"?)"},
        {map + "[recipe.pie]\nat = 'door'\nitems = {}\nmakes = { meal = 1 }\nlabour = 1",
         R"(test:4: "door" cannot be a workshop)"},
        {map + "[[order]]\ndo = 'craft'\nat = [0, 0]\nrecipe = 'spaer'",
         R"(test:6: unknown recipe "spaer"; did you mean "spear"?)"},
        {map + "[[order]]\ndo = 'build'\nat = [0, 0]\nkind = 'log'", R"(test:6: unknown building "log")"},
        {map + "[[spawn]]\nkind = 'log'\nat = [0, 0]\nrot = 5", R"(test:6: "log" does not rot)"},
        {"a\u00a0= 1", "test:1: there is a no-break space here"},
        {"a = [}", "test:1: Error while parsing value"},
        {"# é\na = 'é'\nb = “é”", R"(test:3: "“é”" is not ASCII)"},
        {"a = \"\"\"\n\\ é\"\"\"", R"(test:2: "é" is not ASCII)"},
        {"a = \"\\\n é\"", R"(test:2: "é" is not ASCII)"},
        {"a = \"\"\"\\\n \xe9 \"\"\"", "test:2: Encountered invalid utf-8"},
        {"a = " + std::string(100'000, '['), "test:1: this nests deeper than the limit of 32 levels"},
    };
    for (const auto& [text, fault] : cases) {
        EXPECT_EQ(fault_in(text).substr(0, fault.size()), fault);
    }
}

TEST(Generator, MakesEachKindOfLandFromItsSeed) {
    const Layout land = generate({{256, 256}}, 1);
    const auto percent = [&](char letter) {
        return 100.0 * static_cast<double>(std::ranges::count(land.letters, letter)) / 256 / 256;
    };
    EXPECT_NEAR(percent('R') + percent('I'), 10, 2);
    EXPECT_GT(percent('I'), 0.1);
    EXPECT_NEAR(percent('~'), 9, 3);
    EXPECT_NEAR(percent('T'), 14, 6);
    EXPECT_GT(percent(':'), 1);
    EXPECT_GT(percent('O'), 0.1);
    EXPECT_EQ(land.letters, generate({{256, 256}}, 1).letters);
    EXPECT_NE(land.letters, generate({{256, 256}}, 2).letters);
    EXPECT_EQ(generate({{1, 1}, 0, 0, 0}, 1).letters, ".");
}

TEST(Generator, RiversCanBeSwumAlongAndWadedAcross) {
    for (std::uint64_t seed = 1; seed < 10; ++seed) {
        const auto world =
            or_throw(World::create({.rules = builtin_rules(), .layout = generate({{100, 100}, 0, 0, 0, 1}, seed)}));
        std::map<ZoneId, int> water;
        world->size().area().each([&](Cell cell) { ++water[world->navigator().zones().zone(cell, Way::swimmer)]; });
        EXPECT_EQ(water.size(), 2U) << "land, and one river";
        EXPECT_TRUE(world->navigator().reachable({0, 0}, {{99, 99}}, Way::colonist));
    }
}

} // namespace
} // namespace croft
