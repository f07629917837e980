// What a remote player is sent of the story.
#include "story.hpp"

#include <view/watched_colony.hpp>

namespace croft {
namespace {

TEST(ThePages, AndTheLocksAndQuestionsReachAPlayerWhoseButtonsWork) {
    WatchedColony game("story = true\nmap.size = [12, 12]\ncraft.carpentry.study = 300\n"
                       "spawn = [{ kind = 'colonist', at = [1, 1] }, { kind = 'tally_post', at = [3, 3] }]");
    EXPECT_EQ(game.see().welcome().pages,
              (Keys{"crafts", "known", "neighbours", "omens", "stewards", "time-lapse", "town"}));
    EXPECT_TRUE(game.see().page.empty());
    EXPECT_TRUE(game.see().is_locked("build", "sawhorse"));
    EXPECT_FALSE(game.see().is_locked("build", "wall"));
    EXPECT_TRUE(std::ranges::contains(game.alerts(), "No craft is being studied"));

    game.look.page = "crafts";
    const PageRow carpentry = *std::ranges::find(game.see().page, "carpentry", &PageRow::heading);
    EXPECT_TRUE(std::ranges::contains(carpentry.kinds, game.colony.kind("sawhorse")));
    game.colony.order(carpentry.buttons.at(0).order);
    EXPECT_EQ(std::ranges::find(game.see().page, "carpentry", &PageRow::heading)->percent, 0);
    game.colony.run(700);
    EXPECT_FALSE(game.see().is_locked("build", "sawhorse"));

    game.colony.order("do = 'foretell', incident = 'wanderer'");
    ASSERT_EQ(game.see().questions.size(), 1U);
    game.colony.order(game.see().questions[0].buttons.at(0).order);
    EXPECT_TRUE(game.see().questions.empty());
    EXPECT_EQ(game.colony.count("colonist"), 2);
}

} // namespace
} // namespace croft
