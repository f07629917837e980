#include "story.hpp"

#include <croft/rules/story/kinship.hpp>

#include <set>

namespace croft {
namespace {

constexpr std::string_view well_fed = R"(
    map.size = [16, 16]
    thing.colonist.hunger = false
    thing.colonist.loneliness = false
)";

TEST(Characters, AreUnlikeEachOtherAndChangeWhatPeopleDo) {
    Colony colony(
        calm_story("map.size = [30, 30]\nspawn = [{ kind = 'colonist', count = 24, around = [15, 15] }]", "'weather'"));
    const World& world = colony.world();
    std::set<std::string> traits;
    std::set<std::string> skills;
    std::set<std::vector<int>> priorities;
    for (const ThingId person : colony.all("colonist")) {
        traits.insert(detail_text(world, person, "traits"));
        skills.insert(detail_text(world, person, "skills"));
        EXPECT_NE(detail_text(world, person, "passions"), "");
        EXPECT_TRUE(mentions(detail_text(world, person, "life"), "Day 1: came here"));
        std::vector<int> own;
        for (const std::string& work : world.work().work_names()) {
            own.push_back(world.work().priority(person, world.work().work_named(work)));
        }
        EXPECT_FALSE(std::ranges::contains(own, 0));
        priorities.insert(own);
    }
    EXPECT_GE(traits.size(), 22U);
    EXPECT_EQ(skills.size(), 24U);
    EXPECT_GE(priorities.size(), 16U);
}

TEST(Characters, ATraitSetsThePaceOfWork) {
    const auto ticks_to_fell = [](int pace) {
        std::string only_one = concat("trait.tested = { text = 'is', pace = ", pace, " }\nskill.gathering.pace = 0\n");
        Colony whole("story = true\nmap.size = [1, 1]");
        for (const Value& trait : whole.world().content().section("trait").members()) {
            only_one += concat("trait.", trait.key(), " = false\n");
        }
        Colony colony(calm_story(only_one + R"(map.rows = ".T"
            thing.tree.health = 600
            lives.old.from = 1000
            spawn = [{ kind = "colonist", at = [0, 0] }]
            order = [{ do = "chop", at = [1, 0] }])",
                                 "'weather'"));
        colony.run_until([&] { return colony.count("tree") == 0; }, 2000);
        return static_cast<double>(colony.world().tick());
    };
    EXPECT_NEAR(ticks_to_fell(100), 600, 5);
    EXPECT_NEAR(ticks_to_fell(200), 300, 5);
}

