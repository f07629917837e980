// Stockpiles, and carrying things to them. Pawns haul loose items without being told, and move stored ones only to a
// higher priority. A cell stores one stack.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Makes cells a stockpile, in place of any that they were.
struct Stockpile {
    static constexpr std::string_view verb = "stockpile";
    static constexpr Button button{"Mark ground where items are stored. Drag over a stockpile to change it", 'Z'};
    static constexpr int max_priority = 1000;
    Area area{};
    std::vector<KindId> accepts{}; ///< every item, if empty
    int priority = 0;              ///< the highest is filled first

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("area", area);
        visit("accepts", accepts);
        visit("priority", priority);
    }
};

/// What the cells stored is loose again.
struct RemoveStockpile {
    static constexpr std::string_view verb = "remove_stockpile";
    static constexpr Button button{"Stop storing items here"};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

/// Sets the stockpile on a cell, with all the cells that are joined to it and set alike; or removes them.
struct EditStockpile {
    static constexpr std::string_view verb = "edit_stockpile";
    static constexpr Button button{.hidden = true};
    Cell at{};
    std::vector<KindId> accepts{};
    int priority = 0;
    bool remove = false;

    std::optional<Objection> check(const Content& content) const {
        return Stockpile{.accepts = accepts, .priority = priority}.check(content);
    }
    void fields(auto& visit) {
        visit("at", at);
        visit("accepts", accepts);
        visit("priority", priority);
        visit("remove", remove);
    }
};

Rule hauling_rule();

} // namespace croft
