#include <croft/cli/cli.hpp>
#include <croft/core/text_file.hpp>
#include <croft/world/setup.hpp>

#include <nlohmann/json.hpp>
#include <png.h>
#include <support/colony.hpp>
#include <support/process.hpp>

#include <filesystem>
#include <sstream>

namespace croft {
namespace {

using nlohmann::json;

std::vector<json> json_lines(const std::string& text) {
    std::vector<json> all;
    Lines lines(text);
    for (auto line = lines.next(); !line.empty(); line = lines.next()) {
        all.push_back(json::parse(line));
    }
    return all;
}

std::vector<std::uint8_t> pixels_of(const std::string& path) {
    png_image image{.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&image, path.c_str()) != 0, "not a PNG");
    std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
    require(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0, "a damaged PNG");
    return pixels;
}

class Cli : public testing::Test {
protected:
    int croft(std::vector<std::string> arguments) {
        std::ostringstream printed;
        std::ostringstream complained;
        const int status = run_cli(std::move(arguments), rules, printed, complained);
        out = printed.str();
        err = complained.str();
        return status;
    }

    std::string wood(const std::string& more = "") const {
        return scratch.write("wood.toml", quiet(R"(ticks = 200
            map.rows = ["......T#.", ".......#."]
            spawn = [{ kind = "colonist", at = [0, 0], name = "Ann \"the axe\"" }, { kind = "spear", at = [8, 0] }]
            order = [{ do = "chop", at = [6, 0] }, { do = "stockpile", area = [0, 1, 1, 1] }]
            )" + more));
    }

    Scratch scratch;
    Rules rules = builtin_rules();
    std::string out;
    std::string err;
};

TEST_F(Cli, RunReportsTheWorkDoneAndWhereTheTimeWent) {
    const std::string path = scratch.write("walk.toml", quiet(R"(ticks = 3000
        map.rows = ["......T", "~~~~~~~", "......."]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "colonist", at = [0, 2] }]
        order = [{ do = "chop", at = [6, 0] }])"));
    ASSERT_EQ(croft({"run", path, "--json", "--threads", "1"}), 0) << err;
    const json result = json::parse(out);
    EXPECT_EQ(result["workers"], (json{{"mean", 2}, {"jobs_each", 0.5}, {"steps_each", 2.5}}));
    EXPECT_EQ(result["threads"]["count"], 1);
    EXPECT_EQ(result["threads"]["one_at_work"], 1);
    EXPECT_LE(result["ticks_to_set_off"]["median"], result["ticks_to_set_off"]["p99"]);
    EXPECT_EQ(result["ticks_to_set_off"]["p99"], result["ticks_to_set_off"]["max"]);
    EXPECT_EQ(result["tick_ms"]["max"], std::max(result["tick_ms"]["first"], result["tick_ms"]["max_after_first"]));
    double whole = 0;
    for (const json& share : result["time_shares"]) {
        whole += share.get<double>();
    }
    EXPECT_NEAR(whole, 1, 0.001);
    EXPECT_TRUE(result["time_shares"].contains("walking"));

