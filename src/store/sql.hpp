// The little of SQLite that the store uses. Every failure throws BadInput, with the cause in a user's words.
#pragma once

#include <croft/core/error.hpp>
#include <croft/core/visitor.hpp>

#include <memory>
#include <variant>

struct sqlite3;
struct sqlite3_file;
struct sqlite3_stmt;

namespace croft {

/// The fault is in what the file holds, and not in the disk or in who may use it.
class Damage : public BadInput {
public:
    explicit Damage(Error error) : BadInput(std::move(error)) {}
};

class InUse : public BadInput {
public:
    InUse() : BadInput({"it is in use by another process"}) {}
};

/// Whether `work` was stopped by Damage.
bool meets_damage(const std::function<void()>& work);

class Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    std::int64_t number(int column) const;
    std::span<const std::byte> bytes(int column) const;
    std::string text(int column) const;

private:
    sqlite3_stmt* statement_;
};

class Sql {
public:
    using Argument = std::variant<std::int64_t, std::span<const std::byte>>;

    enum class Mode : std::uint8_t {
        ordinary,  ///< it keeps every lock that it takes, until it is closed
        create,    ///< the same, and the file is made
        alone,     ///< it only reads, takes no lock, and ignores any journal or log beside the file
        lock_only, ///< it is opened to be locked, and must not be read
        memory,    ///< there is no file
    };
    /// With SQLite's settings for files from strangers. `path` is absolute.
    Sql(const std::string& path, Mode mode);

    void run(const char* statement, std::initializer_list<Argument> arguments = {},
             const std::function<void(const Row&)>& use = {}) const;
    /// The first column of the last row, or 0.
    std::int64_t number(const char* statement) const;
    /// All of it or none.
    void transaction(const std::function<void()>& work) const;
    /// Replaces what this holds.
    void copy_from(const Sql& source) const;

    /// Of the file that was opened, whatever has its name now.
    std::int64_t file_size() const;
    std::int64_t size_of_pages() const;
    /// So that what is read next comes from the file.
    void forget_cached_pages() const;
    bool has_journal_open() const;
    /// Whether it is being read through a write-ahead log.
    bool uses_a_log() const;
    /// Whether the file's header asks for one.
    bool is_in_wal_mode() const;
    /// Moves any log into the file, and goes back to a rollback journal.
    void leave_wal_mode() const;

    // For Mode::alone and Mode::lock_only, before anything is read. A lock lasts until this is closed.

    void lock_to_read() const;
    /// After `lock_to_read`, in Mode::lock_only.
    bool try_to_lock_out_others() const;
    void sync() const;

private:
    sqlite3_file* file() const;
    /// A big-endian number in the file's header.
    std::int64_t header_field(int first, int length) const;
    [[noreturn]] void fail(int code) const;
    bool is_cut_short() const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

} // namespace croft
