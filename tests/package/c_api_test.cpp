#include <croft/c/croft.h>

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
