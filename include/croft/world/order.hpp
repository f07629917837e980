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
// order may also have `std::optional<Objection> check(const Content&) const`, and `static Keys pawns()`, the fields
// that name the pawns who obey it; without that, it is the field "who". An order can be described at run time instead:
// see schema.hpp.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/named_state.hpp>
#include <croft/core/owned_text.hpp>
#include <croft/core/text.hpp>

namespace croft {

/// Text that is kept as typed. A plain string in an order is a name, and is folded.
struct Label {
    std::string text{};

    friend bool operator==(const Label&, const Label&) = default;
    void fields(auto& visit) { visit("text", text); }
};

/// How an order appears to players. An order may have `static constexpr Button button`, and for a field that is a name,
/// `static Keys choices(std::string_view field, const Content&)`.
struct Button {
    Literal hint{};
    char key = 0;
    bool sandbox = false; ///< on a server, for admins only
    bool hidden = false;  ///< from the toolbar
};

/// What is wrong with an order, whatever state the world is in.
struct Objection {
    std::string key{};
    std::string cause{};
};

/// None if the value is from `low` to `high`.
std::optional<Objection> outside(std::string_view key, int value, int low, int high);

/// Any order, as it is queued, journalled and sent. Its arguments are stored by name.
struct Command {
    std::string verb{};
    Bytes arguments{};
    /// If not 0, the world remembers the last number that it has had from this sender.
    std::uint64_t sender = 0;
    std::int64_t number = 0;
    /// Who gives it. If none is named, see `World::faction_for`.
    FactionId faction{};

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

} // namespace croft
