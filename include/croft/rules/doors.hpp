// Doors that lock. A locked door blocks colonists too.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

namespace croft {

struct Lock {
    static constexpr std::string_view verb = "lock";
    static constexpr Button button{"Lock doors, against your own people too"};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

struct Unlock {
    static constexpr std::string_view verb = "unlock";
    static constexpr Button button{"Unlock doors"};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

Rule doors_rule();

} // namespace croft
