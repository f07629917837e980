// Orders are the only way in to a running world. Each kind is a plain struct that a rule registers:
//
//     struct Chop {
//         static constexpr std::string_view verb = "chop";
//         Area area;
//         void fields(auto& visit) { visit("area", area); }
//     };
//
// From that list it is read from TOML, checked against the map and the content, queued, saved and hashed. In TOML, a
// Cell, an Area, a KindId and a string must be given; an optional, a number, a flag and a list may be left out. An
// order may also have `std::optional<Objection> check(const Content&) const`.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/named_state.hpp>
#include <croft/core/owned_text.hpp>
#include <croft/core/text.hpp>

namespace croft {

/// Text that is kept as typed. A plain string in an order is a name, and is folded.
struct Label {
    std::string text;

    void fields(auto& visit) { visit("text", text); }
};

/// How an order appears to players. An order may have `static constexpr Button button`, and for a field that is a name,
/// `static Keys choices(std::string_view field, const Content&)`.
struct Button {
    Literal hint;
    char key = 0;
    bool sandbox = false; ///< on a server, for admins only
    bool hidden = false;  ///< from the toolbar
};

template <class Order>
inline constexpr Button button_of = [] {
    if constexpr (requires { Order::button; }) {
        return Order::button;
    } else {
        return Button{};
    }
}();

/// What is wrong with an order, whatever state the world is in.
struct Objection {
    std::string key;
    std::string cause;
};

inline std::optional<Objection> outside(std::string_view key, int value, int low, int high) {
    if (value >= low && value <= high) {
        return std::nullopt;
    }
    return Objection{std::string(key), concat(in_quotes(key), " must be from ", low, " to ", high, ", not ", value)};
}

/// Any order, as it is queued, journalled and sent. Its arguments are stored by name.
struct Command {
    std::string verb;
    Bytes arguments;
    /// If not 0, the world remembers the last number that it has had from this sender.
    std::uint64_t sender = 0;
    std::int64_t number = 0;
    /// Who gives it. If none is named, the first faction does.
    FactionId faction;

    template <class Order>
    static Command of(Order order) {
        return {std::string(Order::verb), write_named([&](Visitor& visit) { order.fields(visit); })};
    }

    template <class Order>
    Order as() const {
        Order order;
        NamedState(arguments).read([&](Visitor& visit) { order.fields(visit); });
        return order;
    }

    void fields(auto& visit) {
        visit("verb", verb);
        visit("arguments", arguments);
        visit("sender", sender);
        visit("number", number);
        visit("faction", faction);
    }
};

/// Fills in an order's fields from a table. It throws BadInput.
class OrderReader {
public:
    /// The table's cells are counted from `origin`.
    OrderReader(const Value& table, const Content& content, Cell origin = {})
        : table_(table), content_(content), origin_(origin) {}

    /// `others` are the keys that the caller has taken for itself.
    template <class Order>
    Order read(Keys others) {
        Order order;
        const auto list_key = [&]<class T>(std::string_view key, T&) {
            others.emplace_back(key);
            if (std::is_same_v<T, Area> && key == "area") {
                others.emplace_back("at");
            }
        };
        order.fields(list_key);
        table_.allow(others);
        order.fields(*this);
        return order;
    }

    template <class T>
    void operator()(std::string_view key, T& field) const {
        if constexpr (std::is_same_v<T, Area>) {
            field = area(key);
        } else if constexpr (std::is_class_v<T> && !std::is_same_v<T, std::vector<KindId>> &&
                             !std::is_same_v<T, Keys> && !requires { field.emplace(); }) {
            convert(table_.at(key), field);
        } else if (const Value* value = table_.find(key)) {
            convert(*value, field);
        }
    }

private:
    /// `at`, a cell, serves for `area`.
    Area area(std::string_view key) const;

    void convert(const Value& value, Cell& field) const { field = origin_ + value.cell(); }
    void convert(const Value& value, Area& field) const { field = value.area().moved(origin_); }
    static void convert(const Value& value, int& field) { field = value.number(-max_ticks, max_ticks); }
    static void convert(const Value& value, bool& field) { field = value.boolean(); }
    static void convert(const Value& value, std::string& field) { field = value.name(); }
    static void convert(const Value& value, Label& field) { field.text = trimmed(value.text()); }
    void convert(const Value& value, KindId& field) const { field = content_.kind_of(value); }
    void convert(const Value& value, std::vector<KindId>& field) const;
    static void convert(const Value& value, Keys& field);
    template <class T>
    void convert(const Value& value, std::optional<T>& field) const {
        convert(value, field.emplace());
    }

    const Value& table_;
    const Content& content_;
    Cell origin_;
};

/// Finds the first of an order's fields that is off the map, or is no kind.
class OrderChecker {
public:
    static constexpr std::size_t longest_text = 200;

    OrderChecker(const Content& content, Size size) : content_(content), size_(size) {}

    template <class Order>
    std::optional<Objection> check(Order order) {
        order.fields(*this);
        if constexpr (requires { order.check(content_); }) {
            return objection_ ? objection_ : order.check(content_);
        } else {
            return objection_;
        }
    }

    void operator()(std::string_view key, Cell cell);
    void operator()(std::string_view key, Area area);
    void operator()(std::string_view key, KindId kind);
    template <class T>
    void operator()(std::string_view key, const std::vector<T>& items) {
        for (const T& item : items) {
            (*this)(key, item);
        }
    }
    void operator()(std::string_view key, const std::string& text);
    void operator()(std::string_view key, const Label& label) { (*this)(key, label.text); }
    void operator()(std::string_view /*key*/, int /*number*/) {}
    template <class T>
    void operator()(std::string_view key, const std::optional<T>& field) {
        if (field) {
            (*this)(key, *field);
        }
    }

private:
    void object(std::string_view key, std::string cause);
    std::string off_the_map(const std::string& what) const;

    const Content& content_;
    Size size_;
    std::optional<Objection> objection_;
};

} // namespace croft
