// What a front end needs to offer an order that it has never heard of. It is worked out from the order's field list.
#pragma once

#include <croft/world/order.hpp>

namespace croft {

struct OrderForm {
    struct Blank {
        enum class Type : std::uint8_t { area, cell, kind, kinds, name, names, label, number, flag };

        std::string name;
        Type type = Type::number;
        bool optional = false;
        int usual = 0;
        Keys choices; ///< of a kind or a name; empty if any name will do

        void fields(auto& visit) {
            visit("name", name);
            visit("type", type);
            visit("optional", optional);
            visit("usual", usual);
            visit("choices", choices);
        }
    };

    std::string verb;
    std::string hint;
    char key = 0;
    bool sandbox = false;
    bool hidden = false;
    std::vector<Blank> blanks;

    void fields(auto& visit) {
        visit("verb", verb);
        visit("hint", hint);
        visit("key", key);
        visit("sandbox", sandbox);
        visit("hidden", hidden);
        visit("blanks", blanks);
    }
};

/// Visits an order's fields. The kinds that a field can take are those to which `objects` has nothing to say.
class FormMaker {
public:
    using Type = OrderForm::Blank::Type;

    FormMaker(const Content& content, std::function<std::optional<Objection>()> objects)
        : content_(content), objects_(std::move(objects)) {}

    template <class Order>
    static OrderForm of(const Content& content) {
        Order order;
        FormMaker maker(content, [&]() -> std::optional<Objection> {
            if constexpr (requires { order.check(content); }) {
                return order.check(content);
            } else {
                return std::nullopt;
            }
        });
        order.fields(maker);
        if constexpr (requires { Order::choices("", content); }) {
            for (OrderForm::Blank& blank : maker.blanks_) {
                blank.choices = blank.type == Type::name ? Order::choices(blank.name, content) : blank.choices;
            }
        }
        constexpr Button button = button_of<Order>;
        return {std::string(Order::verb), std::string(button.hint), button.key, button.sandbox, button.hidden,
                std::move(maker.blanks_)};
    }

    void operator()(std::string_view key, Area& /*field*/) { add(key, Type::area); }
    void operator()(std::string_view key, Cell& /*field*/) { add(key, Type::cell); }
    void operator()(std::string_view key, std::string& /*field*/) { add(key, Type::name); }
    void operator()(std::string_view key, Keys& /*field*/) { add(key, Type::names); }
    void operator()(std::string_view key, Label& /*field*/) { add(key, Type::label); }
    void operator()(std::string_view key, bool& /*field*/) { add(key, Type::flag); }
    void operator()(std::string_view key, int& field) { add(key, Type::number).usual = field; }
    void operator()(std::string_view key, KindId& field) { try_kinds(add(key, Type::kind), field); }
    void operator()(std::string_view key, std::vector<KindId>& field) {
        try_kinds(add(key, Type::kinds), field.emplace_back());
        field.clear();
    }
    template <class T>
    void operator()(std::string_view key, std::optional<T>& field) {
        (*this)(key, field.emplace());
        blanks_.back().optional = true;
        field.reset();
    }

private:
    OrderForm::Blank& add(std::string_view key, Type type) { return blanks_.emplace_back(std::string(key), type); }
    void try_kinds(OrderForm::Blank& blank, KindId& field) const;

    const Content& content_;
    std::function<std::optional<Objection>()> objects_;
    std::vector<OrderForm::Blank> blanks_;
};

} // namespace croft
