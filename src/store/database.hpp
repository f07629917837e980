// An open world file. Any thread may call it. Every failure throws BadInput or filesystem_error.
//
// The system lets others move, delete or overwrite a file that is open, and writes to it then still succeed. So every
// write checks that the file is in place: before, so as not to write into another world, and after, so that what is
// acknowledged can be found again.
#pragma once

#include "paths.hpp"
#include "tables.hpp"

#include <mutex>

namespace croft {

class Database {
public:
    Database(const std::string& path, WorldFile::Access access);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    template <class Read>
    auto read(const Read& work) const {
        const std::scoped_lock lock(mutex_);
        return work(sql_);
    }

    void add_command(std::int64_t sequence, const JournalEntry& entry);
    void note_tick(Tick tick);
    void add_snapshot(Position position, const Snapshot& snapshot);
    /// Replaces every page, all at once, so it also mends a damaged file.
    void rewrite(const Contents& contents);

    /// What a write has found to have become of the file, such as "was moved or deleted". No write succeeds after that.
    std::optional<std::string> displacement() const;
    /// What was written, unless the file has been overwritten. A deleted file can be read for as long as it is open.
    std::optional<Contents> rescue() const;

private:
    void write(const std::function<void()>& work);
    void check_in_place();
    std::optional<std::string> find_displacement() const;
    bool holds_what_was_written() const;
    void note_written(Signature signature);

    std::string absolute_;
    std::string real_;
    std::optional<FileId> id_;
    Sql sql_;
    mutable std::mutex mutex_;

    /// A failed write may or may not have landed. There are then two signatures, and no size and no journal.
    std::vector<Signature> signatures_;
    std::optional<std::int64_t> size_;
    std::optional<FileId> journal_id_;
    std::optional<std::string> displacement_;
};

} // namespace croft
