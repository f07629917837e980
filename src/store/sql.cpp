#include "sql.hpp"

#include <croft/core/text.hpp>

#include <sqlite3.h>

#include <filesystem>

namespace croft {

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

Sql::Sql(const std::string& path, bool create) : connection_(nullptr, sqlite3_close) {
    constexpr int longest_value = 64 << 20;
    sqlite3* opened = nullptr;
    // Made absolute, so that SQLite does not take a name such as "file:x" or ":memory:" for an instruction.
    const int code = sqlite3_open_v2(std::filesystem::absolute(path).string().c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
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
    // Long enough for a process that has just been killed to let go.
    sqlite3_busy_timeout(opened, 200);
    for (const char* setting : {"PRAGMA locking_mode = EXCLUSIVE", "PRAGMA cell_size_check = ON",
                                "PRAGMA mmap_size = 0", "PRAGMA synchronous = EXTRA"}) {
        run(setting);
    }
}

bool Sql::is_cut_short() const {
    sqlite3_file* file = nullptr;
    std::array<unsigned char, 32> header{};
    sqlite3_int64 size = 0;
    if (sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)) !=
            SQLITE_OK ||
        file->pMethods == nullptr || file->pMethods->xFileSize(file, &size) != SQLITE_OK) {
        return false;
    }
    file->pMethods->xRead(file, header.data(), header.size(), 0);
    const auto field = [&](int first, int length) {
        return std::ranges::fold_left(std::span(header).subspan(first, length), std::int64_t{0},
                                      [](std::int64_t high, int low) { return high << 8 | low; });
    };
    return std::string_view(reinterpret_cast<const char*>(header.data()), 6) == "SQLite" &&
           size < std::max<std::int64_t>(field(16, 2) * field(28, 4), 512);
}

void Sql::fail(int code) const {
    const int system = sqlite3_system_errno(connection_.get());
    switch (code & 0xff) {
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
        if (is_cut_short()) {
            throw BadInput({"it is cut short"});
        }
        throw BadInput({code == SQLITE_NOTADB ? "it is not a Croft world" : "it is damaged"});
    case SQLITE_BUSY:
        throw BadInput({"it is in use by another process"});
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
