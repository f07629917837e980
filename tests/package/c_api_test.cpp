#include <croft/c/croft.h>
#include <croft/store/world_file.hpp>

#include <sqlite3.h>
#include <support/colony.hpp>
#include <support/process.hpp>

namespace croft {
namespace {

class CApi : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(croft_create("map.rows = ['..#T', '..#~']\nspawn = [{ kind = 'colonist', at = [0, 0] }]", 1, &world),
                  CROFT_OK)
            << croft_error();
    }
    void TearDown() override { croft_close(world); }

    /// What croft_notices or croft_refusals gives, a line each.
    std::string lines_from(decltype(croft_notices)* call) {
        const char* const* lines = nullptr;
        EXPECT_EQ(call(world, &lines, &count), CROFT_OK);
        std::string all;
        for (const char* line : std::span(lines, count)) {
            all += concat(line, "\n");
        }
        return all;
    }
    void load(const std::string& name) {
        croft_close(world);
        ASSERT_EQ(croft_load(name.c_str(), 1, &world), CROFT_OK) << croft_error();
    }

    CroftWorld* world = nullptr;
    std::size_t count = 0;
};

TEST_F(CApi, GivesViewsQueriesAndEvents) {
    const CroftThing* things = nullptr;
    ASSERT_EQ(croft_view_things(world, {0, 0}, {3, 0}, 0, &things, &count), CROFT_OK);
    ASSERT_EQ(count, 3U);
    const CroftThing tree = things[2];
    const char* text = nullptr;
    ASSERT_EQ(croft_kind_name(world, tree.kind, &text), CROFT_OK);
    EXPECT_STREQ(text, "tree");
    const std::uint8_t* terrains = nullptr;
    ASSERT_EQ(croft_view_terrain(world, {0, 0}, {3, 1}, &terrains, &count), CROFT_OK);
    ASSERT_EQ(croft_terrain_name(world, terrains[count - 1], &text), CROFT_OK);
    EXPECT_STREQ(text, "water");
    for (const std::int32_t way : {CROFT_COLONIST, CROFT_BREACHER}) {
        std::int32_t reachable = -1;
        ASSERT_EQ(croft_reachable(world, {0, 0}, {3, 0}, way, &reachable), CROFT_OK);
        EXPECT_EQ(reachable, way == CROFT_BREACHER ? 1 : 0);
    }
    ASSERT_EQ(croft_command(world, "{ do = 'chop', at = [3, 0] }"), CROFT_OK);
    ASSERT_EQ(croft_why(world, tree.id, &text), CROFT_OK);
    EXPECT_TRUE(mentions(text, "no colonist can reach it"));
    ASSERT_EQ(croft_command(world, "{ do = 'ignite', at = [3, 0] }"), CROFT_OK);
    const CroftEvent* events = nullptr;
    ASSERT_EQ(croft_events(world, &events, &count), CROFT_OK);
    ASSERT_EQ(count, 1U);
    EXPECT_STREQ(events->kind, "fire");
    ASSERT_EQ(croft_events(world, &events, &count), CROFT_OK);
    EXPECT_EQ(count, 0U);
}

TEST_F(CApi, SavesAndLoadsButReplacesNoOtherFile) {
    const Scratch scratch;
    ASSERT_EQ(croft_step(world, 50), CROFT_OK);
    ASSERT_EQ(croft_save(world, scratch.path("a.croft").c_str()), CROFT_OK);
    ASSERT_EQ(croft_save(world, scratch.path("a.croft").c_str()), CROFT_OK);
    CroftWorld* copy = nullptr;
    ASSERT_EQ(croft_load(scratch.path("a.croft").c_str(), 2, &copy), CROFT_OK);
    std::array<std::uint64_t, 2> hashes{1, 2};
    croft_hash(world, hashes.data());
    croft_hash(copy, &hashes[1]);
    EXPECT_EQ(hashes[0], hashes[1]);
    EXPECT_EQ(croft_close(copy), CROFT_OK);
    EXPECT_EQ(croft_step(copy, 1), CROFT_BAD_ARGUMENT);
    EXPECT_EQ(croft_save(world, scratch.write("diary", "mine").c_str()), CROFT_WRITE_FAILED);
    EXPECT_EQ(bytes_of(scratch.path("diary")), "mine");
}

