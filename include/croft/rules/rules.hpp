// The rules that make the game. Each is written on the same public API that yours would be.
#pragma once

#include <croft/rules/areas.hpp>
#include <croft/rules/building.hpp>
#include <croft/rules/carrying.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/crafting.hpp>
#include <croft/rules/disease.hpp>
#include <croft/rules/doors.hpp>
#include <croft/rules/farming.hpp>
#include <croft/rules/fire.hpp>
#include <croft/rules/forestry.hpp>
#include <croft/rules/goals.hpp>
#include <croft/rules/growth.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/hauling.hpp>
#include <croft/rules/hunting.hpp>
#include <croft/rules/moods.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/raids.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/rot.hpp>
#include <croft/rules/sandbox.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/traces.hpp>
#include <croft/rules/weather.hpp>
#include <croft/rules/wildlife.hpp>

namespace croft {

/// The terrains, plants, items and creatures that the other rules share. It has no behaviour.
Rule basics_rule();

/// All of them, in the order in which they are installed.
Rules builtin_rules();

} // namespace croft