TEST(Kinships, MakeFriendsAndRivalsWhoGrieveOrDoNot) {
    Colony colony(calm_story(
        concat(well_fed, "kinship.attraction = 0\nspawn = [{ kind = 'colonist', count = 8, around = [8, 8] }]"),
        "'weather'"));
    colony.audit_every(10'000);
    colony.run(200'000);
    ASSERT_TRUE(colony.has_event("friendship"));
    ASSERT_TRUE(colony.has_event("rivalry"));
    const World& world = colony.world();
    const Lives& lives = *world.state<Lives>();
    const std::vector<ThingId> people = colony.all("colonist");
    const ThingId dead =
        *std::ranges::find_if(people, [&](ThingId each) { return !detail_text(world, each, "friends").empty(); });
    const std::string name = lives.first_name(dead);
    const std::string friends = detail_text(world, dead, "friends") + ",";
    colony.order(concat("do = 'damage', amount = 1000, at = ", colony.things().cell(dead)));
    for (const ThingId person : colony.all("colonist")) {
        const std::string thoughts = detail_text(world, person, "thoughts");
        EXPECT_EQ(thoughts.contains("misses " + name), friends.contains(lives.first_name(person) + ",")) << thoughts;
        EXPECT_FALSE(thoughts.contains("lost a friend"));
    }
}

TEST(Kinships, ACouplesChildPlaysAndWorksWithinTwoYears) {
    Colony colony(calm_story(concat(well_fed, R"(
        kinship = { attraction = 100, conceives = 100, friends_at = 1, couple_at = 1, fertile_until = 100, between_births = 9_000_000 }
        mood.base = 90
        past.old_soldier = false
        past.midwife = false
        spawn = [{ kind = "colonist", count = 4, around = [8, 8] }])"),
                             "'weather'"));
    colony.audit_every(20'000);
    ASSERT_TRUE(colony.run_until([&] { return colony.count("colonist") > 4; }, 200'000));
    EXPECT_TRUE(colony.has_event("wedding"));
    const World& world = colony.world();
    const Lives& lives = *world.state<Lives>();
    const std::vector<ThingId> people = colony.all("colonist");
    const ThingId child =
        *std::ranges::find(people, Lives::Stage::infant, [&](ThingId each) { return lives.stage(each); });
    EXPECT_TRUE(mentions(detail_text(world, child, "life"), "was born to"));
    EXPECT_NE(detail_text(world, child, "family"), "");
    EXPECT_LT(colony.things().physique(child).size, 100);

    const std::string who = concat("'#", child.number(), "'");
    colony.order("do = 'prioritise', work = 'chop', priority = 0");
    colony.order(concat("do = 'prioritise', work = 'chop', priority = 1, who = ", who));
    colony.order("do = 'spawn', kind = 'tree', area = [0, 0, 15, 15]");
    colony.order("do = 'chop', area = [0, 0, 15, 15]");
    const Tick born = world.tick();
    const KindId tree = colony.kind("tree");
    ASSERT_TRUE(colony.run_until([&] { return !colony.things().any_on_map(tree); }, 2 * ticks_per_year));
    EXPECT_GT(world.tick() - born, ticks_per_year);
    EXPECT_EQ(lives.stage(child), Lives::Stage::child);
}

TEST(OldAge, SlowsPeopleDown) {
    Colony colony(calm_story(concat(
        well_fed, "lives.old = { from = 17, walk = 50 }\nspawn = [{ kind = 'colonist', name = 'Ann', at = [0, 0] }]")));
    EXPECT_EQ(colony.detail(colony.named("Ann"), "old"), 1);
    colony.order("do = 'move', who = 'Ann', to = [15, 0]");
    colony.run_until([&] { return colony.things().cell(colony.named("Ann")).x == 15; }, 500);
    EXPECT_NEAR(static_cast<double>(colony.world().tick()), 15 * 8, 10);
}

TEST(Graves, TakeTheDeadToTheGraveyardUnderTheirNames) {
    Colony colony(calm_story(R"(map.size = [40, 12]
        spawn = [{ kind = "colonist", name = "Ann", at = [1, 1] }, { kind = "colonist", name = "Bo", at = [3, 1] }, { kind = "lychgate", at = [30, 6] }]
        order = [{ do = "damage", at = [3, 1], amount = 500 }])"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("grave") == 1; }, 2000));
    const ThingId grave = colony.named("the grave of Bo");
    ASSERT_TRUE(grave);
    EXPECT_LE(steps_between(colony.things().cell(grave), {30, 6}), 2);
    EXPECT_EQ(colony.count("body"), 0);
    EXPECT_EQ(event_text(colony.world(), "burial"), "Bo has been laid to rest");
}

TEST(Graves, AreDugByManyAtOnceAfterABattle) {
    Colony colony(calm_story(R"(map.size = [100, 60]
        spawn = [{ kind = "colonist", count = 200, around = [15, 30] }, { kind = "lychgate", at = [70, 30] },
                 { kind = "body", count = 200, area = [25, 10, 35, 50] }])"));
    colony.audit_every(1000);
    colony.run(2500);
    EXPECT_LE(colony.count("body"), 10);
    EXPECT_GE(colony.count("grave"), 150);
}

TEST(Dwellings, HaveAUseAndAQualityThatPeopleMind) {
    Colony colony(calm_story(R"(map.rows = ["#######", "#.....#", "#.....#", "#.....#", "#######"]
        spawn = [{ kind = "colonist", name = "Ann", at = [3, 2] }, { kind = "bed", at = [1, 1] }])"));
    const auto thoughts_after_a_round = [&] {
        colony.run(2 * Lives::round);
        return detail_text(colony.world(), colony.named("Ann"), "thoughts");
    };
    colony.audit_every(1000);
    EXPECT_TRUE(mentions(colony.world().why(Cell{3, 2}), "a plain bedroom"));
    EXPECT_TRUE(mentions(thoughts_after_a_round(), "a plain bedroom +3"));
    colony.order("do = 'spawn', kind = 'carpet', count = 13, area = [1, 1, 5, 3]");
    const std::string thoughts = thoughts_after_a_round();
    EXPECT_TRUE(mentions(thoughts, "a fine bedroom +8"));
    EXPECT_FALSE(thoughts.contains("plain"));
    colony.order("do = 'spawn', kind = 'bed', count = 2, area = [4, 1, 5, 1]");
    EXPECT_TRUE(mentions(colony.world().why(Cell{3, 2}), "dormitory"));
}

TEST(Comforts, AreTakenOnceOfAnEvening) {
    Colony colony(calm_story(concat(well_fed, R"(
        spawn = [{ kind = "colonist", name = "Ann", at = [3, 2] }, { kind = "ale", count = 5, at = [9, 9] }, { kind = "shrine", at = [1, 9] }])")));
    colony.audit_every(100);
    colony.run(11 * ticks_per_hour);
    EXPECT_EQ(colony.count("ale"), 5);
    colony.run(7 * ticks_per_hour);
    EXPECT_EQ(colony.count("ale"), 4);
    EXPECT_TRUE(mentions(detail_text(colony.world(), colony.named("Ann"), "thoughts"), "drank ale +6"));
    EXPECT_TRUE(mentions(detail_text(colony.world(), colony.named("Ann"), "thoughts"), "prayed +4"));
}

TEST(TheCold, KillsThoseWithNoCoatOrFire) {
    const auto survivors = [](std::string_view more) {
        Colony colony(calm_story(concat(well_fed, "weather = { seasons = [-14, -14, -14, -14], swing = 0 }\n",
                                        "spawn = [{ kind = 'colonist', at = [1, 1] }", more, "]"),
                                 "'characters'"));
        colony.audit_every(100);
        colony.run(ticks_per_day);
        return colony.count("colonist");
    };
    EXPECT_EQ(survivors(""), 0);
    EXPECT_EQ(survivors(", { kind = 'wool_coat', at = [9, 9] }"), 1);
    EXPECT_EQ(survivors(", { kind = 'fireplace', at = [12, 12] }"), 1);
}

TEST(TheCold, SpreadsACrowdOverSeveralFires) {
    Colony colony(calm_story(concat(well_fed, "weather = { seasons = [-14, -14, -14, -14], swing = 0 }\n", R"(
        spawn = [
            { kind = "colonist", count = 25, around = [2, 2] },
            { kind = "fireplace", at = [7, 7] },
            { kind = "fireplace", at = [7, 14] },
            { kind = "fireplace", at = [14, 14] },
        ])"),
                             "'characters'"));
    std::map<Cell, int> most_by_fire;
    while (colony.world().tick() < 6 * ticks_per_hour) {
        colony.run(20);
        std::map<Cell, int> by_fire;
        for (const ThingId person : colony.world().things().creatures()) {
            if (colony.world().why(person).contains("warm up")) {
                const Cell fire = colony.world().things().cell(colony.world().work().job(person)->steps[0].thing);
                most_by_fire[fire] = std::max(most_by_fire[fire], ++by_fire[fire]);
            }
        }
    }
    EXPECT_EQ((most_by_fire[{7, 7}]), 10);
    EXPECT_GE(most_by_fire.size(), 2U);
}

} // namespace
} // namespace croft
