#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Things, LeaveTheirDropsWhenDestroyed) {
    Colony colony(quiet(R"(map.rows = "TO#")"));
    colony.order(R"(do = "damage", area = [0, 0, 2, 0], amount = 59)");
    EXPECT_EQ(colony.things().health(colony.all("tree").at(0)), 1);
    colony.order(R"(do = "damage", area = [0, 0, 1, 0], amount = 21)");
    colony.run(1);
    EXPECT_EQ(colony.world().tallies()["counts"], (Tally{{"chipped_rock", 3}, {"log", 1}, {"stick", 2}, {"wall", 1}}));
}

TEST(Things, KeepTheirUnitsThroughSplitsAndMerges) {
    Colony colony(quiet(R"(map.size = [4, 4]
        spawn = [{ kind = "log", count = 120, at = [0, 0] }, { kind = "colonist", at = [3, 3], name = "Ann" }])"));
    Things& things = colony.things();
    const auto stacks = colony.all("log");
    ASSERT_EQ(stacks.size(), 3U);
    things.hand_to(stacks[0], 7, colony.named("Ann"));
    things.hand_to(stacks[1], 5, colony.named("Ann"));
    EXPECT_EQ(things.held_by(colony.named("Ann")).size(), 1U);
    EXPECT_EQ(things.units_held(colony.named("Ann")), 12);
    things.merge(stacks[2], 7, stacks[0]);
    EXPECT_THROW(things.merge(stacks[2], 1, stacks[0]), std::logic_error);
    things.destroy(colony.named("Ann"), "test");
    colony.run(1);
    EXPECT_EQ(colony.count("log"), 120);
    EXPECT_EQ(things.count(things.at({3, 3}, Form::item)), 12);
}

TEST(Things, AStaleIdIsNotTheNewOwnerOfItsPlace) {
    Colony colony(quiet("map.size = [2, 2]"));
    const ThingId old = colony.things().create(colony.kind("log"), {0, 0}, 1, "test");
    colony.things().destroy(old, "test");
    const ThingId fresh = colony.things().create(colony.kind("log"), {0, 0}, 1, "test");
    EXPECT_EQ(fresh.index, old.index);
    EXPECT_NE(fresh.number(), old.number());
    EXPECT_FALSE(colony.things().alive(old));
    EXPECT_THROW(colony.things().count(old), std::logic_error);
}

TEST(Things, MoveOffACellThatBecomesBlocked) {
    Colony colony(quiet(R"(map.rows = "T..#."
        spawn = [{ kind = "log", at = [1, 0], name = "wood" }, { kind = "colonist", at = [1, 0], name = "Ann" }])"));
    colony.order(R"(do = "set_cell", at = [1, 0], to = "~")");
    colony.run(1);
    EXPECT_EQ(colony.things().cell(colony.named("wood")), (Cell{2, 0}));
    EXPECT_EQ(colony.things().cell(colony.named("Ann")), (Cell{2, 0}));
    EXPECT_TRUE(mentions(colony.attempt(R"(do = "set_cell", area = [0, 0, 4, 0], to = "R")").error().cause, "no room"));
}

TEST(Things, WoundsAreSavedAsAPoolIs) {
    Pool<int> pool;
    detail::Wounds wounds;
    for (const ThingId thing : {ThingId{900, 2}, ThingId{3, 7}, ThingId{4, 1}}) {
        wounds.set(thing, pool[thing] = static_cast<int>(thing.index));
    }
    pool.erase({4, 1});
    wounds.set({4, 1}, 0);
    EXPECT_EQ(write_state([&](Visitor& visit) { wounds.fields(visit, {}); }),
              write_state([&](Visitor& visit) { pool.fields(visit); }));
    EXPECT_EQ(wounds.of({3, 7}), 3);
    EXPECT_EQ(wounds.of({3, 6}), 0);
}

TEST(Things, TheLedgerBooksEachCause) {
    Colony colony(quiet(R"(map.rows = "TT"
        spawn = [{ kind = "log", count = 4, at = [0, 0] }]
        order = [{ do = "damage", at = [0, 0], amount = 99 }, { do = "set_cell", at = [1, 0], to = "." }])"));
    colony.run(1);
    const Ledger& ledger = colony.things().ledger();
    EXPECT_EQ(ledger.page(colony.kind("log")).at("spawned").made, 4);
    EXPECT_EQ(ledger.page(colony.kind("log")).at("dropped").made, 1);
    EXPECT_EQ(ledger.page(colony.kind("tree")).at("destroyed").ended, 1);
    EXPECT_EQ(ledger.page(colony.kind("tree")).at("replaced").ended, 1);
}

} // namespace
} // namespace croft
