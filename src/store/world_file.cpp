#include "autosaver.hpp"

#include <filesystem>
#include <fstream>
#include <ranges>

namespace croft {
namespace {

/// Autosave leaves a tenth of this between snapshots at most.
constexpr Tick longest_recovery = 10'000'000;

/// Gives any failure the file's name. A file from a stranger may hold a world that breaks a rule's `require`.
template <class Work>
auto about(const std::string& path, const Work& work) -> Result<decltype(work())> {
    try {
        return catch_bad_input(work).transform_error(
            [&](const Error& error) { return Error{error.file.empty() ? error.cause : error.text(), path}; });
    } catch (const std::filesystem::filesystem_error& fault) {
        return std::unexpected(Error{fault.code().message(), path});
    } catch (const std::logic_error& fault) {
        return std::unexpected(Error{concat("it is damaged: ", fault.what()), path});
    }
}

Error unwritten(Error error) {
    error.cause = "cannot write it: " + error.cause;
    return error;
}

} // namespace

WorldFile::WorldFile(std::unique_ptr<Database> database) : database_(std::move(database)) {}
WorldFile::WorldFile(WorldFile&&) noexcept = default;
WorldFile::~WorldFile() = default;

WorldFile& WorldFile::operator=(WorldFile&& other) noexcept {
    // An autosave that is under way needs the old database.
    autosaver_ = std::move(other.autosaver_);
    database_ = std::move(other.database_);
    commands_ = other.commands_;
    renews_ = other.renews_;
    notes_ = std::move(other.notes_);
    return *this;
}

const std::string& WorldFile::path() const {
    return database_->path();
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
        if (!std::filesystem::is_regular_file(path)) {
            throw BadInput({std::filesystem::exists(path) ? "it is not a file, and so not a Croft world"
                                                          : "there is no such file"});
        }
        return WorldFile(std::make_unique<Database>(path, access));
    });
}

Result<WorldFile> WorldFile::create(const std::string& path, const World& world, const WorldFile* history) {
    const bool continues = history != nullptr && !history->renews_;
    const Position position{world.tick(), continues ? history->commands_ : 0};
    return about(path,
                 [&] {
                     Database::publish(path, continues ? history->database_.get() : nullptr,
                                       [&](Database& built) { built.add_snapshot(position, Snapshot::of(world)); });
                     WorldFile file(std::make_unique<Database>(path, Access::write));
                     file.commands_ = position.commands;
                     return file;
                 })
        .transform_error(unwritten);
}

Replay WorldFile::replay_from(Position snapshot, const Rules& rules, int threads) const {
    Replay replay;
    replay.start_ = or_throw(unarchive(database_->snapshot(snapshot), rules, threads));
    require(replay.world().tick() == snapshot.tick && snapshot.commands >= 0,
            "a snapshot is not of the tick that it is filed under");
    replay.commands_ = snapshot.commands;
    replay.journal_ = database_->commands_after(snapshot);
    replay.end_ =
        std::max({database_->last_tick(), snapshot.tick, replay.journal_.empty() ? 0 : replay.journal_.back().first});
    if (!replay.upgraded()) {
        replay.hashes_ = database_->hashes();
    }
    return replay;
}

Result<Replay> WorldFile::replay(const Rules& rules, int threads) const {
    return about(path(), [&] {
        const auto snapshots = database_->snapshots();
        require(!snapshots.empty(), "it has no snapshot");
        return replay_from(snapshots.front(), rules, threads);
    });
}

