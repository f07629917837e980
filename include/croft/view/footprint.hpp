// Where a thing of several cells lies.
#pragma once

#include <croft/things/things.hpp>

namespace croft {

struct Footprint {
    Area area{};
    std::uint8_t turn = 0; ///< in quarters, clockwise

    void fields(auto& visit) {
        visit("area", area);
        visit("turn", turn);
    }
};

/// None for a thing of one cell.
inline std::optional<Footprint> footprint_of(const Things& things, ThingId thing) {
    const Area area = things.area(thing);
    if (area.cell_count() <= 1) {
        return std::nullopt;
    }
    return Footprint{area, static_cast<std::uint8_t>(things.turn(thing))};
}

} // namespace croft
