// The program itself, in processes of its own.
#include <croft/store/world_file.hpp>

#include <nlohmann/json.hpp>
#include <support/program_test.hpp>

#include <csignal>
#include <filesystem>
#include <regex>

namespace croft {
namespace {

class Saving : public ProgramTest {
protected:
    nlohmann::json result() const {
        return nlohmann::json::parse(said.substr(said.find("{\"tick\""), said.rfind('}') + 1 - said.find("{\"tick\"")));
    }

    /// The largest maps shrink, and counts of ten thousand or more lose three noughts.
    std::string scaled_down(const BuiltInScenario& built_in) const {
        std::string text(built_in.text.substr(0, built_in.text.find("[[expect]]")));
        text = std::regex_replace(std::regex_replace(text, std::regex("3199"), "299"), std::regex("3200"), "300");
        text = std::regex_replace(text, std::regex(R"(\[32, 32\])"), "[3, 2]");
        text = std::regex_replace(text, std::regex(R"(\[1, 10\])"), "[1, 1]");
        text = std::regex_replace(text, std::regex(R"(\[8192, 8192\])"), "[300, 300]");
        return scratch.write("scaled.toml",
                             std::regex_replace(text, std::regex(R"(count = (\d[\d_]+)_000)"), "count = $1"));
    }

    void follow_in_new_processes(const std::string& scenario, Tick ticks, Random& random) {
        ASSERT_EQ(croft({"run", scenario, "--ticks", to_text(ticks), "--json"}), 0) << said;
        const auto unbroken = result()["hash"];
        for (int part = 0; part < 3; ++part) {
            const Tick length = part < 2 ? random.below(static_cast<int>(ticks)) : ticks;
            ASSERT_EQ(croft({"run", part == 0 ? scenario : home, "--ticks", to_text(length), "--save", home, "--force",
                             "--json"}),
                      0)
                << said;
            ticks -= length;
        }
        EXPECT_EQ(result()["hash"], unbroken) << scenario;
    }

    std::string home = scratch.path("home.croft");
};

TEST_F(Saving, TheSmallScenariosKeepTheirHashes) {
    Random random(1);
    for (const char* name : {"tiny_colony", "sealed_closet", "village"}) {
        follow_in_new_processes(name, 2000, random);
    }
    const auto last = result()["hash"];
    EXPECT_EQ(croft({"replay", home, "--json"}), 0);
    EXPECT_EQ(result()["hash"], last);
    EXPECT_EQ(croft({"replay", home, "--to", "77", "--json"}), 0);
    EXPECT_EQ(result()["tick"], 77);
    EXPECT_EQ(croft({"check", home}), 0);
}

class LongSaving : public Saving {};

TEST_F(LongSaving, EveryScenarioKeepsItsHash) {
    Random random(2);
    for (const BuiltInScenario& built_in : built_in_scenarios()) {
        SCOPED_TRACE(built_in.name);
        follow_in_new_processes(scaled_down(built_in), 1500, random);
    }
}

TEST_F(Saving, ReplacesNothingUnasked) {
    scratch.write("home.croft", "a diary");
    EXPECT_EQ(croft({"run", "--save", home}), 2);
    EXPECT_TRUE(mentions(said, "--force"));
    EXPECT_EQ(bytes_of(home), "a diary");
    ASSERT_EQ(croft({"run", "--ticks", "9", "--save", home, "--force"}), 0);
    const std::string before = bytes_of(home);
    EXPECT_EQ(croft({"run", home}), 0);
    EXPECT_EQ(croft({"run", home, "--save", scratch.path("other.croft")}), 0);
    EXPECT_EQ(croft({"run", home, "--dump", home}), 2);
    EXPECT_EQ(bytes_of(home), before);
}

TEST_F(Saving, ARunThatIsInterruptedOrKilledKeepsWhatWasDone) {
    for (const int signal : {SIGINT, SIGKILL}) {
        Process run({CROFT_PROGRAM, "run", "village", "--ticks", "900000000", "--save", home, "--force"},
                    scratch.path("run"));
        ASSERT_TRUE(eventually([&] { return run.output().contains("%"); }));
        EXPECT_EQ(croft({"why", home, "0"}), 2);
        EXPECT_TRUE(mentions(said, "in use by another process"));
        EXPECT_EQ(croft({"run", "--save", home, "--force"}), 1);
        run.signal(signal);
        EXPECT_EQ(run.wait(), 128 + signal);
        ASSERT_EQ(croft({"run", home, "--ticks", "0", "--json"}), 0) << said;
        EXPECT_GT(result()["tick"], 0);
        EXPECT_TRUE(signal == SIGKILL || run.output().contains(concat("Stopped at tick ", result()["tick"].dump())));
    }
}

TEST_F(Saving, AHangupSavesAndStopsButNotUnderNohup) {
    const std::string script = R"(exec "$0" run village --ticks 900000000 --save "$1" --force)";
    {
        Process run({"--default-signal=HUP", "sh", "-c", script, CROFT_PROGRAM, home}, scratch.path("run"));
        ASSERT_TRUE(eventually([&] { return run.output().contains("%"); }));
        run.signal(SIGHUP);
        run.signal(SIGHUP);
        EXPECT_EQ(run.wait(), 130);
        EXPECT_TRUE(mentions(run.output(), "Stopped at tick"));
    }
    Process run({"sh", "-c", "trap '' HUP; " + script, CROFT_PROGRAM, home}, scratch.path("run"));
    ASSERT_TRUE(eventually([&] { return run.output().contains("%"); }));
    run.signal(SIGHUP);
    // Only a run that is still going, and stays so, writes its world out again twice.
    for (int times = 0; times < 2; ++times) {
        std::filesystem::remove(home);
        ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home); }));
    }
    EXPECT_FALSE(run.output().contains("Stopped"));
}

