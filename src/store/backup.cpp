// A world that is open is locked against readers, and a lock that a reader took would hold up its orders. So a backup
// reads the file with no lock at all, and may catch it in the middle of a write. Every snapshot and command has a
// checksum, so that shows as damage; the rest is read twice and compared. It tries until it gets a clean reading, and
// builds a new file from that.
#include "about.hpp"
#include "connecting.hpp"
#include "destination.hpp"

#include <chrono>
#include <thread>

namespace croft {
namespace {

Sql unlocked(const std::string& real) {
    Sql sql(real, Sql::Mode::alone);
    sql.run("BEGIN");
    check_tables(sql);
    return sql;
}

/// Leaves what a reading has of the world, or throws if that is not enough to open it.
Contents usable(Contents contents) {
    contents.drop_stranded_snapshots();
    if (contents.snapshots.empty() || !contents.history.end_is_known) {
        throw Damage({concat("it is damaged: ", contents.history.damaged.at(0), " cannot be read in full")});
    }
    return contents;
}

Contents read_while_written(const std::string& real) {
    Contents contents = read_contents(unlocked(real));
    const Sql again = unlocked(real);
    History later = read_history(again);
    const Hashes later_hashes = read_hashes(again, later.damaged);
    if (!later.includes(contents.history)) {
        throw InUse();
    }
    // Every save changes the past hashes, and one may come during each reading of a large world. So those that the two
    // readings do not agree on are left out, which only gives a replay fewer places to be checked at.
    std::erase_if(contents.hashes, [&](const auto& hash) {
        const auto same = later_hashes.find(hash.first);
        return same == later_hashes.end() || same->second != hash.second;
    });
    later.damaged.append_range(contents.history.damaged);
    contents.history = std::move(later);
    return usable(std::move(contents));
}

Contents read_for_backup(const std::string& real) {
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    // Damage that outlasts any write is real, and the rest of the world is still worth having.
    const auto believe_damage_at = Clock::now() + 5s;
    const auto give_up_at = Clock::now() + 30s;
    bool in_use = false;
    try {
        // This undoes a write that a crash cut short. The lock is held on to only to read a log, so that a server can
        // start meanwhile.
        if (const Sql sql = connect_to_world(real, WorldFile::Access::read); sql.uses_a_log()) {
            return usable(read_contents(sql));
        }
    } catch (const InUse&) {
        in_use = true;
        if (std::filesystem::exists(real + "-wal")) {
            throw;
        }
    }
    for (;; std::this_thread::sleep_for(5ms)) {
        Result<Contents> contents = about("", [&] { return read_while_written(real); });
        if (contents && (contents->history.damaged.empty() || Clock::now() > believe_damage_at)) {
            return *std::move(contents);
        }
        if (!in_use) {
            try {
                return usable(read_contents(connect_to_world(real, WorldFile::Access::read)));
            } catch (const InUse&) {
                in_use = true;
            }
        }
        if (!contents && Clock::now() > give_up_at) {
            throw BadInput(contents.error());
        }
    }
}

void check_is_apart(const std::string& real, const std::string& copy) {
    for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
        if (real_path(copy) == real + suffix || (file_id(copy) && file_id(copy) == file_id(real + suffix))) {
            throw BadInput({"it is the world that is being backed up, or its journal"});
        }
    }
}

void check_is_earlier_backup(const Destination& destination, const History& history) {
    const auto there = catch_bad_input([&] { return read_history(destination.occupant()); });
    if (!there) {
        throw BadInput({there.error().cause + ", and will not be replaced"});
    }
    if (there->identity != history.identity) {
        throw BadInput({"it is a different world, and will not be replaced"});
    }
    if (!history.includes(*there)) {
        throw BadInput({"it is a copy with orders or ticks that the world lacks, and will not be replaced"});
    }
}

} // namespace

Result<> WorldFile::back_up(const std::string& path, const std::string& copy) {
    namespace fs = std::filesystem;
    fs::perms permissions{};
    const auto real = about(path, [&] {
        check_is_file(path);
        permissions = fs::status(path).permissions();
        return real_path(path);
    });
    if (!real) {
        return std::unexpected(real.error());
    }
    // The copy is held first, so that no backup which began later can be there by the time this one is written.
    auto destination = about(copy, [&] {
        check_is_apart(*real, copy);
        return Destination(copy);
    });
    if (!destination) {
        return std::unexpected(unwritten(destination.error()));
    }
    const auto contents = about(path, [&] { return read_for_backup(*real); });
    if (!contents) {
        return std::unexpected(contents.error());
    }
    const auto written = about(copy, [&] {
        if (!destination->is_free() && !fs::is_empty(copy)) {
            check_is_earlier_backup(*destination, contents->history);
        }
        destination->publish(permissions, *contents);
    });
    return written.transform_error(unwritten);
}

} // namespace croft
