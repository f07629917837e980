// Walking and working as one pawn.
#pragma once

#include "game.hpp"

namespace croft {

class DirectControl {
public:
    explicit DirectControl(Game& game) : game_(game) {}

    void take_over(ThingId pawn);
    void let_go();
    /// After the scene has glided, and before it is painted.
    void walk();
    /// After it is painted.
    void work();

private:
    bool can_step(const SeenCreature& self, Cell from, Cell by) const;
    void show_aim(const SeenCreature& self, const Gesture& click);
    void show_bar(const SeenCreature& self);
    void show_picker(const SeenCreature& self, const std::string& name, const Presentation::Picker& picker);

    Game& game_;
    /// Where it will be once its orders have arrived, and where it is drawn.
    std::optional<Cell> foreseen_;
    SeenCreature drawn_;
    float next_step_ = 0;
    std::map<std::string, std::string> picked_; ///< by picker
    std::string kind_for_clicks_;
};

} // namespace croft
