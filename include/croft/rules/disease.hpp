// What rots away leaves foul air for a while, and taints the food near it. Sickness comes from those, from spoiled food
// and from sick neighbours. It does harm until it has run its course, which rest shortens, and leaves immunity.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Makes sick whoever is there and can be, immune or not. A sandbox order.
struct Infect {
    static constexpr std::string_view verb = "infect";
    static constexpr Button button{.hint = "Make people sick", .sandbox = true};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

Rule disease_rule();

} // namespace croft
