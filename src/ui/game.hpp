// What the panels and controls of one open world share.
#pragma once

#include "renderer.hpp"
#include "session.hpp"
#include "settings.hpp"
#include "widgets.hpp"

#include <croft/view/gesture.hpp>

#include <set>

namespace croft {

inline constexpr std::array speeds{1, 3, 10, Host::top_speed};

struct Game {
    Game(Session& given, Settings& own);

    /// Moves the view there.
    void show(Cell cell);
    void select(ThingId thing);
    /// One of the player's own, who can then be given orders.
    void select_worker(ThingId worker);
    /// A kind's sprite, as an item of the interface.
    void icon(KindId kind, float size) const;
    std::int64_t speed() const { return scene.figure(FigureNames::speed); }
    bool is_paused() const { return speed() == 0; }
    void toggle_pause();
    void set_speed(int to);

    const Presentation::Controls& controls() const { return scene.presentation().controls; }
    /// Null if the world has no such verb.
    const OrderForm* form(std::string_view verb) const { return find_form(scene.welcome().forms, verb); }
    bool has_direct_control() const { return form(controls().walk) != nullptr && form(controls().let_go) != nullptr; }
    /// It does nothing if the world has no such verb.
    void give(std::string_view verb, const Gesture& gesture);

    Session& session;
    Scene& scene;
    Settings& settings;
    std::string title = scene.presentation().game.title;
    Painter painter;
    Renderer renderer;
    Camera camera;
    float seconds = 0;
    int panel_draw_calls = 0;

    /// The first of `group`, or any other one thing, is `session.look.selected`.
    std::vector<ThingId> group;
    bool follows = false;
    ThingId controlled;           ///< directly
    std::optional<Point> pointer; ///< on the map, unless the mouse is over a panel
};

/// Whether a key has just gone down, and is not going into a text field.
bool pressed(ImGuiKey key);
/// Which way W A S D and the arrows point.
Cell direction_keys();

/// The toolbar, made from the world's order forms, and the giving of orders with the mouse.
class Toolbar {
public:
    explicit Toolbar(Game& game);

    void show();
    /// Says whether it has the mouse.
    bool work();
    /// Says whether there was a tool to put down.
    bool put_down() { return std::exchange(active_, nullptr) != nullptr; }
    bool sandbox = false;

private:
    struct Answer {
        std::string text;
        std::set<std::string> kinds;
        int number = 0;
        bool given = false; ///< of one that is optional
    };
    struct Tool {
        OrderForm form;
        std::vector<Answer> answers;
        const OrderForm::Blank* gesture() const;
        bool needs_group() const { return pawn_blank(form) != nullptr; }
        /// The place of the field that turns what it places, if it has one.
        std::optional<std::size_t> turn_blank() const;
    };

    void show_options(Tool& tool);
    void show_blank(const OrderForm::Blank& blank, Answer& answer);
    void show_names(const OrderForm::Blank& blank, Answer& answer);
    void show_kinds(const OrderForm::Blank& blank, Answer& answer);
    std::string order_for(const Tool& tool, Area area) const;
    KindId kind_of(const Tool& tool) const;
    /// Of the tool's kind with its top left at this cell; none unless the kind is large.
    std::optional<Footprint> footprint_at(const Tool& tool, Cell cell) const;
    std::vector<Area> parts_of(const Tool& tool, Area area) const;
    void preview(const Tool& tool, Area area);
    /// Gives how many cells it drew on.
    std::int64_t paint_ghosts(const Tool& tool, Area area);
    void show_costs(std::int64_t cells) const;

    Game& game_;
    std::vector<Tool> tools_;
    Tool* active_ = nullptr;
    std::optional<Cell> dragged_from_;
};

/// Walking and working as one pawn.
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

/// The panels that keep the player informed.
class Hud {
public:
    explicit Hud(Game& game) : game_(game), events_seen_(game.scene.event_count) {}

    void show();
    void show_windows();
    /// Says whether there was one to close.
    bool close_windows();

    bool people = false;
    bool graphs = false;
    bool developer = false;
    bool wants_menu = false;

private:
    struct Note {
        Event event;
        float until = 0;
    };

    void take_news();
    void add_note(Event event, float seconds);
    void show_clock();
    void show_readings();
    void show_stocks();
    void show_notes();
    void show_minimap();
    void show_chat();
    // In windows.cpp.
    void sample();
    void show_people();
    void show_person(const Person& person, std::size_t works);
    void show_priority(const Person& person, std::size_t work);
    void show_graphs();
    void show_developer();

    Game& game_;
    std::int64_t events_seen_;
    std::deque<Note> notes_;
    std::optional<std::string> chat_;
    std::vector<float> days_;
    std::map<std::string, std::vector<float>> history_;
    float sample_every_ = 1.F / 48;
};

/// Says whether the player asked to take the selected worker over.
bool show_inspector(Game& game);

/// One open world, frame by frame.
class Playing {
public:
    Playing(Session& session, Settings& settings) : game_(session, settings) {}

    /// Prepares the picture and, unless a menu has the player, runs the interface.
    void update(bool in_hand);
    void draw();
    Game& game() { return game_; }
    const Game& game() const { return game_; }
    /// Whether the player has asked for the menu since the last call.
    bool wants_menu() { return std::exchange(hud_.wants_menu, false); }

private:
    void move_camera();
    void take_keys();
    void select_next_worker();
    void take_clicks();
    void select_in(Area area);
    void select_at(Point place);
    void command_group(Cell cell);
    void mark_selection();
    void label_things();
    void show_cursors();

    Game game_;
    Toolbar toolbar_{game_};
    DirectControl control_{game_};
    Hud hud_{game_};
    const Drawing* drawing_ = nullptr;
    std::optional<Point> dragged_from_;
};

} // namespace croft
