// A game of your own: a space station with two crews, and none of the built-in kinds.
#pragma once

#include <croft/rule.hpp>

/// The built-in rules that the game uses, and its own.
croft::Rules station_rules();