TEST_F(CApi, TellsOfAnUpgradeAndKeepsTheOldCopy) {
    const Scratch scratch;
    const std::string path = scratch.path("old.croft");
    Rules earlier = builtin_rules();
    std::erase_if(earlier, [](const Rule& rule) { return !rule.option.empty(); });
    earlier.pop_back();
    const auto old = or_throw(World::create({.rules = earlier, .layout = {{3, 3}}}));
    or_throw(WorldFile::create(path, *old));
    load(path);
    EXPECT_TRUE(mentions(lines_from(croft_notices), "has been upgraded"));
    ASSERT_EQ(croft_save(world, path.c_str()), CROFT_OK) << croft_error();
    const std::string kept = scratch.path(concat("old.", release(), ".croft"));
    EXPECT_EQ(lines_from(croft_notices), concat("a copy as it was is kept in ", kept, "\n"));
    EXPECT_EQ(or_throw(or_throw(WorldFile::open(kept, WorldFile::Access::read)).load(earlier))->hash(), old->hash());
    ASSERT_EQ(croft_save(world, path.c_str()), CROFT_OK);
    EXPECT_EQ(lines_from(croft_notices), "");
}

TEST_F(CApi, TellsOfDamage) {
    const Scratch scratch;
    const std::string path = scratch.path("a.croft");
    ASSERT_EQ(croft_save(world, path.c_str()), CROFT_OK);
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    sqlite3_exec(database, "DELETE FROM progress", nullptr, nullptr, nullptr);
    sqlite3_close(database);
    load(path);
    EXPECT_TRUE(mentions(lines_from(croft_notices), "is damaged"));
}

TEST_F(CApi, AClosedHandleNeverNamesALaterWorld) {
    std::vector<CroftWorld*> closed;
    for (int i = 0; i < 20; ++i) {
        closed.push_back(world);
        load("tiny_colony");
        for (CroftWorld* old : closed) {
            ASSERT_EQ(croft_step(old, 1), CROFT_BAD_ARGUMENT);
            ASSERT_EQ(croft_close(old), CROFT_BAD_ARGUMENT);
        }
    }
}

TEST_F(CApi, AnOrderWaitsForItsTick) {
    const auto logs = [&] {
        const CroftThing* things = nullptr;
        croft_nearest(world, "log", {0, 0}, 9, &things, &count);
        return count;
    };
    ASSERT_EQ(croft_command(world, "{ do = 'spawn', kind = 'log', at = [1, 1], tick = 5 }"), CROFT_OK);
    ASSERT_EQ(croft_step(world, 5), CROFT_OK);
    EXPECT_EQ(logs(), 0U);
    ASSERT_EQ(croft_step(world, 1), CROFT_OK);
    EXPECT_EQ(logs(), 1U);
    EXPECT_EQ(croft_command(world, "{ do = 'spawn', kind = 'log', at = [0, 1], tick = 5 }"), CROFT_REFUSED);
    EXPECT_STREQ(croft_error(), "tick 5 has passed: the world is at tick 6");
    EXPECT_EQ(croft_command(world, "{ do = 'spawn', kind = 'log', at = [0, 1], tick = 'soon' }"), CROFT_BAD_INPUT);
    EXPECT_EQ(croft_command(world, "{ do = 'spawn', kind = 'log', at = [0, 1], tick = 6 }"), CROFT_OK);
    EXPECT_EQ(logs(), 2U);
}

TEST_F(CApi, GivesTheQueuedOrdersThatWereRefused) {
    const Scratch scratch;
    load(scratch.write("s.toml", "map.rows = ['.#']\norder = [{ tick = 2, do = 'spawn', kind = 'log', at = [1, 0] }]"));
    ASSERT_EQ(croft_command(world, "{ do = 'move', who = 'nobody', to = [1, 0], tick = 4 }"), CROFT_OK);
    ASSERT_EQ(croft_step(world, 3), CROFT_OK);
    EXPECT_TRUE(mentions(lines_from(croft_refusals), "s.toml:2: at tick 2: "));
    ASSERT_EQ(croft_step(world, 3), CROFT_OK);
    EXPECT_TRUE(lines_from(croft_refusals).starts_with("at tick 4: "));
    EXPECT_EQ(count, 1U);
}