    ASSERT_EQ(croft({"run", path}), 0);
    EXPECT_TRUE(mentions(out, "a worker  0.5 jobs, 3 steps; ticks from free to setting off: median "));
    EXPECT_TRUE(mentions(out, "cannot be shared"));
    ASSERT_EQ(croft({"run", path, "--json", "--ticks", "0"}), 0);
    EXPECT_EQ(json::parse(out)["workers"]["jobs_each"], 0);
    EXPECT_TRUE(json::parse(out)["time_shares"].empty());
}

TEST_F(Cli, SetOverridesAnyValueAndCsvFollowsTheRun) {
    ASSERT_EQ(croft({"run", wood(), "--json", "--set", "thing.tree.drops.log=3", "--set", "spawn.1.kind=iron", "--set",
                     "ticks = 250", "--csv", scratch.path("a.csv"), "--csv-every", "100"}),
              0)
        << err;
    const json counts = json::parse(out)["counts"];
    EXPECT_EQ((std::array{counts["log"], counts["stick"], counts["iron"]}), (std::array<json, 3>{3, 2, 1}));
    const std::string csv = or_throw(read_text(scratch.path("a.csv")));
    EXPECT_TRUE(csv.starts_with("tick,jobs.done,jobs.aborted,counts.ash,") && csv.contains("\n0,0,0,") &&
                csv.contains("\n250,"));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 5);
    for (const auto& [setting, cause] : {std::pair{"thing.tree.helth=3", "did you mean \"health\""},
                                         {"spawn.2.count=1", "a list of 2"},
                                         {"ticks", "KEY=VALUE"},
                                         {"thing.tre.health=3", "did you mean \"tree\""}}) {
        EXPECT_EQ(croft({"run", wood(), "--set", setting}), 2);
        EXPECT_TRUE(mentions(err, cause));
    }
}

TEST_F(Cli, HelpListsTheScenarios) {
    EXPECT_EQ(croft({"--help"}), 0);
    EXPECT_TRUE(mentions(out, "great_forest"));
    EXPECT_EQ(croft({"--version"}), 0);
    EXPECT_TRUE(out.starts_with("croft 0."));
    EXPECT_EQ(croft({}), 1);
    EXPECT_TRUE(mentions(err, "croft run"));
}

TEST_F(Cli, RunPrintsOneObject) {
    ASSERT_EQ(croft({"run", wood(), "--json", "--audit"}), 0) << err;
    const json result = json::parse(out);
    EXPECT_EQ(result["tick"], 200);
    EXPECT_EQ(result["stocked"], json::parse(R"({"log": 1, "stick": 2})"));
    EXPECT_EQ(result["jobs"], json::parse(R"({"done": 3, "aborted": 0})"));
    EXPECT_EQ(result["violations"], json::array());
    EXPECT_EQ(result["claims"], 0);
    EXPECT_LE(result["tick_ms"]["p99"], result["tick_ms"]["max"]);
    ASSERT_EQ(croft({"run", wood()}), 0);
    EXPECT_TRUE(mentions(out, result["hash"].get<std::string>()));
}

TEST_F(Cli, DumpSaysWhatEachThingIsDoing) {
    ASSERT_EQ(croft({"run", wood(), "--ticks", "5", "--dump", scratch.path("d")}), 0) << err;
    std::map<std::string, json> by_kind;
    for (const json& line : json_lines(or_throw(read_text(scratch.path("d"))))) {
        by_kind[line["kind"]] = line;
    }
    EXPECT_EQ(by_kind["colonist"]["name"], "Ann \"the axe\"");
    EXPECT_EQ(by_kind["colonist"]["job"], "chop");
    EXPECT_EQ(by_kind["colonist"]["why"], "going to chop the tree at [6, 0]");
    EXPECT_EQ(by_kind["tree"]["zone"], by_kind["colonist"]["zone"]);
    EXPECT_NE(by_kind["spear"]["zone"], by_kind["colonist"]["zone"]);
    EXPECT_EQ(by_kind["spear"]["why"], "loose: no colonist can reach it");
    EXPECT_TRUE(by_kind["wall"]["zone"].is_null());
}

TEST_F(Cli, EachOverlayChangesThePicture) {
    ASSERT_EQ(croft({"run", wood(), "--ticks", "5", "--png", scratch.path("plain.png")}), 0) << err;
    for (const char* overlay : {"zones", "claims", "paths"}) {
        ASSERT_EQ(croft({"run", wood(), "--ticks", "5", "--png", scratch.path("a.png"), "--overlay", overlay}), 0)
            << err;
        EXPECT_TRUE(pixels_of(scratch.path("a.png")) != pixels_of(scratch.path("plain.png"))) << overlay;
    }
}

