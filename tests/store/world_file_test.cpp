#include <croft/rules/sandbox.hpp>
#include <croft/store/world_file.hpp>
#include <croft/world/setup.hpp>

#include <sqlite3.h>
#include <support/colony.hpp>
#include <support/process.hpp>
#include <world/random_colony.hpp>

#include <filesystem>

namespace croft {
namespace {

using enum WorldFile::Access;

class Files : public testing::Test {
protected:
    void tamper(const char* statement) const {
        sqlite3* database = nullptr;
        sqlite3_open(path.c_str(), &database);
        EXPECT_EQ(sqlite3_exec(database, statement, nullptr, nullptr, nullptr), SQLITE_OK) << sqlite3_errmsg(database);
        sqlite3_close(database);
    }

    /// Gives the cause, having checked that the file is as it was.
    std::string refusal(const Rules& rules = builtin_rules()) const {
        const std::string before = bytes_of(path);
        const auto loaded = WorldFile::open(path, write).and_then([&](WorldFile file) { return file.load(rules); });
        EXPECT_EQ(bytes_of(path), before);
        return loaded ? "" : loaded.error().cause;
    }

    /// With commands between the steps, some while paused, and a snapshot every 40 ticks.
    std::unique_ptr<World> play(Tick ticks) const {
        auto world = small_world(3);
        populate(*world);
        auto file = or_throw(WorldFile::create(path, *world));
        for (Random random(3);; world->step()) {
            for (const Command& command : random_orders(*world, random)) {
                or_throw(file.record(*world, command));
                std::ignore = world->apply(command);
            }
            if (world->tick() % 40 == 39) {
                or_throw(file.save(*world));
            }
            if (world->tick() == ticks) {
                or_throw(file.record(*world, Command::of(Chop{world->size().area()})));
                or_throw(world->apply(Chop{world->size().area()}));
                return world;
            }
        }
    }

    Scratch scratch;
    std::string path = scratch.path("home.croft");
};

TEST_F(Files, AnAutosaveOfSeveralPartsOpensWhole) {
    using Noise = std::vector<std::uint64_t>;
    Noise* noise = nullptr;
    Rules all = builtin_rules();
    all.push_back({.name = "noise", .install = [&](croft::Setup& setup) { noise = &setup.state<Noise>("noise"); }});
    const auto world = or_throw(World::create({.rules = all, .layout = {{8, 8}}}));
    std::optional file = or_throw(WorldFile::create(path, *world));
    Random random(1);
    std::generate_n(std::back_inserter(*noise), 300'000, [&] { return random.bits(); });
    const Noise saved = *noise;
    world->step();
    file->start_snapshot(*world);
    noise->clear();
    file.reset();
    EXPECT_GT(std::filesystem::file_size(path), 2 << 20);
    const auto loaded = or_throw(or_throw(WorldFile::open(path, read)).load(all));
    EXPECT_TRUE(*loaded->state<Noise>() == saved);
}

TEST_F(Files, AnAutosaveIsOfItsTickThoughThreadsRunTheWorldOnAndItIsDestroyed) {
    auto world = small_world(5, 2);
    populate(*world);
    std::optional file = or_throw(WorldFile::create(path, *world));
    // The journal lacks this order, so only the second snapshot can give the hash.
    or_throw(world->apply(Spawn{.kind = world->content().find("iron"), .around = Cell{9, 9}}));
    world->step();
    const std::uint64_t hash = world->hash();
    file->start_snapshot(*world);
    world->step();
    world.reset();
    file.reset();
    EXPECT_EQ(or_throw(or_throw(WorldFile::open(path, read)).load(builtin_rules()))->hash(), hash);
}

TEST_F(Files, TheJournalBringsAWorldBackAndReplaysItFromTheStart) {
    const auto world = play(260);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.path(""))), 1);
    auto file = or_throw(WorldFile::open(path, read));
    EXPECT_EQ(or_throw(file.load(builtin_rules()))->hash(), world->hash());
    Replay replay = or_throw(file.replay(builtin_rules(), 2));
    EXPECT_EQ(replay.world().tick(), 0);
    replay.run_to(replay.end());
    EXPECT_EQ(replay.world().hash(), world->hash());
    EXPECT_EQ(replay.hashes_checked(), 7);
    EXPECT_EQ(replay.departed_at(), std::nullopt);
}

TEST_F(Files, AnOlderSnapshotStandsInForADamagedOne) {
    const auto world = play(260);
    tamper("UPDATE parts SET bytes = zeroblob(99) WHERE id = (SELECT max(id) FROM parts)");
    auto file = or_throw(WorldFile::open(path, read));
    EXPECT_EQ(or_throw(file.load(builtin_rules()))->hash(), world->hash());
    EXPECT_EQ(file.notes(), Keys{"the newest snapshot is damaged, so the one of tick 199 and the journal were used"});
    EXPECT_FALSE(file.verify());
}

