// The tables of a world file. Any thread may call it. Every failure throws BadInput.
#pragma once

#include "snapshot.hpp"
#include "sql.hpp"

#include <croft/store/world_file.hpp>

#include <mutex>

namespace croft {

class Database {
public:
    Database(const std::string& path, WorldFile::Access access);
    /// Builds a file beside `path`, empty or as a copy of `source`, lets `fill` add to it, and moves it into place.
    static void publish(const std::string& path, const Database* source, const std::function<void(Database&)>& fill);

    const std::string& path() const { return path_; }
    bool writable() const { return writable_; }

    /// Oldest first.
    std::vector<Position> snapshots() const;
    /// Unpacked.
    Bytes snapshot(Position position) const;
    std::deque<std::pair<Tick, Command>> commands_after(Position position) const;
    std::map<Position, std::uint64_t> hashes() const;
    /// The last that the file knows of.
    Tick last_tick() const;
    void check_pages() const;

    /// `position` is that after it.
    void add_command(Position position, const Command& command);
    void note_tick(Tick tick);
    /// The first snapshot and the newest few are kept; or, if it `renews` the file, this alone, with no history.
    void add_snapshot(Position position, const Snapshot& snapshot, bool renews = false);

private:
    explicit Database(const std::string& path);
    void check_tables() const;

    std::string path_;
    bool writable_;
    Sql sql_;
    mutable std::mutex mutex_;
};

} // namespace croft
