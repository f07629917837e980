#include "faulty_disk.hpp"

#include <croft/store/world_file.hpp>

#include <support/colony.hpp>
#include <support/process.hpp>
#include <sys/wait.h>
#include <unistd.h>
#include <world/random_colony.hpp>

#include <csignal>
#include <filesystem>
#include <set>
#include <thread>

namespace croft {
namespace {

Rules few_rules() {
    return {basics_rule(), sandbox_rule()};
}

/// Makes a file, and gives it commands and snapshots. It stops at the first failure. Gives the hash after each of
/// those, and last what the one that failed would have made.
std::vector<std::uint64_t> keep_a_world(const std::string& path, bool& failed) {
    const auto world = or_throw(World::create({.rules = few_rules(), .layout = {{40, 40}}}));
    std::vector hashes{world->hash()};
    auto file = WorldFile::create(path, *world);
    failed = !file;
    for (int i = 0; i < 6 && !failed; ++i) {
        world->step();
        const Command command =
            Command::of(Spawn{.kind = world->content().find("tree"), .count = 150, .area = world->size().area()});
        if (i % 2 == 0) {
            failed = !file->record(*world, command);
            or_throw(world->apply(command));
        } else {
            failed = !file->save(*world);
        }
        hashes.push_back(world->hash());
    }
    return hashes;
}

TEST(Crashes, AFailureAtAnyWriteLeavesTheOldOrTheNewWorldWhole) {
    using enum FaultyDisk::Fault;
    const auto old_world = or_throw(World::create({.rules = few_rules(), .layout = {{3, 3}}}));
    const Scratch scratch;
    or_throw(WorldFile::create(scratch.path("old.croft"), *old_world));
    for (const auto fault : {full_once, full_for_good, power_cut, torn_power_cut}) {
        bool struck = true;
        int at = 0;
        for (; struck; ++at) {
            const std::string path = scratch.write(concat(std::to_underlying(fault), "-", at, ".croft"),
                                                   bytes_of(scratch.path("old.croft")));
            std::vector hashes{old_world->hash()};
            bool failed = false;
            {
                const FaultyDisk disk(fault, at);
                hashes.append_range(keep_a_world(path, failed));
                struck = disk.has_struck();
            }
            auto file = or_throw(WorldFile::open(path, WorldFile::Access::read));
            const std::uint64_t hash = or_throw(file.load(few_rules()))->hash();
            ASSERT_TRUE(hash == hashes.back() || (failed && hash == hashes[hashes.size() - 2])) << path;
            ASSERT_EQ(file.notes(), Keys{}) << path;
            ASSERT_TRUE(file.verify()) << path;
        }
        EXPECT_GT(at, 100);
    }
}

/// Plays a world on from its file for ever, and reports each command once it is acknowledged.
[[noreturn]] void play_until_killed(const std::string& path, int acknowledgements) {
    auto file = or_throw(WorldFile::open(path, WorldFile::Access::write));
    const auto world = or_throw(file.load(builtin_rules()));
    for (;; world->step()) {
        const Command command = Command::of(Spawn{.kind = world->content().find("iron"), .around = Cell{9, 9}});
        or_throw(file.record(*world, command));
        or_throw(world->apply(command));
        require(write(acknowledgements, "!", 1) == 1, "the test has gone");
        if (world->tick() % 7 == 0) {
            or_throw(file.save(*world));
        } else if (world->tick() % 3 == 0) {
            file.start_snapshot(*world);
        }
    }
}

void kill_a_saving_process(int times) {
    const Scratch scratch;
    const std::string path = scratch.path("killed.croft");
    const auto first = small_world(1);
    populate(*first);
    or_throw(WorldFile::create(path, *first));
    const auto made = [](const World& world) {
        return world.things().ledger().page(world.content().find("iron")).at("spawned").made;
    };
    std::int64_t before = made(*first);
    for (Random random(times); times > 0; --times) {
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const pid_t child = fork();
        if (child == 0) {
            play_until_killed(path, ends[1]);
        }
        close(ends[1]);
        std::int64_t acknowledged = 0;
        for (char mark = 0; read(ends[0], &mark, 1) == 1;) {
            if (++acknowledged == 1) {
                std::this_thread::sleep_for(std::chrono::microseconds(random.below(60'000)));
                kill(child, SIGKILL);
            }
        }
        close(ends[0]);
        waitpid(child, nullptr, 0);
        auto file = or_throw(WorldFile::open(path, WorldFile::Access::read));
        const auto world = or_throw(file.load(builtin_rules()));
        ASSERT_GT(acknowledged, 0);
        ASSERT_EQ(file.notes(), Keys{});
        ASSERT_EQ(world->audit(), Violations{});
        const std::int64_t kept = made(*world) - std::exchange(before, made(*world));
        ASSERT_TRUE(kept == acknowledged || kept == acknowledged + 1) << kept << " of " << acknowledged;
    }
    Replay replay = or_throw(or_throw(WorldFile::open(path, WorldFile::Access::read)).replay(builtin_rules()));
    replay.run_to(replay.end());
    EXPECT_EQ(made(replay.world()), before);
    EXPECT_EQ(replay.departed_at(), std::nullopt);
}

TEST(Crashes, AKilledProcessKeepsEveryAcknowledgedCommand) {
    kill_a_saving_process(10);
}

TEST(LongCrashes, AKilledProcessKeepsEveryAcknowledgedCommand) {
    kill_a_saving_process(100);
}

} // namespace
} // namespace croft
