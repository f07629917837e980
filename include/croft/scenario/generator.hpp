// Makes land from a seed: lakes and marsh in the hollows, rock on the heights, woods between, and rivers with fords.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

struct Landscape {
    Size size{};
    // Rough percentages of the map. Woods keep to the land that the other two leave.
    int forest = 30;
    int rock = 10;
    int lakes = 6;
    /// If not given, one, and another for each 256 cells of the map's shorter side.
    std::optional<int> rivers{};
    /// The radius of open, fertile ground in the middle of the map, which rivers bend round.
    int clearing = 0;
};

/// It uses the built-in letters.
Layout generate(const Landscape& landscape, std::uint64_t seed);

} // namespace croft
