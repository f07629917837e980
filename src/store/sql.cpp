#include "sql.hpp"

#include <croft/core/text.hpp>

#include <sqlite3.h>

namespace croft {
namespace {

/// Long enough for a process that has just been killed to let go.
constexpr int lock_wait_ms = 200;

/// As a URI with its marks escaped, so that no part of a name is taken for an instruction.
std::string uri_of(const std::string& path, Sql::Mode mode) {
    if (mode == Sql::Mode::memory) {
        return ":memory:";
    }
    std::string uri = "file:";
    for (const char letter : path) {
        constexpr std::string_view marks = "%?#";
        constexpr std::array escapes{"%25", "%3f", "%23"};
        if (marks.contains(letter)) {
            uri += escapes[marks.find(letter)];
        } else {
            uri += letter;
        }
    }
    return mode == Sql::Mode::alone ? uri + "?immutable=1" : uri;
}

} // namespace

bool meets_damage(const std::function<void()>& work) {
    try {
        work();
        return false;
    } catch (const Damage&) {
        return true;
    }
}

std::int64_t Row::number(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::span<const std::byte> Row::bytes(int column) const {
    const auto* first = static_cast<const std::byte*>(sqlite3_column_blob(statement_, column));
    return {first, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

std::string Row::text(int column) const {
    const auto all = bytes(column);
    return all.empty() ? "" : std::string(reinterpret_cast<const char*>(all.data()), all.size());
}

Sql::Sql(const std::string& path, Mode mode) : connection_(nullptr, sqlite3_close) {
    constexpr int longest_value = 64 << 20;
    sqlite3* opened = nullptr;
    const int flags = SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | (mode == Mode::create ? SQLITE_OPEN_CREATE : 0);
    const int code = sqlite3_open_v2(uri_of(path, mode).c_str(), &opened, flags, nullptr);
    connection_.reset(opened);
    if (code != SQLITE_OK) {
        fail(code);
    }
    sqlite3_db_config(opened, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW}) {
        sqlite3_db_config(opened, feature, 0, nullptr);
    }
    sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, longest_value);
    sqlite3_limit(opened, SQLITE_LIMIT_SQL_LENGTH, 4096);
    sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
    // Merely looking at a file must not move a log into it: the log may be another file's.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    sqlite3_busy_timeout(opened, lock_wait_ms);
    run("PRAGMA cell_size_check = ON");
    run("PRAGMA mmap_size = 0");
    if (mode != Mode::alone && mode != Mode::lock_only) {
        run("PRAGMA locking_mode = EXCLUSIVE");
        run("PRAGMA synchronous = EXTRA");
    }
}

// The file is reached only through SQLite, because closing any other handle to it would drop this process's locks.
sqlite3_file* Sql::file() const {
    sqlite3_file* found = nullptr;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&found));
    return found;
}

std::int64_t Sql::file_size() const {
    sqlite3_int64 size = 0;
    file()->pMethods->xFileSize(file(), &size);
    return size;
}

std::int64_t Sql::size_of_pages() const {
    return number("PRAGMA page_count") * number("PRAGMA page_size");
}

std::int64_t Sql::header_field(int first, int length) const {
    std::vector<unsigned char> bytes(length);
    file()->pMethods->xRead(file(), bytes.data(), length, first);
    return std::ranges::fold_left(bytes, std::int64_t{0}, [](std::int64_t high, int low) { return high << 8 | low; });
}

bool Sql::is_cut_short() const {
    constexpr std::int64_t sqlite = 0x53514c697465; // "SQLite"
    return file() != nullptr && file()->pMethods != nullptr && header_field(0, 6) == sqlite &&
           file_size() < std::max<std::int64_t>(header_field(16, 2) * header_field(28, 4), 512);
}

void Sql::forget_cached_pages() const {
    sqlite3_db_release_memory(connection_.get());
}

bool Sql::has_journal_open() const {
    sqlite3_file* journal = nullptr;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&journal));
    return journal != nullptr && journal->pMethods != nullptr;
}

