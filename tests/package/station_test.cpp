// The example of a game that has none of the built-in kinds.
#include "../../examples/station/station.hpp"

#include <croft/cli/cli.hpp>
#include <croft/world/archive.hpp>

#include <support/colony.hpp>

#include <set>
#include <sstream>

namespace croft {
namespace {

class TheStation : public testing::Test {
protected:
    void step() {
        or_throw(shift.step());
        ASSERT_EQ(world.audit(), Violations{}) << world.tick();
    }
    bool run_until(const std::function<bool()>& done) {
        while (!done() && world.tick() < shift.ticks() && !HasFatalFailure()) {
            step();
        }
        return done();
    }
    std::string_view job_of(std::string_view name) {
        const Job* job = world.work().job(things.named(name));
        return job != nullptr ? world.work().name_of(*job) : "";
    }

    Rules rules = station_rules();
    Scenario shift = or_throw(Scenario::open(CROFT_SOURCE_DIR "/examples/station/shift.toml", rules));
    World& world = shift.world();
    Things& things = world.things();
};

TEST_F(TheStation, MeetsItsExpectations) {
    ASSERT_TRUE(run_until([&] { return world.tick() == shift.ticks(); }));
    EXPECT_EQ(shift.expectations_checked(), 8);
    EXPECT_TRUE(shift.unmet().empty());
    EXPECT_TRUE(shift.refused().empty());
    EXPECT_EQ(things.area(things.named("Reactor")), (Area{{2, 2}, {3, 4}}));
}

TEST_F(TheStation, HasNoBuiltInKindButTheBlueprint) {
    const Content built_in = or_throw(content_for(builtin_rules()));
    for (const Kind& kind : world.content().kinds()) {
        EXPECT_EQ(static_cast<bool>(built_in.find(kind.name)), kind.name == "blueprint") << kind.name;
    }
    EXPECT_EQ(world.content().terrains().size(), 2U);
}

TEST_F(TheStation, HasItsOwnCrewsMedicTendAPatientWhoMoves) {
    ASSERT_TRUE(run_until([&] { return job_of("Doc") == "tend"; }));
    const ThingId ada = things.named("Ada");
    std::set<Cell> visited;
    ASSERT_TRUE(run_until([&] {
        visited.insert(things.cell(ada));
        EXPECT_NE(job_of("Wen"), "tend");
        return !things.is_wounded(ada);
    }));
    EXPECT_GT(visited.size(), 3U);
    EXPECT_EQ(steps_between(things.cell(ada), things.cell(things.named("Doc"))), 1);
}

TEST_F(TheStation, SendsACrewWithNoOxygenToTheVent) {
    step();
    const ThingId vik = things.named("Vik");
    const auto lack_of_air = [&] {
        const std::vector<Detail> details = world.details(vik);
        const auto air = std::ranges::find_if(details, [](const Detail& each) { return each.name == "air"; });
        return air != details.end() ? air->value : -1;
    };
    ASSERT_TRUE(run_until([&] { return lack_of_air() >= 50; }));
    ASSERT_TRUE(run_until([&] { return lack_of_air() < 5; }));
    EXPECT_LE(steps_between(things.cell(vik), {19, 2}), 1);
}

TEST_F(TheStation, LetsNoEngineerTend) {
    step();
    things.damage(things.named("Doc"), 50);
    EXPECT_FALSE(run_until([&] { return job_of("Ada") == "tend"; }));
}

TEST_F(TheStation, RunsOnAlikeIfSavedWhileTheMedicIsOnTheWay) {
    ASSERT_TRUE(run_until([&] { return job_of("Doc") == "tend"; }));
    const Unarchived loaded = or_throw(unarchive(archive(world), rules));
    EXPECT_EQ(loaded.unread, Keys{});
    while (world.tick() < shift.ticks()) {
        or_throw(shift.step());
        loaded.world->step();
    }
    EXPECT_EQ(loaded.world->hash(), world.hash());
    EXPECT_EQ(loaded.world->audit(), Violations{});
}

TEST_F(TheStation, HasANewGameThatPassesTheAudit) {
    std::ostringstream out;
    std::ostringstream err;
    EXPECT_EQ(run_cli({"run", "--ticks", "2500", "--audit", "--json"}, rules, out, err), 0) << err.str();
    EXPECT_TRUE(mentions(out.str(), R"("reactor":2)"));
    EXPECT_TRUE(mentions(out.str(), "was burned by a flare"));
}

} // namespace
} // namespace croft
