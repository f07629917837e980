// A small world that is open in a file, and the ways in which other programs meddle with such files.
#pragma once

#include <croft/store/world_file.hpp>

#include <sqlite3.h>
#include <support/colony.hpp>
#include <support/process.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

namespace croft {

struct KeptWorld {
    static Rules rules() { return {basics_rule(), sandbox_rule()}; }
    static KeptWorld create(const std::string& path) {
        auto world = or_throw(World::create({.rules = rules(), .layout = {{40, 40}}}));
        WorldFile file = or_throw(WorldFile::create(path, *world));
        return {std::move(world), std::move(file)};
    }
    static KeptWorld open(const std::string& path, WorldFile::Access access = WorldFile::Access::write) {
        WorldFile file = or_throw(WorldFile::open(path, access));
        auto world = or_throw(file.load(rules()));
        return {std::move(world), std::move(file)};
    }

    /// Each order is a tick after the last, and makes one log.
    KeptWorld& play(int orders) {
        for (; orders > 0; --orders) {
            world->step();
            const Command log = Command::of(Spawn{.kind = world->kind("log"), .around = Cell{20, 20}});
            or_throw(file->record(*world, log));
            or_throw(world->apply(log));
        }
        return *this;
    }
    KeptWorld& save() {
        or_throw(file->save(*world));
        return *this;
    }
    /// Gives the world's hash.
    std::uint64_t close() {
        file.reset();
        return world->hash();
    }
    std::string notes() const {
        std::string all;
        for (const std::string& note : file->notes()) {
            all += note + "\n";
        }
        return all;
    }

    std::unique_ptr<World> world;
    std::optional<WorldFile> file;
};

/// Checks that the file is whole and replays to that hash. Gives the tick at which its history starts.
inline Tick expect_whole(const std::string& path, std::uint64_t hash) {
    const KeptWorld kept = KeptWorld::open(path, WorldFile::Access::read);
    EXPECT_EQ(kept.world->hash(), hash) << path;
    EXPECT_EQ(kept.notes(), "") << path;
    EXPECT_TRUE(kept.file->verify()) << path;
    Replay replay = or_throw(kept.file->replay(KeptWorld::rules()));
    const Tick start = replay.world().tick();
    replay.run_to(replay.end());
    EXPECT_EQ(replay.world().hash(), hash) << path;
    EXPECT_EQ(replay.departed_at(), std::nullopt) << path;
    return start;
}

/// As `cp` does: a file that is there is overwritten in place.
inline void copy_over(const std::string& from, const std::string& to) {
    std::filesystem::copy_file(from, to, std::filesystem::copy_options::overwrite_existing);
}

/// Runs SQL as another tool would, and gives the last number that it selects.
inline std::int64_t run_sql(const std::string& path, const std::string& statements) {
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    std::int64_t last = 0;
    const auto keep = [](void* into, int, char** values, char**) {
        *static_cast<std::int64_t*>(into) = static_cast<std::int64_t>(whole_number(values[0]).value_or(0));
        return 0;
    };
    EXPECT_EQ(sqlite3_exec(database, statements.c_str(), keep, &last, nullptr), SQLITE_OK) << sqlite3_errmsg(database);
    sqlite3_close(database);
    return last;
}

/// Runs it in another process, which ends as in a crash, with what `work` gives still open. Says whether it got so far.
inline bool crash_after(const auto& work) {
    const pid_t child = fork();
    if (child == 0) {
        try {
            [[maybe_unused]] const auto left_open = work();
            _exit(0);
        } catch (...) {
            _exit(1);
        }
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

/// Another tool runs SQL, writes out every page that it has changed, and crashes.
inline void crash_in_sql(const std::string& path, const char* statements) {
    EXPECT_TRUE(crash_after([&] {
        sqlite3* database = nullptr;
        sqlite3_open(path.c_str(), &database);
        require(sqlite3_exec(database, statements, nullptr, nullptr, nullptr) == SQLITE_OK, "the SQL failed");
        return sqlite3_db_cacheflush(database);
    }));
}

class WorldOnDisk : public testing::Test {
protected:
    Scratch scratch;
    std::string home = scratch.path("home.croft");
    std::string copy = scratch.path("copy.croft");
};

} // namespace croft
