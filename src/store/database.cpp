#include "database.hpp"

#include <croft/core/system.hpp>

#include <filesystem>
#include <thread>

namespace croft {
namespace {

/// "CROF", and the version of these tables.
constexpr std::int64_t application_id = 0x43524f46;
constexpr std::int64_t file_format = 1;
constexpr std::array tables{
    "CREATE TABLE hashes (tick INTEGER, commands INTEGER, hash INTEGER)",
    "CREATE TABLE journal (sequence INTEGER PRIMARY KEY, tick INTEGER, command BLOB, checksum INTEGER)",
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, bytes BLOB)",
    "CREATE TABLE progress (tick INTEGER)",
    "CREATE TABLE snapshots (first_part INTEGER PRIMARY KEY, last_part INTEGER, tick INTEGER, commands INTEGER, "
    "checksum INTEGER)",
};
/// A snapshot is written in parts, so that a command never waits for the whole of it.
constexpr std::size_t part_bytes = std::size_t{2} << 20;

std::int64_t checksum(std::span<const std::byte> bytes, Position position) {
    return static_cast<std::int64_t>(hash_bytes(bytes, scramble(position.tick) + position.commands));
}

} // namespace

Database::Database(const std::string& path, WorldFile::Access access)
    : path_(path), writable_(access == WorldFile::Access::write), sql_(path, false) {
    check_tables();
    if (writable_) {
        sql_.transaction([] {});
    } else {
        sql_.run("PRAGMA query_only = ON");
    }
}

Database::Database(const std::string& path) : path_(path), writable_(true), sql_(path, true) {}

void Database::check_tables() const {
    if (sql_.number("PRAGMA application_id") != application_id) {
        throw BadInput({std::filesystem::file_size(path_) == 0 ? "it is empty, and so not a Croft world"
                                                               : "it is not a Croft world"});
    }
    if (const std::int64_t format = sql_.number("PRAGMA user_version"); format > file_format) {
        throw BadInput({concat("it is from a newer release, with file format ", format, "; this one, ", release(),
                               ", reads format ", file_format)});
    }
    if (std::cmp_less(std::filesystem::file_size(path_),
                      sql_.number("PRAGMA page_count") * sql_.number("PRAGMA page_size"))) {
        throw BadInput({"it is cut short"});
    }
    Keys found;
    sql_.run("SELECT sql FROM sqlite_schema ORDER BY name LIMIT 9", {},
             [&](const Row& row) { found.push_back(row.text(0)); });
    if (!std::ranges::equal(found, tables)) {
        throw BadInput({"it is damaged: its tables are not those of a world"});
    }
}

void Database::publish(const std::string& path, const Database* source, const std::function<void(Database&)>& fill) {
    namespace fs = std::filesystem;
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    const std::string draft = (target.parent_path() / concat(".", target.filename().string(), ".new")).string();
    // Holding the old file shuts others out, and settles any journal that a crash left, which must not meet the new
    // one.
    std::optional<Sql> old;
    if (const auto held = catch_bad_input([&] { old.emplace(target.string(), false).transaction([] {}); });
        !held && held.error().cause.contains("in use")) {
        throw BadInput(held.error());
    }
    const auto discard_draft = [&] {
        std::error_code ignored;
        fs::remove(draft, ignored);
        fs::remove(draft + "-journal", ignored);
    };
    discard_draft();
    try {
        Database built(draft);
        if (source != nullptr) {
            const std::scoped_lock lock(source->mutex_);
            built.sql_.copy_from(source->sql_);
        } else {
            built.sql_.run("PRAGMA auto_vacuum = FULL");
            built.sql_.transaction([&] {
                built.sql_.run(concat("PRAGMA application_id = ", application_id).c_str());
                built.sql_.run(concat("PRAGMA user_version = ", file_format).c_str());
                std::ranges::for_each(tables, [&](const char* table) { built.sql_.run(table); });
                built.sql_.run("INSERT INTO progress VALUES (0)");
            });
        }
        fill(built);
    } catch (...) {
        discard_draft();
        throw;
    }
    if (fs::is_regular_file(target)) {
        fs::permissions(draft, fs::status(target).permissions());
    }
    fs::remove(target.string() + "-journal");
    fs::rename(draft, target);
    sync_folder(target.parent_path().string());
}

std::vector<Position> Database::snapshots() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Position> all;
    sql_.run("SELECT tick, commands FROM snapshots ORDER BY first_part LIMIT 16", {},
             [&](const Row& row) { all.push_back({row.number(0), row.number(1)}); });
    return all;
}

Bytes Database::snapshot(Position position) const {
    const std::scoped_lock lock(mutex_);
    Bytes packed;
    std::int64_t stored = 0;
    sql_.run("SELECT bytes, checksum FROM (SELECT * FROM snapshots WHERE tick = ? AND commands = ? LIMIT 1), parts "
             "WHERE id BETWEEN first_part AND last_part ORDER BY id",
             {position.tick, position.commands}, [&](const Row& row) {
                 packed.append_range(row.bytes(0));
                 stored = row.number(1);
             });
    if (stored != checksum(packed, position)) {
        throw BadInput({"it is damaged: a checksum is wrong"});
    }
    return Snapshot::unpack(packed);
}

