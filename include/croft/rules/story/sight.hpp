// What can be seen from where, and what a shot has to get past.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// Walls, doors and rock are in the way, and water is not. A wall that has `cover` can be seen through from beside it.
class Sight {
public:
    /// It throws BadInput.
    explicit Sight(const World& world);

    /// It is the same both ways.
    bool is_clear(Cell from, Cell to) const;
    /// The percentage of shots that is stopped by the best cover which is close to the target, and not to the shooter.
    int cover(Cell from, Cell to) const;

private:
    int cover_on(Cell cell) const;

    const World& world_;
    std::vector<std::optional<int>> cover_; ///< by kind
};

} // namespace croft
