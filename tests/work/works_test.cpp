#include <croft/world/archive.hpp>
#include <croft/world/creature_work.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

Rules with_a_rule(const std::function<void(croft::Setup&)>& install) {
    return {basics_rule(), sandbox_rule(),  carrying_rule(),
            hands_rule(),  forestry_rule(), {.name = "mine", .install = install}};
}

ThingId add_pawn(World& world, const std::string& name, Cell cell, std::string_view kind = "colonist") {
    or_throw(world.apply(Spawn{.kind = world.kind(kind), .at = cell, .name = Label{name}}));
    return world.things().named(name);
}

bool step_until(World& world, const std::function<bool()>& done, Tick most) {
    for (; most > 0 && !done(); --most) {
        world.step();
        EXPECT_EQ(world.audit(), Violations{}) << "tick " << world.tick();
    }
    return done();
}

TEST(Works, ThereCanBeHundredsEachWithItsPriority) {
    constexpr int works = 300;
    std::vector<int> done;
    const Rules rules = with_a_rule([&](croft::Setup& setup) {
        for (int number = 0; number < works; ++number) {
            const auto is_due = [&, number](Cell cell) {
                return cell == Cell{} && !std::ranges::contains(done, number);
            };
            const auto perform = [&, number](const Turn&) {
                done.push_back(number);
                return Outcome::done();
            };
            setup.part<Chore>(setup.world().work(), setup.world().map(),
                              ChoreDef{.name = concat("work ", number),
                                       .ordered = is_due,
                                       .possible = is_due,
                                       .perform = perform,
                                       .describe = [](Cell) { return "work"; }});
        }
    });
    const auto first = or_throw(World::create({.rules = rules, .layout = {{2, 1}}}));
    add_pawn(*first, "Ann", {});
    or_throw(first->apply(Prioritise{.work = "work 290", .priority = 1}));
    or_throw(first->apply(Prioritise{.work = "work 270", .priority = 0}));
    const auto world = or_throw(unarchive(archive(*first), rules)).world;
    EXPECT_EQ(world->hash(), first->hash());
    ASSERT_TRUE(step_until(*world, [&] { return done.size() == works - 1; }, 2 * works));
    EXPECT_EQ(done.front(), 290);
    EXPECT_TRUE(mentions(world->why(world->things().named("Ann")), "it is not to work 270"));
}

/// Among many topics a pawn searches one set of all their cells, and must choose as if it had searched each.
TEST(Works, TheNearestOpenOfManyTopicsIsChosen) {
    constexpr Size size{40, 40};
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Random random(seed);
        const int topics = random.between(1, 200);
        const int open_percent = random.between(1, 100);
        std::vector<bool> open;
        std::generate_n(std::back_inserter(open), topics, [&] { return random.chance(open_percent); });
        std::map<Cell, Topic> offered;
        for (int i = 0; i < 400; ++i) {
            offered[{random.below(size.width), random.below(size.height)}] = random.below(topics);
        }
        std::optional<Cell> chosen;
        const Rules rules = with_a_rule([&](croft::Setup& setup) {
            Workforce& work = setup.world().work();
            const ActionId action = work.add_action(
                {"go", [](const Turn&) { return Outcome::working(); }, [](const Step&) { return "go"; }});
            const auto offer = [&](Cell cell, std::vector<Topic>& list) {
                if (offered.contains(cell)) {
                    list.push_back(offered.at(cell));
                }
            };
            const auto plan = [&, action](const Offer& at) {
                chosen = at.cell;
                return Job{.steps = {{.action = action, .place = {at.cell}}}};
            };
            work.add_work({.name = "go",
                           .offers = {offer},
                           .obstacle = [&](Topic topic, ZoneId) { return open[topic] ? "" : "closed"; },
                           .plan = plan});
            size.area().each([&](Cell cell) { work.touch(cell); });
        });
        const auto world = or_throw(World::create({.rules = rules, .layout = {size}}));
        const Cell from{random.below(size.width), random.below(size.height)};
        add_pawn(*world, "Ann", from);
        world->step();
        std::optional<Cell> nearest;
        for (const auto& [cell, topic] : offered) {
            if (open[topic] && (!nearest || octile(from, cell) < octile(from, *nearest))) {
                nearest = cell;
            }
        }
        EXPECT_EQ(chosen, nearest) << "seed " << seed;
        EXPECT_EQ(world->audit(), Violations{});
    }
}

