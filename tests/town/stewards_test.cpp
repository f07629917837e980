// Stewards: what they order, where, and what they leave alone.
#include "../../src/rules/stewards/streets.hpp"
#include "town.hpp"

#include <croft/world/archive.hpp>
#include <croft/world/sense.hpp>

namespace croft {
namespace {

/// Five people in the middle of a plain, with a wood to the west and boulders to the east.
std::string croft_with(std::string_view more, std::string_view disabled = "'storyteller', 'settlers'") {
    return concat("story = true\namend = true\nraid.kind = false\ndisable = [", disabled, R"(]
        map.size = [150, 90]
        spawn = [{ kind = "colonist", count = 5, around = [45, 45] }, { kind = "meal", count = 40, at = [45, 47] },
                 { kind = "tree", count = 200, area = [2, 25, 20, 65] }, { kind = "boulder", count = 20, area = [70, 40, 76, 50] }]
        )",
                  more);
}

class TheStewards : public testing::Test {
protected:
    Colony& start(std::string_view more = "", int threads = 1) {
        colony_.emplace(croft_with(more), threads);
        colony_->audit_every(6000);
        colony_->run(1);
        return *colony_;
    }
    std::vector<Cell> cells_of(std::string_view kind) {
        std::vector<Cell> cells;
        colony_->things().each_cell_of(colony_->kind(kind), [&](Cell cell) { cells.push_back(cell); });
        std::ranges::sort(cells);
        return cells;
    }
    std::vector<Cell> marked(std::string_view mark) {
        std::vector<Cell> cells;
        colony_->world().size().area().each([&](Cell cell) {
            if (has_mark(colony_->world(), cell, mark)) {
                cells.push_back(cell);
            }
        });
        return cells;
    }
    std::string said_by(std::string_view duty) { return row_text(colony_->world(), "stewards", duty); }

    std::optional<Colony> colony_;
};

TEST(StreetPlans, CoverTheMapWithLotsThatHoldAnyPlanAndDifferBySeed) {
    int alike = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const Streets streets(seed, {40, 40});
        Area{{0, 0}, {99, 99}}.each([&](Cell cell) {
            const Area lot = streets.area_of(streets.lot_at(cell));
            ASSERT_TRUE((Area{lot.min - Cell{1, 1}, lot.max}.contains(cell))) << to_text(cell);
            ASSERT_GE(std::min(lot.width(), lot.height()), 11);
            const Streets other(seed + 1, {40, 40});
            alike += other.area_of(other.lot_at(cell)) == lot ? 1 : 0;
        });
    }
    EXPECT_LT(alike, 4 * 100 * 100 / 5);
}

TEST_F(TheStewards, HuntADeerThatIsShutInAHouse) {
    Colony& colony = start();
    const Area house{{50, 50}, {56, 56}};
    house.each([&](Cell cell) {
        if (!house.grown(-1).contains(cell)) {
            colony.order(concat("do = 'spawn', kind = '", cell == Cell{56, 53} ? "door" : "wall", "', at = ", cell));
        }
    });
    colony.order("do = 'spawn', kind = 'deer', at = [53, 53]");
    colony.order("do = 'spawn', kind = 'meat', count = 200, at = [45, 48]");
    colony.order("do = 'spawn', kind = 'hide', count = 200, at = [45, 49]");
    colony.order("do = 'spawn', kind = 'deer', at = [140, 80]");
    colony.order("do = 'appoint', duty = 'stocks'");
    ASSERT_TRUE(colony.run_until([&] { return colony.count("deer") == 1; }, ticks_per_day / 2));
    EXPECT_GT(cells_of("deer").front().x, 60);
}

