// Coming in from the edge of the map, as raiders and newcomers do.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

#include <set>

namespace croft {

/// The cell on the map's edge that is nearest to `from`, along that edge, of those that are `wanted`.
std::optional<Cell> edge_cell(Size size, Cell from, const std::function<bool(Cell)>& wanted);

/// Says where a party could get to from the edge. It looks along the edge once for each way of moving, and so is for
/// one arrival.
class WaysIn {
public:
    WaysIn(const World& world, KindId kind, FactionId faction) : world_(world), kind_(kind), faction_(faction) {}
    /// To a cell, or to beside it if it is blocked.
    bool lead_to(Cell cell, Way way);

private:
    const World& world_;
    KindId kind_;
    FactionId faction_;
    std::set<Way> surveyed_;
    std::set<ZoneId> zones_;
};

/// The creature that a section's "kind" names, or none if it has no such key. It throws BadInput.
KindId arriving_kind(const Content& content, const Value& section);

struct Party {
    KindId kind{};
    int count = 1;
    FactionId faction{};
    Way way_in{}; ///< by which its host must be within reach of where it enters
};

/// A random cell, from which to look for a host and for a way in.
Cell somewhere(Size size, Random& random);
/// Puts a party on the edge, as near to `from` as there is a way to its host. Gives the first one's cell.
std::optional<Cell> arrive(World& world, const Party& party, Cell from, ThingId host);

} // namespace croft
