// The game in a real window, on a display of its own, with real keys and clicks.
#pragma once

#include <croft/store/world_file.hpp>

#include <support/colony.hpp>
#include <support/process.hpp>

#include <csignal>
#include <ranges>
#include <sstream>
#include <thread>

namespace croft {

class InTheWindow : public testing::Test {
protected:
    void SetUp() override {
        if (Process({"sh", "-c", "command -v Xvfb && command -v xdotool"}, scratch.path("log")).wait() != 0) {
            GTEST_SKIP() << "Xvfb and xdotool are not installed";
        }
        screen.emplace(
            std::vector<std::string>{"sh", "-c",
                                     R"(exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x720x24 3>"$0")",
                                     scratch.path("display")},
            scratch.path("screen"));
        ASSERT_TRUE(eventually([&] { return bytes_of(scratch.path("display")).ends_with('\n'); })) << screen->output();
        settings = {concat("DISPLAY=:", trimmed(bytes_of(scratch.path("display")))), "WAYLAND_DISPLAY=none",
                    "XDG_SESSION_TYPE=x11", "XDG_DATA_HOME=" + scratch.path("")};
        // Mesa's driver leaks as it is unloaded.
        settings.emplace_back("LSAN_OPTIONS=detect_leaks=0");
    }
    void TearDown() override {
        game.reset();
        if (screen) {
            screen->signal(SIGTERM);
            screen->wait();
        }
    }
    void start(std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.begin(), CROFT_PROGRAM);
        game.emplace(std::move(arguments), scratch.path("game"), settings);
        await_title("^Croft");
        act("mousemove 640 200");
    }
    /// Takes xdotool's commands. The pause after them is for a few frames on a slow machine.
    void act(const std::string& commands) {
        std::istringstream words(commands);
        std::vector<std::string> command{"xdotool"};
        command.append_range(std::views::istream<std::string>(words));
        ASSERT_EQ(Process(command, scratch.path("log"), settings).wait(), 0) << commands;
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
    void await_title(const std::string& pattern) {
        ASSERT_TRUE(eventually([&] {
            return Process({"xdotool", "search", "--name", pattern}, scratch.path("log"), settings).wait() == 0;
        })) << pattern
            << game->output();
    }
    /// In cells from the middle of the screen.
    static std::string point_at(Cell cell) { return concat("mousemove ", 640 + 32 * cell.x, " ", 360 + 32 * cell.y); }
    void drag(Cell from, Cell to) {
        for (const std::string& commands :
             {point_at(from), std::string("mousedown 1"), point_at(to), std::string("mouseup 1")}) {
            act(commands);
        }
    }
    /// At a pixel.
    void click(int x, int y, int button = 1) {
        act(concat("mousemove ", x, " ", y));
        act(concat("click ", button));
    }
    void click(Cell cell, int button = 1) { click(640 + 32 * cell.x, 360 + 32 * cell.y, button); }
    /// It is paused when this returns.
    void play(std::string_view toml) {
        start({"play", scratch.write("colony.toml", toml)});
        await_title("^Croft: Colony");
        act("key space");
        await_title("paused");
    }
    std::string path_of(const std::string& world) const {
        return scratch.path(concat("croft/worlds/", world, ".croft"));
    }
    std::unique_ptr<World> quit(const std::string& world = "Colony") {
        act("key Escape");
        act("key q");
        EXPECT_EQ(game->wait(), 0) << game->output();
        return or_throw(or_throw(WorldFile::open(path_of(world), WorldFile::Access::read)).load(builtin_rules()));
    }

    Scratch scratch;
    std::optional<Process> screen;
    std::vector<std::string> settings;
    std::optional<Process> game;
};

inline int marked(const World& world, const std::string& mark) {
    const Keys names = world.mark_names();
    int cells = 0;
    world.size().area().each([&](Cell cell) {
        cells += static_cast<int>(world.marks(cell) >> (std::ranges::find(names, mark) - names.begin()) & 1);
    });
    return cells;
}

} // namespace croft