bool Sql::uses_a_log() const {
    bool uses = false;
    run("PRAGMA journal_mode", {}, [&](const Row& row) { uses = row.text(0) == "wal"; });
    return uses;
}

bool Sql::is_in_wal_mode() const {
    return header_field(18, 1) == 2;
}

void Sql::leave_wal_mode() const {
    run("PRAGMA journal_mode = DELETE");
}

void Sql::lock_to_read() const {
    constexpr int pause_ms = 10;
    for (int waited = 0;; waited += sqlite3_sleep(pause_ms)) {
        const int code = file()->pMethods->xLock(file(), SQLITE_LOCK_SHARED);
        if (code == SQLITE_OK) {
            return;
        }
        if (code != SQLITE_BUSY) {
            throw BadInput({concat("it cannot be locked: ", sqlite3_errstr(code))});
        }
        if (waited >= lock_wait_ms) {
            throw InUse();
        }
    }
}

bool Sql::try_to_lock_out_others() const {
    return file()->pMethods->xLock(file(), SQLITE_LOCK_RESERVED) == SQLITE_OK &&
           file()->pMethods->xLock(file(), SQLITE_LOCK_EXCLUSIVE) == SQLITE_OK;
}

void Sql::sync() const {
    if (const int code = file()->pMethods->xSync(file(), SQLITE_SYNC_FULL); code != SQLITE_OK) {
        throw BadInput({sqlite3_errstr(code)});
    }
}

void Sql::fail(int code) const {
    const int system = sqlite3_system_errno(connection_.get());
    switch (code & 0xff) {
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
        if (is_cut_short()) {
            throw Damage({"it is cut short"});
        }
        throw Damage({code == SQLITE_NOTADB ? "it is not a Croft world" : "it is damaged"});
    case SQLITE_ERROR: // such as a table that is not there
    case SQLITE_TOOBIG:
        throw Damage({"it is damaged: " + printable(sqlite3_errmsg(connection_.get()))});
    case SQLITE_BUSY:
        throw InUse();
    case SQLITE_FULL:
        throw BadInput({"the disk is full"});
    default:
        throw BadInput({concat(printable(sqlite3_errmsg(connection_.get())),
                               system != 0 ? " (" + std::generic_category().message(system) + ")" : "")});
    }
}

void Sql::run(const char* statement, std::initializer_list<Argument> arguments,
              const std::function<void(const Row&)>& use) const {
    sqlite3_stmt* prepared = nullptr;
    int code = sqlite3_prepare_v2(connection_.get(), statement, -1, &prepared, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
    for (int place = 1; const Argument& argument : arguments) {
        if (const auto* bytes = std::get_if<std::span<const std::byte>>(&argument); code == SQLITE_OK) {
            code = bytes != nullptr ? sqlite3_bind_blob64(prepared, place, bytes->data(), bytes->size(), SQLITE_STATIC)
                                    : sqlite3_bind_int64(prepared, place, std::get<std::int64_t>(argument));
        }
        ++place;
    }
    while ((code == SQLITE_OK || code == SQLITE_ROW) && (code = sqlite3_step(prepared)) == SQLITE_ROW) {
        if (use) {
            use(Row(prepared));
        }
    }
    if (code != SQLITE_DONE) {
        fail(code);
    }
}

std::int64_t Sql::number(const char* statement) const {
    std::int64_t found = 0;
    run(statement, {}, [&](const Row& row) { found = row.number(0); });
    return found;
}

void Sql::transaction(const std::function<void()>& work) const {
    run("BEGIN EXCLUSIVE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

void Sql::copy_from(const Sql& source) const {
    sqlite3_backup* backup = sqlite3_backup_init(connection_.get(), "main", source.connection_.get(), "main");
    const int code = backup != nullptr ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    if (code != SQLITE_DONE) {
        fail(code);
    }
}

} // namespace croft
