#include "keeper.hpp"

#include "about.hpp"
#include "destination.hpp"

namespace croft {

Keeper::Keeper(const std::string& path, WorldFile::Access access)
    : path_(path), absolute_(std::filesystem::absolute(path).string()), writes_(access == WorldFile::Access::write),
      permissions_(std::filesystem::status(path).permissions()), database_(std::make_unique<Database>(path, access)) {}

Database& Keeper::database() const {
    if (!database_) {
        throw BadInput({concat("it ", displacement_, " while it was open")});
    }
    return *database_;
}

Autosaver& Keeper::autosaver() {
    if (!autosaver_) {
        autosaver_ = std::make_unique<Autosaver>(database(), snapshot_tick);
    }
    return *autosaver_;
}

void Keeper::record(const World& world, const Command& command) {
    const Position before = position_of(world);
    const Position after{before.tick, before.commands + 1};
    // It is in the history first, so that a world which is written out again has it.
    const JournalEntry& entry = history.journal[after.commands] = JournalEntry::of(after, command);
    history.end = after;
    try {
        write(world, before, [&] { database_->add_command(after.commands, entry); });
    } catch (...) {
        history.journal.erase(after.commands);
        history.end = before;
        throw;
    }
}

void Keeper::autosave(const World& world) {
    // Each try at writing the world out again costs a snapshot.
    if (database_ || Clock::now() >= next_try_) {
        write(world, position_of(world), [&] { or_throw(autosaver().after_step(world, position_of(world))); });
    }
}

void Keeper::start_snapshot(const World& world) {
    if (database_) {
        autosaver().start_snapshot(world, position_of(world));
    }
}

void Keeper::save(const World& world) {
    write(world, position_of(world), [&] {
        autosaver().finish();
        database_->add_snapshot(position_of(world), Snapshot::of(world));
    });
}

void Keeper::write(const World& world, Position position, const std::function<void()>& work) {
    history.end.tick = world.tick();
    if (database_) {
        const Result<> written = catch_bad_input(work);
        if (written || !database_->displacement()) {
            or_throw(written);
            return;
        }
        let_go_of_the_file();
    }
    next_try_ = Clock::now() + std::chrono::seconds(1);
    write_out_again(world, position);
}

void Keeper::let_go_of_the_file() {
    autosaver_.reset();
    displacement_ = database_->displacement().value_or("");
    rescued_ = database_->rescue().value_or(Contents{});
    database_.reset();
}

void Keeper::write_out_again(const World& world, Position position) {
    namespace fs = std::filesystem;
    constexpr int most_names = 1000;
    fs::create_directories(fs::path(absolute_).parent_path());
    const std::int64_t origin = history.origin;
    int number = 0;
    std::string place = absolute_;
    while (!move_into(place, world, position)) {
        if (++number > most_names) {
            throw BadInput({concat("it ", displacement_, " while it was open, and no name beside it is free")});
        }
        place = labelled_path(absolute_, "recovered", number);
    }
    const bool kept_history = history.origin == origin;
    snapshot_tick = position.tick;
    absolute_ = place;
    if (number > 0) {
        path_ = labelled_path(path_, "recovered", number);
    }
    // A relative path leads elsewhere if the working folder is what was moved or deleted.
    if (file_id(path_) != file_id(absolute_)) {
        path_ = absolute_;
    }
    notes.push_back(concat("the file ", displacement_,
                           " while it was open, so the world has been written out again, to ", printable(path_),
                           number > 0 ? "; what took its place was left as it is" : "",
                           kept_history ? "" : "; its history starts afresh"));
    rescued_ = {};
}

/// Writes the world out and opens that file, unless another world is there.
bool Keeper::move_into(const std::string& absolute, const World& world, Position position) {
    // Whatever deleted the file may do so again, before the new one is open.
    constexpr int most_tries = 8;
    for (int tries = 1; write_out_to(absolute, world, position); ++tries) {
        const Result<> opened =
            catch_bad_input([&] { database_ = std::make_unique<Database>(absolute, WorldFile::Access::write); });
        if (opened) {
            return true;
        }
        take_back_snapshot(position);
        if (tries == most_tries || std::filesystem::exists(absolute)) {
            or_throw(opened);
        }
    }
    return false;
}

/// After a try that failed, as the next takes its own.
void Keeper::take_back_snapshot(Position position) {
    rescued_.snapshots.pop_back();
    rescued_.hashes.erase(position);
}

bool Keeper::write_out_to(const std::string& absolute, const World& world, Position position) {
    std::optional<Destination> destination;
    const Result<bool> may_replace = about(absolute, [&] {
        if (destination.emplace(absolute).is_free()) {
            return true;
        }
        const History there = read_history(destination->occupant());
        if (!history.includes(there)) {
            return false;
        }
        if (rescued_.snapshots.empty()) {
            // An earlier copy has the snapshots that were overwritten. Those from before an upgrade are of no use here,
            // so such a copy is left alone.
            if (there.origin != history.origin) {
                return false;
            }
            rescued_ = read_contents(destination->occupant());
        }
        return true;
    });
    if (!may_replace && !std::filesystem::exists(std::filesystem::symlink_status(absolute))) {
        throw BadInput({concat("it ", displacement_, " while it was open, and ", may_replace.error().cause)});
    }
    if (!may_replace.value_or(false)) {
        return false;
    }
    rescued_.history = history;
    rescued_.drop_stranded_snapshots();
    rescued_.add(position, Snapshot::of(world));
    try {
        destination->publish(permissions_, rescued_);
    } catch (...) {
        take_back_snapshot(position);
        throw;
    }
    history.origin = rescued_.history.origin;
    return true;
}

} // namespace croft
