// One open world, frame by frame.
#pragma once

#include "choice_menu.hpp"
#include "direct_control.hpp"
#include "hud.hpp"
#include "inspector.hpp"
#include "toolbar.hpp"

namespace croft {

class Playing {
public:
    Playing(Session& session, Settings& settings, KeyMap& keys) : game_(session, settings, keys) {}

    /// Prepares the picture and, unless a menu has the player, runs the interface.
    void update(bool in_hand);
    void draw();
    Game& game() { return game_; }
    const Game& game() const { return game_; }

private:
    void renew_look();
    void move_camera();
    void take_keys();
    void take_editing_keys();
    void step_back();
    void select_next_worker();
    void take_clicks();
    void select_in(Area area);
    void select_at(Point place);
    // In map_labels.cpp.
    void mark_selection();
    void label_things();
    void show_cursors();

    Game game_;
    Toolbar toolbar_{game_};
    ChoiceMenu choices_{game_};
    Inspector inspector_{game_};
    DirectControl control_{game_};
    Hud hud_{game_};
    Soundscape sound_{game_.scene, Soundscape::Output::speakers};
    const Drawing* drawing_ = nullptr;
    std::optional<Point> dragged_from_;
};

} // namespace croft
