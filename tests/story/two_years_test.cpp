// What must hold of whole games.
#include "story.hpp"

#include <croft/world/archive.hpp>
#include <croft/world/sense.hpp>

#include <set>

namespace croft {
namespace {

Scenario five_days(std::uint64_t seed, int threads = 1) {
    return or_throw(Scenario::open(CROFT_SOURCE_DIR "/tests/story/five_days.toml", builtin_rules(),
                                   {.seed = seed, .threads = threads}));
}

std::int64_t people_in(const World& world) {
    return world.things().ledger().balance(world.kind("colonist"));
}

void run_to(Scenario& scenario, Tick tick) {
    while (scenario.world().tick() < tick) {
        or_throw(scenario.step());
    }
}

/// Three rings of stone round the houses and the field, with no way through.
void wall_in(World& world) {
    for (int ring = 0; ring < 3; ++ring) {
        const Area outer = Area{{52, 53}, {77, 73}}.grown(ring);
        outer.each([&](Cell cell) {
            if (!outer.grown(-1).contains(cell)) {
                std::ignore = world.apply(SetCell{Area::of(cell), "."});
                std::ignore = world.apply(Spawn{.kind = world.kind("stone_wall"), .at = cell});
            }
        });
    }
}

/// Of ten colonies, how many come to have half the people that they had on their fifth day, or fewer.
int halved_within_two_years(bool is_walled) {
    int halved = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Scenario scenario = five_days(seed);
        const World& world = scenario.world();
        run_to(scenario, 5 * ticks_per_day);
        if (is_walled) {
            wall_in(scenario.world());
        }
        const std::int64_t at_first = people_in(world);
        EXPECT_GE(at_first, 6) << "seed " << seed;
        while (world.tick() < 2 * ticks_per_year && 2 * people_in(world) > at_first) {
            run_to(scenario, world.tick() + ticks_per_hour);
        }
        halved += 2 * people_in(world) <= at_first ? 1 : 0;
    }
    return halved;
}

TEST(LongStory, AColonyThatIsLeftAloneLosesHalfItsPeople) {
    EXPECT_GE(halved_within_two_years(false), 8);
}

TEST(LongStory, WallingInDoesNotWin) {
    EXPECT_GE(halved_within_two_years(true), 8);
}

TEST(LongStory, TheFirstYearHasSomethingNewEveryThreeDaysAndNoNonsense) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Scenario scenario = five_days(seed);
        World& world = scenario.world();
        Sense sense(world);
        Tick last_new = 0;
        std::int64_t seen = 0;
        while (world.tick() < ticks_per_year && people_in(world) > 0) {
            or_throw(scenario.step());
            sense.watch();
            for (; seen < world.event_count(); ++seen) {
                const std::string& kind = world.events().end()[seen - world.event_count()].kind;
                if (kind == "omen" || kind == "news" || kind == "question" || kind == "caravan" || kind == "craft") {
                    last_new = world.tick();
                }
            }
            ASSERT_LT(world.tick() - last_new, 3 * ticks_per_day) << "seed " << seed << ", tick " << world.tick();
            ASSERT_TRUE(world.tick() % 2000 != 0 || world.audit().empty()) << world.audit().front();
        }
        for (const Nonsense& nonsense : sense.found()) {
            ADD_FAILURE() << "seed " << seed << ": " << nonsense.shown();
        }
    }
}

TEST(LongStory, PeopleDifferInMoodAndThoughts) {
    Scenario scenario = five_days(1);
    run_to(scenario, 8 * ticks_per_day);
    std::set<std::string> thoughts;
    for (const ThingId creature : scenario.world().things().creatures()) {
        thoughts.insert(detail_text(scenario.world(), creature, "thoughts"));
    }
    thoughts.erase("");
    EXPECT_EQ(std::ssize(thoughts), people_in(scenario.world()));
}

TEST(TheStory, HasThePinnedHashOnAnyThreadsAndAfterSaving) {
    const auto towns = [](int threads) {
        const Keys settings{"story=true",
                            "repeat=[3,2]",
                            "storyteller.first_threat=1",
                            "storyteller.opens_with='outlaws'",
                            "incident.outlaws.warning=100",
                            "incident.outlaws.least=40"};
        return or_throw(Scenario::open("metropolis", builtin_rules(), {.threads = threads, .settings = settings}));
    };
    Scenario alone = towns(1);
    Scenario shared = towns(3);
    run_to(alone, 900);
    const auto reopened = or_throw(unarchive(archive(alone.world()), builtin_rules(), 2)).world;
    run_to(alone, 1500);
    run_to(shared, 1500);
    while (reopened->tick() < 1500) {
        reopened->step();
    }
    EXPECT_TRUE(std::ranges::contains(alone.world().events(), "fallen", &Event::kind));
    EXPECT_EQ(shared.world().hash(), alone.world().hash());
    EXPECT_EQ(reopened->hash(), alone.world().hash());
    EXPECT_EQ(alone.world().audit(), Violations{});
    EXPECT_TRUE(has_pinned_hash(alone.world(), "story"));
}

} // namespace
} // namespace croft
