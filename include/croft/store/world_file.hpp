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
    const Keys& unread() const { return start_.unread; }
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

class Keeper;
struct Contents;
struct History;

class WorldFile {
public:
    static constexpr std::string_view extension = ".croft";
    /// Of a snapshot, unpacked.
    static constexpr std::size_t max_snapshot_bytes = std::size_t{4} << 30;

    enum class Access : std::uint8_t { read, write };
    /// One process can have a file open to write, or any number to read. To write, the file and its folder must not be
    /// read-only.
    static Result<WorldFile> open(const std::string& path, Access access);
    /// A new file, open to write. It replaces whatever is at `path`, all at once, unless that is read-only or a world
    /// in use. A link is written through. If the world was loaded from `history`, the new file takes that over.
    static Result<WorldFile> create(const std::string& path, const World& world, const WorldFile* history = nullptr);
    /// Writes `copy` as one closed file, with every command that `path` had when the call began. A process that has
    /// `path` open is not held up. It replaces only an empty file, or a copy of the same world with nothing that `path`
    /// lacks. An error names whichever of the two is at fault.
    static Result<> back_up(const std::string& path, const std::string& copy);
    /// By its name, or else its first bytes.
    static bool looks_like_one(const std::string& path);

    WorldFile(WorldFile&&) noexcept;
    WorldFile& operator=(WorldFile&&) noexcept;
    /// Waits for an autosave that is under way. It does not save.
    ~WorldFile();

    /// Where the world is. It changes if another file takes its place while it is open.
    const std::string& path() const;

    /// The world as it last was: the newest snapshot that is whole, and the journal after that. If the file is open to
    /// write and the world is upgraded or the file is damaged, a copy is kept, and the file is rewritten whole.
    Result<std::unique_ptr<World>> load(const Rules& rules, int threads = 1);
    /// What the user should be told of that: damage, an upgrade, a journal that no longer replays. A line is added
    /// each time that the world has to be written out again.
    const Keys& notes() const;
    /// From the oldest snapshot.
    Result<Replay> replay(const Rules& rules, int threads = 1) const;
    /// Reads every page, snapshot and command.
    Result<> verify() const;

    // These take the world that was loaded or that the file was created from. They fail if the file cannot be written,
    // and can be tried again. If it has been moved, deleted, replaced or overwritten, they write the world out again:
    // to the same path if that loses nothing, or else to NAME.recovered.croft.

    /// Call it before `World::apply`, for every command, whether or not the world then refuses it.
    Result<> record(const World& world, const Command& command);
    /// Call it after every step. Now and then it notes the tick or takes a snapshot, in the background, and it reports
    /// the failure of an earlier one.
    Result<> autosave(const World& world);
    /// Starts that snapshot now, unless one is under way. The world may be stepped or destroyed while it is written.
    void start_snapshot(const World& world);
    /// A snapshot now.
    Result<> save(const World& world);

private:
    WorldFile(const std::string& path, Access access);
    Replay replay_from(Position snapshot, const History& history, const Rules& rules, int threads) const;
    Replay newest_whole_replay(const Rules& rules, int threads);
    /// False if a fault in a rule stops it short.
    bool run_to_the_end(Replay& replay, const Rules& rules, int threads);
    /// What is whole in the file and still leads to the world, with a snapshot of that.
    Contents contents_with(const World& world) const;
    Keeper& writer();

    std::unique_ptr<Keeper> keeper_;
    bool renews_ = false; ///< whether the snapshots in the file no longer lead to the loaded world
};

} // namespace croft
