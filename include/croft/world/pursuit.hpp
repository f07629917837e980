// Going after something that may move. An action that does so sets `looks_every`, and is then called on the way.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/world/world.hpp>

namespace croft {

/// A good `looks_every` for a pursuit.
inline constexpr int pursuit_looks_every = 10;

/// Where a pawn must get to in order to touch a thing. Of a large one, it is the nearest cell that it can get to.
Goal goal_at(const World& world, ThingId pawn, ThingId target);
/// It compares zones, and never searches.
bool can_reach(const World& world, ThingId pawn, ThingId target);
/// The nearest of some kinds, as the crow flies, that is `wanted` and that the pawn can reach; or none.
ThingId nearest_reachable(const World& world, ThingId pawn, const KindSet& kinds, int radius,
                          const std::function<bool(ThingId)>& wanted = {});
/// The same, by the walk, and within a walk of `range` cells.
ThingId nearest_on_foot(const World& world, Router& router, ThingId pawn, const KindSet& kinds, int range,
                        const std::function<bool(ThingId)>& wanted = {});
/// One turn of going to a goal that may have moved since the last.
Outcome approach(const World& world, const Turn& turn, Goal goal);

} // namespace croft