Rules with_tending() {
    return with_a_rule([](croft::Setup& setup) {
        Things& things = setup.world().things();
        const auto tend = [&things](const Turn& turn, ThingId patient) {
            Outcome outcome = turn.labour_for(20);
            if (outcome.is_done()) {
                things.damage(patient, -100);
            }
            return outcome;
        };
        setup.part<CreatureWork>(
            setup, CreatureWorkDef{.name = "tend",
                                   .priority = 2,
                                   .wanted = [&things](ThingId creature) { return things.is_wounded(creature); },
                                   .perform = tend});
    });
}

TEST(CreatureWork, APatientIsTendedWhereverItHasWalkedTo) {
    const auto world = or_throw(World::create({.rules = with_tending(), .layout = {{60, 5}}}));
    const ThingId patient = add_pawn(*world, "Pat", {10, 2});
    or_throw(world->apply(Spawn{.kind = world->kind("tree"), .at = Cell{59, 2}}));
    or_throw(world->apply(Chop{world->size().area()}));
    or_throw(world->apply(Damage{Area::of({10, 2}), 30}));
    step_until(*world, [] { return false; }, 30);
    EXPECT_TRUE(mentions(world->why(patient), "someone is to tend it, but nobody who can reach it is free to tend"));
    const ThingId medic = add_pawn(*world, "Med", {30, 0});
    world->step();
    EXPECT_TRUE(mentions(world->why(medic), "to tend Pat"));
    EXPECT_TRUE(mentions(world->why(patient), "claimed by Med"));
    ASSERT_TRUE(step_until(*world, [&] { return !world->things().is_wounded(patient); }, 200));
    EXPECT_GT(world->things().cell(patient).x, 17);
    EXPECT_TRUE(step_until(*world, [&] { return world->tallies()["counts"]["tree"] == 0; }, 400));
}

TEST(CreatureWork, HasAPriorityAndEndsWithItsCreature) {
    const auto world = or_throw(World::create({.rules = with_tending(), .layout = {{30, 3}}}));
    const ThingId medic = add_pawn(*world, "Med", {0, 0});
    const ThingId deer = add_pawn(*world, "Deer", {29, 0}, "deer");
    or_throw(world->apply(Prioritise{.work = "tend", .priority = 0}));
    or_throw(world->apply(Damage{Area::of({29, 0}), 5}));
    world->step();
    EXPECT_TRUE(mentions(world->why(medic), "it is not to tend"));
    or_throw(world->apply(Prioritise{.work = "tend", .priority = 3}));
    ASSERT_TRUE(step_until(*world, [&] { return world->work().job(medic) != nullptr; }, 5));
    world->things().kill(deer, "killed");
    world->step();
    EXPECT_EQ(world->work().job(medic), nullptr);
    EXPECT_EQ(world->work().claims().size(), 0U);
}

TEST(CreatureWork, ACreatureIsTakenAlongToItsDestination) {
    constexpr Cell pen{0, 2};
    int delivered = 0;
    const Rules rules = with_a_rule([&](croft::Setup& setup) {
        const Things& things = setup.world().things();
        setup.part<CreatureWork>(setup, CreatureWorkDef{.name = "herd",
                                                        .wanted =
                                                            [&things, pen](ThingId creature) {
                                                                return !things.kind(creature).works &&
                                                                       things.cell(creature) != pen;
                                                            },
                                                        .destination = [pen](const Offer&, ThingId) { return pen; },
                                                        .delivered = [&](ThingId, ThingId) { ++delivered; }});
    });
    const auto world = or_throw(World::create({.rules = rules,
                                               .layout = {{8, 3},
                                                          "........"
                                                          "#######."
                                                          "........"}}));
    const ThingId herder = add_pawn(*world, "Ann", {5, 0});
    const ThingId deer = add_pawn(*world, "Deer", {0, 0}, "deer");
    const auto is_penned = [&] {
        const Cell at = world->things().cell(deer);
        EXPECT_TRUE(at == Cell{} || at == pen || steps_between(at, world->things().cell(herder)) == 1);
        return delivered > 0;
    };
    ASSERT_TRUE(step_until(*world, is_penned, 300));
    EXPECT_EQ(world->things().cell(deer), pen);
}

} // namespace
} // namespace croft
