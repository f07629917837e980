// The panel at the top right: the goal, the alerts that hold now, the forecast, and what has just happened.
#pragma once

#include "game.hpp"

namespace croft {

class News {
public:
    explicit News(Game& game) : game_(game), events_seen_(game.scene.event_count) {}

    void show();

private:
    struct Note {
        std::string words;
        ImVec4 colour;
        std::optional<Cell> cell;
        float until = 0;
    };

    void take_events();
    void add_note(Note note);
    void show_alert(const SeenAlert& alert);
    Keys forecasts() const;

    Game& game_;
    std::int64_t events_seen_;
    std::deque<Note> notes_;
};

/// The conditions that are declared for a place on the screen, as one text.
std::string conditions_at(const Scene& scene, Presentation::Place place);
ImVec4 colour_of_event(const Scene& scene, const Event& event);

} // namespace croft
