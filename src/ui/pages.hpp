// The rules' pages, and the questions that wait for an answer.
#pragma once

#include "game.hpp"

namespace croft {

/// A button for each page, in the panel in hand.
void show_page_buttons(Game& game);
/// The window of the page that is open, if one is.
/// It asks for the overlay that a page has chosen, and says what that shows.
void show_map_key(Game& game);
void show_open_page(Game& game);
void show_questions(Game& game);

} // namespace croft
