// The menu that a right-click opens, with the orders that the world says suit the cell.
#pragma once

#include "game.hpp"

namespace croft {

class ChoiceMenu {
public:
    explicit ChoiceMenu(Game& game) : game_(game) {}

    void open(Cell cell);
    /// Says whether it was open.
    bool close();
    /// Says whether it has the mouse.
    bool show();

private:
    void give(const SeenChoice& choice, Cell cell);

    Game& game_;
    ImVec2 corner_;
};

} // namespace croft