std::deque<std::pair<Tick, Command>> Database::commands_after(Position position) const {
    const std::scoped_lock lock(mutex_);
    std::deque<std::pair<Tick, Command>> all;
    sql_.run("SELECT tick, sequence, command, checksum FROM journal WHERE sequence > ? ORDER BY sequence",
             {position.commands}, [&](const Row& row) {
                 const Position next{row.number(0), row.number(1)};
                 if (next.commands - 1 != position.commands || next.tick < position.tick ||
                     row.number(3) != checksum(row.bytes(2), next)) {
                     throw BadInput({concat("it is damaged: the journal is broken after command ", position.commands)});
                 }
                 position = next;
                 NamedState(row.bytes(2)).read([&](Visitor& visit) {
                     all.emplace_back(next.tick, Command{}).second.fields(visit);
                 });
             });
    return all;
}

std::map<Position, std::uint64_t> Database::hashes() const {
    const std::scoped_lock lock(mutex_);
    std::map<Position, std::uint64_t> all;
    sql_.run("SELECT tick, commands, hash FROM hashes", {},
             [&](const Row& row) { all[{row.number(0), row.number(1)}] = row.number(2); });
    return all;
}

Tick Database::last_tick() const {
    const std::scoped_lock lock(mutex_);
    return sql_.number("SELECT max(tick) FROM progress");
}

void Database::check_pages() const {
    const std::scoped_lock lock(mutex_);
    sql_.run("PRAGMA quick_check(1)", {}, [](const Row& row) {
        if (row.text(0) != "ok") {
            throw BadInput({"it is damaged: " + printable(row.text(0))});
        }
    });
}

void Database::add_command(Position position, const Command& command) {
    const Bytes bytes = write_named([&](Visitor& visit) { const_cast<Command&>(command).fields(visit); });
    const std::scoped_lock lock(mutex_);
    sql_.transaction([&] {
        // One that was reported as failed may have been stored all the same.
        sql_.run("INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?)",
                 {position.commands, position.tick, bytes, checksum(bytes, position)});
        sql_.run("UPDATE progress SET tick = max(tick, ?)", {position.tick});
    });
}

void Database::note_tick(Tick tick) {
    const std::scoped_lock lock(mutex_);
    sql_.run("UPDATE progress SET tick = max(tick, ?)", {tick});
}

void Database::add_snapshot(Position position, const Snapshot& snapshot, bool renews) {
    std::unique_lock lock(mutex_);
    const std::int64_t first = sql_.number("SELECT max(last_part) + 1 FROM snapshots");
    std::int64_t last = first;
    std::span<const std::byte> rest = snapshot.packed;
    for (; rest.size() > part_bytes; rest = rest.subspan(part_bytes)) {
        sql_.run("INSERT OR REPLACE INTO parts VALUES (?, ?)", {last++, rest.first(part_bytes)});
        lock.unlock();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        lock.lock();
    }
    sql_.transaction([&] {
        sql_.run("INSERT OR REPLACE INTO parts VALUES (?, ?)", {last, rest});
        sql_.run("DELETE FROM snapshots WHERE ? OR (tick = ? AND commands = ?)",
                 {std::int64_t{renews}, position.tick, position.commands});
        sql_.run("DELETE FROM hashes WHERE ? OR (tick = ? AND commands = ?)",
                 {std::int64_t{renews}, position.tick, position.commands});
        sql_.run("DELETE FROM journal WHERE ?", {std::int64_t{renews}});
        sql_.run("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)",
                 {first, last, position.tick, position.commands, checksum(snapshot.packed, position)});
        sql_.run("INSERT INTO hashes VALUES (?, ?, ?)",
                 {position.tick, position.commands, static_cast<std::int64_t>(snapshot.hash)});
        sql_.run("DELETE FROM snapshots WHERE first_part > (SELECT min(first_part) FROM snapshots) "
                 "AND first_part NOT IN (SELECT first_part FROM snapshots ORDER BY first_part DESC LIMIT 3)");
        sql_.run(
            "DELETE FROM parts WHERE NOT EXISTS (SELECT 1 FROM snapshots WHERE id BETWEEN first_part AND last_part)");
        // The older hashes are thinned to every other, whenever there are a thousand.
        sql_.run("DELETE FROM hashes WHERE (SELECT count(*) FROM hashes) > 1000 AND rowid IN "
                 "(SELECT id FROM (SELECT rowid AS id, row_number() OVER (ORDER BY rowid) AS place FROM hashes) WHERE "
                 "place % 2 = 0)");
        sql_.run("UPDATE progress SET tick = max(tick, ?)", {position.tick});
    });
}

} // namespace croft
