#include "tables.hpp"

#include <ranges>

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

/// The identity is part -1, where format 1 has room for it.
constexpr const char* select_identity = "SELECT bytes FROM parts WHERE id = -1";
constexpr const char* select_origin = "SELECT checksum FROM snapshots ORDER BY first_part LIMIT 1";

/// None if there is no row, or it cannot be read.
std::optional<std::int64_t> readable_number(const Sql& sql, const char* statement) {
    std::optional<std::int64_t> found;
    meets_damage([&] { sql.run(statement, {}, [&](const Row& row) { found = row.number(0); }); });
    return found;
}

void run_page_check(const Sql& sql, const char* pragma) {
    sql.run(pragma, {}, [](const Row& row) {
        if (row.text(0) != "ok") {
            throw Damage({"it is damaged: " + printable(row.text(0))});
        }
    });
}

void read_progress(const Sql& sql, History& history) {
    const bool damaged = meets_damage([&] {
        run_page_check(sql, "PRAGMA quick_check(progress)");
        if (sql.number("SELECT count(*) = 1 AND typeof(tick) = 'integer' FROM progress") == 0) {
            throw Damage({"it is damaged: it has no last tick"});
        }
        history.end.tick = sql.number("SELECT tick FROM progress");
    });
    if (damaged) {
        history.damaged.emplace_back("its note of the last tick");
    }
}

/// Adds the row to the journal if its checksum is right.
bool take_entry(const Row& row, History& history) {
    const Position position{row.number(0), row.number(1)};
    const auto bytes = row.bytes(2);
    if (position.commands < 1 || row.number(3) != checksum(bytes, position)) {
        return false;
    }
    history.journal[position.commands] = {position.tick, Bytes(bytes.begin(), bytes.end()), row.number(3)};
    history.end = {std::max(history.end.tick, position.tick), std::max(history.end.commands, position.commands)};
    return true;
}

/// `history.end` starts at the newest snapshot.
void read_journal(const Sql& sql, std::span<const Position> snapshots, History& history) {
    std::vector<std::int64_t> bad_rows;
    const auto scan_meets_damage = [&](std::int64_t first) {
        return meets_damage([&] {
            sql.run("SELECT tick, sequence, command, checksum FROM journal WHERE sequence >= ? ORDER BY sequence",
                    {first}, [&](const Row& row) {
                        if (!take_entry(row, history)) {
                            bad_rows.push_back(row.number(1));
                        }
                    });
        });
    };
    bool damaged = scan_meets_damage(1);
    if (damaged) {
        // A scan stops at a bad page. Each snapshot needs only what comes after it, which may lie beyond that page.
        for (const Position snapshot : snapshots) {
            scan_meets_damage(snapshot.commands + 1);
        }
    }
    bool last_row_is_whole = false;
    damaged |= meets_damage([&] {
        sql.run("SELECT tick, sequence, command, checksum FROM journal ORDER BY sequence DESC LIMIT 1", {},
                [&](const Row& row) { last_row_is_whole = take_entry(row, history); });
    });
    if (std::ranges::contains(bad_rows, history.end.commands + 1)) {
        ++history.end.commands;
    }
    if (damaged || !bad_rows.empty() || !history.leads_on_from(snapshots.front())) {
        history.damaged.emplace_back("its journal");
        history.end_is_known = last_row_is_whole;
    }
}

/// Gives the number of the last part.
std::int64_t write_parts(const Sql& sql, std::int64_t first, std::span<const Bytes> pieces, const Transact& transact) {
    std::int64_t id = first;
    Bytes part;
    const auto write_part = [&] {
        transact(
            [&] { sql.run("INSERT OR REPLACE INTO parts VALUES (?, ?)", {id, std::span<const std::byte>(part)}); });
        part.clear();
        ++id;
    };
    for (std::span<const std::byte> rest : pieces) {
        while (!rest.empty()) {
            const std::size_t taken = std::min<std::size_t>(rest.size(), part_bytes - part.size());
            part.append_range(rest.first(taken));
            rest = rest.subspan(taken);
            if (part.size() == part_bytes) {
                write_part();
            }
        }
    }
    if (!part.empty()) {
        write_part();
    }
    return id - 1;
}