TEST_F(Files, RefusalsNameTheCauseAndLeaveTheFileAlone) {
    play(50);
    const std::string whole = bytes_of(path);
    Rules fewer = builtin_rules();
    std::erase_if(fewer, [](const Rule& rule) { return rule.name == "goals"; });
    EXPECT_EQ(refusal(fewer), R"(it needs the rule "goals", which this program does not have)");
    for (const std::size_t length : {std::size_t{20}, std::size_t{4096}, whole.size() / 2, whole.size() - 1}) {
        scratch.write("home.croft", whole.substr(0, length));
        EXPECT_EQ(refusal(), "it is cut short") << length;
    }
    for (const auto& [change, cause] : {std::pair{"PRAGMA user_version = 2", "from a newer release"},
                                        {"PRAGMA application_id = 7", "not a Croft world"},
                                        {"CREATE VIEW extra AS SELECT 1", "its tables are not those of a world"},
                                        {"UPDATE parts SET bytes = 'x'", "a checksum is wrong"},
                                        {"UPDATE journal SET tick = tick + 1", "the journal is broken"},
                                        {"UPDATE progress SET tick = 1e15", "past the limit"}}) {
        scratch.write("home.croft", whole);
        tamper(change);
        EXPECT_TRUE(mentions(refusal(), cause));
    }
    for (const char* text : {"", "seed = 1\n"}) {
        scratch.write("home.croft", text);
        EXPECT_TRUE(mentions(refusal(), "not a Croft world"));
    }
}

/// Two releases of a user's rule. The second has renamed a field, added a kind, a work and a timer, and lost an action.
class Releases : public Files {
protected:
    struct Old {
        int barrels = 7;
        int guests = 3;
        void fields(Visitor& visit) {
            visit("barrels", barrels);
            visit("guests", guests);
        }
    };
    struct New {
        int guests = 0;
        int pints = 0;
        int candles = 5;
        void fields(Visitor& visit) {
            visit("candles", candles);
            visit("guests", guests);
            visit("pints", pints);
        }
    };

    static Rules with(Rule rule) {
        Rules rules = builtin_rules();
        rules.insert(rules.begin() + 1, std::move(rule));
        return rules;
    }
    static Rules first() {
        return with({.name = "inn", .content = "thing.keg.stack = 4", .install = [](croft::Setup& setup) {
                         setup.state<Old>("inn");
                     }});
    }
    static Rules second() {
        const auto install = [](croft::Setup& setup) {
            New& inn = setup.state<New>("inn");
            const auto never = [](Cell) { return false; };
            setup.part<Chore>(setup.world().work(), setup.world().map(),
                              ChoreDef{.name = "pour",
                                       .ordered = never,
                                       .possible = never,
                                       .perform = [](const Turn&) { return Outcome::done(); },
                                       .describe = [](Cell) { return ""; }});
            setup.world().clocks().add({.name = "thirst for ale",
                                        .by_kind = KindSet::workers(setup.world().things()).durations({9000}),
                                        .expire = [](ThingId) {}});
            setup.migration([&inn](int from, const SavedState& saved) {
                Old old{0, 0};
                saved([&](Visitor& visit) { visit("inn", old); });
                inn.pints = from * old.barrels * 288;
            });
        };
        return with(
            {.name = "inn", .content = "thing.keg.stack = 9\nthing.ale.stack = 2", .install = install, .version = 2});
    }
};

TEST_F(Releases, ALaterOneOpensTheWorldWholeAndKeepsACopyForTheEarlier) {
    const Value text = or_throw(Value::parse(quiet(R"(map.rows = ["........TT", ".........."]
        spawn = [{ kind = "colonist", count = 2, around = [0, 0], name = "Ann" }, { kind = "keg", count = 4, at = [1, 1] }]
        order = [{ do = "prioritise", work = "mine", priority = 0 }, { do = "chop", area = [8, 0, 9, 0] }, { tick = 50, do = "stockpile", area = [0, 1, 3, 1], accepts = "log" }])"),
                                             "test"));
    Scenario scenario = or_throw(Scenario::from(text, first()));
    for (int i = 0; i < 10; ++i) {
        or_throw(scenario.step());
    }
    or_throw(WorldFile::create(path, scenario.world()));
    {
        auto file = or_throw(WorldFile::open(path, write));
        const auto world = or_throw(file.load(second()));
        EXPECT_TRUE(mentions(file.notes().at(0), "has been upgraded"));
        const New& inn = *world->state<New>();
        EXPECT_EQ((std::array{inn.guests, inn.pints, inn.candles}), (std::array{3, 7 * 288, 5}));
        EXPECT_EQ(world->content()[world->content().find("keg")].stack, 4);
        EXPECT_EQ(world->content()[world->content().find("ale")].stack, 2);
        const ThingId ann = world->things().named("Ann");
        EXPECT_EQ(world->why(ann), scenario.world().why(ann));
        EXPECT_EQ(world->work().priority(ann, world->work().work_named("mine")), 0);
        EXPECT_EQ(world->work().priority(ann, world->work().work_named("pour")), 5);
        EXPECT_TRUE(world->clocks().find("thirst for ale")->running(ann));
        while (world->tick() < 300) {
            world->step();
            ASSERT_EQ(world->audit(), Violations{});
        }
        EXPECT_EQ(world->tallies()["stocked"]["log"], 2);
    }
    EXPECT_TRUE(mentions(refusal(first()), R"(a newer release of the rule "inn")"));
    auto upgraded = or_throw(WorldFile::open(path, read));
    or_throw(upgraded.load(second()));
    EXPECT_EQ(upgraded.notes(), Keys{});
    auto copy = or_throw(WorldFile::open(scratch.path(concat("home.", release(), ".croft")), read));
    EXPECT_EQ(or_throw(copy.load(first()))->hash(), scenario.world().hash());
}

