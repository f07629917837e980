// The little of SQLite that the store uses. Every failure throws BadInput, with the cause in a user's words.
#pragma once

#include <croft/core/visitor.hpp>

#include <memory>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace croft {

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

    /// With SQLite's settings for files from strangers.
    Sql(const std::string& path, bool create);

    void run(const char* statement, std::initializer_list<Argument> arguments = {},
             const std::function<void(const Row&)>& use = {}) const;
    /// The first column of the last row, or 0.
    std::int64_t number(const char* statement) const;
    /// All of it or none.
    void transaction(const std::function<void()>& work) const;
    /// Replaces what this holds.
    void copy_from(const Sql& source) const;

private:
    [[noreturn]] void fail(int code) const;
    bool is_cut_short() const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

} // namespace croft
