// All that decides what the hierarchy knows of a chunk: the costs of its cells, and its portals.
//
// A portal is a chosen crossing of the chunk's border, or one end of a link. Both chunks choose from the same two lines
// of cells, so they agree. Few portals make a fast search, and many make a true one. So each open run of a border gets
// just enough that no crossing is far from one: evenly spaced on even ground, and by the cost of the detour on mixed
// ground.
#pragma once

#include <croft/map/map.hpp>

namespace croft {

/// A search that takes all open ground to cost the same has fewer portals, and tiles that only a wall outdates.
enum class Relief : std::uint8_t { real, flat };

/// The cell that is `along` a side of a chunk, from the chunk's corner.
constexpr Cell border_offset(int side, int along) {
    const int across = side < 2 ? chunk_side - 1 : 0;
    return side % 2 == 0 ? Cell{across, along} : Cell{along, across};
}

struct Pattern {
    struct LinkEnd {
        std::uint8_t place = 0;
        Direction step = 0;
        std::uint16_t cost = 0;

        friend bool operator==(LinkEnd, LinkEnd) = default;
    };

    std::array<std::uint8_t, chunk_cells> costs{}; ///< 0 where blocked
    std::array<std::uint16_t, 4> crossings{};      ///< by side, a bit for each portal along it
    std::array<std::uint16_t, 4> wide{};           ///< those of them that may have an open crossing beside them
    std::vector<LinkEnd> links;                    ///< those that can be taken

    /// The chunk may be off the map.
    Pattern(const Map& map, Cell corner, Way way, Relief relief);
    friend bool operator==(const Pattern&, const Pattern&) = default;
    std::size_t hash() const;
    int link_cost(int place, Direction step) const;
};

} // namespace croft
