#include "watched_colony.hpp"

#include <croft/view/forecast.hpp>
#include <croft/world/archive.hpp>

namespace croft {
namespace {

TEST(Alerts, LastAsLongAsTheirCauseAndAreRanked) {
    WatchedColony watched(quiet(R"(map.size = [20, 9]
        spawn = [{ kind = "colonist", at = [1, 1], name = "Ann" }, { kind = "colonist", at = [2, 1], name = "Bo" },
                 { kind = "tree", at = [9, 1] }])"));
    watched.colony.run(20);
    EXPECT_EQ(watched.alerts(), Keys{"2 people have nothing to do"});
    watched.colony.order(R"(do = "damage", at = [1, 1], amount = 60)");
    watched.colony.order(R"(do = "build", kind = "wall", at = [5, 5])");
    watched.colony.run(20);
    EXPECT_EQ(watched.alerts(),
              (Keys{"Ann is badly hurt", "There is no log for the work", "2 people have nothing to do"}));
    watched.colony.order(R"(do = "spawn", kind = "log", count = 2, at = [3, 3])");
    watched.colony.run(3);
    EXPECT_EQ(watched.alerts(), (Keys{"Ann is badly hurt", "Ann has nothing to do"}));
}

TEST(Alerts, WorkThatIsWalledInIsNotSaidToLackAnything) {
    WatchedColony watched(quiet(R"(map.rows = ["....RRRRR", "....R...R", "....R...R", "....RRRRR"]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", count = 9, at = [1, 1] }]
        order = [{ do = "build", kind = "bed", at = [6, 1] }])"));
    watched.colony.run(20);
    EXPECT_TRUE(watched.alerts().front().starts_with("Nobody can get to the work")) << watched.alerts().front();
}

TEST(Alerts, TheDeadOfOnePlaceAreMergedInTheAlertsAndInTheSavedChronicle) {
    WatchedColony watched(with_only("disease", R"(map.size = [60, 21]
        spawn = [{ kind = "colonist", count = 14, area = [8, 8, 12, 12] }, { kind = "bed", at = [10, 6] },
                 { kind = "colonist", count = 12, area = [46, 8, 49, 10] }, { kind = "wall", count = 5, area = [51, 8, 51, 12] }])"));
    watched.colony.order(R"(do = "prioritise", work = "bury", priority = 0)");
    watched.colony.order(R"(do = "damage", area = [46, 8, 49, 10], amount = 100)");
    watched.colony.run(2);
    watched.look.chronicle = true;
    EXPECT_EQ(watched.alerts().front(), "12 dead at the east wall");
    const Scene& scene = watched.see();
    ASSERT_EQ(scene.chronicle.lines.size(), 1U);
    EXPECT_EQ(words_for(scene.presentation(), scene.chronicle.lines[0]), "12 dead at the east wall");

    const Unarchived opened = or_throw(unarchive(archive(watched.colony.world()), builtin_rules()));
    EXPECT_EQ(opened.world->chronicle().lines().front().count, 12);
}

TEST(Alerts, ADeathNamesItsKillerAndLeavesANamedBody) {
    Colony colony(with_only("disease raids", R"(map.size = [9, 3]
        spawn = [{ kind = "colonist", at = [1, 1], name = "Ann" }, { kind = "raider", at = [3, 1] }]
        order = [{ do = "damage", at = [1, 1], amount = 99 }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.has_event("death"); }, 500));
    const Event death = *std::ranges::find(colony.world().events(), "death", &Event::kind);
    EXPECT_EQ(sentence_for_players(colony.world().content().presentation(), death.text), "Ann was killed by a raider");
    EXPECT_TRUE(colony.named("the body of Ann"));
}

TEST(TheChronicle, StaysBoundedAndItsGraphsCoverTheWholeGame) {
    Colony colony(quiet(R"(map.size = [2, 2]
        spawn = [{ kind = "log", count = 7, at = [0, 0] }])"));
    Chronicle many;
    for (int i = 0; i < 1100; ++i) {
        many.note({concat("kind", i), "Something", Cell{0, 0}});
    }
    ASSERT_EQ(many.lines().size(), Chronicle::most_lines);
    EXPECT_EQ(many.lines().back().first.kind, "kind1099");

    colony.audit_every(50'000);
    colony.run(200'000);
    const Chronicle& chronicle = colony.world().chronicle();
    EXPECT_LE(chronicle.sample_ticks().size(), Chronicle::most_samples);
    EXPECT_LT(chronicle.sample_ticks().front(), 1000);
    EXPECT_GT(chronicle.sample_ticks().back(), 198'000);
    ASSERT_EQ(chronicle.counts().size(), 1U);
    EXPECT_EQ(chronicle.counts().begin()->second, std::vector<std::int64_t>(chronicle.sample_ticks().size(), 7));
}

TEST(ThePeopleBar, BecomesGroupsInALargeColony) {
    WatchedColony watched(with_only("moods", R"(map.size = [20, 20]
        spawn = [{ kind = "colonist", count = 16, area = [0, 0, 9, 9] }, { kind = "tree", at = [19, 19] }])"));
    ASSERT_EQ(watched.see().bar.size(), 16U);
    EXPECT_EQ(watched.see().bar[0].gauges.at(0).name, "mood");
    watched.colony.order(R"(do = "spawn", kind = "colonist", at = [15, 15])");
    watched.colony.order(R"(do = "chop", at = [19, 19])");
    watched.colony.run(20);
    const Scene& scene = watched.see();
    EXPECT_TRUE(scene.bar.empty());
    ASSERT_EQ(scene.groups.size(), 2U);
    EXPECT_EQ(words_for_job(scene.presentation(), scene.groups[0].doing), "felling");
    EXPECT_EQ(scene.groups[1].count, 16);
}

TEST(Home, IsAmongTheBuildingsWhileEveryoneIsAway) {
    WatchedColony watched(quiet(R"(map.size = [120, 20]
        spawn = [{ kind = "colonist", count = 3, around = [100, 10] }, { kind = "campfire", at = [10, 10] }])"));
    EXPECT_EQ(watched.see().home, (Cell{10, 10}));
}

TEST(Chains, LeadFromAnAxeToTheOrderThatMendsIt) {
    WatchedColony watched(quiet(R"(map.rows = ["..........RI", "..........RR", "............", "............"]
        spawn = [{ kind = "colonist", at = [0, 3] }, { kind = "workbench", at = [1, 0] }, { kind = "bloomery", at = [4, 0] },
                 { kind = "stick", at = [1, 2] }, { kind = "log", count = 2, at = [2, 2] }]
        order = [{ do = "craft", at = [1, 0], recipe = "iron_axe", count = 1 }])"));
    watched.colony.run(200);
    watched.look.lacking = watched.colony.kind("iron_axe");
    const auto sentences = [&] {
        Keys all;
        for (const ChainLink& link : watched.see().chain.links) {
            all.push_back(sentence_for_players(watched.connection.scene.presentation(), link.text));
        }
        return all;
    };
    EXPECT_EQ(sentences(), (Keys{"Iron axe is made at the workbench, which has no iron",
                                 "Iron is made at the bloomery, which has no bill for it",
                                 "Nothing that gives iron ore is marked"}));
    // Each link's remedy is an order that can be given as it is.
    for (const ChainLink& link : std::vector(watched.see().chain.links)) {
        if (!link.remedy.empty()) {
            watched.colony.order(link.remedy);
        }
    }
    EXPECT_TRUE(watched.colony.run_until([&] { return watched.colony.count("iron") == 1; }, 3000));
}

TEST(Forecasts, SayWhenTheFoodRunsOutAndAreRight) {
    const std::string toml = with_only("needs", R"(map.size = [9, 9]
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "meal", count = 4, at = [3, 3] }])");
    Colony copy(toml);
    copy.world().work().set_controlled(copy.all("colonist").at(0), true);
    const Forecast forecast = Forecast::of(copy.world(), first_faction, 80'000, [] { return false; });
    ASSERT_FALSE(forecast.alerts.empty());
    EXPECT_EQ(forecast.alerts[0].first, "no_food");

    Colony real(toml);
    real.audit_every(5000);
    ASSERT_TRUE(real.run_until([&] { return real.count("meal") == 0; }, 80'000));
    EXPECT_LE(std::abs(forecast.alerts[0].second - real.world().tick()), 600);
}

} // namespace
} // namespace croft
