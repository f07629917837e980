// A scenario's `repeat`: copies of its map side by side, each with the same spawns and orders.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

class Repeat {
public:
    /// `entries` counts the spawns and orders. With no value there is one copy. It throws BadInput.
    Repeat(const Value* value, Size single, std::size_t entries);

    Layout whole(const Layout& single) const;
    /// The top left cell of each copy.
    std::vector<Cell> origins() const;

private:
    Size one_;
    Size times_{1, 1};
};

} // namespace croft
