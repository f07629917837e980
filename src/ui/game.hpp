// What the panels and controls of one open world share.
#pragma once

#include "key_map.hpp"
#include "renderer.hpp"
#include "session.hpp"
#include "widgets.hpp"

#include <croft/view/gesture.hpp>
#include <croft/view/undo.hpp>

namespace croft {

inline constexpr std::array speeds{1, 3, 10, Host::top_speed};
/// Of the panels at the left and the right of the screen, in ems.
inline constexpr float side_width = 15.5F;

struct Game {
    Game(Session& given, Settings& own, KeyMap& keyboard);

    /// Moves the view there.
    void show(Cell cell);
    void select(ThingId thing);
    /// One of the player's own, who can then be given orders.
    void select_worker(ThingId worker);

    /// A kind's sprite, as an item of the interface.
    void icon(KindId kind, float size) const;
    /// A thing as it looks on the map, at a pixel of the panel in hand.
    void draw_portrait(KindId kind, ThingId thing, Point corner, float size) const;
    /// What a kind or a recipe is for, after its name.
    std::string name_and_purpose(const std::string& name) const;
    /// With the action's key after it, if it has one.
    std::string with_key(std::string_view text, std::string_view action) const;
    /// Which way the keys for moving point.
    Cell direction() const;

    std::int64_t speed() const { return scene.figure(FigureNames::speed); }
    bool is_paused() const { return speed() == 0; }
    void toggle_pause();
    void set_speed(int to);

    const Presentation& presentation() const { return scene.presentation(); }
    const Presentation::Controls& controls() const { return presentation().controls; }
    /// Null if the world has no such verb.
    const OrderForm* form(std::string_view verb) const { return find_form(scene.welcome().forms, verb); }
    bool has_direct_control() const { return form(controls().walk) != nullptr && form(controls().let_go) != nullptr; }
    /// It does nothing if the world has no such verb.
    void give(std::string_view verb, const Gesture& gesture);
    /// The orders of one gesture over these areas, which are undone together.
    void give_together(const std::string& verb, std::span<const Area> areas, const Keys& orders);
    void undo_last();

    Session& session;
    Scene& scene;
    Settings& settings;
    KeyMap& keys;
    std::string title = presentation().game.title;
    Painter painter;
    Renderer renderer;
    Camera camera;
    UndoList undo;
    float seconds = 0;
    int panel_draw_calls = 0;
    float page_opened_at = 0; ///< in those seconds
    std::string map_shown;    ///< an overlay that was chosen on a page

    /// The first of `group`, or any other one thing, is `session.look.selected`.
    std::vector<ThingId> group;
    bool follows = false;
    ThingId controlled;           ///< directly
    std::optional<Point> pointer; ///< on the map, unless the mouse is over a panel

    /// What a panel has asked for, until the part that sees to it takes it.
    struct Wishes {
        bool menu = false;
        bool take_over = false;
        std::string remedy; ///< an order, which may lack its place
        std::optional<SeenChronicle::Line> rewind;
        bool present = false; ///< to leave a rerun
    };
    Wishes wishes;
};

/// Whether a key that cannot be rebound has just gone down by itself, and is not going into a text field.
bool pressed(ImGuiKey key);

} // namespace croft
