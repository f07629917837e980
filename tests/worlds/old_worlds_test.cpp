// Worlds that 0.1.0 saved. Beside each is the dump that 0.1.0 gave of it, and its `plans_in` as 0.1.0 had them. None of
// those files ever changes.
#include <croft/cli/cli.hpp>
#include <croft/core/text_file.hpp>
#include <croft/store/world_file.hpp>

#include <nlohmann/json.hpp>
#include <support/colony.hpp>
#include <zlib.h>

#include <set>
#include <sstream>

namespace croft {
namespace {

using nlohmann::json;

std::string old_file(std::string_view world, std::string_view extension) {
    return concat(CROFT_SOURCE_DIR "/tests/worlds/", world, extension);
}

/// The file may be gzipped.
Keys lines_of(const std::string& path) {
    gzFile file = gzopen(path.c_str(), "rb");
    require(file != nullptr, "a file is missing");
    Keys lines;
    std::string buffer(1 << 16, '\0');
    while (gzgets(file, buffer.data(), static_cast<int>(buffer.size())) != nullptr) {
        lines.emplace_back(trimmed(buffer.c_str()));
    }
    gzclose(file);
    return lines;
}

void add_plans_of(const World& world, ThingId pawn, std::set<std::string>& plans) {
    const Workforce& work = world.work();
    const std::string who = concat("#", pawn.number());
    if (work.is_controlled(pawn)) {
        plans.insert(who + " is controlled");
    }
    for (const std::string& name : work.work_names()) {
        if (world.things().kind(pawn).works) {
            plans.insert(concat(who, " has ", name, " at ", work.priority(pawn, work.work_named(name))));
        }
    }
    if (const Job* job = work.job(pawn)) {
        plans.insert(concat(who, " has progress ", job->progress, " and pace ", job->pace));
        int place = 0;
        for (const Step& step : job->steps_left()) {
            plans.insert(concat(who, " step ", place++, ": ", work.actions()[step.action.index].name, " ",
                                step.amount.count, " at ", step.place.cell, step.claim.space ? ", claimed" : ""));
        }
    }
}

/// What the players have asked for and the pawns have set about, a fact to a line.
std::set<std::string> plans_in(const World& world) {
    std::set<std::string> plans{concat(world.work().claims().size(), " claims")};
    for (const ThingId pawn : world.things().creatures()) {
        add_plans_of(world, pawn, plans);
    }
    const Keys marks = world.mark_names();
    std::map<std::string, int> marked;
    world.size().area().each([&](Cell cell) {
        for (std::size_t mark = 0; mark < marks.size(); ++mark) {
            if ((world.marks(cell) >> mark & 1) != 0) {
                plans.insert(concat(marks[mark], " at ", cell));
                ++marked[marks[mark]];
            }
        }
        if (world.map().cover(cell).barrier == Barrier::locked_door) {
            plans.insert(concat("locked at ", cell));
        }
    });
    for (const auto& [mark, cells] : marked) {
        plans.insert(concat(mark, " on ", cells, " cells"));
    }
    for (const auto& [kind, units] : Tally(world.tallies()["stocked"])) {
        plans.insert(concat(units, " ", kind, " stocked"));
    }
    return plans;
}

std::unique_ptr<World> old_world(std::string_view name) {
    return or_throw(or_throw(WorldFile::open(old_file(name, ".croft"), WorldFile::Access::read)).load(builtin_rules()));
}

/// The units made less those ended, for a cause.
std::int64_t booked(const World& world, std::string_view kind, std::string_view cause) {
    const Ledger::Page& page = world.things().ledger().page(world.kind(kind));
    const auto line = page.find(cause);
    return line != page.end() ? line->second.made - line->second.ended : 0;
}

void play_on(World& world, Tick ticks) {
    for (const Tick end = world.tick() + ticks; world.tick() < end; world.step()) {
        if (world.tick() % 100 == 0) {
            ASSERT_EQ(world.audit(), Violations{}) << "tick " << world.tick();
        }
    }
}

class OldWorld : public testing::TestWithParam<const char*> {
protected:
    int croft(std::vector<std::string> arguments) {
        std::ostringstream out;
        std::ostringstream err;
        const int status = run_cli(std::move(arguments), builtin_rules(), out, err);
        complaints = err.str();
        return status;
    }

    /// A line of a dump may gain keys, and its reasons and the numbers of its zones may change.
    void expect_the_old_dump(const std::string& world) {
        ASSERT_EQ(croft({"run", world, "--ticks", "0", "--dump", scratch.path("dump")}), 0) << complaints;
        const Keys was = lines_of(old_file(GetParam(), ".jsonl.gz"));
        const Keys now = lines_of(scratch.path("dump"));
        ASSERT_EQ(now.size(), was.size());
        std::map<json, json> zone_now;
        std::map<json, json> zone_was;
        for (std::size_t i = 0; i < was.size(); ++i) {
            json old_line = json::parse(was[i]);
            json line = json::parse(now[i]);
            ASSERT_EQ(zone_now.try_emplace(old_line["zone"], line["zone"]).first->second, line["zone"]) << now[i];
            ASSERT_EQ(zone_was.try_emplace(line["zone"], old_line["zone"]).first->second, old_line["zone"]) << now[i];
            old_line.erase("zone");
            old_line.erase("why");
            for (const auto& [key, value] : old_line.items()) {
                ASSERT_EQ(line[key], value) << key << " of " << now[i];
            }
        }
    }

