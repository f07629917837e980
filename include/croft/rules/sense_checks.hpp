// What the built-in rules count as nonsense. Each check reads the content and the things for itself, and shares no
// logic with the rule that it checks. Each is called once that rule is installed.
#pragma once

#include <croft/world/sense.hpp>
#include <croft/world/setup.hpp>

namespace croft {

/// Of `needs`: a pawn that starves, or idles hungry, with food in reach.
void watch_hunger(Setup& setup);
/// Of `building`: a site that stands still while someone idles and its items are in reach.
void watch_sites(Setup& setup);
/// Of `crafting`: the same, of a workshop's bills.
void watch_bills(Setup& setup);

} // namespace croft
