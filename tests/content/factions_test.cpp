#include "support/colony.hpp"

namespace croft {
namespace {

TEST(FactionContent, RelationsAreMutualAndFriendsAreSpared) {
    const auto content = or_throw(content_from({basics_rule()}, R"(
        faction.elves = { friends = "colony", colour = "#00ff00" }
        faction.orcs = { hostile = true }
        faction.goblins = { friends = ["orcs"], hostile = ["elves"] })"));
    const auto id = [&](std::string_view name) { return content->find_faction(name); };
    EXPECT_EQ(id("colony"), first_faction);
    EXPECT_EQ((*content)[id("elves")].colour, 0x00ff00U);
    EXPECT_TRUE(content->are_friends(id("colony"), id("elves")));
    EXPECT_TRUE(content->are_enemies(id("colony"), id("orcs")));
    EXPECT_TRUE(content->are_enemies(id("elves"), id("goblins")));
    EXPECT_FALSE(content->are_enemies(id("orcs"), id("goblins")));
    EXPECT_FALSE(content->are_enemies(id("colony"), id("goblins")));
}

TEST(FactionContent, EachFaultIsNamedAtItsLine) {
    for (const auto& [toml, cause] : {
             std::pair{"faction.elves.hostile = ['orks']", R"(unknown faction "orks")"},
             {"faction.elves.hostile = 'elves'", "cannot be hostile to itself"},
             {"faction.elves = { hostile = 'colony', friends = 'colony' }", "both friends and enemies"},
             {"faction.elves.friends = true", "must be text"},
             {"faction.elves.color = '#ffffff'", R"("colour")"},
             {"faction.elves.colour = 'green'", "a colour is written"},
             {"faction.'' = {}", "a name is 1 to 60"},
             {"faction.elves = false", "nothing to remove"},
             {"thing.deer.faction = 'elves'", R"(unknown faction "elves")"},
             {"thing.colonist.faction = false", "must have a faction"},
             {"way.flier.crosses = 'watr'", R"(unknown terrain "watr")"},
             {"way.flier.flies = true", R"(unknown key "flies")"},
             {"way.flier.doors = 1", "true or false"},
             {"thing.deer.moves_as = 'flier'", R"(unknown way of moving "flier")"},
             {"thing.bed.size = 2", "must be [width, height]"},
             {"thing.bed.size = [1, 33]", "from 1 to 32"},
             {"thing.log.size = [1, 2]", "is for floors and things that stand"},
             {"thing.wall.size = [1, 2]", "a letter stands for one cell"},
         }) {
        const std::string fault = fault_in(concat("map.size = [1, 1]\n", toml));
        EXPECT_TRUE(fault.starts_with("test:2: ")) << toml << '\n' << fault;
        EXPECT_TRUE(mentions(fault, cause));
    }
}

TEST(FactionContent, AScenarioCanExpectOneFactionsFigures) {
    const std::string start = R"(map.size = [4, 1]
        faction.rivals = {}
        spawn = [{ kind = "log", count = 3, at = [0, 0], faction = "rivals" }, { kind = "log", at = [3, 0] }]
        [[expect]]
        tick = 0
        )";
    const Value file = or_throw(Value::parse(start + R"(counts.log = 4
        factions.colony = { counts.log = 1, stocked.log = 0 }
        factions.rivals.counts.log = { min = 4 })",
                                             "test"));
    const Scenario scenario = or_throw(Scenario::from(file, builtin_rules()));
    ASSERT_EQ(scenario.unmet().size(), 1U);
    EXPECT_EQ(scenario.unmet()[0].text(),
              "test:8: at tick 0, factions.rivals.counts.log is 3, but should be at least 4");
    EXPECT_TRUE(mentions(fault_in(start + "factions.rival.counts.log = 1"), R"(test:6: unknown faction "rival")"));
    EXPECT_TRUE(mentions(fault_in(start + "factions.rivals.jobs.done = 1"), R"(test:6: unknown key "jobs")"));
}

TEST(FactionContent, TooManyFactionsOrWaysAreRefused) {
    for (const auto& [section, most] : {std::pair{"faction", max_factions}, {"way", max_ways}}) {
        std::string toml = "map.size = [1, 1]\n";
        for (int i = 0; i < most; ++i) {
            toml += concat(section, ".n", i, " = {}\n");
        }
        EXPECT_TRUE(mentions(fault_in(toml), concat("past the limit of ", most)));
    }
}

} // namespace
} // namespace croft