TEST_F(TheStewards, DoNothingUntilAppointedAndNoMoreOnceRelieved) {
    Colony& colony = start();
    colony.run(2500);
    EXPECT_EQ(colony.count("blueprint"), 0);
    colony.order("do = 'appoint', duty = 'housing'");
    colony.run(2000);
    EXPECT_GT(colony.count("blueprint"), 15);
    EXPECT_TRUE(mentions(said_by("housing"), "planned a cottage, as 5 people had 0 beds"));
    EXPECT_TRUE(
        mentions(colony.world().why(colony.all("blueprint").front()), "the steward of housing set this lot aside"));
    EXPECT_TRUE(marked("plot").empty());

    const std::int64_t planned = colony.count("blueprint");
    colony.order("do = 'relieve', duty = 'all'");
    colony.order("do = 'spawn', kind = 'colonist', count = 20, around = [45, 45]");
    colony.run(2500);
    EXPECT_EQ(colony.count("blueprint"), planned);
}

TEST_F(TheStewards, HouseFeedAndTeachACroftWithNoFreeGoodsAndNoNonsense) {
    Colony& colony = start("order = [{ do = 'appoint', duty = 'all' }]");
    Sense sense(colony.world());
    while (colony.world().tick() < 2 * ticks_per_day) {
        colony.run(1);
        sense.watch();
    }
    EXPECT_GE(colony.count("bed") + colony.count("cot"), 6);
    EXPECT_GE(colony.count("wheat_plant"), 45);
    EXPECT_GE(colony.count("spear"), 5);
    EXPECT_TRUE(colony.has_event("craft"));
    for (const Nonsense& nonsense : sense.found()) {
        ADD_FAILURE() << nonsense.shown();
    }
    // Whatever has come into the world since it began came of somebody's work.
    const std::map<std::string, std::int64_t> at_first{
        {"colonist", 5}, {"meal", 40}, {"tree", 200}, {"boulder", 20}, {"tunic", 5}};
    const Keys by_work{"planned", "built", "dropped", "crafted", "cooked", "sown", "harvested", "seeded", "rotted"};
    for (KindId kind{0}; kind.index < colony.world().content().kinds().size(); ++kind.index) {
        std::int64_t otherwise = 0;
        for (const auto& [cause, line] : colony.things().ledger().page(kind)) {
            otherwise += std::ranges::contains(by_work, cause) ? 0 : line.made;
        }
        const std::string& name = colony.world().content()[kind].name;
        EXPECT_EQ(otherwise, at_first.contains(name) ? at_first.at(name) : 0) << name;
    }
}

TEST_F(TheStewards, KeepToTheirAreas) {
    Colony& colony = start();
    const Area south{{25, 55}, {100, 89}};
    const auto trees_outside = [&] {
        return std::ranges::count_if(cells_of("tree"), [](Cell cell) { return cell.y > 41; });
    };
    const auto outside = trees_outside();
    colony.order("do = 'appoint', duty = 'farming', area = " + to_text(south));
    colony.order("do = 'appoint', duty = 'stocks', area = [0, 0, 60, 40]");
    colony.run(2100);
    const std::vector<Cell> plots = marked("plot");
    EXPECT_GE(plots.size(), 45U);
    EXPECT_TRUE(std::ranges::all_of(plots, [&](Cell cell) { return south.contains(cell); }));
    EXPECT_GT(colony.count("log"), 0);
    EXPECT_GE(trees_outside(), outside);
}

