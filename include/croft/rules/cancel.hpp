// One order that many rules handle. It never refuses, and withdrawing work loses no material.
#pragma once

#include <croft/world/order.hpp>

namespace croft {

/// Withdraws the work that was ordered in an area. Each rule that takes orders for places handles it.
struct Cancel {
    static constexpr std::string_view verb = "cancel";
    static constexpr Button button{"Withdraw the work that was ordered here", 'X'};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

} // namespace croft
