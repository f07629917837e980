// All that a rule's author needs of the engine. docs/writing-a-rule.md is the guide; the parts of the built-in rules
// are in <croft/rules/rules.hpp>.
#pragma once

#include <croft/core/cell_grid.hpp>      // a value for every cell
#include <croft/core/cell_map.hpp>       // a value for some cells
#include <croft/core/spiral.hpp>         // the cells around one, nearest first
#include <croft/core/text.hpp>           // wording for messages and reasons
#include <croft/things/kind_set.hpp>     // some kinds, and the nearest thing of any of them
#include <croft/work/chore.hpp>          // work that is ordered on cells
#include <croft/world/creature_work.hpp> // work that is aimed at a creature
#include <croft/world/pursuit.hpp>       // going after something that moves
#include <croft/world/setup.hpp>         // rules, orders, components, and the world with its things, work and clocks
