#include "random_colony.hpp"

#include <croft/world/archive.hpp>

#include <gtest/gtest.h>

#include <future>

namespace croft {
namespace {

void step_at_random(World& world, Random& random, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        give_random_orders(world, random);
        world.step();
    }
}

std::future<PendingArchive::Finished> finish_in_background(PendingArchive pending) {
    return std::async(std::launch::async,
                      [pending = std::move(pending)]() mutable { return std::move(pending).finish(); });
}

TEST(PendingArchive, EqualsADirectArchiveWhileThreadsRunTheWorldOn) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        const auto world = small_world(seed, 3);
        populate(*world);
        Random random(seed);
        for (int round = 0; round < 8; ++round) {
            const Bytes expected = archive(*world);
            const std::uint64_t hash = world->hash();
            PendingArchive pending(*world);
            step_at_random(*world, random, round);
            auto late = finish_in_background(std::move(pending));
            step_at_random(*world, random, 20);
            const auto finished = late.get();
            const Bytes bytes = joined(finished.pieces);
            ASSERT_EQ(NamedState(bytes).difference(NamedState(expected)), std::nullopt);
            ASSERT_TRUE(bytes == expected);
            ASSERT_EQ(finished.hash, hash);
        }
    }
}

TEST(PendingArchive, IsFinishedByOtherThreadsAfterItsWorldIsGone) {
    auto world = small_world(3);
    populate(*world);
    Random random(3);
    std::vector<std::pair<PendingArchive, Bytes>> archives;
    for (int round = 0; round < 2; ++round) {
        archives.emplace_back(PendingArchive(*world), archive(*world));
        step_at_random(*world, random, 20);
    }
    auto second = finish_in_background(std::move(archives[1].first));
    world.reset();
    EXPECT_TRUE(joined(finish_in_background(std::move(archives[0].first)).get().pieces) == archives[0].second);
    EXPECT_TRUE(joined(second.get().pieces) == archives[1].second);
}

TEST(Clone, SharesTheContentAndRunsOnTheSameWithoutTheFirst) {
    auto world = small_world(4);
    populate(*world);
    Random random(4);
    step_at_random(*world, random, 60);
    give_random_orders(*world, random);
    const auto twin = clone(*world, 2);
    EXPECT_EQ(&twin->content(), &world->content());
    EXPECT_EQ(twin->hash(), world->hash());

    Random same = random;
    step_at_random(*world, random, 100);
    EXPECT_NE(twin->hash(), world->hash());
    const Bytes expected = archive(*world);
    world.reset();
    step_at_random(*twin, same, 100);
    EXPECT_TRUE(archive(*twin) == expected);
    EXPECT_EQ(twin->audit(), Violations{});
}

} // namespace
} // namespace croft
