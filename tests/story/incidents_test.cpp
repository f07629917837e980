#include "story.hpp"

#include <croft/rules/story/kinship.hpp>
#include <croft/rules/story/neighbours.hpp>
#include <croft/world/archive.hpp>

#include <ranges>

namespace croft {
namespace {

/// Nothing is foretold but by order.
std::string untold(std::string_view more = "") {
    return concat(R"(story = true
        amend = true
        map.size = [40, 40]
        storyteller.first_omen = 900_000_000
        storyteller.first_threat = 900_000_000
        newcomer.every = 900_000_000
        thing.colonist = { hunger = false, tiredness = false }
        spawn = [{ kind = "colonist", count = 6, around = [20, 20] }, { kind = "meal", count = 90, at = [16, 16] },
                 { kind = "coin", count = 100, at = [17, 16] }, { kind = "log", count = 50, at = [18, 16] }]
    )",
                  more);
}

void foretell_and_wait(Colony& colony, const std::string& incident, int choice = 0) {
    colony.audit_every(200);
    colony.order(concat("do = 'foretell', incident = '", incident, "'"));
    if (choice > 0) {
        colony.order(concat("do = 'answer', incident = '", incident, "', choice = ", choice));
    }
    ASSERT_TRUE(colony.run_until([&] { return colony.has_event(incident); }, 50'000)) << incident;
}

TEST(Incidents, AreManyAndEachIsForeshadowedAndHasAnAnswer) {
    Colony colony(untold());
    const auto incidents = colony.world().content().section("incident").members();
    EXPECT_GE(incidents.size(), 15U);
    for (const Value& incident : incidents) {
        EXPECT_GE(incident.at("warning").number(0, max_ticks), 6 * ticks_per_hour) << incident.key();
        EXPECT_TRUE(incident.find("advice") != nullptr || incident.find("choices") != nullptr) << incident.key();
    }
}

TEST(Incidents, AChoiceCostsWhatItSaysAndIsTakenOnce) {
    Colony colony(untold());
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'answer', incident = 'harvest_feast'"), "not waiting"));
    colony.order("do = 'foretell', incident = 'harvest_feast'");
    const std::vector<PageRow> asked = colony.world().questions();
    ASSERT_EQ(asked.size(), 1U);
    EXPECT_EQ(asked[0].buttons.at(0).label, "hold a feast (18 meal)");
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'answer', incident = 'harvest_feast', choice = 3"), "2 choices"));
    colony.order(asked[0].buttons[0].order);
    EXPECT_EQ(colony.count("meal"), 72);
    EXPECT_TRUE(mentions(detail_text(colony.world(), colony.all("colonist")[0], "thoughts"), "went to a feast +14"));
    EXPECT_TRUE(colony.world().questions().empty());
    EXPECT_TRUE(mentions(refusal_of(colony, asked[0].buttons[0].order), "not waiting"));

    colony.order("do = 'foretell', incident = 'wolves'");
    EXPECT_EQ(colony.world().questions().at(0).buttons.at(0).order, "");
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'answer', incident = 'wolves', choice = 1"), "18 meat"));
    EXPECT_EQ(colony.world().questions().size(), 1U);
}

TEST(Incidents, WithNoAnswerTheLastChoiceIsTaken) {
    Colony colony(untold());
    foretell_and_wait(colony, "wolves");
    EXPECT_GE(colony.count("starved_wolf"), 2);
    EXPECT_FALSE(colony.has_event("raid"));
}

TEST(Incidents, ChangeTheWeatherTheFieldsAndTheStores) {
    Colony colony(
        untold("incident.hard_winter.warning = 10\nincident.rats.warning = 10\nincident.blight.warning = 10"));
    const int mild = colony.world().state<Weather>()->temperature(Climate::outdoors);
    foretell_and_wait(colony, "hard_winter");
    colony.run(1);
    EXPECT_NEAR(colony.world().state<Weather>()->temperature(Climate::outdoors), mild - 13, 1);
    foretell_and_wait(colony, "rats");
    EXPECT_EQ(colony.count("meal"), 90 - 3 * 13);
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'foretell', incident = 'blight'"), "nothing for blight"));
    colony.order("do = 'spawn', kind = 'wheat_plant', count = 100, area = [0, 0, 9, 9], faction = 'colony'");
    foretell_and_wait(colony, "blight");
    EXPECT_NEAR(static_cast<double>(colony.count("wheat_plant")), 15, 10);
}

TEST(Incidents, BringPeopleSicknessAndFire) {
    Colony colony(untold("incident.plague.warning = 10\nincident.wildfire.warning = 10"));
    foretell_and_wait(colony, "refugees", 1);
    EXPECT_EQ(colony.count("colonist"), 9);
    foretell_and_wait(colony, "plague");
    EXPECT_EQ(std::ranges::count(colony.world().events(), "sickness", &Event::kind), 5);
    colony.order("do = 'spawn', kind = 'tree', count = 200, area = [0, 0, 39, 39]");
    foretell_and_wait(colony, "wildfire");
    EXPECT_TRUE(colony.has_event("fire"));
}

TEST(Incidents, AFeudEndsWithOneOfTheRivalsDown) {
    Colony colony(untold("incident.feud.warning = 10"));
    const std::vector<ThingId> people = colony.all("colonist");
    const_cast<Kinship*>(colony.world().state<Kinship>())->add_regard(people[0], people[1], -90);
    foretell_and_wait(colony, "feud");
    ASSERT_TRUE(colony.run_until([&] { return colony.has_event("fallen"); }, 3000));
    colony.run(200);
    EXPECT_EQ(std::ranges::count(colony.world().events(), "fallen", &Event::kind), 1);
    EXPECT_EQ(colony.count("colonist"), 6);
}

TEST(Incidents, RaidsGrowFromTwoThievesToAnArmyOfHundreds) {
    Colony small("story = true\nmap.size = [30, 30]\nthing.colonist.hunger = false\nspawn = [{ kind = 'colonist', "
                 "count = 5, around = [15, 15] }]");
    small.audit_every(5000);
    ASSERT_TRUE(small.run_until([&] { return small.has_event("raid"); }, 3 * ticks_per_day));
    EXPECT_EQ(small.count("robber"), 2);

    Colony great(R"(story = true
        disable = ["kinship", "weather", "moods"]
        map.size = [120, 120]
        storyteller = { first_omen = 900_000_000, first_threat = 900_000_000 }
        incident.siege.warning = 240_000
        thing.colonist = { hunger = false, tiredness = false, loneliness = false }
        spawn = [{ kind = "colonist", at = [60, 60] }, { kind = "colonist", count = 900, around = [60, 60], tick = 239_900 }]
        order = [{ do = "foretell", incident = "siege" }])");
    great.audit_every(60'000);
    great.run(240'101);
    EXPECT_GT(great.count("raider") + great.count("archer") + great.count("man_at_arms"), 200);
    EXPECT_GT(great.count("archer"), 50);
    EXPECT_GT(great.count("ram"), 4);
    great.audit_every(250);
    great.run(1000);
    EXPECT_TRUE(great.has_event("fallen"));
}

TEST(Incidents, RecentLossesWeakenAThreatAndPeacefulHasNone) {
    const auto bandits_after = [](int deaths) {
        Colony colony(untold("incident.bandits.warning = 24_100\nstoryteller.each_day = 2000"));
        colony.run(1);
        for (const ThingId person : colony.all("colonist") | std::views::take(deaths)) {
            colony.things().kill(person, "test");
        }
        foretell_and_wait(colony, "bandits");
        return colony.count("raider");
    };
    EXPECT_EQ(bandits_after(0), 20);
    EXPECT_EQ(bandits_after(2), 10);
    Colony peaceful(untold("raid.most = 0"));
    EXPECT_TRUE(mentions(refusal_of(peaceful, "do = 'foretell', incident = 'siege'"), "cannot happen"));
}

TEST(Caravans, ComeTradeAndLeave) {
    Colony colony(untold("neighbour.saltmere = false\nneighbour.blackcrag = false\nincident.caravan.warning = 10"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'buy', kind = 'sheep'"), "no caravan"));
    foretell_and_wait(colony, "caravan");
    colony.run(500);
    const auto twin = clone(colony.world());
    EXPECT_EQ(twin->page("neighbours").size(), colony.world().page("neighbours").size());

    colony.order("do = 'buy', kind = 'sheep', count = 2");
    EXPECT_EQ(colony.count("sheep"), 2);
    EXPECT_EQ(colony.count("coin"), 100 - 74);
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'buy', kind = 'cow'"), "coin"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'buy', kind = 'sheep', count = 3"), "does not have"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'sell', kind = 'coin', count = 10"), "nothing"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'sell', kind = 'log', count = 51"), "to spare"));
    colony.order("do = 'sell', kind = 'log', count = 50");
    EXPECT_EQ(colony.count("log"), 0);
    EXPECT_EQ(colony.count("coin"), 26 + 31);
    EXPECT_TRUE(colony.run_until([&] { return colony.count("trader") == 0; }, ticks_per_day));
}

TEST(TheNeighbours, GoToWarOverTributeAndMakePeaceForGifts) {
    Colony colony(untold("incident.tribute.warning = 10\nincident.war_party.warning = 10"));
    const Neighbours& neighbours = *colony.world().state<Neighbours>();
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'foretell', incident = 'war_party'"), "nothing for"));
    foretell_and_wait(colony, "tribute");
    EXPECT_EQ(event_text(colony.world(), "war"), "Blackcrag has declared war");
    colony.order("do = 'foretell', incident = 'war_party'");
    colony.order("do = 'gift', neighbour = 'blackcrag'");
    EXPECT_EQ(neighbours.temper(first_faction, "blackcrag"), Neighbours::Temper::wary);
    EXPECT_EQ(colony.count("coin"), 70);

    colony.order("do = 'spawn', kind = 'spear', count = 6, at = [16, 17]");
    colony.order("do = 'demand', neighbour = 'saltmere'");
    EXPECT_EQ(colony.count("coin"), 130);
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'demand', neighbour = 'saltmere'"), "so soon"));
    colony.order("do = 'demand', neighbour = 'ashford'");
    EXPECT_EQ(neighbours.temper(first_faction, "ashford"), Neighbours::Temper::at_war);
    EXPECT_TRUE(colony.run_until([&] { return colony.has_event("war_party"); }, 200));
}

} // namespace
} // namespace croft