TEST_F(TheStewards, NeverUndoWhatThePlayerHasOrderedOrWithdrawn) {
    Colony& colony =
        start(R"(order = [{ do = "stockpile", area = [40, 40, 50, 50], accepts = ["hide"], priority = 7 }])");
    colony.order("do = 'appoint', duty = 'all'");
    colony.run(100);
    Area{{40, 40}, {50, 50}}.each([&](Cell cell) {
        EXPECT_FALSE(colony.things().at(cell, Form::site)) << to_text(cell);
        EXPECT_TRUE(mentions(colony.world().why(cell), "priority 7"));
    });

    const Area field = Area::between(marked("plot").front(), marked("plot").back());
    const Area wood{{0, 20}, {22, 44}};
    colony.order("do = 'cancel', area = " + to_text(field));
    colony.order("do = 'cancel', area = " + to_text(wood));
    const auto trees_spared = [&] {
        return std::ranges::count_if(cells_of("tree"), [&](Cell cell) { return wood.contains(cell); });
    };
    const auto spared = trees_spared();
    ASSERT_TRUE(colony.run_until([&] { return colony.count("workbench") > 0; }, ticks_per_day));
    const Cell bench = cells_of("workbench").front();
    colony.order("do = 'set_bill', recipe = 'spear', count = 1, keep_in_stock = true, at = " + to_text(bench));
    const std::string bills = colony.world().settings_at(bench).rows.front().order;
    colony.order("do = 'learn', craft = 'archery'");
    colony.run(4000);
    EXPECT_TRUE(std::ranges::none_of(marked("plot"), [&](Cell cell) { return field.contains(cell); }));
    EXPECT_FALSE(marked("plot").empty()) << "it farms elsewhere";
    EXPECT_GE(trees_spared(), spared);
    EXPECT_EQ(colony.world().settings_at(bench).rows.front().order, bills);
    const auto crafts = colony.world().page("crafts");
    EXPECT_TRUE(std::ranges::find(crafts, "archery", &PageRow::heading)->percent.has_value());
}

TEST_F(TheStewards, KeepAStockThatTakesAChainOfWorkshops) {
    Colony& colony = start("craft.carpentry.study = 0\ncraft.roads.study = 0");
    colony.order("do = 'appoint', duty = 'stocks'");
    colony.order("do = 'keep_stock', kind = 'handcart', count = 2");
    colony.order("do = 'keep_stock', kind = 'steel', count = 2");
    colony.order("do = 'keep_stock', kind = 'spear', count = 0");
    EXPECT_TRUE(colony.run_until([&] { return colony.count("handcart") == 2; }, ticks_per_day));
    EXPECT_EQ(colony.count("spear"), 0);
    EXPECT_TRUE(mentions(said_by("stocks"), "no way to get steel"));
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'adopt_plan', area = [0, 0, 5, 5]"), "needs a bed"));
}

TEST_F(TheStewards, BuildThePlayersOwnPlan) {
    Colony& colony = start();
    colony.order("do = 'build', kind = 'bed', area = [100, 10, 101, 10]");
    colony.order("do = 'build', kind = 'well', at = [103, 10]");
    colony.order("do = 'adopt_plan', area = [95, 5, 110, 15]");
    colony.order("do = 'appoint', duty = 'housing'");
    colony.run(6100);
    std::map<std::string, int> planned;
    for (const ThingId site : colony.all("blueprint")) {
        ++planned[detail_text(colony.world(), site, "plan")];
    }
    planned.erase("campfire");
    EXPECT_EQ(planned, (std::map<std::string, int>{{"bed", 8}, {"well", 4}}));
    colony.order("do = 'build', kind = 'bed', at = [114, 10]");
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'adopt_plan', area = [95, 5, 115, 15]"), "at most 11 cells"));
}

TEST_F(TheStewards, FoundADaughterVillageWhereTheyAreTold) {
    Colony& colony = start();
    EXPECT_TRUE(mentions(refusal_of(colony, "do = 'found_village', at = [60, 45]"), "at least 60 cells"));
    colony.order("do = 'found_village', at = [125, 45]");
    const std::vector<Cell> sites = cells_of("blueprint");
    EXPECT_GT(sites.size(), 15U);
    EXPECT_TRUE(std::ranges::all_of(sites, [](Cell cell) { return steps_between(cell, {125, 45}) < 35; }));
    colony.order("do = 'appoint', duty = 'stocks'");
    EXPECT_TRUE(colony.run_until([&] { return colony.count("bed") > 0; }, ticks_per_day));
}