TEST_F(Cli, AnExpectationIsMetUnmetOrSkipped) {
    const std::string file = wood("expect = [{ stocked.log = { min = 2 } }, { tick = 0, claims = 0 }]");
    EXPECT_EQ(croft({"run", file, "--json", "--seed", "1"}), 1);
    EXPECT_TRUE(mentions(err, "wood.toml:6: at tick 200, stocked.log is 1, but should be at least 2"));
    EXPECT_EQ(json::parse(out)["skipped"], json::array());
    for (const auto& [option, value, count, why] : {std::tuple{"--ticks", "199", 1U, "the run ended before"},
                                                    {"--seed", "2", 2U, "the run has seed 2"},
                                                    {"--set", "thing.tree.health=3", 2U, "--set changes them"}}) {
        ASSERT_EQ(croft({"run", file, option, value, "--json"}), 0) << err;
        const Keys skipped = json::parse(out)["skipped"];
        ASSERT_EQ(skipped.size(), count) << option;
        EXPECT_TRUE(skipped[0].starts_with(file + ":6: at tick 200, stocked.log was not checked: ")) << skipped[0];
        EXPECT_TRUE(mentions(skipped[0], why));
        ASSERT_EQ(croft({"run", file, option, value}), 0);
        EXPECT_TRUE(mentions(out, "skipped   " + skipped[0]));
    }
}

