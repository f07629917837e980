// Ways of moving. Each says which terrains a creature crosses, and what it does at a door or a wall.
//
// Doors have owners, so where a creature can go also depends on its faction. A `Way` therefore holds both: a *plain*
// way, of which a map has up to `max_ways`, and a faction. The names below are plain ways, and so also those of the
// first faction.
#pragma once

#include <croft/core/faction.hpp>

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace croft {

/// Every map has these five. Content can change what they mean, and add others.
enum class Way : std::uint16_t {
    colonist, ///< on land, and through doors that are not locked
    raider,   ///< on land; any door blocks
    animal,   ///< on land; any door blocks
    swimmer,  ///< in water
    breacher, ///< on land, counting walls and doors as slow
};

inline constexpr int max_ways = 32;
inline constexpr std::array all_ways{Way::colonist, Way::raider, Way::animal, Way::swimmer, Way::breacher};
inline constexpr std::array<std::string_view, all_ways.size()> way_names{"colonist", "raider", "animal", "swimmer",
                                                                         "breacher"};

constexpr Way plain(Way way) {
    return static_cast<Way>(std::to_underlying(way) & 0xffU);
}
constexpr FactionId faction_of(Way way) {
    return FactionId::at(std::to_underlying(way) >> 8U);
}
/// With no faction, no door is closed to it for being another's.
constexpr Way way_for(Way way, FactionId faction) {
    return static_cast<Way>(std::to_underlying(plain(way)) | faction.index << 8U);
}

/// It is open wherever someone could walk, whoever owns the doors. Items lie, and buildings stand, on such cells.
inline constexpr Way any_walker = way_for(Way::colonist, FactionId{});

/// A set of plain ways, one bit each.
using Ways = std::uint32_t;

constexpr Ways bit(Way way) {
    return Ways{1} << std::to_underlying(plain(way));
}

inline constexpr Ways land_ways = bit(Way::colonist) | bit(Way::raider) | bit(Way::animal) | bit(Way::breacher);

/// What the ways do at barriers. Which terrains they cross is in each `Terrain`.
struct Passage {
    int ways = all_ways.size();
    Ways open_doors = bit(Way::colonist);
    /// These count any wall or door as slow ground.
    Ways break_in = bit(Way::breacher);
    /// By faction: the others that its doors open to. It may be short.
    std::vector<FactionSet> friends{};
    /// By faction: those whose walkers neither push past its own nor make way for them. It may be short.
    std::vector<FactionSet> enemies{};
};

} // namespace croft
