// Bridges are laid a cell at a time, from the bank outwards.
#pragma once

#include <croft/world/order.hpp>

namespace croft {

/// Marks the water in an area.
struct LayBridge {
    static constexpr std::string_view verb = "bridge";
    static constexpr Button button{"Lay a bridge over water, from the bank outwards"};
    static constexpr std::int64_t most_cells = 1 << 16;
    Area area{};

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) { visit("area", area); }
};

} // namespace croft
