// The panels and menus, in a real window. Pixels are those of a window of 1280 by 720 with the usual font.
#include "in_the_window.hpp"

#include <filesystem>

namespace croft {
namespace {

const std::string yard = quiet(R"(map.size = [40, 40]
    presentation.game.opens_at = [20, 20]
    spawn = [{ kind = "colonist", at = [20, 20], name = "Ann" }, { kind = "tree", at = [15, 17] }, { kind = "log", at = [24, 17] },
             { kind = "campfire", at = [12, 22] }, { kind = "campfire", at = [16, 22] }, { kind = "wall", count = 3, area = [27, 16, 29, 16] }])");

TEST_F(InTheWindow, OrdersComeFromARightClickASearchAndACopyAndAreUndone) {
    play(yard);
    click({4, -3}, 3);
    click(640 + 4 * 32 + 30, 360 - 3 * 32 + 16);
    click({-5, -3}, 3);
    click(640 - 5 * 32 + 30, 360 - 3 * 32 + 16);

    for (const char* keys : {"key ctrl+f", "type bed", "key Return"}) {
        act(keys);
    }
    click({2, 2});
    click({3, 2});
    act("key ctrl+z");
    act("key ctrl+c");
    drag({6, -5}, {10, -3});
    act("key r");
    click({8, 0});
    act("key Escape");

    click({-8, 2});
    click(42, 659);
    act("key ctrl+c");
    click({-4, 2});
    act("key ctrl+v");
    act("key Escape");

    const auto saved = quit();
    const Things& things = saved->things();
    EXPECT_TRUE(mentions(saved->why(things.named("Ann")), "chop"));
    EXPECT_TRUE(saved->work().claims().is_withheld(things.at({24, 17}, Form::item)));
    EXPECT_TRUE(mentions(saved->why(Cell{22, 22}), "bed"));
    EXPECT_TRUE(mentions(saved->why(Cell{28, 22}), "wall"));
    EXPECT_EQ(saved->tallies()["counts"]["blueprint"], 4);
    EXPECT_EQ(marked(*saved, "stockpile"), 0) << "Ctrl+Z is not Z";
    EXPECT_EQ(saved->settings_at({16, 22}).rows.front().label, "meal");
}

TEST_F(InTheWindow, PrioritiesAreDraggedAndAChainLeadsToItsRemedy) {
    play(yard + "\norder = [{ do = 'build', kind = 'campfire', at = [20, 16] }]");
    act("key p");
    click(516, 309);
    for (const char* commands : {"mousemove 380 380", "mousedown 1", "mousemove 490 380", "mouseup 1", "key Escape"}) {
        act(commands);
    }
    click(1100, 25);
    act("sleep 1");
    click(130, 692);
    act("key Escape");
    const auto saved = quit();
    const ThingId ann = saved->things().named("Ann");
    for (const auto& [work, priority] : {std::pair{"douse", 0}, {"equip", 0}, {"sow", 0}, {"chop", 4}}) {
        EXPECT_EQ(saved->work().priority(ann, saved->work().work_named(work)), priority) << work;
    }
    EXPECT_EQ(marked(*saved, "chop"), 1);
}

TEST_F(InTheWindow, KeysGoByPositionOnAFrenchKeyboardAndCanBeRebound) {
    if (Process({"setxkbmap", "fr"}, scratch.path("log"), settings).wait() != 0) {
        GTEST_SKIP() << "setxkbmap is not installed";
    }
    std::filesystem::create_directories(scratch.path("croft"));
    scratch.write("croft/settings.toml", "\xef\xbb\xbf[Keys]\r\nChop = \" J \"\r\n");
    play(yard);
    // The key that an American keyboard has as Z is printed W.
    act("key w");
    drag({2, 2}, {3, 2});
    drag({2, 3}, {3, 3});
    act("key ctrl+z");
    act("key j");
    click({-5, -3});
    act("key Escape");
    const auto saved = quit();
    EXPECT_EQ(marked(*saved, "stockpile"), 2);
    EXPECT_EQ(marked(*saved, "chop"), 1);
}

TEST_F(InTheWindow, LookingWritesNoWorldACopyCanBeSavedAndDeletedAndEscapeLeavesJoin) {
    play(yard);
    for (const char* keys : {"key Escape", "key s", "type Mine", "key Return", "key m"}) {
        act(keys);
    }
    await_title("^Croft$");
    EXPECT_FALSE(std::filesystem::exists(path_of("Colony")));
    ASSERT_TRUE(std::filesystem::exists(path_of("Mine")));
    EXPECT_TRUE(std::filesystem::exists(path_of("Mine") + ".png"));
    for (const char* keys : {"key j", "key Escape", "key l"}) {
        act(keys);
    }
    click(586, 352);
    EXPECT_TRUE(std::filesystem::exists(path_of("Mine")));
    click(690, 352);
    EXPECT_TRUE(eventually([&] { return std::filesystem::is_empty(scratch.path("croft/worlds")); }));
}

TEST_F(InTheWindow, ARaidPausesTheGameAndItsMinuteIsWatchedAgainAndPlayedOn) {
    play(with_only("raids", R"(map.size = [40, 40]
        spawn = [{ kind = "colonist", at = [20, 20] }, { kind = "raider", at = [0, 0], tick = 4000 }])"));
    act("key 4");
    act("sleep 2");
    await_title("paused");
    act("key o");
    act("sleep 1");
    click(951, 220);
    await_title("^Croft: Colony, from day 1");
    act("key space");
    click(520, 151);
    const auto rewound = quit("Colony, from day 1");
    EXPECT_GE(rewound->tick(), 2800);
    EXPECT_LT(rewound->tick(), 4000);
    EXPECT_EQ(
        or_throw(or_throw(WorldFile::open(path_of("Colony"), WorldFile::Access::read)).load(builtin_rules()))->tick(),
        4001);
}

} // namespace
} // namespace croft
