// A scenario's `repeat`: copies of its map side by side, each with the same spawns and orders.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

inline constexpr std::size_t most_repeated_entries = 1'000'000;

/// The items of a list that a table may have, such as its spawns.
inline std::span<const Value> each_of(const Value& table, std::string_view key) {
    const Value* found = table.find(key);
    return found != nullptr ? found->one_or_more() : std::span<const Value>{};
}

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
