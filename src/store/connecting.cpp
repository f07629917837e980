// SQLite applies any journal or log that has a file's name, but after a backup has been restored, those belong to the
// file that was there before. Nothing in them says which file they are from, so the file is tried without them.
//
// A rollback journal undoes a write that was never acknowledged. If the file is whole alone, then either the journal is
// another file's, or that write did no harm. Either way the journal is not needed. A write-ahead log, which exists only
// if another tool has set WAL mode, holds acknowledged writes, so it is used whenever it fits the file.
#include "connecting.hpp"

#include "paths.hpp"

#include <fstream>

namespace croft {
namespace {

/// Between writes, a journal's header is zeros.
bool has_live_journal(const std::string& real) {
    return std::ifstream(real + "-journal", std::ios::binary).get() > 0;
}

bool has_log(const std::string& real) {
    return std::ifstream(real + "-wal", std::ios::binary).get() >= 0;
}

/// None unless it is a whole world.
std::optional<std::int64_t> identity_if_whole(const Sql& sql) {
    const auto identity = catch_bad_input([&]() -> std::optional<std::int64_t> {
        check_tables(sql);
        if (!sql.uses_a_log() && sql.file_size() != sql.size_of_pages()) {
            return std::nullopt;
        }
        check_everything(sql);
        return read_history(sql).identity;
    });
    return identity.value_or(std::nullopt);
}

Sql locked(const std::string& real, Sql::Mode mode) {
    Sql sql(real, mode);
    sql.lock_to_read();
    return sql;
}

bool log_fits(const std::string& real, std::int64_t identity) {
    if (!has_log(real) || !Sql(real, Sql::Mode::alone).is_in_wal_mode()) {
        return false;
    }
    std::optional<std::int64_t> with_log;
    meets_damage([&] { with_log = identity_if_whole(Sql(real, Sql::Mode::ordinary)); });
    return with_log == identity;
}

/// Whether the file must be read with what is beside it. If not, that is cleared away where it can be.
bool needs_what_is_beside_it(const std::string& real) {
    std::optional<std::int64_t> identity;
    {
        // The lock comes first, as a writer that is being killed may yet leave a journal.
        const Sql alone = locked(real, Sql::Mode::alone);
        if (!has_live_journal(real) && !has_log(real)) {
            return false;
        }
        identity = identity_if_whole(alone);
    }
    if (!identity || log_fits(real, *identity)) {
        return true;
    }
    if (const Sql held = locked(real, Sql::Mode::lock_only); held.try_to_lock_out_others()) {
        held.sync();
        std::error_code ignored;
        std::filesystem::remove(real + "-journal", ignored);
        // It may hold the last orders of the file that it came from.
        std::filesystem::rename(real + "-wal", real + "-wal.stale", ignored);
    }
    return false;
}

} // namespace

Sql connect_to_world(const std::string& real, WorldFile::Access access) {
    const bool writes = access == WorldFile::Access::write;
    if (writes) {
        check_writable(real);
    }
    const bool stands_alone = !needs_what_is_beside_it(real);
    if (stands_alone && writes && (has_live_journal(real) || has_log(real))) {
        throw InUse();
    }
    // A reader leaves the folder untouched, and so works in one that is read-only.
    Sql sql = stands_alone && !writes ? locked(real, Sql::Mode::alone) : Sql(real, Sql::Mode::ordinary);
    check_tables(sql);
    if (writes) {
        sql.transaction([] {});
    }
    return sql;
}

} // namespace croft