Result<std::unique_ptr<World>> WorldFile::load(const Rules& rules, int threads) {
    return about(path(), [&] {
        notes_.clear();
        const auto snapshots = database_->snapshots();
        require(!snapshots.empty(), "it has no snapshot");
        auto snapshot = snapshots.rbegin();
        const auto attempt = [&] { return about("", [&] { return replay_from(*snapshot, rules, threads); }); };
        Result<Replay> replay = attempt();
        const Error newest = replay ? Error{} : replay.error();
        while (!replay && replay.error().cause.starts_with("it is damaged") && ++snapshot != snapshots.rend()) {
            replay = attempt();
        }
        if (!replay) {
            throw BadInput(newest);
        }
        if (snapshot != snapshots.rbegin()) {
            notes_.push_back(concat("the newest snapshot is damaged, so the one of tick ", snapshot->tick,
                                    " and the journal were used"));
        } else if (replay->end() - snapshot->tick > longest_recovery) {
            throw BadInput({concat("it is damaged: it claims to be at tick ", replay->end(), ", past the limit of ",
                                   longest_recovery, " after its last snapshot")});
        }
        const bool replays = replay->end() > snapshot->tick || !replay->journal_.empty();
        replay->hashes_.erase(*snapshot);
        const Tick end = replay->end();
        bool cut_short = false;
        try {
            replay->run_to(end);
        } catch (const std::logic_error& fault) {
            // It would fail the same way every time, so the world opens as it was just before.
            const Position failed{replay->world().tick(), replay->commands_};
            replay->take_world();
            replay = or_throw(attempt());
            replay->journal_.resize(
                std::min<std::size_t>(replay->journal_.size(), failed.commands - snapshot->commands));
            replay->hashes_.clear();
            replay->run_to(failed.tick);
            cut_short = true;
            notes_.push_back(concat("its journal, which runs to tick ", end, ", could be followed only to tick ",
                                    failed.tick, ": ", fault.what()));
        }
        commands_ = replay->commands_;
        renews_ = replay->upgraded() || replay->departed_at() || cut_short;
        if (replay->upgraded()) {
            notes_.push_back(
                concat("it was saved by release ", replay->release(),
                       ", or with other rules, and has been upgraded; its earlier history can no longer be replayed"));
        }
        if (renews_ && replays && !cut_short) {
            notes_.push_back(
                concat("the journal after tick ", snapshot->tick,
                       " was run by rules that have changed, so the world may differ a little from how it was left"));
        }
        if (renews_ && database_->writable()) {
            keep_copy(replay->release());
            database_->add_snapshot({replay->world().tick(), commands_ = 0}, Snapshot::of(replay->world()), true);
            renews_ = false;
        }
        return replay->take_world();
    });
}

void WorldFile::keep_copy(const std::string& release) {
    std::string label = release;
    std::erase_if(label, [](char letter) { return letter != '.' && (letter < '0' || letter > '9'); });
    const std::string stem = std::filesystem::path(path()).replace_extension().string();
    std::string copy = concat(stem, ".", label, extension);
    for (int number = 2; std::filesystem::exists(copy); ++number) {
        copy = concat(stem, ".", label, "-", number, extension);
    }
    Database::publish(copy, database_.get(), [](Database&) {});
    notes_.push_back("a copy as it was is kept in " + printable(copy));
}

Result<> WorldFile::verify() const {
    return about(path(), [&] {
        database_->check_pages();
        for (const Position position : database_->snapshots()) {
            database_->snapshot(position);
            database_->commands_after(position);
        }
    });
}

Autosaver& WorldFile::autosaver() {
    require(database_->writable(), "the world file is not open to write");
    if (!autosaver_) {
        autosaver_ = std::make_unique<Autosaver>(*database_);
    }
    return *autosaver_;
}

Result<> WorldFile::record(const World& world, const Command& command) {
    autosaver();
    return about(path(),
                 [&] {
                     database_->add_command({world.tick(), commands_ + 1}, command);
                     ++commands_;
                 })
        .transform_error(unwritten);
}

Result<> WorldFile::autosave(const World& world) {
    return autosaver().after_step(world, {world.tick(), commands_}).transform_error([&](const Error& error) {
        return unwritten({error.cause, path()});
    });
}

void WorldFile::start_snapshot(const World& world) {
    autosaver().start_snapshot(world, {world.tick(), commands_});
}

Result<> WorldFile::save(const World& world) {
    autosaver().finish();
    return about(path(), [&] { database_->add_snapshot({world.tick(), commands_}, Snapshot::of(world)); })
        .transform_error(unwritten);
}

} // namespace croft
