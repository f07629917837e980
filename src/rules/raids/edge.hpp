// Coming in from the edge of the map, as raiders and newcomers do.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

namespace croft {

/// The cell on the map's edge that is nearest to `from`, along that edge, of those that are `wanted`.
std::optional<Cell> edge_cell(Size size, Cell from, const std::function<bool(Cell)>& wanted);

/// The creature that a section's "kind" names, or none if it has no such key. It throws BadInput.
KindId arriving_kind(const Content& content, const Value& section);

struct Party {
    KindId kind;
    int count = 1;
    FactionId faction;
    Way way_in{}; ///< by which its host must be within reach of where it enters
};

/// A random cell, from which to look for a host and for a way in.
Cell somewhere(Size size, Random& random);
/// Puts a party on the edge, as near to `from` as there is a way to its host. Gives the first one's cell.
std::optional<Cell> arrive(World& world, const Party& party, Cell from, ThingId host);

} // namespace croft
