// Choosing among places or things by the walk to each, and measuring ranges by it.
//
// A straight walk counts as on bare ground, and starts no search. No walk counts as shorter than the crow's flight, so
// that rules out most candidates unmeasured. Of the rest only the likeliest few are measured, so a choice takes no
// longer where there are more to choose from.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/work/board.hpp>

namespace croft {

/// What is looked for among cells or things. Lengths are in cells.
template <class Candidate>
struct Wish {
    static constexpr int anywhere = 1 << 24;

    /// The longest walk to it.
    int range = anywhere;
    /// For a fetch: where it is then taken. The whole trip counts.
    std::optional<Cell> then{};
    /// Optional: how much farther it is worth walking for this one, up to `most_bonus`; or none, if it will not do.
    std::function<std::optional<int>(Candidate)> bonus{};
    int most_bonus = 0;
};

/// It is made for one choice, and only reads the world. A plan uses the router that it is given; an action or a system
/// keeps one of its own.
class ByWalk {
public:
    ByWalk(const Navigator& navigator, Router& router, Cell from, Way way)
        : navigator_(navigator), router_(router), from_(from), way_(way) {}

    /// The walk to a cell, or to beside it if it is blocked, in the units of `octile`. None if it is over `range`
    /// cells.
    std::optional<Distance> length_to(Cell cell, int range = Wish<Cell>::anywhere) const {
        return length(from_, cell, Distance{range} * straight_length);
    }
    bool is_within(Cell cell, int range) const { return length_to(cell, range).has_value(); }

    /// The cell whose trip, less its bonus, is shortest. The shelves must be of the walker's zone. Each is looked at
    /// for better ones, so what differs much in bonus belongs on different shelves.
    std::optional<Cell> best(const Shelves& shelves, const Wish<Cell>& wish = {}) const;
    /// The same, of the things on the map that can be reached; or none.
    ThingId best(const Things& things, const KindSet& kinds, const Wish<ThingId>& wish = {}) const;

private:
    class Contest;

    std::optional<Distance> length(Cell from, Cell to, Distance limit) const;
    bool is_straight(Cell from, Cell to) const;

    const Navigator& navigator_;
    Router& router_;
    Cell from_;
    Way way_;
};

} // namespace croft
