#include "kept_world.hpp"

#include <atomic>
#include <future>

namespace croft {
namespace {

class Backups : public WorldOnDisk {
protected:
    /// Gives the cause, having checked that what is at `to` is as it was.
    static std::string refusal(const std::string& from, const std::string& to) {
        const std::string before = bytes_of(to);
        const Result<> done = WorldFile::back_up(from, to);
        EXPECT_EQ(bytes_of(to), before);
        return done ? "" : done.error().text();
    }
    /// Makes it as release 0.1.0 wrote it.
    static void remove_identity(const std::string& path) { run_sql(path, "DELETE FROM parts WHERE id < 0"); }
};

TEST_F(Backups, OneOfABusyWorldHasEveryAcknowledgedOrder) {
    KeptWorld kept = KeptWorld::create(home);
    std::atomic<int> acknowledged = 0;
    std::atomic<int> backups = 0;
    auto backing_up = std::async(std::launch::async, [&] {
        for (; backups < 25 || acknowledged < 200; ++backups) {
            const int due = acknowledged;
            or_throw(WorldFile::back_up(home, copy));
            const KeptWorld backup = KeptWorld::open(copy, WorldFile::Access::read);
            EXPECT_GE(backup.world->tallies()["counts"]["log"], due);
            EXPECT_EQ(expect_whole(copy, backup.world->hash()), 0);
        }
    });
    while (backing_up.wait_for(std::chrono::microseconds(100)) != std::future_status::ready) {
        // Each order makes every later backup slower, so the writer gets only so far ahead.
        if (acknowledged < 40 * (backups + 2)) {
            kept.play(1);
            if (++acknowledged % 20 == 0) {
                kept.save();
            }
        }
    }
    backing_up.get();
    EXPECT_EQ(kept.notes(), "");
    // The writer still has its lock.
    EXPECT_NE(Process({CROFT_PROGRAM, "check", home}, scratch.path("log")).wait(), 0);
    EXPECT_TRUE(mentions(bytes_of(scratch.path("log")), "in use"));
    EXPECT_FALSE(std::filesystem::exists(copy + "-journal"));
}

TEST_F(Backups, OnlyAnEarlierCopyIsReplaced) {
    KeptWorld::create(home).play(2);
    or_throw(WorldFile::back_up(home, copy));
    const std::uint64_t later = KeptWorld::open(home).play(2).save().close();
    EXPECT_TRUE(mentions(refusal(copy, home), "that the world lacks"));
    or_throw(WorldFile::back_up(home, copy));
    expect_whole(copy, later);

    std::filesystem::create_hard_link(home, scratch.path("link"));
    for (const std::string& itself : {home, scratch.path("link"), home + "-journal"}) {
        EXPECT_TRUE(mentions(refusal(home, itself), "being backed up"));
    }
    EXPECT_TRUE(mentions(refusal(home, scratch.write("diary", "mine")), "diary: cannot write it: it is not a Croft"));
    EXPECT_TRUE(mentions(refusal(scratch.path("diary"), copy), "diary: it is not a Croft world"));
    EXPECT_TRUE(mentions(refusal(scratch.path("none"), copy), "none: there is no such file"));
    KeptWorld::create(copy);
    EXPECT_TRUE(mentions(refusal(home, copy), "a different world"));
}

TEST_F(Backups, AWorldWithNoIdentityIsKnownByItsStartEvenAfterAnUpgrade) {
    KeptWorld::create(home).play(2);
    remove_identity(home);
    copy_over(home, copy);
    const std::string twin = scratch.path("twin.croft");
    {
        KeptWorld other = KeptWorld::create(twin);
        other.world->step();
        other.play(1);
    }
    remove_identity(twin);
    EXPECT_TRUE(mentions(refusal(home, twin), "that the world lacks"));

    KeptWorld::open(home).play(1);
    or_throw(or_throw(WorldFile::open(home, WorldFile::Access::write)).load(builtin_rules()));
    EXPECT_TRUE(WorldFile::back_up(home, copy));
    EXPECT_TRUE(mentions(refusal(home, twin), "that the world lacks"));
}

TEST_F(Backups, OneThatIsRestoredIgnoresWhatACrashLeft) {
    for (const char* crash : {"BEGIN; UPDATE progress SET tick = 99", "BEGIN; DELETE FROM parts; DELETE FROM journal",
                              "PRAGMA journal_mode = WAL; UPDATE progress SET tick = 99"}) {
        for (const auto access : {WorldFile::Access::read, WorldFile::Access::write}) {
            SCOPED_TRACE(crash);
            std::filesystem::remove(copy);
            const std::uint64_t hash = KeptWorld::create(home).play(3).close();
            or_throw(WorldFile::back_up(home, copy));
            KeptWorld::open(home).play(60).save();
            crash_in_sql(home, crash);
            ASSERT_FALSE((bytes_of(home + "-journal") + bytes_of(home + "-wal")).empty());
            copy_over(copy, home);
            EXPECT_EQ(KeptWorld::open(home, access).close(), hash);
            EXPECT_FALSE(std::filesystem::exists(home + "-journal") || std::filesystem::exists(home + "-wal"));
            expect_whole(home, hash);
        }
    }
}

TEST_F(Backups, AJournalThatBelongsIsHonoured) {
    const std::uint64_t hash = KeptWorld::create(home).play(60).save().play(2).close();
    crash_in_sql(home, "BEGIN; UPDATE parts SET bytes = zeroblob(9000); DELETE FROM journal");
    or_throw(WorldFile::back_up(home, copy));
    expect_whole(copy, hash);
    expect_whole(home, hash);
}

} // namespace
} // namespace croft
