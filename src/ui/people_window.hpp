// The window in which priorities and schedules are painted, by dragging over a table of people.
#pragma once

#include "game.hpp"

namespace croft {

class PeopleWindow {
public:
    explicit PeopleWindow(Game& game) : game_(game) {}

    void show(bool& open);

private:
    /// One or several works, which are set together.
    struct Column {
        std::string name;
        std::vector<std::size_t> works; ///< their places in `Welcome::works`
        std::string skill{};
        std::string hint{};
    };

    std::vector<Column> columns() const;
    void show_work();
    void show_priority(const Person& person, const Column& column, int number);
    void show_schedules();
    void show_hours(const Person& person);
    void show_area(const Person& person);
    /// A row for each person on the screen, with their name and then whatever `rest` shows.
    void show_rows(const std::function<void(const Person&)>& rest);
    /// Whether the last item is being dragged over, for the first time in this stroke.
    bool is_newly_painted(ThingId person, int column);
    /// For that person; or with Shift, for everyone.
    void give(const std::string& verb, const Person& person, Gesture gesture);

    Game& game_;
    bool every_work_ = false;
    int priority_ = 1;
    char hour_ = 0;
    bool is_painting_ = false;
    std::optional<ImVec2> stroke_end_; ///< in the last frame
    std::set<std::pair<ThingId, int>> stroke_;
};

} // namespace croft
