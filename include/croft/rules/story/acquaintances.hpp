// The people whom a player has come to know, and who are listed however large the town grows.
#pragma once

#include <croft/world/order.hpp>

namespace croft {

/// Adds a person to that list, or takes them off it.
struct RememberPerson {
    static constexpr std::string_view verb = "remember";
    static constexpr Button button{"Keep the selected person on the page of those whom you know"};
    std::string who{};
    bool forget = false;

    void fields(auto& visit) {
        visit("who", who);
        visit("forget", forget);
    }
};

} // namespace croft