    Scratch scratch;
    std::string complaints;
};

TEST_P(OldWorld, HasEveryThingAndValueOfItsDump) {
    expect_the_old_dump(old_file(GetParam(), ".croft"));
}

TEST_P(OldWorld, KeepsThemWhenSavedAgain) {
    ASSERT_EQ(croft({"run", old_file(GetParam(), ".croft"), "--ticks", "0", "--save", scratch.path("new.croft")}), 0);
    expect_the_old_dump(scratch.path("new.croft"));
}

TEST_P(OldWorld, HasItsJobsPrioritiesAndMarks) {
    const std::set<std::string> plans = plans_in(*old_world(GetParam()));
    const Keys were = lines_of(old_file(GetParam(), ".plans.gz"));
    ASSERT_FALSE(were.empty());
    for (const std::string& plan : were) {
        ASSERT_TRUE(plans.contains(plan)) << plan;
    }
}

TEST_P(OldWorld, HasNoFieldThatNothingReads) {
    WorldFile file = or_throw(WorldFile::open(old_file(GetParam(), ".croft"), WorldFile::Access::read));
    or_throw(file.load(builtin_rules()));
    for (const std::string& note : file.notes()) {
        EXPECT_FALSE(mentions(note, "does not read"));
    }
}

TEST_P(OldWorld, PlaysOnUnderTheAudit) {
    EXPECT_EQ(croft({"run", old_file(GetParam(), ".croft"), "--ticks", "60", "--audit"}), 0) << complaints;
}

INSTANTIATE_TEST_SUITE_P(Of010, OldWorld, testing::Values("burning_wood", "busy_hamlet", "busy_town", "raided_village"),
                         [](const auto& test) { return test.param; });

TEST(OldWorlds, AFieldThatNothingReadsIsNamed) {
    Rules rules = builtin_rules();
    std::ranges::find(rules, "weather", &Rule::name)->install = {};
    WorldFile file = or_throw(WorldFile::open(old_file("busy_town", ".croft"), WorldFile::Access::read));
    or_throw(file.load(rules));
    const std::string notes(std::from_range, file.notes() | std::views::join);
    EXPECT_TRUE(mentions(notes, "does not read"));
    EXPECT_TRUE(mentions(notes, "rules.weather"));
}

TEST(OldWorlds, EveryOrderInTheHamletIsCarriedOut) {
    const auto world = old_world("busy_hamlet");
    play_on(*world, 3000);
    EXPECT_EQ(booked(*world, "spear", "crafted"), 3);
    EXPECT_EQ(booked(*world, "wall", "built"), 3);
    EXPECT_EQ(booked(*world, "wall", "taken down"), -2);
    EXPECT_EQ(booked(*world, "door", "built"), 1);
    EXPECT_EQ(booked(*world, "tree", "gathered"), -8);
    EXPECT_EQ(booked(*world, "boulder", "gathered"), -1);
    EXPECT_EQ(booked(*world, "deer", "killed"), -1);
    EXPECT_LT(booked(*world, "fish", "caught"), 0);
    EXPECT_EQ(booked(*world, "iron", "spawned"), 7);
    EXPECT_EQ(world->tallies()["stocked"]["spear"], 3);
    EXPECT_EQ(world->things().cell(world->things().named("Bo")), (Cell{0, 9}));
    EXPECT_EQ(world->things().cell(world->things().named("Cy")), (Cell{12, 0}));
}

TEST(OldWorlds, TheTownGoesOnWithItsBillsAndPlots) {
    const auto before = old_world("busy_town");
    const auto world = old_world("busy_town");
    play_on(*world, 1500);
    for (const auto& [kind, cause] : {std::pair{"iron_axe", "crafted"},
                                      {"spear", "crafted"},
                                      {"meal", "cooked"},
                                      {"wheat", "harvested"},
                                      {"wheat_plant", "sown"},
                                      {"wall", "built"}}) {
        EXPECT_GT(booked(*world, kind, cause), booked(*before, kind, cause)) << kind;
    }
    EXPECT_LT(booked(*world, "iron_ore", "crafted"), booked(*before, "iron_ore", "crafted"));
}

TEST(OldWorlds, TheRaidIsFoughtToItsEnd) {
    const auto world = old_world("raided_village");
    play_on(*world, 7000);
    EXPECT_TRUE(std::ranges::contains(world->events(), "peace", &Event::kind));
    EXPECT_EQ(world->tallies()["counts"]["raider"], 0);
}

TEST(OldWorlds, TheWoodBurnsOn) {
    const auto world = old_world("burning_wood");
    play_on(*world, 500);
    EXPECT_LT(booked(*world, "tree", "burnt"), -2000);
}

} // namespace
} // namespace croft
