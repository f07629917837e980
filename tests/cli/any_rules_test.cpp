// The commands, for games other than the built-in one; and what they report of factions and large things.
#include <croft/cli/cli.hpp>
#include <croft/ui/starts.hpp>

#include <nlohmann/json.hpp>
#include <support/colony.hpp>
#include <support/process.hpp>

#include <csignal>
#include <sstream>

namespace croft {
namespace {

class AnyRules : public testing::Test {
protected:
    int croft(const Rules& rules, std::vector<std::string> arguments) {
        std::ostringstream out;
        const int status = run_cli(std::move(arguments), rules, out, out);
        said = out.str();
        return status;
    }

    Rule station{.name = "station", .content = R"(
        presentation.game = { title = "Station", group = "station" }
        terrain.deck.letter = "."
        thing.crew = { ticks_per_cell = 4, works = true })"};
    Scratch scratch;
    std::string said;
};

TEST_F(AnyRules, HaveHelpADefaultWorldAndPaths) {
    const std::string map = scratch.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n..@\n");
    const std::string queries = scratch.write("a.scen", "version 1\n0\ta.map\t3\t1\t0\t0\t1\t0\t1\n");
    for (const Rules& rules : {Rules{}, Rules{station}, Rules{sandbox_rule(), station}}) {
        EXPECT_EQ(croft(rules, {"--help"}), 0);
        EXPECT_FALSE(mentions(said, "colony") || mentions(said, "Built-in scenarios"));
        EXPECT_EQ(croft(rules, {"path", map, "--scen", queries}), 0) << said;
    }
    EXPECT_EQ(croft({station}, {"run", "--ticks", "2"}), 0) << said;
    EXPECT_EQ(croft({sandbox_rule(), station}, {"run", "--ticks", "2"}), 0) << said;
    EXPECT_TRUE(mentions(said, "5 crew"));
    EXPECT_EQ(croft({station}, {"check", scratch.write("one.toml", "map.size = [2, 2]")}), 0) << said;
    EXPECT_EQ(croft({}, {"run"}), 2);
    EXPECT_TRUE(mentions(said, "name a scenario"));
}

TEST_F(AnyRules, AreOfferedTheScenariosAndChoicesThatTheyCanRun) {
    EXPECT_EQ(scenarios_for(builtin_rules()).size(), built_in_scenarios().size());
    const Rules few{basics_rule(), sandbox_rule()};
    for (const BuiltInScenario& scenario : scenarios_for(few)) {
        EXPECT_TRUE(Scenario::open(std::string(scenario.name), few)) << scenario.name;
    }
    const NewGame game = new_game_for(few).value();
    EXPECT_TRUE(game.difficulties.empty() && game.options.empty());
    EXPECT_EQ(croft(few, {"run", "--ticks", "1"}), 0) << said;
    EXPECT_TRUE(mentions(said, "5 colonist"));
}

TEST_F(AnyRules, ReportsHaveFactionsAndLargeThings) {
    const std::string file = scratch.write("two.toml", quiet(R"(map.size = [9, 9]
        ticks = 2
        faction.reds = {}
        thing.engine = { size = [2, 3] }
        spawn = [{ kind = "engine", at = [4, 4], turn = 1, faction = "reds" }, { kind = "tree", at = [0, 8] },
                 { kind = "log", count = 3, at = [0, 0] }, { kind = "log", count = 4, at = [2, 0], faction = "reds" }]
        order = [{ do = "stockpile", at = [2, 0], faction = "reds" }])"));
    ASSERT_EQ(croft(builtin_rules(), {"run", file, "--json", "--dump", scratch.path("dump")}), 0) << said;
    const auto json = nlohmann::json::parse(said);
    EXPECT_EQ(json["counts"]["log"], 7);
    EXPECT_EQ(json["factions"]["colony"].dump(), R"({"counts":{"log":3},"stocked":{}})");
    EXPECT_EQ(json["factions"]["reds"].dump(), R"({"counts":{"engine":1,"log":4},"stocked":{"log":4}})");
    const std::string dump = bytes_of(scratch.path("dump"));
    EXPECT_EQ(std::ranges::count(dump, '\n'), 4);
    EXPECT_TRUE(mentions(dump, R"("kind":"engine","cell":[4,4],"count":1,"size":[3,2],"turn":1,"faction":"reds")"));
    EXPECT_TRUE(mentions(dump, R"("kind":"tree","cell":[0,8],"count":1,"health")"));
    ASSERT_EQ(croft(builtin_rules(), {"run", file}), 0);
    EXPECT_TRUE(mentions(said, "reds has 1 engine, 4 log"));
}

void ignore_signal(int /*signal*/) {}

TEST_F(AnyRules, LeaveTheProcessAsTheyFoundIt) {
    constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    const auto count_untouched = [&] {
        return std::ranges::count_if(signals, [](int signal) {
            struct sigaction now{};
            sigaction(signal, nullptr, &now);
            return now.sa_handler == ignore_signal;
        });
    };
    std::array<void (*)(int), signals.size()> before{};
    std::ranges::transform(signals, before.begin(), [](int signal) { return std::signal(signal, ignore_signal); });
    std::ptrdiff_t untouched_in_run = -1;
    station.install = [&](croft::Setup& setup) {
        setup.system(Phase::early, [&] { untouched_in_run = count_untouched(); });
    };
    EXPECT_EQ(croft({station}, {"run", "--ticks", "1", "--save", scratch.path("a.croft")}), 0) << said;
    EXPECT_EQ(untouched_in_run, 5);

    Keys words{"croft", "run", "--ticks", "1", "--json", "--save", scratch.path("b.croft")};
    std::vector<char*> arguments;
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    EXPECT_EQ(run_cli(static_cast<int>(arguments.size()), arguments.data(), {station}), 0);
    EXPECT_EQ(untouched_in_run, 0);
    EXPECT_EQ(count_untouched(), 5);
    for (std::size_t i = 0; i < signals.size(); ++i) {
        std::signal(signals[i], before[i]);
    }
}

} // namespace
} // namespace croft
