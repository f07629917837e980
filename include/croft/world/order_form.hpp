// What a front end needs to offer an order that it has never heard of. It is worked out from the order's schema.
#pragma once

#include <croft/world/order.hpp>

namespace croft {

struct OrderForm {
    struct Blank {
        enum class Type : std::uint8_t { area, cell, kind, kinds, name, names, label, number, flag };

        std::string name{};
        Type type = Type::number;
        bool optional = false;
        int usual = 0;
        Keys choices{};       ///< of a kind or a name; empty if any name will do
        bool is_pawn = false; ///< whether it names those who obey the order

        void fields(auto& visit) {
            visit("name", name);
            visit("type", type);
            visit("optional", optional);
            visit("usual", usual);
            visit("choices", choices);
            visit("is_pawn", is_pawn);
        }
    };

    std::string verb{};
    std::string hint{};
    char key = 0;
    bool sandbox = false;
    bool hidden = false;
    std::vector<Blank> blanks{};

    void fields(auto& visit) {
        visit("verb", verb);
        visit("hint", hint);
        visit("key", key);
        visit("sandbox", sandbox);
        visit("hidden", hidden);
        visit("blanks", blanks);
    }
};

} // namespace croft