TEST_F(Releases, AJournalThatFailsIsFollowedAsFarAsItGoes) {
    const auto rules_that_fail_at = [](Tick tick) {
        return with({.name = "inn", .install = [tick](croft::Setup& setup) {
                         setup.system(Phase::late, [tick, &world = setup.world()] {
                             require(world.tick() != tick, "the roof fell in");
                         });
                     }});
    };
    const auto world = or_throw(World::create({.rules = rules_that_fail_at(-1), .layout = {{4, 1}}}));
    {
        auto file = or_throw(WorldFile::create(path, *world));
        for (; world->tick() < 30; world->step()) {
            const Command log = Command::of(Spawn{.kind = world->kind("log"), .at = Cell{0, 0}});
            or_throw(file.record(*world, log));
            or_throw(world->apply(log));
        }
    }
    auto file = or_throw(WorldFile::open(path, write));
    const auto opened = or_throw(file.load(rules_that_fail_at(20)));
    EXPECT_EQ(opened->tick(), 20);
    EXPECT_EQ(opened->tallies()["counts"]["log"], 21);
    EXPECT_TRUE(mentions(file.notes().at(0), "the roof fell in"));
    auto copy = or_throw(WorldFile::open(scratch.path(concat("home.", release(), ".croft")), read));
    EXPECT_EQ(or_throw(copy.load(rules_that_fail_at(-1)))->tallies()["counts"]["log"], 30);
}

TEST_F(Files, TheWorldOfFormat1StillOpensWhole) {
    scratch.write("home.croft", bytes_of(CROFT_SOURCE_DIR "/tests/store/format_1.croft"));
    const auto world = or_throw(or_throw(WorldFile::open(path, read)).load(builtin_rules()));
    EXPECT_EQ(world->tick(), 3000);
    std::string counts;
    for (const auto& [kind, units] : Tally(world->tallies()["counts"])) {
        counts += concat(kind, " ", units, "\n");
    }
    EXPECT_EQ(counts, bytes_of(CROFT_SOURCE_DIR "/tests/store/format_1.txt"));
    for (; world->tick() < 4000; world->step()) {
        ASSERT_EQ(world->tick() % 250 == 0 ? world->audit() : Violations{}, Violations{});
    }
}

TEST_F(Files, ASnapshotOfManyFramesLoadsWhole) {
    const auto world = or_throw(World::create({.rules = builtin_rules(), .layout = {{800, 800}}}));
    or_throw(world->apply(Spawn{.kind = world->kind("tree"), .count = 500, .area = world->size().area()}));
    or_throw(WorldFile::create(scratch.path("wide.croft"), *world));
    WorldFile file = or_throw(WorldFile::open(scratch.path("wide.croft"), WorldFile::Access::read));
    EXPECT_EQ(or_throw(file.load(builtin_rules()))->hash(), world->hash());
}

TEST(Archives, ADamagedOneIsRefusedOrElseIsAWorld) {
    const auto world = small_world(2);
    populate(*world);
    for (Random random(2); world->tick() < 200; world->step()) {
        give_random_orders(*world, random);
    }
    const Bytes whole = archive(*world);
    int refused = 0;
    for (Random random(1); refused < 100;) {
        Bytes bytes = whole;
        bytes[random.below(static_cast<int>(bytes.size()))] ^= std::byte{1} << random.below(8);
        const auto opened = unarchive(bytes, builtin_rules());
        refused += opened ? 0 : 1;
        EXPECT_TRUE(opened ? opened->world->tick() == 200 || opened->world->tick() == 0
                           : !opened.error().cause.empty());
    }
}

} // namespace
} // namespace croft
