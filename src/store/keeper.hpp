// Keeps a world on disk, whatever becomes of its file. Every failure throws BadInput or filesystem_error.
//
// The history is also held in memory. When a write finds the file gone or changed, the world is written out again from
// that, from the world itself, and from whatever snapshots can still be had.
#pragma once

#include "autosaver.hpp"

namespace croft {

class Keeper {
public:
    Keeper(const std::string& path, WorldFile::Access access);

    const std::string& path() const { return path_; }
    bool writes() const { return writes_; }
    std::filesystem::perms permissions() const { return permissions_; }
    /// It throws between losing the file and writing it out again.
    Database& database() const;

    void record(const World& world, const Command& command);
    void autosave(const World& world);
    void start_snapshot(const World& world);
    void save(const World& world);

    /// Of the world that was loaded, or that the file was created from.
    History history;
    Tick snapshot_tick = 0; ///< of the snapshot that autosave first counts from
    Keys notes;

private:
    using Clock = std::chrono::steady_clock;

    Position position_of(const World& world) const { return {world.tick(), history.end.commands}; }
    Autosaver& autosaver();
    /// If `work` finds the file displaced, the world is written out again, as it is at `position`.
    void write(const World& world, Position position, const std::function<void()>& work);
    void let_go_of_the_file();
    void write_out_again(const World& world, Position position);
    /// False if something is there that must not be replaced.
    bool move_into(const std::string& absolute, const World& world, Position position);
    void take_back_snapshot(Position position);
    bool write_out_to(const std::string& absolute, const World& world, Position position);

    std::string path_;
    std::string absolute_;
    bool writes_;
    std::filesystem::perms permissions_;
    std::unique_ptr<Database> database_;
    std::unique_ptr<Autosaver> autosaver_; ///< after the database, which it needs until it ends

    // While there is no database:
    std::string displacement_;
    Contents rescued_;
    Clock::time_point next_try_;
};

} // namespace croft
