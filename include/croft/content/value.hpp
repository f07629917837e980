// What a TOML file says, with the file and line of every part. Keys are folded to lower case.
//
// The accessors throw BadInput, naming the line and quoting the value, when it is not what they ask for.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/error.hpp>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace croft {

class Visitor;

using Keys = std::vector<std::string>;

/// In quotes, as TOML reads it back.
std::string toml_text(std::string_view text);

class Value {
public:
    static constexpr int max_nesting = 32;
    /// Of a file, not counting its comments and quoted text.
    static constexpr std::size_t max_structure_bytes = std::size_t{16} << 20;

    /// An empty table.
    Value() = default;
    /// `file` is for messages.
    static Result<Value> parse(std::string_view toml, const std::string& file);
    static Result<Value> read(const std::string& path);

    /// The key that it stands under, or that its list does.
    const std::string& key() const { return key_; }
    int line() const { return line_; }
    /// The line on which a text's first letter stands.
    int text_line() const { return static_cast<int>(number_); }
    int last_line() const { return last_line_; }
    Error error(std::string cause) const;
    [[noreturn]] void fail(std::string cause) const { throw BadInput(error(std::move(cause))); }
    /// Roughly as it was written, and cut short if long.
    std::string shown() const;
    /// On one line, and whole.
    std::string as_toml() const;

    bool is_table() const { return type_ == Type::table; }
    bool is_false() const { return type_ == Type::boolean && number_ == 0; }
    bool is_true() const { return type_ == Type::boolean && number_ != 0; }
    bool is_text() const { return type_ == Type::text; }
    bool is_list() const { return type_ == Type::list; }

    std::int64_t integer(std::int64_t low, std::int64_t high) const;
    int number(int low, int high) const { return static_cast<int>(integer(low, high)); }
    /// A number with at most one decimal, times ten. So are the limits.
    int tenths(int low, int high) const;
    bool boolean() const;
    const std::string& text() const;
    /// Text, folded.
    std::string name() const;
    /// The place of its name among the choices.
    std::size_t choice(std::string_view what, const Keys& choices) const;
    Cell cell() const;
    Area area() const;
    std::span<const Value> list() const;
    /// A list, or else this value as a list of one.
    std::span<const Value> one_or_more() const { return is_list() ? list() : std::span(this, 1); }

    /// A table's members, in the order of their keys.
    std::span<const Value> members() const;
    const Value* find(std::string_view key) const;
    const Value& at(std::string_view key) const;
    int number_or(std::string_view key, int absent, int low, int high) const;
    bool flag(std::string_view key) const;
    /// Refuses any other key, suggesting the near match.
    const Value& allow(const Keys& keys) const;

    /// A member that the table has, to be changed.
    Value& edit(std::string_view key) { return const_cast<Value&>(at(key)); }
    /// Adds a member to a table, in place of any with that key.
    void put(std::string_view key, Value member);
    /// Takes some members out of a table, or some items out of a list, and gives them as one of their own.
    Value take_if(const std::function<bool(const Value&)>& wanted);

    /// Lays a table over this one. Down to `depth` levels tables are merged; below that, members are replaced whole.
    void overlay(const Value& top, int depth);
    /// The same, to any depth. A key that is a number names a place in a list, from 0.
    void set(const Value& top);
    /// Takes a member out of a table, and gives it; an empty table if there is none.
    Value take(std::string_view key);
    /// Visits what it means, and nothing of how or where it was written. It cannot be loaded.
    void visit_meaning(Visitor& visit) const;

private:
    friend class TomlReader;
    enum class Type : std::uint8_t { table, list, integer, tenths, boolean, text, other };

    [[noreturn]] void expected(std::string_view what) const;
    std::vector<int> coordinates(std::size_t count, std::string_view what) const;

    Type type_ = Type::table;
    int line_ = 0;
    int last_line_ = 0;
    std::int64_t number_ = 0;
    std::string key_;
    std::string text_;
    std::vector<Value> parts_;
    std::shared_ptr<const std::string> file_;
};

} // namespace croft
