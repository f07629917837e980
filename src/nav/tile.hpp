// What the hierarchy knows of one chunk: its portals, the cost between each two, and the way to each from every cell.
//
// A portal is a chosen crossing of the chunk's border. Both chunks choose from the same two lines of cells, so they
// agree. A tile is a pure function of its Pattern, and so may be built at any time, on any thread, and shared.
//
// Few portals make a fast search, and many make a straight route. So each open run of a border gets just enough that no
// crossing is far from one: evenly spaced on even ground, and by the cost of the detour on mixed ground. The walks from
// every cell to a region's portals are then found eight at once, by sweeping the chunk until nothing improves. That
// does more sums than eight searches would, but has no queue and no branches, and the compiler vectorises it.
#pragma once

#include <croft/nav/chunk_mask.hpp>
#include <croft/nav/route.hpp>

namespace croft {

/// The hierarchy measures steps as 12 and 17, so that its costs are small. That ratio is 0.2% off.
inline constexpr int coarse_straight = 12;
inline constexpr int coarse_diagonal = 17;

/// A search that takes all open ground to cost the same has fewer portals, and tiles that only a wall outdates.
enum class Relief : std::uint8_t { real, flat };

struct Pattern {
    std::array<std::uint8_t, chunk_cells> costs{}; ///< 0 where blocked
    std::array<std::uint16_t, 4> crossings{};      ///< by side, a bit for each portal along it

    Pattern(const Map& map, Cell corner, Way way, Relief relief);
    friend bool operator==(const Pattern&, const Pattern&) = default;
};

struct Portal {
    std::uint8_t place = 0;
    std::uint8_t side = 0;
    std::uint8_t first = 0; ///< the portals of its region are `count` from this one on
    std::uint8_t count = 0;
    std::uint16_t row = 0; ///< where its costs to those begin
};

class Tile {
public:
    explicit Tile(const Pattern& pattern);

    const Pattern& pattern() const { return pattern_; }
    /// Whether its open cells differ in cost.
    bool uneven() const { return uneven_; }
    std::span<const Portal> portals() const { return portals_; }
    /// The portal that a neighbour's leads to.
    int twin_of(const Portal& theirs) const {
        const Cell at = chunk_offset(theirs.place);
        return portal_at_[theirs.side ^ 2][theirs.side % 2 == 0 ? at.y : at.x];
    }

    /// From the middle of this portal's crossing to the middle of each crossing of its region, in `unit`s.
    std::span<const std::uint16_t> costs_from(const Portal& portal) const {
        return std::span(between_).subspan(portal.row, portal.count);
    }
    /// 1, unless the ground is so dear that a cost would not fit.
    int unit() const { return unit_; }
    /// From a cell of its region to the middle of a portal's crossing.
    int cost_to(int portal, int place) const;
    /// Appends the steps from a cell of its region to a portal's own cell.
    void walk_to(int portal, int place, Route& route) const;

    std::size_t bytes() const;

private:
    void list_portals();
    void follow(int portal, int place, auto use) const;

    Pattern pattern_;
    bool uneven_ = false;
    int unit_ = 1;
    std::array<std::array<std::uint8_t, chunk_side>, 4> portal_at_{};
    std::vector<Portal> portals_;
    std::vector<std::uint16_t> between_;
    /// For each batch of eight lanes and each cell, eight directions of four bits. A portal's lane is its place among
    /// those of its region.
    std::vector<std::uint32_t> toward_;
};

} // namespace croft
