// The menus, and the opening and closing of worlds.
#pragma once

#include "game.hpp"

#include <croft/scenario/scenario.hpp>
#include <croft/ui/window.hpp>

#include <future>

namespace croft {

class Menu {
public:
    Menu(const Rules& rules, Settings& settings) : rules_(rules), settings_(settings) {}

    /// `name` is a scenario or a world file. A scenario is given a file in the worlds folder.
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
        new_colony,
        scenarios,
        load,
        join,
        settings,
        paused,
        keys,
        host,
        unsaved,
        lost
    };

    static std::unique_ptr<Session> begin(Scenario scenario, const std::string& name, const std::string& player);
    void leave();
    void follow_session();
    bool follow_waits();

    // In menu_pages.cpp.
    void show_page();
    bool item(std::string_view label, ImGuiKey key = ImGuiKey_None);
    void back_button();
    void show_main();
    void show_new_colony();
    void show_scenarios();
    void show_load();
    void show_join();
    void show_settings();
    void show_paused();
    void show_host();
    void show_players();

    const Rules& rules_;
    Settings& settings_;
    Page page_ = Page::main;
    Page shown_ = Page::none;
    std::string message_;
    std::unique_ptr<Session> session_;
    std::optional<Playing> playing_;
    int generation_ = 0;
    std::future<Result<std::unique_ptr<Session>>> opening_;
    std::future<Result<>> closing_;
    std::string doing_;
    double since_ = 0;
    bool drawn_ = false; ///< whether this frame has a picture of the world
    bool quitting_ = false;
    bool ended_ = false;
    bool mourned_ = false;
    bool paused_by_menu_ = false;

    NewColony colony_;
    std::string colony_name_ = "Colony";
    std::vector<std::filesystem::path> worlds_;
    std::string typed_;
    ServerOptions serving_;
};

} // namespace croft