TEST_F(Saving, AClosedPipeDoesNotStopAServerFromSaving) {
    // The shell is left with the writing end of a pipe that has no reader.
    const std::string script = R"(mkfifo "$2"; exec 3<>"$2" 4>"$2" 3<&-
        exec "$0" serve tiny_colony --save "$1" --listen 127.0.0.1 --port 0 --invite-file "$3" >&4 2>&4)";
    Process server({"--default-signal=PIPE", "sh", "-c", script, CROFT_PROGRAM, home, scratch.path("pipe"),
                    scratch.path("invite")},
                   scratch.path("server"));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch.path("invite")); }));
    server.signal(SIGTERM);
    EXPECT_EQ(server.wait(), 0);
    EXPECT_FALSE(std::filesystem::exists(home + "-journal"));
    EXPECT_EQ(croft({"check", home}), 0);
}

TEST_F(Saving, AReadOnlyWorldIsRefusedFirst) {
    ASSERT_EQ(croft({"run", "--ticks", "9", "--save", home}), 0);
    std::filesystem::permissions(home, std::filesystem::perms::owner_read);
    const std::string before = bytes_of(home);
    EXPECT_EQ(croft({"run", "--save", home, "--force"}), 1);
    EXPECT_TRUE(mentions(said, "it is read-only"));
    EXPECT_EQ(croft({"serve", "--save", home, "--listen", "127.0.0.1", "--port", "0"}), 2);
    EXPECT_TRUE(mentions(said, "it is read-only"));
    EXPECT_FALSE(std::filesystem::exists(home + ".keys"));
    EXPECT_EQ(croft({"run", home, "--ticks", "1"}), 0);
    EXPECT_EQ(bytes_of(home), before);
}

TEST_F(Saving, ADanglingLinkIsWrittenThrough) {
    std::filesystem::create_symlink("elsewhere.croft", home);
    ASSERT_EQ(croft({"run", "--ticks", "9", "--save", home}), 0) << said;
    EXPECT_TRUE(std::filesystem::is_symlink(home));
    EXPECT_EQ(croft({"check", scratch.path("elsewhere.croft")}), 0);
}

TEST_F(Saving, WhyAndDiffNameThings) {
    const std::string wood = quiet(R"(map.rows = ["......T#.", ".......#."]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "spear", at = [8, 0] }]
        [[order]]
        do = "chop"
        at = [6, 0]
        )");
    const std::string other = scratch.path("other.croft");
    ASSERT_EQ(croft({"run", scratch.write("a.toml", wood + "tick = 170"), "--ticks", "200", "--save", home}), 0);
    ASSERT_EQ(croft({"run", scratch.write("b.toml", wood + "tick = 190"), "--ticks", "200", "--save", other}), 0);
    EXPECT_EQ(croft({"why", home, " ann"}), 0);
    EXPECT_TRUE(mentions(said, "working to chop the tree at [6, 0]"));
    EXPECT_EQ(croft({"why", home, "8,0"}), 0);
    EXPECT_TRUE(mentions(said, "no colonist can reach it"));
    EXPECT_EQ(croft({"why", home, "Anne"}), 2);
    EXPECT_TRUE(mentions(said, R"(did you mean "ann")"));
    EXPECT_EQ(croft({"diff", home, home}), 0);
    EXPECT_EQ(croft({"diff", home, other}), 1);
    EXPECT_TRUE(mentions(said, "tick 171: thing 3, Ann, field job: chop at [6, 0] against none"));
}

} // namespace
} // namespace croft
