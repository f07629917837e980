// Orders and components that are described at run time, as a script or another language describes them.
//
// A `Schema` lists fields, and a `SchemaRecord` holds a value for each. A record is saved and hashed exactly as a
// struct with the same field list is, so a rule can change from one to the other and keep its saved worlds. Every order
// is read, checked and offered to players through a schema: that of a struct is worked out from its field list.
#pragma once

#include <croft/things/pool.hpp>
#include <croft/world/order.hpp>

#include <limits>
#include <variant>

namespace croft {

/// The last two are for components only.
enum class FieldType : std::uint8_t { area, cell, kind, kinds, name, names, label, number, flag, tick, thing };

/// A value of each `FieldType` in turn, after `std::monostate`, which stands for no value.
using FieldValue = std::variant<std::monostate, Area, Cell, KindId, std::vector<KindId>, std::string, Keys, Label, int,
                                bool, Tick, ThingId>;

struct SchemaField {
    std::string name{};
    FieldType type = FieldType::number;
    /// Whether it can have no value, as a `std::optional` can.
    bool optional = false;
    /// Its default. With none, a field that is not optional starts at zero, or empty.
    FieldValue usual{};
    /// Whether a file must give it. An area, a cell, a kind, a name or a label must be given anyway, unless it is
    /// optional or has a default.
    bool required = false;
    /// The limits of a number.
    int least = std::numeric_limits<int>::min();
    int most = std::numeric_limits<int>::max();
    /// The names or the kinds that it may hold; empty if any will do.
    Keys choices{};
    /// Whether a name, or a list of them, is of the pawns who obey an order. By default it is if it is called "who".
    std::optional<bool> is_pawn{};

    bool names_pawns() const;
};

struct Schema {
    std::vector<SchemaField> fields{};

    /// That of a struct's field list. Its defaults are those of the struct.
    template <class T>
    static Schema of();
};

class SchemaRecord {
public:
    /// One with no fields.
    SchemaRecord() = default;
    /// With every field at its default. It throws BadInput if the schema contradicts itself.
    explicit SchemaRecord(Schema schema);

    const Schema& schema() const;

    // The field must be one of the schema's, and a value must be of the field's type.

    const FieldValue& operator[](std::string_view field) const;
    /// False only for an optional field with no value.
    bool has(std::string_view field) const { return (*this)[field].index() != 0; }
    template <class T>
    const T& get(std::string_view field) const {
        const T* value = std::get_if<T>(&(*this)[field]);
        require(value != nullptr, "a record's field has no value, or one of another type");
        return *value;
    }
    /// An `int` will do for a tick, and a string for a label.
    SchemaRecord& set(std::string_view field, FieldValue value);

    /// The struct that has these fields.
    template <class T>
    T as() const;

    /// Takes the fields that a table gives. `others` are its keys that the caller has read, and its cells are counted
    /// from `origin`. It throws BadInput.
    void read(const Value& table, const Content& content, Keys others = {}, Cell origin = {});
    /// The first field that is off the map, is no kind, or is outside its limits or its choices.
    std::optional<Objection> check(const Content& content, Size size) const;
    /// Such as "pints 5, at.x 3", cut short if long.
    std::string shown() const;
    void fields(Visitor& visit);

private:
    std::size_t place_of(std::string_view field) const;

    std::shared_ptr<const Schema> schema_;
    std::vector<FieldValue> values_;
};

/// A kind of order. Its hint, key, `sandbox` and `hidden` are as a `Button`'s.
struct OrderSchema {
    std::string verb{};
    std::vector<SchemaField> fields{};
    std::string hint{};
    char key = 0;
    bool sandbox = false;
    bool hidden = false;
    /// What else is wrong with an order whose fields are each sound. It may be empty.
    std::function<std::optional<Objection>(const SchemaRecord&, const Content&)> check{};
    /// The names to offer a player for a field, where they depend on the content. It may be empty.
    std::function<Keys(std::string_view field, const Content&)> suggestions{};

    template <class Order>
    static OrderSchema of();

    /// An order with every field at its default.
    SchemaRecord blank() const { return SchemaRecord(Schema{fields}); }
    /// What `World::order` and `World::apply` take.
    Command command(SchemaRecord order) const;
    /// Makes these the fields that name pawns, and no others.
    void set_pawns(const Keys& names);
};

namespace detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
FieldValue field_value(const T& value) {
    static_assert(
        requires { FieldValue(std::in_place_type<T>, value); },
        "a field of a schema or an order must be an Area, a Cell, a KindId, a vector of KindId, a string, a "
        "vector of strings, a Label, an int or a bool, or an optional of one of those");
    return FieldValue(std::in_place_type<T>, value);
}

SchemaField plain_field(std::string_view name, FieldValue usual);
/// `sample` is any value of its type.
SchemaField optional_field(std::string_view name, const FieldValue& sample, FieldValue usual);

} // namespace detail

template <class T>
Schema Schema::of() {
    Schema schema;
    const auto add = [&]<class Member>(std::string_view name, const Member& member) {
        if constexpr (detail::is_optional<Member>) {
            schema.fields.push_back(detail::optional_field(name, detail::field_value(typename Member::value_type{}),
                                                           member ? detail::field_value(*member) : FieldValue{}));
        } else {
            schema.fields.push_back(detail::plain_field(name, detail::field_value(member)));
        }
    };
    T usual{};
    usual.fields(add);
    return schema;
}

template <class T>
T SchemaRecord::as() const {
    const auto copy = [this]<class Member>(std::string_view name, Member& member) {
        if constexpr (!detail::is_optional<Member>) {
            member = get<Member>(name);
        } else if (has(name)) {
            member = get<typename Member::value_type>(name);
        } else {
            member.reset();
        }
    };
    T result{};
    result.fields(copy);
    return result;
}

template <class Order>
OrderSchema OrderSchema::of() {
    OrderSchema schema{.verb = std::string(Order::verb), .fields = Schema::of<Order>().fields};
    if constexpr (requires { Order::button; }) {
        schema.hint = Order::button.hint;
        schema.key = Order::button.key;
        schema.sandbox = Order::button.sandbox;
        schema.hidden = Order::button.hidden;
    }
    if constexpr (requires(Order order, const Content& content) { order.check(content); }) {
        schema.check = [](const SchemaRecord& order, const Content& content) {
            return order.as<Order>().check(content);
        };
    }
    if constexpr (requires(const Content& content) { Order::choices("", content); }) {
        schema.suggestions = [](std::string_view field, const Content& content) {
            return Order::choices(std::string(field), content);
        };
    }
    if constexpr (requires { Keys(Order::pawns()); }) {
        schema.set_pawns(Order::pawns());
    }
    return schema;
}

} // namespace croft
