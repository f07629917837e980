#include "kept_world.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

class Vanishing : public WorldOnDisk {
protected:
    std::string recovered = scratch.path("home.recovered.croft");
};

TEST_F(Vanishing, TheWorldIsWrittenAgainWithItsHistoryByEveryKindOfWrite) {
    const std::string folder = scratch.path("worlds");
    const std::string path = folder + "/home.croft";
    const std::map<std::string, std::function<void()>> mishaps{
        {"deleted", [&] { fs::remove(path); }},
        {"moved", [&] { fs::rename(path, copy); }},
        {"folder deleted", [&] { fs::remove_all(folder); }},
        {"folder moved",
         [&] {
             fs::remove_all(folder + "2");
             fs::rename(folder, folder + "2");
         }},
        {"journal deleted", [&] { fs::remove(path + "-journal"); }},
        {"replaced by a fresh copy",
         [&] {
             copy_over(path, copy);
             fs::rename(copy, path);
         }},
        {"replaced by an earlier copy", [&] { fs::rename(copy, path); }},
        {"overwritten by an earlier copy", [&] { copy_over(copy, path); }},
    };
    const std::map<std::string, std::function<void(KeptWorld&)>> writes{
        {"record", [](KeptWorld& kept) { kept.play(1); }},
        {"save", [](KeptWorld& kept) { kept.save(); }},
        {"autosave",
         [](KeptWorld& kept) {
             kept.file->start_snapshot(*kept.world);
             eventually([&] { return !kept.file->autosave(*kept.world) || !kept.file->notes().empty(); });
         }},
    };
    for (const auto& [mishap, happen] : mishaps) {
        for (const auto& [name, write] : writes) {
            SCOPED_TRACE(concat(mishap, ", then ", name));
            fs::remove_all(folder);
            fs::create_directory(folder);
            KeptWorld kept = KeptWorld::create(path);
            kept.play(2);
            copy_over(path, copy);
            kept.play(2).save().play(1);
            happen();
            write(kept);
            EXPECT_TRUE(mentions(kept.notes(), "written out again, to " + path + "\n"));
            kept.play(1);
            EXPECT_EQ(kept.file->notes().size(), 1U);
            EXPECT_EQ(kept.file->path(), path);
            EXPECT_EQ(expect_whole(path, kept.close()), 0);
        }
    }
}

TEST_F(Vanishing, WhatHoldsAnythingElseIsLeftAlone) {
    const std::map<std::string, std::function<void()>> others{
        {"another world with the same start", [&] { KeptWorld::create(copy); }},
        {"a diary", [&] { scratch.write("copy.croft", "a diary"); }},
        {"an empty file", [&] { scratch.write("copy.croft", ""); }},
        {"a copy with other orders",
         [&] {
             KeptWorld other = KeptWorld::open(copy);
             other.world->step();
             other.play(1);
         }},
        {"a copy that ran on",
         [&] {
             KeptWorld other = KeptWorld::open(copy);
             other.world->step();
             other.world->step();
             other.save();
         }},
    };
    for (const auto& [name, make] : others) {
        for (const bool in_place : {false, true}) {
            SCOPED_TRACE(concat(name, in_place ? ", in place" : ""));
            KeptWorld kept = KeptWorld::create(home);
            kept.play(2);
            copy_over(home, copy);
            kept.play(3);
            make();
            const std::string other = bytes_of(copy);
            if (in_place) {
                copy_over(copy, home);
            } else {
                fs::rename(copy, home);
            }
            kept.play(1);
            EXPECT_EQ(kept.file->path(), recovered);
            EXPECT_TRUE(mentions(kept.notes(), recovered));
            EXPECT_EQ(kept.notes().contains("afresh"), in_place);
            EXPECT_EQ(expect_whole(recovered, kept.play(1).close()), in_place ? 6 : 0);
            EXPECT_EQ(bytes_of(home), other);
            fs::remove(recovered);
        }
    }
}

TEST_F(Vanishing, ACopyInUseAndAnEarlierRecoveredWorldAreLeftAlone) {
    const std::uint64_t earlier = KeptWorld::create(recovered).play(1).close();
    KeptWorld kept = KeptWorld::create(home);
    kept.play(2);
    copy_over(home, copy);
    fs::rename(copy, home);
    KeptWorld rival = KeptWorld::open(home);
    kept.play(1);
    EXPECT_EQ(kept.file->path(), scratch.path("home.recovered-2.croft"));
    expect_whole(scratch.path("home.recovered-2.croft"), kept.close());
    expect_whole(recovered, earlier);
    expect_whole(home, rival.play(2).close());
}

TEST_F(Vanishing, NothingIsAcknowledgedUntilThereIsSomewhereToWrite) {
    const std::string folder = scratch.path("worlds");
    fs::create_directory(folder);
    KeptWorld kept = KeptWorld::create(folder + "/home.croft");
    fs::permissions(folder + "/home.croft", fs::perms::owner_read | fs::perms::owner_write);
    kept.close();
    kept = KeptWorld::open(folder + "/home.croft");
    kept.play(2);
    fs::remove_all(folder);
    scratch.write("worlds", "in the way");
    EXPECT_THROW(kept.play(1), BadInput);
    EXPECT_FALSE(kept.file->save(*kept.world));
    fs::remove(folder);
    EXPECT_EQ(expect_whole(folder + "/home.croft", kept.play(1).close()), 0);
    EXPECT_EQ(fs::status(folder + "/home.croft").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Vanishing, TouchingOrReadingTheFileIsNoMishap) {
    KeptWorld kept = KeptWorld::create(home);
    kept.play(1);
    fs::last_write_time(home, fs::file_time_type::clock::now());
    copy_over(home, copy);
    EXPECT_EQ(kept.play(1).save().notes(), "");
}

TEST_F(WorldOnDisk, AReadOnlyFolderIsNamedAndStillRead) {
    const std::uint64_t hash = KeptWorld::create(home).play(1).close();
    fs::permissions(home, fs::perms(0666));
    fs::permissions(scratch.path(""), fs::perms(0555));
    const std::string before = bytes_of(home);
    EXPECT_TRUE(crash_after([&] {
        constexpr uid_t nobody = 65534;
        require(getuid() != 0 || setuid(nobody) == 0, "root may write anywhere");
        const KeptWorld kept = KeptWorld::open(home, WorldFile::Access::read);
        require(kept.world->hash() == hash, "it can be read");
        for (const auto& file : {WorldFile::open(home, WorldFile::Access::write), WorldFile::create(home, *kept.world),
                                 WorldFile::create(copy, *kept.world)}) {
            require(!file && file.error().cause.contains("its folder is read-only"), "the cause is named");
        }
        return 0;
    }));
    fs::permissions(scratch.path(""), fs::perms(0700));
    EXPECT_EQ(bytes_of(home), before);
}

TEST_F(WorldOnDisk, AnyNameIsOnlyAName) {
    const std::string odd = scratch.path("100%41 ?mode=ro#\xe9.croft");
    expect_whole(odd, KeptWorld::create(odd).play(1).close());
}

} // namespace
} // namespace croft
