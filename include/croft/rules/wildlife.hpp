// Animals roam, feed, flee, age and breed, and wild plants reseed. An animal decides something when its whim comes
// round or it is threatened, and costs nothing between. Breeding and seeding stop where a kind is crowded.
#pragma once

#include <croft/world/rule.hpp>

namespace croft {

Rule wildlife_rule();

} // namespace croft
