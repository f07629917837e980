#include "in_the_window.hpp"

#include <croft/ui/starts.hpp>

namespace croft {
namespace {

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
    drag({3, -1}, {5, 0});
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
    const ThingId peasant = saved->things().at({saved->size().width / 2, saved->size().height / 2}, Form::creature);
    ASSERT_TRUE(peasant);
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

} // namespace
} // namespace croft
