// The tables of a world file: how they are read and written. Every failure throws BadInput.
#pragma once

#include "history.hpp"
#include "sql.hpp"

namespace croft {

/// Refuses a file that is not a world of a format that this release reads.
void check_tables(const Sql& sql);
void check_pages(const Sql& sql);
/// Reads every page, snapshot and command.
void check_everything(const Sql& sql);

/// Oldest first.
std::vector<Position> read_snapshot_positions(const Sql& sql);
/// Still packed.
Bytes read_snapshot(const Sql& sql, Position position);

// These three give what can be read, and name the rest in `damaged`.

History read_history(const Sql& sql);
Hashes read_hashes(const Sql& sql, Keys& damaged);
Contents read_contents(const Sql& sql);

/// A few numbers that between them change with every write, and differ from one world to another.
using Signature = std::vector<std::optional<std::int64_t>>;
Signature read_signature(const Sql& sql);

/// Into an empty database.
void write_contents(const Sql& sql, const Contents& contents);
void write_command(const Sql& sql, std::int64_t sequence, const JournalEntry& entry);
void write_tick(const Sql& sql, Tick tick);

/// Has `transact` run each of the transactions that add a snapshot. It is in the file once the last is done. The first
/// snapshot and the newest few are kept.
using Transact = std::function<void(const std::function<void()>&)>;
void write_snapshot(const Sql& sql, Position position, const Snapshot& snapshot, const Transact& transact);

} // namespace croft
