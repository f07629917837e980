// What a world file holds, in memory. Every failure throws BadInput.
#pragma once

#include "snapshot.hpp"

#include <croft/store/world_file.hpp>

namespace croft {

std::int64_t checksum(std::span<const std::byte> bytes, Position position);
std::int64_t checksum(const Pieces& pieces, Position position);

struct JournalEntry {
    Tick tick = 0;
    Bytes command;
    std::int64_t checksum = 0;

    /// `position` is that after the command.
    static JournalEntry of(Position position, const Command& command);
};

/// Which world a file is of, and all that was done to it. A world follows from its start and its commands, so this is
/// enough to tell an earlier copy from one that has gone its own way.
struct History {
    /// Shared by every copy of a world. It is random, or in a file that has none stored, its `origin`.
    std::int64_t identity = 0;
    /// The checksum of the first snapshot.
    std::int64_t origin = 0;
    /// By sequence number, from 1. What cannot be read is left out.
    std::map<std::int64_t, JournalEntry> journal;
    Position end;
    /// False if the end of the journal is damaged, so that there may have been commands after `end`.
    bool end_is_known = true;
    /// The parts of the file that could not be read in full, in a user's words.
    Keys damaged;

    static History of_a_new_world();

    /// Whether the journal has every command from there to the end.
    bool leads_on_from(Position position) const;
    std::deque<std::pair<Tick, Command>> commands_after(Position position) const;
    /// Whether `other` is of the same world, and has no command and no stretch of time that this lacks.
    bool includes(const History& other) const;
};

struct StoredSnapshot {
    Position position;
    Bytes packed;
};

using Hashes = std::map<Position, std::uint64_t>;

struct Contents {
    History history;
    std::vector<StoredSnapshot> snapshots; ///< oldest first
    Hashes hashes;

    /// Makes it the newest snapshot.
    void add(Position position, Snapshot snapshot);
    /// Drops the snapshots that the journal does not lead on from.
    void drop_stranded_snapshots();
};

} // namespace croft