TEST_F(CApi, GivesOnlyPrintableText) {
    for (const char* bad : {"\xe9\x1b[2J = 1", "a = '\xc2\x9b'\n\xc2\x9b", "map = \"\\\x01\""}) {
        CroftWorld* other = nullptr;
        EXPECT_EQ(croft_create(bad, 1, &other), CROFT_BAD_INPUT);
        EXPECT_EQ(croft_error(), printable(croft_error()));
    }
    EXPECT_EQ(croft_save(world, "no/such\xe9\n/a.croft"), CROFT_WRITE_FAILED);
    EXPECT_STREQ(croft_error(), R"(no/such\xe9\x0a/a.croft: cannot write it: its folder does not exist)");
}

TEST_F(CApi, GivesFactionsAndTheSizesOfThings) {
    croft_close(world);
    ASSERT_EQ(croft_create(R"(map.size = [9, 9]
        faction.reds = {}
        thing.engine.size = [2, 3]
        spawn = [{ kind = "engine", at = [4, 4], turn = 1, faction = "reds" },
                 { kind = "colonist", at = [0, 0], faction = "reds" }])",
                           1, &world),
              CROFT_OK)
        << croft_error();
    const CroftThing* things = nullptr;
    ASSERT_EQ(croft_view_things(world, {5, 5}, {8, 8}, 0, &things, &count), CROFT_OK);
    ASSERT_EQ(count, 1U);
    const CroftThing engine = things[0];
    CroftThingInfo info{};
    const char* name = nullptr;
    ASSERT_EQ(croft_thing_info(world, engine.id, &info), CROFT_OK);
    EXPECT_TRUE(engine.x == 4 && engine.y == 4 && info.width == 3 && info.height == 2 && info.turn == 1);
    ASSERT_EQ(croft_faction_name(world, info.faction, &name), CROFT_OK);
    EXPECT_STREQ(name, "reds");
    const std::int64_t* units = nullptr;
    for (const auto& [faction, engines] : {std::pair{0, 0}, {info.faction, 1}}) {
        ASSERT_EQ(croft_faction_tally(world, faction, "counts", &units, &count), CROFT_OK);
        EXPECT_EQ(units[engine.kind], engines);
    }
    std::int32_t factions = 0;
    ASSERT_EQ(croft_faction_count(world, &factions), CROFT_OK);
    EXPECT_EQ(croft_faction_name(world, factions, &name), CROFT_BAD_ARGUMENT);

    ASSERT_EQ(croft_command(world, "{ do = 'damage', at = [0, 0], amount = 100 }"), CROFT_OK);
    const CroftEvent* events = nullptr;
    const std::int32_t* hearers = nullptr;
    ASSERT_EQ(croft_events(world, &events, &count), CROFT_OK);
    ASSERT_EQ(croft_event_factions(world, &hearers, &count), CROFT_OK);
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(hearers[0], info.faction);
}

TEST_F(CApi, ChecksItsArguments) {
    const CroftCell* cells = nullptr;
    const CroftThing* things = nullptr;
    const char* text = nullptr;
    for (const CroftStatus status :
         {croft_step(nullptr, 1), croft_step(world, -1), croft_command(world, nullptr), croft_info(world, nullptr),
          croft_why(world, 999, &text), croft_kind_name(world, -1, &text),
          croft_path(world, {0, 0}, {4, 0}, 0, &cells, &count), croft_path(world, {0, 0}, {1, 0}, 5, &cells, &count),
          croft_view_things(world, {2, 0}, {0, 0}, 0, &things, &count),
          croft_nearest(world, "tre", {0, 0}, 1, &things, &count)}) {
        EXPECT_EQ(status, CROFT_BAD_ARGUMENT);
    }
    EXPECT_TRUE(mentions(croft_error(), R"(did you mean "tree")"));
    EXPECT_EQ(croft_command(world, "{ do = 'move', who = 'nobody', to = [1, 1] }"), CROFT_REFUSED);
    CroftWorld* other = world;
    EXPECT_EQ(croft_create("\nmap = 1", 1, &other), CROFT_BAD_INPUT);
    EXPECT_TRUE(mentions(croft_error(), "scenario:2:"));
    EXPECT_EQ(other, nullptr);
}

} // namespace
} // namespace croft
