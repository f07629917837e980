#include "database.hpp"

#include "connecting.hpp"

#include <thread>

namespace croft {

Database::Database(const std::string& path, WorldFile::Access access)
    : absolute_(std::filesystem::absolute(path).string()), real_(real_path(path)), id_(file_id(real_)),
      sql_(connect_to_world(real_, access)) {
    if (access == WorldFile::Access::write) {
        signatures_ = {read_signature(sql_)};
    }
}

Database::~Database() {
    // On closing, SQLite deletes the journal by its name, which another file's journal may have taken.
    if (displacement_ && file_id(real_ + "-journal") != journal_id_) {
        std::ignore = catch_bad_input([&] { sql_.run("PRAGMA journal_mode = PERSIST"); });
    }
}

bool Database::holds_what_was_written() const {
    sql_.forget_cached_pages();
    return (!size_ || sql_.file_size() == size_) && std::ranges::contains(signatures_, read_signature(sql_));
}

std::optional<std::string> Database::find_displacement() const {
    for (const std::string& name : {absolute_, real_}) {
        if (const auto id = file_id(name); id != id_) {
            return id ? "was replaced" : "was moved or deleted";
        }
    }
    if (!holds_what_was_written()) {
        return "was overwritten";
    }
    // Without its journal, a crash in the middle of a write could not be undone.
    if (journal_id_ && file_id(real_ + "-journal") != journal_id_) {
        return "lost its journal";
    }
    return std::nullopt;
}

void Database::check_in_place() {
    if (!displacement_) {
        displacement_ = find_displacement();
    }
    if (displacement_) {
        throw BadInput({concat("it ", *displacement_, " while it was open")});
    }
}

void Database::note_written(Signature signature) {
    signatures_ = {std::move(signature)};
    size_ = sql_.file_size();
    if (!journal_id_ && sql_.has_journal_open()) {
        journal_id_ = file_id(real_ + "-journal").value_or(FileId{});
    }
}

void Database::write(const std::function<void()>& work) {
    const std::scoped_lock lock(mutex_);
    check_in_place();
    const Signature before = read_signature(sql_);
    Signature written;
    try {
        sql_.leave_wal_mode();
        sql_.transaction([&] {
            work();
            written = read_signature(sql_);
        });
    } catch (const Damage&) {
        displacement_ = "was damaged";
        throw;
    } catch (const BadInput&) {
        signatures_ = {before, written};
        size_.reset();
        journal_id_.reset();
        check_in_place();
        throw;
    }
    note_written(written);
    check_in_place();
}

void Database::add_command(std::int64_t sequence, const JournalEntry& entry) {
    write([&] { write_command(sql_, sequence, entry); });
}

void Database::note_tick(Tick tick) {
    write([&] { write_tick(sql_, tick); });
}

void Database::add_snapshot(Position position, const Snapshot& snapshot) {
    write_snapshot(sql_, position, snapshot, [&](const std::function<void()>& work) {
        write(work);
        // Lets a command that is waiting go first.
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
}

void Database::rewrite(const Contents& contents) {
    const Sql fresh("", Sql::Mode::memory);
    write_contents(fresh, contents);
    const std::scoped_lock lock(mutex_);
    check_in_place();
    sql_.leave_wal_mode();
    sql_.copy_from(fresh);
    note_written(read_signature(fresh));
}

std::optional<std::string> Database::displacement() const {
    const std::scoped_lock lock(mutex_);
    return displacement_;
}

std::optional<Contents> Database::rescue() const {
    const std::scoped_lock lock(mutex_);
    std::optional<Contents> contents;
    std::ignore = catch_bad_input([&] {
        if (holds_what_was_written()) {
            contents = read_contents(sql_);
        }
    });
    return contents;
}

} // namespace croft