TEST_F(TheStewards, CallOutAMilitiaButNotThoseWhomThePlayerHasPosted) {
    Colony& colony = start("thing.raider = { weapon = 1, health = 30 }");
    colony.order("do = 'spawn', kind = 'bed', at = [45, 40]");
    colony.order("do = 'spawn', kind = 'colonist', name = 'Ann', at = [5, 85]");
    colony.order("do = 'hold', who = 'Ann'");
    colony.order("do = 'appoint', duty = 'defence'");
    colony.order("do = 'spawn', kind = 'raider', at = [140, 5]");
    colony.run(60);
    EXPECT_EQ(row_text(colony.world(), "town", "militia"), "5 of 5 can fight.");
    EXPECT_TRUE(mentions(said_by("defence"), "called out 5, as 1 attacker was coming"));
    ASSERT_TRUE(colony.run_until([&] { return colony.count("raider") == 0; }, 8000));
    colony.run(60);
    EXPECT_EQ(row_text(colony.world(), "town", "militia"), "");
    EXPECT_TRUE(mentions(colony.why("Ann"), "hold its position"));
}

TEST(TheStewardOfTrade, AnswersOnlyAfterThePlayerHasHadTimeAndBuysWhatCannotBeMade) {
    Colony colony(croft_with("incident.caravan.warning = 10\nneighbour.saltmere.sells = {}\nneighbour.blackcrag.sells "
                             "= {}\nsteward.sells = 'log'",
                             "'settlers'"));
    colony.audit_every(3000);
    colony.run(1);
    for (const char* order : {"do = 'appoint', duty = 'trade'", "do = 'keep_stock', kind = 'cloth', count = 3",
                              "do = 'spawn', kind = 'log', count = 200, at = [40, 40]",
                              "do = 'foretell', incident = 'minstrels'", "do = 'foretell', incident = 'caravan'"}) {
        colony.order(order);
    }
    colony.run(1500);
    EXPECT_EQ(colony.world().questions().size(), 1U);
    colony.run(3000);
    EXPECT_TRUE(mentions(event_text(colony.world(), "minstrels"), "played late"));
    EXPECT_EQ(colony.count("cloth"), 3);
    EXPECT_LT(colony.count("log"), 200);
}

TEST_F(TheStewards, GiveTheSameHashOnAnyThreadsAndAfterSaving) {
    const std::string orders =
        "order = [{ do = 'appoint', duty = 'all' }, { do = 'found_village', at = [125, 45], tick = 900 }]";
    Colony& colony = start(orders);
    colony.run(3000);
    const auto reopened = or_throw(unarchive(archive(colony.world()), builtin_rules(), 2)).world;
    colony.run(4000);
    while (reopened->tick() < colony.world().tick()) {
        reopened->step();
    }
    const std::uint64_t hash = colony.world().hash();
    EXPECT_EQ(reopened->hash(), hash);
    start(orders, 3).run(7000);
    EXPECT_EQ(colony_->world().hash(), hash);
}

TEST(TheScenarioCroftToCity, IsHomesteadWithStewards) {
    const auto land_and_people = [](const char* name) {
        Value file = or_throw(Value::read(concat(CROFT_SOURCE_DIR "/scenarios/", name, ".toml")));
        return concat(file.take("spawn").as_toml(), file.take("map").as_toml(), file.take("story").as_toml());
    };
    EXPECT_EQ(land_and_people("croft_to_city"), land_and_people("homestead"));
}

TEST(LongStewards, GrowACroftToFiftyPeopleWithinTwoYears) {
    Scenario scenario = or_throw(Scenario::open("croft_to_city", builtin_rules(), {.seed = 11}));
    const World& world = scenario.world();
    while (world.things().units(world.kind("colonist"), first_faction) < 50 && world.tick() < 2 * ticks_per_year) {
        or_throw(scenario.step());
    }
    EXPECT_LT(world.tick(), 2 * ticks_per_year);
    EXPECT_EQ(world.audit(), Violations{});
}

} // namespace
} // namespace croft
