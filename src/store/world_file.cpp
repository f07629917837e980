#include "about.hpp"
#include "destination.hpp"
#include "keeper.hpp"

#include <fstream>

namespace croft {
namespace {

/// Autosave leaves a tenth of this between snapshots at most.
constexpr Tick longest_recovery = 10'000'000;

void note_damage(const History& history, Keys& notes) {
    for (const std::string& part : history.damaged) {
        notes.push_back(
            concat(part, " is damaged, so the world was opened from what is whole, at tick ", history.end.tick));
    }
    if (!history.end_is_known) {
        notes.push_back(concat("any orders that were given after its first ", history.end.commands, " are lost"));
    }
}

void keep_copy(Keeper& keeper, const std::string& label) {
    int number = 1;
    while (std::filesystem::exists(std::filesystem::symlink_status(labelled_path(keeper.path(), label, number)))) {
        ++number;
    }
    const std::string copy = labelled_path(keeper.path(), label, number);
    Destination(copy).publish(keeper.permissions(), [&](const Sql& built) {
        keeper.database().read([&](const Sql& source) { built.copy_from(source); });
    });
    keeper.notes.push_back("a copy as it was is kept in " + printable(copy));
}

std::string label_of(std::string release) {
    std::erase_if(release, [](char letter) { return letter != '.' && (letter < '0' || letter > '9'); });
    return release;
}

} // namespace

WorldFile::WorldFile(const std::string& path, Access access) : keeper_(std::make_unique<Keeper>(path, access)) {}
WorldFile::WorldFile(WorldFile&&) noexcept = default;
WorldFile& WorldFile::operator=(WorldFile&&) noexcept = default;
WorldFile::~WorldFile() = default;

const std::string& WorldFile::path() const {
    return keeper_->path();
}

const Keys& WorldFile::notes() const {
    return keeper_->notes;
}

bool WorldFile::looks_like_one(const std::string& path) {
    std::error_code ignored;
    std::string first(15, ' ');
    return folded(path).ends_with(extension) ||
           (std::filesystem::is_regular_file(path, ignored) &&
            std::ifstream(path, std::ios::binary).read(first.data(), std::ssize(first)) && first == "SQLite format 3");
}

Result<WorldFile> WorldFile::open(const std::string& path, Access access) {
    return about(path, [&] {
        check_is_file(path);
        return WorldFile(path, access);
    });
}

Contents WorldFile::contents_with(const World& world) const {
    Contents contents;
    if (!renews_) {
        contents = keeper_->database().read(read_contents);
    }
    contents.history = keeper_->history;
    contents.history.end.tick = world.tick();
    contents.drop_stranded_snapshots();
    contents.add(contents.history.end, Snapshot::of(world));
    return contents;
}

Result<WorldFile> WorldFile::create(const std::string& path, const World& world, const WorldFile* history) {
    auto created = about(path, [&] {
        Destination destination(path);
        Contents contents;
        if (history != nullptr) {
            contents = history->contents_with(world);
        } else {
            contents.history = History::of_a_new_world();
            contents.history.end.tick = world.tick();
            contents.add(contents.history.end, Snapshot::of(world));
        }
        destination.publish(std::nullopt, contents);
        WorldFile file(path, Access::write);
        file.keeper_->history = std::move(contents.history);
        file.keeper_->snapshot_tick = world.tick();
        return file;
    });
    return std::move(created).transform_error(unwritten);
}

Replay WorldFile::replay_from(Position snapshot, const History& history, const Rules& rules, int threads) const {
    const auto unpacked = [&](const Sql& sql) { return Snapshot::unpack(read_snapshot(sql, snapshot)); };
    Replay replay;
    replay.journal_ = history.commands_after(snapshot);
    replay.start_ = or_throw(unarchive(keeper_->database().read(unpacked), rules, threads));
    require(replay.world().tick() == snapshot.tick, "a snapshot is not of the tick that it is filed under");
    replay.commands_ = snapshot.commands;
    replay.end_ = history.end.tick;
    return replay;
}

Result<Replay> WorldFile::replay(const Rules& rules, int threads) const {
    return about(path(), [&] {
        const Database& database = keeper_->database();
        History history = database.read(read_history);
        Replay replay = replay_from(database.read(read_snapshot_positions).front(), history, rules, threads);
        if (!replay.upgraded()) {
            replay.hashes_ = database.read([&](const Sql& sql) { return read_hashes(sql, history.damaged); });
        }
        // A replay is asked for as proof, which part of a history is not.
        if (!history.damaged.empty()) {
            throw BadInput({concat("it is damaged: ", history.damaged.front(), " cannot be read in full")});
        }
        return replay;
    });
}

Replay WorldFile::newest_whole_replay(const Rules& rules, int threads) {
    const auto snapshots = keeper_->database().read(read_snapshot_positions);
    auto snapshot = snapshots.rbegin();
    const auto attempt = [&] {
        return about("", [&] { return replay_from(*snapshot, keeper_->history, rules, threads); });
    };
    Result<Replay> replay = attempt();
    const Error newest = replay ? Error{} : replay.error();
    while (!replay && replay.error().cause.starts_with("it is damaged") && ++snapshot != snapshots.rend()) {
        replay = attempt();
    }
    if (!replay) {
        throw BadInput(newest);
    }
    if (snapshot != snapshots.rbegin()) {
        keeper_->notes.push_back(concat("the newest snapshot is damaged, so the one of tick ", snapshot->tick,
                                        " and the journal were used"));
    } else if (replay->end() - snapshot->tick > longest_recovery) {
        throw BadInput({concat("it is damaged: it claims to be at tick ", replay->end(), ", past the limit of ",
                               longest_recovery, " after its last snapshot")});
    }
    return *std::move(replay);
}

bool WorldFile::run_to_the_end(Replay& replay, const Rules& rules, int threads) {
    History& history = keeper_->history;
    const Position snapshot{replay.world().tick(), replay.commands_};
    // A step may count its tick even though it throws, so the last good one is counted here.
    Tick reached = snapshot.tick;
    try {
        replay.run_to(reached);
        while (reached < replay.end()) {
            replay.world().step();
            replay.run_to(++reached);
        }
        return true;
    } catch (const std::logic_error& fault) {
        // It would fail the same way every time, so the world opens as it was just before.
        const Position failed{reached, replay.commands_};
        keeper_->notes.push_back(concat("its journal, which runs to tick ", replay.end(),
                                        ", could be followed only to tick ", failed.tick, ": ", fault.what()));
        history.journal.erase(history.journal.upper_bound(failed.commands), history.journal.end());
        history.end = failed;
        replay.take_world();
        replay = replay_from(snapshot, history, rules, threads);
        replay.run_to(failed.tick);
        return false;
    }
}

Result<std::unique_ptr<World>> WorldFile::load(const Rules& rules, int threads) {
    return about(path(), [&] {
        Database& database = keeper_->database();
        Keys& notes = keeper_->notes;
        History& history = keeper_->history;
        notes.clear();
        history = database.read(read_history);
        Hashes hashes = database.read([&](const Sql& sql) { return read_hashes(sql, history.damaged); });
        // A bad page that loading never reads, such as one of an old snapshot, could still fail a later write.
        if (keeper_->writes() && history.damaged.empty() && meets_damage([&] { database.read(check_pages); })) {
            history.damaged.emplace_back("one of its pages");
        }
        note_damage(history, notes);
        Replay replay = newest_whole_replay(rules, threads);
        const bool damaged = !notes.empty();
        const Position snapshot{replay.world().tick(), replay.commands_};
        const bool replays = snapshot != history.end;
        if (!replay.upgraded()) {
            hashes.erase(snapshot);
            replay.hashes_ = std::move(hashes);
        }
        const bool reached_the_end = run_to_the_end(replay, rules, threads);
        renews_ = replay.upgraded() || replay.departed_at() || !reached_the_end;
        if (replay.upgraded()) {
            notes.push_back(
                concat("it was saved by release ", replay.release(),
                       ", or with other rules, and has been upgraded; its earlier history can no longer be replayed"));
        }
        if (const Keys& unread = replay.unread(); !unread.empty()) {
            notes.push_back(concat("it has ", counted(std::ssize(unread), "saved field"),
                                   " that this program does not read, such as ", in_quotes(unread.front())));
        }
        if (renews_ && replays && reached_the_end) {
            notes.push_back(
                concat("the journal after tick ", snapshot.tick,
                       " was run by rules that have changed, so the world may differ a little from how it was left"));
        }
        keeper_->snapshot_tick = snapshot.tick;
        if (keeper_->writes() && (renews_ || damaged)) {
            keep_copy(*keeper_, renews_ ? label_of(replay.release()) : "damaged");
            const Contents contents = contents_with(replay.world());
            database.rewrite(contents);
            history.origin = contents.history.origin;
            renews_ = false;
        }
        return replay.take_world();
    });
}

Result<> WorldFile::verify() const {
    return about(path(), [&] {
        keeper_->database().read([](const Sql& sql) {
            check_everything(sql);
            const auto snapshots = read_snapshot_positions(sql);
            read_history(sql).commands_after(snapshots.front());
            for (const Position position : snapshots) {
                Snapshot::unpack(read_snapshot(sql, position));
            }
        });
    });
}

Keeper& WorldFile::writer() {
    require(keeper_->writes(), "the world file is not open to write");
    return *keeper_;
}

Result<> WorldFile::record(const World& world, const Command& command) {
    Keeper& keeper = writer();
    return about(path(), [&] { keeper.record(world, command); }).transform_error(unwritten);
}

Result<> WorldFile::autosave(const World& world) {
    Keeper& keeper = writer();
    return about(path(), [&] { keeper.autosave(world); }).transform_error(unwritten);
}

void WorldFile::start_snapshot(const World& world) {
    writer().start_snapshot(world);
}

Result<> WorldFile::save(const World& world) {
    Keeper& keeper = writer();
    return about(path(), [&] { keeper.save(world); }).transform_error(unwritten);
}

} // namespace croft
