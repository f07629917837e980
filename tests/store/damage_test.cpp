#include "kept_world.hpp"

#include <fstream>

namespace croft {
namespace {

class DamagedFiles : public WorldOnDisk {
protected:
    static constexpr int page_size = 4096;

    std::int64_t root_of(std::string_view table) const {
        return run_sql(home, concat("SELECT rootpage FROM sqlite_schema WHERE name = '", table, "'"));
    }
    /// The pages that hold the journal's rows, in the order of the file.
    std::vector<std::int64_t> journal_pages() const {
        const std::string bytes = bytes_of(home);
        std::vector<std::int64_t> pages;
        for (std::size_t at = 0; at < bytes.size(); at += page_size) {
            constexpr char leaf = 13;
            if (bytes[at] == leaf && bytes.substr(at, page_size).contains("arguments")) {
                pages.push_back(static_cast<std::int64_t>(at / page_size) + 1);
            }
        }
        return pages;
    }
    void spoil(std::int64_t page, char filler) const {
        std::fstream(home, std::ios::in | std::ios::out | std::ios::binary).seekp((page - 1) * page_size)
            << std::string(page_size, filler);
    }
};

TEST_F(DamagedFiles, OneBadPageIsToldOfAndMended) {
    const std::uint64_t hash = KeptWorld::create(home).play(100).save().play(50).save().close();
    const std::string whole = bytes_of(home);
    std::vector pages = journal_pages();
    ASSERT_GT(pages.size(), 2U);
    pages.append_range(std::array{root_of("hashes"), root_of("progress"), root_of("journal")});
    for (const std::int64_t page : pages) {
        for (const char filler : {'\0', '\x0d', '\xff'}) {
            SCOPED_TRACE(concat("page ", page, " filled with ", int{filler}));
            scratch.write("home.croft", whole);
            spoil(page, filler);
            const std::string spoiled = bytes_of(home);
            {
                const KeptWorld read = KeptWorld::open(home, WorldFile::Access::read);
                EXPECT_TRUE(mentions(read.notes(), "is damaged"));
                EXPECT_FALSE(read.file->verify());
                or_throw(WorldFile::create(copy, *read.world, &*read.file));
            }
            expect_whole(copy, hash);
            EXPECT_EQ(bytes_of(home), spoiled);

            KeptWorld kept = KeptWorld::open(home);
            EXPECT_EQ(kept.world->hash(), hash);
            EXPECT_TRUE(mentions(kept.notes(), "kept in " + scratch.path("home.damaged")));
            EXPECT_FALSE(kept.play(2).save().notes().contains("written out again"));
            expect_whole(home, kept.close());
        }
    }
}

TEST_F(DamagedFiles, OrdersAfterTheSnapshotOutliveABadPageBeforeIt) {
    const std::uint64_t hash = KeptWorld::create(home).play(150).save().play(5).close();
    spoil(journal_pages().front(), '\0');
    or_throw(WorldFile::back_up(home, copy));
    EXPECT_EQ(expect_whole(copy, hash), 150);
    EXPECT_EQ(KeptWorld::open(home).close(), hash);
    EXPECT_EQ(expect_whole(home, hash), 150);
}

TEST_F(DamagedFiles, OrdersThatMayBeLostAreToldOf) {
    KeptWorld::create(home).play(3).save().play(2);
    spoil(root_of("journal"), '\0');
    EXPECT_TRUE(mentions(KeptWorld::open(home).notes(), "any orders that were given after its first 3 are lost"));
}

TEST_F(DamagedFiles, OtherToolsUpkeepDoesNoHarm) {
    for (const char* upkeep : {"ANALYZE", "VACUUM", "PRAGMA page_size = 65536; PRAGMA auto_vacuum = NONE; VACUUM",
                               "PRAGMA journal_mode = WAL"}) {
        SCOPED_TRACE(upkeep);
        const std::uint64_t hash = KeptWorld::create(home).play(3).save().play(1).close();
        run_sql(home, upkeep);
        expect_whole(home, hash);
        ASSERT_TRUE(crash_after([&] { return std::move(KeptWorld::open(home).play(60).save().play(2)); }));
        EXPECT_EQ(expect_whole(home, KeptWorld::create(copy).play(66).close()), 0);
    }
}

TEST_F(DamagedFiles, ALogThatACrashLeftIsUsed) {
    const std::uint64_t hash = KeptWorld::create(home).play(90).close();
    copy_over(home, copy);
    run_sql(home, "DELETE FROM journal WHERE sequence > 2; PRAGMA journal_mode = WAL");
    crash_in_sql(
        home,
        concat("ATTACH '", copy, "' AS other; INSERT OR IGNORE INTO journal SELECT * FROM other.journal").c_str());
    ASSERT_FALSE(bytes_of(home + "-wal").empty());
    expect_whole(home, hash);
    or_throw(WorldFile::back_up(home, scratch.path("backup.croft")));
    expect_whole(scratch.path("backup.croft"), hash);
    expect_whole(home, KeptWorld::open(home).play(1).close());
    EXPECT_FALSE(std::filesystem::exists(home + "-wal"));
}

} // namespace
} // namespace croft
