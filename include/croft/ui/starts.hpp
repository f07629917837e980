// The ways to start a world that a list of rules has, for the menu and the commands.
#pragma once

#include <croft/scenario/scenario.hpp>

namespace croft {

/// The one that the rules declare, or else a few workers on bare ground. None if their content makes no world alone.
std::optional<NewGame> new_game_for(const Rules& rules);
/// Whether its rules, sections, kinds and orders are all there.
bool can_run(const BuiltInScenario& scenario, const Rules& rules);
/// The built-in ones that they can run.
std::vector<BuiltInScenario> scenarios_for(const Rules& rules);

} // namespace croft
