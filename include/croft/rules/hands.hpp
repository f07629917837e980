// Orders to one pawn, by its name.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Takes direct control of a pawn, which walks to a cell and stays.
struct Move {
    static constexpr std::string_view verb = "move";
    std::string who;
    Cell to;

    void fields(auto& visit) {
        visit("who", who);
        visit("to", to);
    }
};

/// Sends a pawn back to work.
struct Release {
    static constexpr std::string_view verb = "release";
    std::string who;

    void fields(auto& visit) { visit("who", who); }
};

/// Sets where a kind of work comes for one pawn, or for all: 1 is first, 9 last and 0 never.
struct Prioritise {
    static constexpr std::string_view verb = "prioritise";
    std::optional<std::string> who;
    std::string work;
    int priority = 1;

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("who", who);
        visit("work", work);
        visit("priority", priority);
    }
};

Rule hands_rule();

} // namespace croft
