// The rules of the long game. Each is in a world only where `story = true`: see docs/story.md.
#pragma once

#include <croft/world/rule.hpp>

namespace croft {

inline constexpr const char* story_option = "story";

Rule lives_rule();
Rule characters_rule();
Rule gear_rule();
Rule kinship_rule();
Rule defences_rule();
Rule wounds_rule();
Rule cold_rule();
Rule dwellings_rule();
Rule graves_rule();
Rule herds_rule();
Rule bridges_rule();
Rule crafts_rule();
Rule neighbours_rule();
Rule storyteller_rule();
Rule homes_rule();
Rule settlers_rule();
Rule stores_rule();
Rule outskirts_rule();
Rule fire_watch_rule();
Rule companies_rule();
Rule ruling_rule();
Rule great_work_rule();
/// The kinds, recipes, crafts, neighbours and incidents of the built-in game. It has no behaviour.
Rule story_rule();
Rule stewards_rule();

} // namespace croft
