// A scenario's `map.towns`: plans, each with its own ground, spawns and orders, of which copies cover the map.
#pragma once

#include "map_section.hpp"

namespace croft {

/// Spawns and orders that happen in each of several places.
struct EntryGroup {
    /// A table with the lists "spawn" and "order".
    Value entries;
    /// The cell that each copy's cells are counted from.
    std::vector<Cell> origins;
};

/// One of the eight ways to turn and mirror a rectangle.
struct Orientation {
    static constexpr int count = 8;

    /// 0 leaves it as it is.
    int number = 0;

    Size applied_to(Size size) const;
    /// Where a cell of a rectangle of this size ends up.
    Cell applied_to(Cell cell, Size size) const;
};

/// All of it throws BadInput.
class Towns {
public:
    /// Chooses the towns' places. With no `plans` there are none.
    Towns(const Value* plans, Size map, const Content& content, std::uint64_t seed, const Locate& locate);

    /// Gives each town's cells the ground of its plan.
    void lay_ground(Layout& layout) const;
    /// One for each plan that fits on the map, as it is written; and one for each other way that a copy lies.
    std::vector<EntryGroup> groups(const World& world) const;

private:
    struct Plan {
        Value table;
        Layout ground;
        int weight = 1;
        int orientations = Orientation::count;
        std::size_t entries = 0;
        std::array<std::vector<Cell>, Orientation::count> origins{};
    };
    struct Choice {
        Plan* plan = nullptr;
        Orientation orientation;
    };

    static Plan read_plan(const Value& table, const Content& content, std::uint64_t seed, const Locate& locate);
    std::optional<Choice> choose(Area room, Random& random);
    void cover(Size map, Random random, const Value& where);

    std::vector<Plan> plans_;
};

} // namespace croft