void list_snapshot(const Sql& sql, std::int64_t first, std::int64_t last, Position position, std::int64_t sum) {
    sql.run("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", {first, last, position.tick, position.commands, sum});
}

void write_hash(const Sql& sql, Position position, std::uint64_t hash) {
    sql.run("INSERT INTO hashes VALUES (?, ?, ?)", {position.tick, position.commands, static_cast<std::int64_t>(hash)});
}

} // namespace

void check_tables(const Sql& sql) {
    if (sql.number("PRAGMA application_id") != application_id) {
        throw Damage({sql.file_size() == 0 ? "it is empty, and so not a Croft world" : "it is not a Croft world"});
    }
    if (const std::int64_t format = sql.number("PRAGMA user_version"); format > file_format) {
        throw BadInput({concat("it is from a newer release, with file format ", format, "; this one, ", release(),
                               ", reads format ", file_format)});
    }
    // The newest pages of a file in WAL mode are in its log.
    if (!sql.uses_a_log() && sql.file_size() < sql.size_of_pages()) {
        throw Damage({"it is cut short"});
    }
    Keys found;
    // ANALYZE adds tables of SQLite's own.
    sql.run("SELECT sql FROM sqlite_schema WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat[1-4]') "
            "ORDER BY name LIMIT 9",
            {}, [&](const Row& row) { found.push_back(row.text(0)); });
    if (!std::ranges::equal(found, tables)) {
        throw Damage({"it is damaged: its tables are not those of a world"});
    }
}

void check_pages(const Sql& sql) {
    run_page_check(sql, "PRAGMA quick_check(1)");
}

void check_everything(const Sql& sql) {
    check_pages(sql);
    for (const Position position : read_snapshot_positions(sql)) {
        read_snapshot(sql, position);
    }
    if (const Keys damaged = read_history(sql).damaged; !damaged.empty()) {
        throw Damage({concat("it is damaged: ", damaged.front(), " cannot be read in full")});
    }
}

std::vector<Position> read_snapshot_positions(const Sql& sql) {
    std::vector<Position> all;
    sql.run("SELECT tick, commands FROM snapshots ORDER BY first_part LIMIT 16", {}, [&](const Row& row) {
        // Past these limits, a step to the next command would overflow.
        if (row.number(1) >= 0 && row.number(1) < INT64_MAX - 1) {
            all.push_back({row.number(0), row.number(1)});
        }
    });
    if (all.empty()) {
        throw Damage({"it is damaged: it has no snapshot"});
    }
    return all;
}

Bytes read_snapshot(const Sql& sql, Position position) {
    Bytes packed;
    std::int64_t stored = 0;
    sql.run("SELECT bytes, checksum FROM (SELECT * FROM snapshots WHERE tick = ? AND commands = ? LIMIT 1) "
            "CROSS JOIN parts WHERE id BETWEEN first_part AND last_part ORDER BY id",
            {position.tick, position.commands}, [&](const Row& row) {
                packed.append_range(row.bytes(0));
                stored = row.number(1);
            });
    if (stored != checksum(packed, position)) {
        throw Damage({"it is damaged: a checksum is wrong"});
    }
    return packed;
}

History read_history(const Sql& sql) {
    History history;
    history.origin = sql.number(select_origin);
    history.identity = readable_number(sql, select_identity).value_or(history.origin);
    // The tick is read before the journal, so that even while the file is written to, no command before it is missed.
    read_progress(sql, history);
    const Tick noted = history.end.tick;
    const auto snapshots = read_snapshot_positions(sql);
    history.end = snapshots.back();
    read_journal(sql, snapshots, history);
    // To run on past commands that may be lost would give a world that never was.
    if (history.end_is_known) {
        history.end.tick = std::max(history.end.tick, noted);
    }
    return history;
}

Hashes read_hashes(const Sql& sql, Keys& damaged) {
    Hashes all;
    const bool unreadable = meets_damage([&] {
        run_page_check(sql, "PRAGMA quick_check(hashes)");
        sql.run("SELECT tick, commands, hash FROM hashes", {},
                [&](const Row& row) { all[{row.number(0), row.number(1)}] = row.number(2); });
    });
    if (unreadable) {
        damaged.emplace_back("its list of past hashes");
        return {};
    }
    return all;
}

