// Each check for nonsense is shown to fail, by a rule that is silly on purpose.
#include "support/program_test.hpp"

#include <croft/cli/cli.hpp>
#include <croft/rules/carrying.hpp>
#include <croft/scenario/random_scenario.hpp>
#include <croft/world/auditor.hpp>

#include <sstream>

namespace croft {
namespace {

const std::string ann_alone = R"(
    ticks = 4000
    map.size = [8, 8]
    [[spawn]]
    kind = "colonist"
    name = "Ann"
    at = [0, 0]
)";

std::string entry(std::string_view section, std::string keys) {
    std::ranges::replace(keys, ';', '\n');
    return concat("\n[[", section, "]]\n", keys, "\n");
}

Rules rules_with(const std::function<void(Setup&)>& silly) {
    Rules rules = builtin_rules();
    rules.push_back({.name = "silly", .needs = {"carrying"}, .install = silly});
    return rules;
}

/// A line for each finding.
std::string nonsense_with(const std::function<void(Setup&)>& silly, const std::string& toml) {
    std::string lines;
    for (const Nonsense& nonsense : or_throw(nonsense_in(toml, rules_with(silly)))) {
        lines += nonsense.shown() + "\n";
    }
    return lines;
}

void nothing_silly(Setup& /*setup*/) {}

/// Has Ann believe that she has no use for any work, or for any urge.
void make_ann_idle(Setup& setup) {
    World& world = setup.world();
    const WorkId last = world.work().add_work({.name = "nothing",
                                               .offers = Offers::where([](Cell, Way) { return false; }),
                                               .plan = [](const Offer&) { return Job{}; }});
    const auto forget = [&world, last] {
        for (WorkId work{0}; work.index < last.index; ++work.index) {
            world.work().set_needs(world.things().named("Ann"), work, false);
        }
        world.work().abort(world.things().named("Ann"), "she forgot");
    };
    setup.system(Phase::early, forget);
    setup.system(Phase::late, forget);
}

/// A work that is always on offer at [4, 4].
void add_endless_work(Setup& setup, const std::function<Job(const Offer&)>& plan) {
    setup.world().work().add_work(
        {.name = "fidget", .offers = Offers::where([](Cell cell, Way) { return cell == Cell{4, 4}; }), .plan = plan});
    setup.system(Phase::early, [&work = setup.world().work()] { work.touch({4, 4}); });
}

std::string nonsense_of_action(const std::function<Outcome(World&, const Turn&)>& perform) {
    const auto fidget = [&](Setup& setup) {
        World& world = setup.world();
        const ActionId action = world.work().add_action(
            {"fidget", [&](const Turn& turn) { return perform(world, turn); }, [](const Step&) { return "fidget"; }});
        add_endless_work(setup, [action](const Offer& offer) { return Job{.steps = {{action, {offer.cell}}}}; });
    };
    return nonsense_with(fidget, quiet(ann_alone));
}

/// Makes a site that no rule knows of.
void plant_stake(Setup& setup) {
    setup.system(Phase::early, [&world = setup.world()] {
        if (world.tick() == 1) {
            world.things().create(world.kind("stake"), {2, 2}, 1, "planned");
        }
    });
}

TEST(Sense, FindsHungerBesideFood) {
    const std::string hungry =
        with_only("needs", "thing.colonist.hunger = { lasts = 100, endures = 1800 }\n" + ann_alone);
    const std::string food = entry("spawn", "kind = 'meal'; count = 200; at = [3, 3]");
    const std::string found = nonsense_with(make_ann_idle, hungry + food);
    EXPECT_TRUE(mentions(found, "idling: Ann is hungry with meal in reach"));
    EXPECT_TRUE(mentions(found, "starving: Ann starves with meal in reach"));
    EXPECT_EQ(nonsense_with(nothing_silly, hungry + food), "");
    const std::string river = entry("order", "do = 'set_cell'; area = [1, 0, 1, 7]; to = '~'");
    EXPECT_EQ(nonsense_with(make_ann_idle, hungry + food + river), "");
}

TEST(Sense, FindsAStalledSite) {
    const std::string site = quiet(ann_alone) + entry("order", "do = 'build'; kind = 'wall'; at = [5, 5]; tick = 5");
    const std::string logs = entry("spawn", "kind = 'log'; count = 2; at = [3, 3]");
    EXPECT_TRUE(
        mentions(nonsense_with(make_ann_idle, site + logs), "stalled: the wall planned at [5, 5] stands still"));
    EXPECT_EQ(nonsense_with(nothing_silly, site + logs), "");
    EXPECT_EQ(nonsense_with(make_ann_idle, site + entry("spawn", "kind = 'log'; at = [3, 3]")), "");
}

TEST(Sense, FindsAStalledBill) {
    const std::string bill = quiet(ann_alone) + entry("spawn", "kind = 'campfire'; at = [5, 5]") +
                             entry("spawn", "kind = 'wheat'; count = 9; at = [2, 2]") +
                             entry("order", "do = 'craft'; recipe = 'meal'; keep = 3; at = [5, 5]; tick = 5");
    EXPECT_TRUE(mentions(nonsense_with(make_ann_idle, bill), "stalled: the campfire at [5, 5] makes no meal"));
    EXPECT_EQ(nonsense_with(nothing_silly, bill), "");
    EXPECT_EQ(nonsense_with(make_ann_idle, bill + entry("spawn", "kind = 'meal'; count = 3; at = [1, 2]")), "");
}

TEST(Sense, FindsReasonsThatAreUntrueOrMissing) {
    const auto nonsense_of_reason = [](const std::string& reason) {
        const auto excuse = [&](croft::Setup& setup) {
            setup.mark("chore", [](Cell cell) { return cell == Cell{2, 2}; });
            setup.explain_cell([reason](Cell) { return reason; });
        };
        return nonsense_with(excuse, quiet(ann_alone));
    };
    EXPECT_TRUE(mentions(nonsense_of_reason("everyone who could do it is busy"), "untrue: the order at [2, 2]"));
    EXPECT_TRUE(mentions(nonsense_of_reason("no colonist can reach it"), "but Ann can get there"));
    EXPECT_EQ(nonsense_of_reason("it waits for spring"), "");

    EXPECT_TRUE(mentions(nonsense_with(plant_stake, quiet("thing.stake.site = true\n" + ann_alone)),
                         "unexplained: the stake at [2, 2]"));
}

TEST(Sense, FindsItemsTakenUpAndPutBack) {
    const auto shuffle = [](croft::Setup& setup) {
        add_endless_work(setup, [&world = setup.world(), &carrying = setup.needed<Carrying>()](const Offer& offer) {
            const ThingId log = world.things().find_at(offer.cell, world.kind("log"));
            return Job{.steps = {carrying.pick_up(log, 1), carrying.put_down(offer.cell)}, .uses_hands = true};
        });
    };
    EXPECT_TRUE(mentions(nonsense_with(shuffle, quiet(ann_alone) + entry("spawn", "kind = 'log'; at = [4, 4]")),
                         "repeating: Ann takes up and puts back"));
}

TEST(Sense, FindsJobsThatAreRepeatedInVain) {
    EXPECT_TRUE(mentions(nonsense_of_action([](World&, const Turn&) { return Outcome::done(); }), "repeating: Ann"));
    EXPECT_TRUE(mentions(nonsense_of_action([](World&, const Turn&) { return Outcome::failed("it slipped"); }),
                         "repeating: Ann"));
    const auto make_a_stick = [](World& world, const Turn& turn) {
        const Outcome outcome = turn.labour_for(50);
        if (outcome.is_done()) {
            world.things().create(world.kind("stick"), {7, 7}, 1, "whittled");
        }
        return outcome;
    };
    EXPECT_EQ(nonsense_of_action(make_a_stick), "");
}

TEST(Sense, FindsAWalkerThatGetsNowhere) {
    const auto pull_back = [](croft::Setup& setup) {
        setup.system(Phase::late, [&things = setup.world().things()] {
            if (const ThingId ann = things.named("Ann"); things.cell(ann).x > 1) {
                or_throw(things.move_to(ann, {0, 0}));
            }
        });
    };
    const std::string errand =
        quiet(ann_alone) + entry("spawn", "kind = 'tree'; at = [7, 0]") + entry("order", "do = 'chop'; at = [7, 0]");
    EXPECT_TRUE(mentions(nonsense_with(pull_back, errand), "stuck: Ann gets nowhere"));
    EXPECT_EQ(nonsense_with(nothing_silly, errand), "");
}

TEST(Sense, DoesNotTakeALongQueueForAJam) {
    const std::string through_one_gap = quiet(R"(
        ticks = 4500
        map.size = [90, 41]
        spawn = [
            { kind = "wall", count = 20, area = [40, 0, 40, 19] },
            { kind = "wall", count = 20, area = [40, 21, 40, 40] },
            { kind = "colonist", count = 700, area = [10, 0, 38, 40] },
        ]
        order = [{ do = "hold", from = [0, 0, 39, 40], to = [70, 20] }]
    )");
    EXPECT_EQ(nonsense_with(nothing_silly, through_one_gap), "");
}

TEST(Sense, FindsCargoInIdleHands) {
    Colony colony(quiet(ann_alone));
    World& world = colony.world();
    Sense sense(world);
    while (world.tick() < 2000) {
        world.step();
        world.work().abort(world.things().named("Ann"), "she forgot");
        if (world.things().cargo(world.things().named("Ann")).empty()) {
            world.things().create_held(world.kind("log"), world.things().named("Ann"), 2, "given");
        }
        sense.watch();
    }
    ASSERT_EQ(sense.found().size(), 1U);
    EXPECT_TRUE(mentions(sense.found()[0].shown(), "hoarding: Ann idles, and holds 2 log"));
}

TEST(Sense, ARulesSuspicionIsReportedOnceIfItLasts) {
    const auto worry = [](croft::Setup& setup) {
        setup.sense([](Lookout& lookout) {
            const Tick tick = lookout.world().tick();
            lookout.suspect({.sort = "lasting", .text = "it lasts", .patience = 500});
            lookout.suspect({.sort = "moving", .progress = static_cast<std::uint64_t>(tick)});
            if (tick % 1000 != 0) {
                lookout.suspect({.sort = "passing"});
            }
        });
    };
    EXPECT_EQ(nonsense_with(worry, quiet(ann_alone)), "tick 500: lasting: it lasts\n");
}

using SenseFlag = ProgramTest;

TEST_F(SenseFlag, OnlyWatches) {
    const auto hash = [&] { return said.substr(said.find("\"hash\""), 26); };
    ASSERT_EQ(croft({"run", "village", "--ticks", "3000", "--json"}), 0) << said;
    const std::string unwatched = hash();
    ASSERT_EQ(croft({"run", "village", "--ticks", "3000", "--json", "--sense"}), 0) << said;
    EXPECT_EQ(hash(), unwatched);
    EXPECT_TRUE(mentions(said, "\"nonsense\":[]"));
}

TEST_F(SenseFlag, ListsNonsenseAndFails) {
    const std::string file = scratch.write("stake.toml", quiet("thing.stake.site = true\n" + ann_alone));
    std::ostringstream out;
    EXPECT_EQ(run_cli({"run", file, "--audit"}, rules_with(plant_stake), out, out), 0) << out.str();
    EXPECT_EQ(run_cli({"run", file, "--sense"}, rules_with(plant_stake), out, out), 1);
    EXPECT_TRUE(mentions(out.str(), "nonsense  tick 1250: unexplained: the stake at [2, 2]"));
    EXPECT_EQ(run_cli({"run", file, "--sense", "--json"}, rules_with(plant_stake), out, out), 1);
    EXPECT_TRUE(mentions(out.str(), R"("nonsense":[{"tick":1250,"kind":"unexplained")"));
}

TEST(Auditor, FindsWhatTheWholeAuditDoes) {
    bool offers = false;
    const auto forgetful = [&](croft::Setup& setup) {
        const auto offer = [&](Cell cell, Way) { return offers && cell == Cell{1, 40}; };
        setup.world().work().add_board("forgetful", Offers::where(offer, [] { return true; }));
    };
    for (const int built_in_place : {0, 2}) {
        const Rules rules{basics_rule(), {.name = "silly", .install = forgetful, .built_in_place = built_in_place}};
        const auto world = or_throw(World::create({.rules = rules, .layout = {{4, 64}}}));
        Auditor auditor(*world);
        offers = false;
        EXPECT_EQ(auditor.audit(), Violations{});
        offers = true;
        int ticks_found = 0;
        for (int tick = 0; tick < 32; ++tick) {
            world->step();
            if (auditor.audit() == world->audit()) {
                ++ticks_found;
            }
        }
        EXPECT_EQ(world->audit().at(0), "the forgetful board misses [1, 40]");
        EXPECT_EQ(ticks_found, built_in_place > 0 ? 1 : 32);
    }
}

class RandomColony : public testing::TestWithParam<int> {};

TEST_P(RandomColony, ShowsNoNonsense) {
    const std::string toml = random_scenario(GetParam());
    EXPECT_EQ(nonsense_with(nothing_silly, toml), "") << toml;
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomColony, testing::Range(1, 25));

} // namespace
} // namespace croft
