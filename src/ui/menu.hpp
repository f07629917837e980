// The menus, and the opening and closing of worlds.
#pragma once

#include "playing.hpp"
#include "saves_page.hpp"

#include <croft/ui/starts.hpp>
#include <croft/ui/window.hpp>

#include <future>

namespace croft {

class Menu {
public:
    /// It throws BadInput if the rules' presentation is wrong.
    Menu(const Rules& rules, Settings& settings, KeyMap& keys);

    /// `name` is a scenario or a world file. A scenario gets a file in the worlds folder at its first order.
    static std::unique_ptr<Session> open(const std::string& name, const Rules& rules, const std::string& player);
    /// Makes a session in the background, and then enters it. `make` may throw BadInput.
    void start(std::string doing, std::function<std::unique_ptr<Session>()> make);
    void enter(std::unique_ptr<Session> session) { session_ = std::move(session); }
    void tell(std::string message) { message_ = std::move(message); }

    /// One frame of whatever is on: a menu, a wait or the game.
    void update();
    void draw();
    /// Saves whatever is open, and then ends.
    void quit();
    bool has_ended() const { return ended_; }
    std::string title() const;

private:
    enum class Page : std::uint8_t {
        none,
        main,
        new_game,
        scenarios,
        load,
        join,
        settings,
        paused,
        save_as,
        keys,
        host,
        unsaved,
        ending
    };

    static std::unique_ptr<Session> begin(Scenario scenario, const std::string& name, const std::string& player);
    void leave();
    void follow_session();
    bool follow_waits();
    void follow_closing(const Result<>& closed);
    void follow_wishes();
    void rewind_to(const SeenChronicle::Line& line);
    void draw_title_picture() const;

    // In menu_pages.cpp.
    void show_page();
    bool item(std::string_view label, ImGuiKey key = ImGuiKey_None);
    void back_button();
    void show_main();
    void show_new_game();
    void show_unsaved();
    void show_ending();
    void show_scenarios();
    void show_load();
    void show_join();
    void show_save_as();
    void show_paused();
    void show_host();
    void show_players();
    /// Gives the name of a faction, if another than `now` is picked.
    std::optional<std::string> pick_faction(const char* label, FactionId now) const;
    // In settings_pages.cpp.
    void show_settings();
    void show_keys();
    void keep_settings();

    const Rules& rules_;
    Settings& settings_;
    KeyMap& keys_;
    Presentation presentation_;
    const Presentation::Game& game_ = presentation_.game;
    std::optional<NewGame> new_game_;
    std::vector<BuiltInScenario> scenarios_;
    Page page_ = Page::main;
    Page shown_ = Page::none;
    std::string message_;
    std::unique_ptr<Session> session_;
    std::optional<Playing> playing_;
    int generation_ = 0;
    FactionId faction_;
    std::future<Result<std::unique_ptr<Session>>> opening_;
    std::future<Result<>> closing_;
    std::function<void()> after_closing_;
    std::optional<Thumbnail> picture_; ///< of the open world
    double picture_due_ = 0;
    std::string doing_;
    double since_ = 0;
    bool drawn_ = false; ///< whether this frame has a picture of the world
    bool quitting_ = false;
    bool ended_ = false;
    std::optional<Presentation::Reading> ending_; ///< once it has been shown
    bool paused_by_menu_ = false;

    NewGame::Answers answers_;
    std::string world_name_;
    std::vector<std::filesystem::path> worlds_;
    std::optional<SavesPage> saves_;
    std::string rebinding_; ///< the action that the next key is for
    std::string typed_;
    std::map<std::string, bool> options_to_turn_on_;
    ServerOptions serving_;
};

} // namespace croft
