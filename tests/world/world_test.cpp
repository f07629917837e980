#include "random_colony.hpp"

#include <croft/world/setup.hpp>

#include <nav/maps.hpp>
#include <support/colony.hpp>

namespace croft {
namespace {

void audit_random_orders(std::uint64_t seed, Tick ticks) {
    const auto world = small_world(seed);
    populate(*world);
    for (Random random(seed); world->tick() < ticks;) {
        give_random_orders(*world, random);
        world->step();
        ASSERT_EQ(world->audit(), Violations{}) << "seed " << seed << ", tick " << world->tick();
        if (world->tick() % 50 == 0) {
            world->things().each([&](ThingId thing) {
                EXPECT_TRUE(!world->why(thing).empty() || world->things().kind(thing).form != Form::creature);
            });
            world->size().area().each([&](Cell cell) { world->why(cell); });
        }
    }
    EXPECT_GT(world->work().counts().done, 30);
    EXPECT_EQ(world->crowd().counts().failed, 0);
}

TEST(World, PassesItsAuditUnderRandomOrders) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        audit_random_orders(seed, 500);
    }
}

TEST(LongWorld, PassesItsAuditUnderRandomOrders) {
    for (std::uint64_t seed = 100; seed < 115 && !HasFailure(); ++seed) {
        audit_random_orders(seed, 1500);
    }
}

TEST(World, PassesItsAuditAsLinksComeAndGo) {
    const auto world = small_world(4);
    populate(*world);
    for (Random random(4); world->tick() < 300;) {
        give_random_orders(*world, random);
        if (random.chance(20)) {
            edit_link_at_random(world->map(), random);
        }
        world->step();
        ASSERT_EQ(world->audit(), Violations{}) << "tick " << world->tick();
    }
    EXPECT_FALSE(world->map().links().empty());
    EXPECT_EQ(world->crowd().counts().failed, 0);
}

/// A copy is loaded into a new world, with cold caches, every few ticks, and must keep step with the unbroken one.
void follow_with_cold_copies(std::uint64_t seed, Tick ticks) {
    const auto world = small_world(seed);
    populate(*world);
    std::unique_ptr<World> copy;
    Random when(seed, 1);
    for (Random random(seed); world->tick() < ticks;) {
        if (!copy || when.chance(6)) {
            copy = small_world(seed);
            copy->restore(world->snapshot());
        }
        Random same = random;
        give_random_orders(*world, random);
        give_random_orders(*copy, same);
        world->step();
        copy->step();
        ASSERT_EQ(copy->hash(), world->hash()) << "seed " << seed << ", tick " << world->tick();
    }
}

TEST(World, ACopyThroughTheFieldListsKeepsTheSameHash) {
    for (std::uint64_t seed = 4; seed <= 6; ++seed) {
        follow_with_cold_copies(seed, 500);
    }
}

TEST(LongWorld, ACopyThroughTheFieldListsKeepsTheSameHash) {
    for (std::uint64_t seed = 200; seed < 215 && !HasFailure(); ++seed) {
        follow_with_cold_copies(seed, 1500);
    }
}

TEST(World, RandomOrdersGiveThePinnedHashOnAnyThreads) {
    for (const int threads : {1, 4}) {
        const auto world = small_world(7, threads);
        populate(*world);
        for (Random random(7); world->tick() < 600; world->step()) {
            give_random_orders(*world, random);
        }
        EXPECT_TRUE(has_pinned_hash(*world, "random_orders"));
    }
}

TEST(World, AnAbortedCraftResumesInALoadedCopy) {
    const std::string scenario = quiet(R"(map.size = [6, 3]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "workbench", at = [5, 0] }, { kind = "stick", at = [2, 0] }, { kind = "chipped_rock", at = [2, 1] }]
        order = [{ do = "craft", at = [5, 0], recipe = "spear" }, { tick = 120, do = "move", who = "Ann", to = [0, 2] }, { tick = 130, do = "release", who = "Ann" }])");
    Colony colony(scenario);
    colony.run(121);
    ASSERT_EQ(colony.figure("jobs", "aborted"), 1);
    Colony copy(scenario);
    copy.world().restore(colony.world().snapshot());
    EXPECT_TRUE(copy.run_until([&] { return copy.count("spear") == 1; }, 200));
}

void audit_the_village(Tick ticks, Tick every) {
    Scenario scenario = or_throw(Scenario::open("village", builtin_rules()));
    while (scenario.world().tick() < ticks) {
        or_throw(scenario.step());
        if (scenario.world().tick() % every == 0) {
            ASSERT_EQ(scenario.world().audit(), Violations{}) << "tick " << scenario.world().tick();
        }
    }
    EXPECT_TRUE(scenario.refused().empty());
    EXPECT_EQ(Figures(scenario.world()).groups["counts"]["bed"], 12);
}

TEST(World, TheVillagePassesItsAudit) {
    audit_the_village(8000, 400);
}
TEST(LongWorld, TheVillagePassesItsAudit) {
    audit_the_village(120'000, 97);
}

TEST(World, RefusesTheStateOfAnotherWorld) {
    EXPECT_THROW(small_world(1)->restore(small_world(2)->snapshot()), std::logic_error);
}

TEST(World, TheAuditNoticesARuleThatForgetsToTouchACell) {
    bool offered = false;
    const auto install = [&](croft::Setup& setup) {
        setup.world().work().add_board("forgetful", Offers::where([&](Cell, Way) { return offered; }));
    };
    const auto world =
        or_throw(World::create({.rules = {basics_rule(), {.name = "mine", .install = install}}, .layout = {{1, 1}}}));
    EXPECT_EQ(world->audit(), Violations{});
    offered = true;
    EXPECT_EQ(world->audit().at(0), "the forgetful board misses [0, 0]");
}

TEST(World, NamesARuleThatIsMissing) {
    const auto world =
        World::create({.rules = {basics_rule(), {.name = "ale", .needs = {"barley"}}}, .layout = {{1, 1}}});
    EXPECT_EQ(world.error().cause, R"(the rule "ale" needs the rule "barley", which is left out)");
}

TEST(Claims, AreTakenAllOrNone) {
    Claims claims;
    const auto step = [](int x) { return Step{.claim = Claim::on(SpaceId{1}, {x, 0})}; };
    EXPECT_TRUE(claims.take({1, 1}, std::array{step(1), step(2)}));
    EXPECT_FALSE(claims.take({2, 1}, std::array{step(3), step(2)}));
    EXPECT_EQ(claims.size(), 2U);
    EXPECT_EQ(claims.find(SpaceId{1}, Cell{3, 0}), nullptr);
}

} // namespace
} // namespace croft