TEST_F(Cli, NoReportReplacesASave) {
    const std::string home = scratch.path("home.croft");
    const std::string other = scratch.path("other.croft");
    ASSERT_EQ(croft({"run", wood(), "--save", home}), 0) << err;
    std::filesystem::copy_file(home, other);
    std::filesystem::copy_file(home, scratch.path("copy.csv"));
    std::filesystem::create_symlink(home, scratch.path("link"));
    std::filesystem::create_hard_link(home, scratch.path("hard"));
    std::filesystem::create_symlink("home.croft-journal", scratch.path("to_journal"));
    scratch.write("damaged.croft", "its first page is gone");
    scratch.write("moved_keys", "key = '''\n-----BEGIN PRIVATE KEY-----\n");
    const std::string map = scratch.write("a.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
    const std::string scen = scratch.write("a.scen", "version 1\n");
    for (const char* name : {"home.croft", "copy.csv", "link", "hard", "damaged.croft", "home.croft-journal",
                             "home.croft-wal", "to_journal", "home.croft.keys", "moved_keys"}) {
        const std::string before = bytes_of(scratch.path(name));
        for (Keys command : {Keys{"run", wood(), "--csv"}, Keys{"run", wood(), "--dump"}, Keys{"run", wood(), "--png"},
                             Keys{"replay", other, "--dump"}, Keys{"path", map, "--scen", scen, "--png"}}) {
            command.push_back(scratch.path(name));
            EXPECT_EQ(croft(command), 2) << name;
            EXPECT_TRUE(mentions(err, "will not be written over"));
            EXPECT_EQ(out, "") << "it is refused before the work";
            EXPECT_TRUE(bytes_of(scratch.path(name)) == before) << name;
        }
    }
}

TEST_F(Cli, NoReportReplacesTheSaveOfItsOwnRun) {
    const std::string fresh = scratch.path("fresh.croft");
    std::filesystem::create_symlink(fresh, scratch.path("link"));
    EXPECT_EQ(croft({"run", wood(), "--save", fresh, "--dump", scratch.path("link")}), 2);
    EXPECT_FALSE(std::filesystem::exists(fresh));
    EXPECT_EQ(croft({"run", wood(), "--save", fresh, "--csv", fresh + "-journal"}), 2);
    EXPECT_EQ(croft({"check", fresh}), 0) << err;
}

TEST_F(Cli, ReportsReplaceOldReportsAndGoToDevicesAndPipes) {
    EXPECT_EQ(croft({"run", wood(), "--dump", scratch.write("old", "{}"), "--csv", "/dev/null", "--png", "/dev/null"}),
              0)
        << err;
    EXPECT_TRUE(mentions(bytes_of(scratch.path("old")), "colonist"));
    Process piped({"sh", "-c", R"("$0" run "$1" --csv /dev/stdout --dump /dev/stdout | cat)", CROFT_PROGRAM, wood()},
                  scratch.path("log"));
    piped.wait();
    EXPECT_TRUE(mentions(piped.output(), "tick,jobs.done"));
    EXPECT_TRUE(mentions(piped.output(), R"("kind":"colonist")"));
}

TEST_F(Cli, NamesStayTextInASpreadsheet) {
    const std::string file =
        wood(R"(thing = { "a;b".stack = 1, 'c,"d'.stack = 1, "e; =1+1".stack = 1, "=f".stack = 1 })");
    ASSERT_EQ(croft({"run", file, "--csv", scratch.path("a.csv")}), 0) << err;
    for (const char* field : {R"(,"counts.a;b",)", R"(,"counts.c,""d",)", R"(,"counts.e; '=1+1",)", ",counts.=f,"}) {
        EXPECT_TRUE(mentions(bytes_of(scratch.path("a.csv")), field));
    }
}

TEST_F(Cli, JsonIsValidWhateverBytesARuleOrAFileNameHas) {
    rules.push_back({.name = "latin", .install = [](croft::Setup& setup) {
                         setup.audit([](Violations& all) { all.emplace_back("caf\xe9"); });
                     }});
    const std::string file = scratch.write("caf\xe9.toml", "map.size = [1, 1]\nexpect = [{ claims = 0 }]");
    EXPECT_EQ(croft({"run", file, "--ticks", "0", "--audit", "--json"}), 1);
    const json result = json::parse(out);
    EXPECT_EQ(result["violations"][0], "tick 0: caf\ufffd");
    EXPECT_TRUE(mentions(result["skipped"][0].get<std::string>(), R"(caf\xe9.toml:2)"));
}

TEST_F(Cli, ALikelyMisspellingIsPointedOut) {
    const std::string hint = R"(this makes a new thing, "colonsit", which nothing uses; did you mean "colonist"?)";
    const std::string file = wood("thing.colonsit.health = 500");
    for (const char* command : {"check", "run"}) {
        EXPECT_EQ(croft({command, file}), 0);
        EXPECT_EQ(err, concat(file, ":6: ", hint, "\n"));
    }
    EXPECT_EQ(croft({"check", scratch.write("mod.toml", "thing.colonsit.health = 500")}), 0);
    EXPECT_TRUE(mentions(err, "mod.toml:1: " + hint));
}

TEST_F(Cli, AFailedAuditExitsOne) {
    rules.push_back({.name = "broken", .install = [](croft::Setup& setup) {
                         setup.audit([](Violations& all) { all.emplace_back("amiss"); });
                     }});
    EXPECT_EQ(croft({"run", wood(), "--ticks", "1", "--audit", "--json"}), 1);
    EXPECT_EQ(json::parse(out)["violations"], json::parse(R"(["tick 0: amiss", "tick 1: amiss"])"));
}

TEST_F(Cli, BadInputExitsTwo) {
    const std::string late = scratch.write(
        "late.toml", "map.size = [1, 1]\nspawn = [{ kind = 'tree', count = 2, around = [0, 0], tick = 3 }]");
    for (const auto& [arguments, fault] : std::vector<std::pair<Keys, std::string>>{
             {{"rnu"}, R"(did you mean "run"?)"},
             {{"run", "tiny_colny"}, R"(did you mean "tiny_colony"?)"},
             {{"run", "absent.toml"}, "absent.toml: cannot read it"},
             {{"run", wood(), "--ticks", "-1"}, "--ticks must be"},
             {{"run", wood(), "--threads", "0x2"}, "--threads must be"},
             {{"run", wood(), "--png", scratch.path("a.png"), "--overlay", "zone"}, R"(did you mean "zones"?)"},
             {{"run", wood(), "--dump", wood()}, "will not be written over"},
             {{"run", late}, "late.toml:2: at tick 3: no room for 2 tree"}}) {
        EXPECT_EQ(croft(arguments), 2) << fault;
        EXPECT_TRUE(mentions(err, fault));
    }
}

TEST_F(Cli, AFailedWriteExitsOne) {
    for (const char* option : {"--dump", "--png"}) {
        EXPECT_EQ(croft({"run", wood(), option, scratch.path("absent/a")}), 1);
        EXPECT_TRUE(mentions(err, "its folder does not exist"));
    }
}

TEST_F(Cli, CheckReportsEveryFile) {
    const std::string good = scratch.write("good.toml", "[thing.gold]\nstack = 5");
    const std::string bad = scratch.write("bad.toml", "[thing.gold]\nstak = 5");
    EXPECT_EQ(croft({"check", wood(), good}), 0) << err;
    EXPECT_EQ(croft({"check", bad, good}), 2);
    EXPECT_TRUE(mentions(err, "bad.toml:2: unknown key"));
    EXPECT_TRUE(mentions(out, "good.toml: fine"));
}

TEST_F(Cli, PathAnswersEachRowInOrder) {
    const std::string map = scratch.write("a.map", "type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n");
    const std::string scen = scratch.write(
        "a.scen", "version 1\n0 a 5 2 0 0 1 1 1.41\n0 a 5 2 0 0 4 0 0\n0 a 5 2 0 0 3 0 0\n0 a 5 2 1 1 1 1 0");
    for (const Keys& more : {Keys{"--exact"}, Keys{"--png", scratch.path("a.png")}}) {
        Keys arguments{"path", map, "--scen", scen, "--json"};
        arguments.append_range(more);
        ASSERT_EQ(croft(arguments), 0) << err;
        const auto answers = json_lines(out);
        ASSERT_EQ(answers.size(), 4U);
        EXPECT_EQ(answers[0]["length"], 1.41421356);
        EXPECT_EQ(answers[0]["cells"], json::parse("[[0, 0], [1, 1]]"));
        EXPECT_TRUE(answers[1]["length"].is_null() && answers[2]["length"].is_null());
        EXPECT_EQ(answers[3]["cells"], json::parse("[[1, 1]]"));
    }
    EXPECT_FALSE(pixels_of(scratch.path("a.png")).empty());
}

TEST_F(Cli, PathFailsWhereItDisagreesWithThePublishedLength) {
    const std::string map = scratch.write("a.map", "type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n");
    for (const auto& [row, status, exact_status, cause] :
         {std::tuple{"2 1 2.41", 0, 0, ""},
          {"2 1 2.41421", 0, 0, ""},
          {"2 1 2.42", 1, 1, "has length 2.41421356, which is shorter than the published optimum of 2.42"},
          {"2 1 2.40", 0, 1, "longer than the published optimum of 2.4"},
          {"0 0 1", 1, 1, "shorter"},
          {"3 0 3", 1, 1, "no path was found from [0, 0] to [3, 0], but the published length is 3"},
          {"4 0 4", 1, 1, "no path was found"}}) {
        const std::string scen = scratch.write("a.scen", concat("version 1\n0 a 5 2 0 0 1 0 1\n\n0 a 5 2 0 0 ", row));
        EXPECT_EQ(croft({"path", map, "--scen", scen, "--json"}), status) << row;
        EXPECT_EQ(croft({"path", map, "--scen", scen, "--exact"}), exact_status) << row;
        EXPECT_EQ(err.starts_with(scen + ":4: "), exact_status == 1) << err;
        EXPECT_TRUE(mentions(err, cause));
    }
}

} // namespace
} // namespace croft
