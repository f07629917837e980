// A burning thing heats the cells around it, and what lies there ignites at its own temperature. So does a hearth.
// Rain and colonists put fires out. A thing burns for its time once in all, so every fire ends.
// Flames hurt creatures, who keep out of them.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Sets alight whatever can burn there.
struct Ignite {
    static constexpr std::string_view verb = "ignite";
    static constexpr Button button{.hint = "Set things alight", .sandbox = true};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

Rule fire_rule();

} // namespace croft
