// The panels that are always there, and the windows that they open.
#pragma once

#include "news.hpp"
#include "people_window.hpp"

namespace croft {

class Hud {
public:
    explicit Hud(Game& game) : game_(game) {}

    void show();
    void show_windows();
    /// Says whether there was one to close.
    bool close_windows();
    bool is_developing() const { return developer_; }

private:
    void show_clock();
    void show_rerun(Session::Rerun& rerun);
    void show_readings();
    void show_stocks();
    void show_minimap();
    void show_chat();
    void show_developer();

    Game& game_;
    News news_{game_};
    PeopleWindow people_window_{game_};
    bool people_ = false;
    bool history_ = false;
    bool developer_ = false;
    std::string overlay_;
    std::optional<std::string> chat_;
};

/// Each of a few people, or else their groups. It goes in the panel in hand, and is at most `width` pixels wide.
void show_people_bar(Game& game, float width);
/// The window with the chronicle and the graphs.
void show_history(Game& game, bool& open);

} // namespace croft
