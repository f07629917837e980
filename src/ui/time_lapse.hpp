// Plays the dots of a time-lapse, from when their page was opened.
#pragma once

#include "game.hpp"

namespace croft {

/// There must be some. It fills what is left of the window.
void show_time_lapse(Game& game, std::span<const PageRow::Dot> dots);

} // namespace croft
