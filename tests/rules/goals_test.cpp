#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Goals, AreMetInAnyOrderAndALostColonyIsToldSo) {
    Colony colony(quiet(R"(map.size = [3, 1]
        goal.1 = { text = "Find iron", counts = { iron = 2 } }
        goal.2 = { text = "Have a log", counts = { log = 1 } }
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", at = [2, 0] }, { tick = 50, kind = "iron", count = 2, at = [1, 0] }]
        order = [{ tick = 100, do = "damage", at = [0, 0], amount = 100 }])"));
    colony.run(45);
    EXPECT_EQ(colony.world().events().back().text, "Done: Have a log");
    EXPECT_EQ(colony.world().conditions()["goal"], "1 of 2: Find iron");
    colony.things().destroy(colony.all("log").at(0), "lost");
    colony.run(75);
    EXPECT_EQ(colony.world().conditions()["goal"], "Every goal is met");
    EXPECT_EQ(colony.world().events().back().kind, "lost");
}

} // namespace
} // namespace croft