Contents read_contents(const Sql& sql) {
    Contents contents{read_history(sql)};
    contents.hashes = read_hashes(sql, contents.history.damaged);
    for (const Position position : read_snapshot_positions(sql)) {
        if (meets_damage([&] { contents.snapshots.push_back({position, read_snapshot(sql, position)}); })) {
            contents.history.damaged.push_back(concat("its snapshot of tick ", position.tick));
        }
    }
    return contents;
}

Signature read_signature(const Sql& sql) {
    Signature signature;
    for (const char* statement :
         {select_identity, select_origin, "SELECT max(id) FROM parts", "SELECT tick FROM progress",
          "SELECT checksum FROM snapshots ORDER BY first_part DESC LIMIT 1",
          "SELECT checksum FROM journal ORDER BY sequence DESC LIMIT 1"}) {
        signature.push_back(readable_number(sql, statement));
    }
    return signature;
}

void write_contents(const Sql& sql, const Contents& contents) {
    sql.run("PRAGMA auto_vacuum = FULL");
    sql.transaction([&] {
        sql.run(concat("PRAGMA application_id = ", application_id).c_str());
        sql.run(concat("PRAGMA user_version = ", file_format).c_str());
        std::ranges::for_each(tables, [&](const char* table) { sql.run(table); });
        sql.run("INSERT INTO progress VALUES (?)", {contents.history.end.tick});
        sql.run("INSERT INTO parts VALUES (-1, ?)", {contents.history.identity});
        std::int64_t first = 0;
        for (const auto& [position, packed] : contents.snapshots) {
            const std::int64_t last = write_parts(sql, first, {&packed, 1}, [](const auto& work) { work(); });
            list_snapshot(sql, first, last, position, checksum(packed, position));
            first = last + 1;
        }
        for (const auto& [position, hash] : contents.hashes) {
            write_hash(sql, position, hash);
        }
        for (const auto& [sequence, entry] : contents.history.journal) {
            write_command(sql, sequence, entry);
        }
    });
}

void write_command(const Sql& sql, std::int64_t sequence, const JournalEntry& entry) {
    // One that was reported as failed may have been stored all the same.
    sql.run("INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?)",
            {sequence, entry.tick, entry.command, entry.checksum});
}

void write_tick(const Sql& sql, Tick tick) {
    sql.run("UPDATE progress SET tick = max(tick, ?)", {tick});
}

void write_snapshot(const Sql& sql, Position position, const Snapshot& snapshot, const Transact& transact) {
    std::int64_t first = 0;
    transact([&] { first = sql.number("SELECT max(last_part) + 1 FROM snapshots"); });
    const std::int64_t last = write_parts(sql, first, snapshot.packed, transact);
    const std::int64_t sum = checksum(snapshot.packed, position);
    transact([&] {
        // A file with no identity keeps the one that it has gone by, whatever becomes of its first snapshot.
        sql.run("INSERT OR IGNORE INTO parts VALUES (-1, ?)", {sql.number(select_origin)});
        sql.run("DELETE FROM snapshots WHERE tick = ? AND commands = ?", {position.tick, position.commands});
        sql.run("DELETE FROM hashes WHERE tick = ? AND commands = ?", {position.tick, position.commands});
        list_snapshot(sql, first, last, position, sum);
        write_hash(sql, position, snapshot.hash);
        sql.run("DELETE FROM snapshots WHERE first_part > (SELECT min(first_part) FROM snapshots) "
                "AND first_part NOT IN (SELECT first_part FROM snapshots ORDER BY first_part DESC LIMIT 3)");
        sql.run("DELETE FROM parts WHERE id >= 0 AND "
                "NOT EXISTS (SELECT 1 FROM snapshots WHERE id BETWEEN first_part AND last_part)");
        // The older hashes are thinned to every other, whenever there are a thousand.
        sql.run("DELETE FROM hashes WHERE (SELECT count(*) FROM hashes) > 1000 AND rowid IN "
                "(SELECT id FROM (SELECT rowid AS id, row_number() OVER (ORDER BY rowid) AS place FROM hashes) WHERE "
                "place % 2 = 0)");
        write_tick(sql, position.tick);
    });
}

} // namespace croft
