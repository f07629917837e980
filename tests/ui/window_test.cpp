// The game in a real window, on a display of its own, with real keys and clicks.
#include <croft/store/world_file.hpp>
#include <croft/ui/starts.hpp>

#include <support/colony.hpp>
#include <support/process.hpp>

#include <csignal>
#include <ranges>
#include <sstream>
#include <thread>

namespace croft {
namespace {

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
    std::unique_ptr<World> quit() {
        act("key Escape");
        act("key q");
        EXPECT_EQ(game->wait(), 0) << game->output();
        return or_throw(or_throw(WorldFile::open(scratch.path("croft/worlds/Colony.croft"), WorldFile::Access::read))
                            .load(builtin_rules()));
    }

    Scratch scratch;
    std::optional<Process> screen;
    std::vector<std::string> settings;
    std::optional<Process> game;
};

int marked(const World& world, const std::string& mark) {
    const Keys names = world.mark_names();
    int cells = 0;
    world.size().area().each([&](Cell cell) {
        cells += static_cast<int>(world.marks(cell) >> (std::ranges::find(names, mark) - names.begin()) & 1);
    });
    return cells;
}

TEST_F(InTheWindow, AColonyIsStartedOrderedAboutLivedInAndContinued) {
    start();
    act("key Return");
    act("key Return");
    await_title("^Croft: Colony");
    act("key space");
    await_title("paused");
    act("key c");
    drag({-14, -6}, {-9, 4});
    act("key z");
    drag({3, 3}, {5, 4});
    act("key b");
    drag({2, -6}, {6, -3});
    act("key Escape");
    act(point_at({0, 0}));
    act("click 1");
    act("key t");
    await_title("in person");
    act("mousemove 600 440");
    act("key e");
    act("mousemove 720 360");
    act("click 3");
    act("key e");
    act("key t");
    act("key Escape");
    const auto saved = quit();
    EXPECT_GT(marked(*saved, "chop"), 5);
    EXPECT_EQ(marked(*saved, "stockpile"), 6);
    EXPECT_EQ(saved->tallies()["counts"]["blueprint"], 14);
    const ThingId peasant = saved->things().at({96, 96}, Form::creature);
    EXPECT_EQ(saved->things().units_held(peasant), 1) << "it grabbed 15, scattered them, and grabbed one";
    EXPECT_FALSE(saved->work().is_controlled(peasant));

    start();
    act("key Return");
    await_title("^Croft: Colony");
    for (const char* commands :
         {"key 4", "key F3", "key p", "key o", "key Escape", "key F3", "click --repeat 9 5", "sleep 2"}) {
        act(commands);
    }
    const auto later = quit();
    EXPECT_GT(later->tallies()["counts"]["wall"], 0);
    EXPECT_EQ(later->audit(), Violations{});
}

TEST_F(InTheWindow, ALargeBuildingIsTurnedAndPlacedForTheFactionThatHasPeople) {
    start({"play", scratch.write("colony.toml", quiet(R"(map.size = [40, 40]
        faction.reds = {}
        thing.engine = { size = [2, 3], build = { items = { log = 1 }, labour = 10 } }
        presentation.toolbar.usual = "engine"
        spawn = [{ kind = "colonist", at = [20, 20], faction = "reds" }])"))});
    await_title("^Croft: Colony");
    for (const std::string& commands : {std::string("key b"), std::string("key r"), point_at({2, -4}),
                                        std::string("click 1"), std::string("key Escape")}) {
        act(commands);
    }
    const auto saved = quit();
    const ThingId site = saved->things().at({24, 17}, Form::site);
    ASSERT_TRUE(site);
    EXPECT_TRUE(saved->things().area(site) == (Area{{22, 16}, {24, 17}}));
    EXPECT_TRUE(saved->things().owner(site) == saved->content().find_faction("reds"));
}

TEST(TheWindow, SaysSoWhenThereIsNoDisplay) {
    const Scratch scratch;
    Process game({"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR", CROFT_PROGRAM},
                 scratch.path("log"));
    EXPECT_EQ(game.wait(), 1);
    EXPECT_TRUE(mentions(game.output(), "no display"));
    EXPECT_TRUE(mentions(game.output(), "croft run"));
}

TEST(TheWindow, EveryNewColonyCanBeMade) {
    const NewGame game = new_game_for(builtin_rules()).value();
    Random random(1);
    for (const auto& [difficulty, goals] : {std::pair{"peaceful", 7U}, {"normal", 9U}, {"hard", 9U}}) {
        for (const int people : {1, 200}) {
            const Value file = game.scenario(
                {random.below(1'000'000), {{"size", 96}, {"people", people}}, difficulty, {{"goals", true}}});
            const Scenario made = or_throw(Scenario::from(file, builtin_rules()));
            EXPECT_EQ(made.world().tallies()["counts"]["colonist"], people);
            EXPECT_EQ(file.at("goal").members().size(), goals);
        }
    }
}

TEST(Goals, AreMetInOrderAndALostColonyIsToldSo) {
    Colony colony(quiet(R"(map.size = [3, 1]
        goal.1 = { text = "Find iron", counts = { iron = 2 } }
        goal.2 = { text = "Wait", tick = 10 }
        spawn = [{ kind = "colonist", at = [0, 0] }, { tick = 50, kind = "iron", count = 2, at = [1, 0] }]
        order = [{ tick = 100, do = "damage", at = [0, 0], amount = 100 }])"));
    colony.run(50);
    EXPECT_EQ(colony.world().conditions()["goal"], "1 of 2: Find iron");
    colony.run(70);
    EXPECT_EQ(colony.world().conditions()["goal"], "Every goal is met");
    EXPECT_EQ(colony.world().events().back().kind, "lost");
}

} // namespace
} // namespace croft
