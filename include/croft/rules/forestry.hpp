// Felling trees, and breaking boulders and rock. An order marks what is there now; a pawn takes 1 health a tick.
#pragma once

#include <croft/rules/cancel.hpp>
#include <croft/world/rule.hpp>

namespace croft {

struct Chop {
    static constexpr std::string_view verb = "chop";
    Area area;

    void fields(auto& visit) { visit("area", area); }
};

struct Mine {
    static constexpr std::string_view verb = "mine";
    Area area;

    void fields(auto& visit) { visit("area", area); }
};

Rule forestry_rule();

} // namespace croft
