// A world on disk: one SQLite file, with a few snapshots and a journal of every command since the first of them.
//
// Whatever a call has returned from is durable. A crash at any moment leaves a file that opens, at a state that the
// world really had. Opening or loading a file that is refused changes nothing in it. See docs/saves.md.
#pragma once

#include <croft/world/archive.hpp>

namespace croft {

/// A moment in a world's history.
struct Position {
    Tick tick = 0;
    std::int64_t commands = 0; ///< how many had been given by then

    friend auto operator<=>(Position, Position) = default;
};

/// A snapshot, run forward through the journal.
class Replay {
public:
    World& world() { return *start_.world; }
    std::unique_ptr<World> take_world() { return std::move(start_.world); }
    /// The tick that the file has got to.
    Tick end() const { return end_; }
    /// As `Unarchived` has them.
    bool upgraded() const { return start_.upgraded; }
    const std::string& release() const { return start_.release; }

    /// Runs to a tick, and carries out the commands that were given on it.
    void run_to(Tick tick);
    /// How many stored hashes it has passed, and the tick of the first that it did not match.
    int hashes_checked() const { return checked_; }
    std::optional<Tick> departed_at() const { return departed_at_; }

private:
    friend class WorldFile;
    void check_hash();

    Unarchived start_;
    Tick end_ = 0;
    std::int64_t commands_ = 0;
    std::deque<std::pair<Tick, Command>> journal_;
    std::map<Position, std::uint64_t> hashes_;
    int checked_ = 0;
    std::optional<Tick> departed_at_;
};

class Autosaver;
class Database;

class WorldFile {
public:
    static constexpr std::string_view extension = ".croft";
    /// Of a snapshot, unpacked.
    static constexpr std::size_t max_snapshot_bytes = std::size_t{4} << 30;

    enum class Access : std::uint8_t { read, write };
    /// One process can have a file open to write, or any number to read.
    static Result<WorldFile> open(const std::string& path, Access access);
    /// A new file, open to write. It replaces whatever is at `path`, all at once, unless that is a world in use. If the
    /// world was loaded from `history`, which must not have been written to since, the new file takes that over.
    static Result<WorldFile> create(const std::string& path, const World& world, const WorldFile* history = nullptr);
    /// By its name, or else its first bytes.
    static bool looks_like_one(const std::string& path);

    WorldFile(WorldFile&&) noexcept;
    WorldFile& operator=(WorldFile&&) noexcept;
    /// Waits for an autosave that is under way. It does not save.
    ~WorldFile();

    const std::string& path() const;

    /// The world as it last was: the newest snapshot that is whole, and the journal after that. If the file is open to
    /// write and the world is upgraded, a copy is kept first.
    Result<std::unique_ptr<World>> load(const Rules& rules, int threads = 1);
    /// What the user should be told of that: a damaged snapshot, an upgrade, a journal that no longer replays.
    const Keys& notes() const { return notes_; }
    /// From the oldest snapshot.
    Result<Replay> replay(const Rules& rules, int threads = 1) const;
    /// Reads every page, snapshot and command.
    Result<> verify() const;

    // These take the world that was loaded or that the file was created from. They fail if the file cannot be written,
    // and can be tried again.

    /// Call it before `World::apply`, for every command, whether or not the world then refuses it.
    Result<> record(const World& world, const Command& command);
    /// Call it after every step. Now and then it notes the tick or takes a snapshot, in the background, and it reports
    /// the failure of an earlier one.
    Result<> autosave(const World& world);
    /// Starts that snapshot now, unless one is under way.
    void start_snapshot(const World& world);
    /// A snapshot now.
    Result<> save(const World& world);

private:
    explicit WorldFile(std::unique_ptr<Database> database);
    Replay replay_from(Position snapshot, const Rules& rules, int threads) const;
    void keep_copy(const std::string& release);
    Autosaver& autosaver();

    std::unique_ptr<Database> database_;
    std::unique_ptr<Autosaver> autosaver_;
    std::int64_t commands_ = 0;
    bool renews_ = false; ///< whether what is in the file no longer leads to the loaded world
    Keys notes_;
};

} // namespace croft
