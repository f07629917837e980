#include <croft/rules/reach.hpp>
#include <croft/work/chore.hpp>
#include <croft/world/archive.hpp>

#include <support/colony.hpp>

#include <atomic>

namespace croft {
namespace {

std::unique_ptr<World> world_listening(Size size, const std::function<void(croft::Setup&)>& install, int threads = 1) {
    const Rules rules{basics_rule(), sandbox_rule(), {.name = "listening", .install = install}};
    return or_throw(World::create({.rules = rules, .layout = {size}, .threads = threads}));
}

KindTest kind_named(const std::string& name) {
    return [name](const Kind& kind) { return kind.name == name; };
}

/// A board whose topic is the number of stacks of a kind on a cell, or for a blocking kind, at its sides.
Offers stacks_of(World& world, const std::string& name) {
    const auto count = [&world, kind = world.kind(name)](Cell cell, Way way, std::vector<Topic>& topics) {
        Topic stacks = 0;
        here_or_beside(world.map(), cell, way, [&](Cell at) {
            const bool counts = at == cell || world.content()[kind].form != Form::item;
            world.things().find_at(at, kind, [&](ThingId) {
                stacks += counts ? 1 : 0;
                return false;
            });
            return false;
        });
        if (stacks > 0) {
            topics.push_back(stacks);
        }
    };
    return {.looks_beside = name == "wall", .at_for = count};
}

TEST(Interests, BoardsStayTrueHoweverManyThereAreAndWhateverTheyDeclare) {
    const Keys names{"log", "stick", "wall", "tree"};
    const auto install = [&](croft::Setup& setup) {
        for (std::size_t number = 0; number < 70; ++number) {
            const std::string& name = names[number % names.size()];
            Offers offers = stacks_of(setup.world(), name);
            if (number % 3 == 0) {
                offers.depends_on = Interest{.kinds = kind_named(name)};
            } else if (number % 3 == 1) {
                offers.depends_on = Interest{};
                offers.only_on = kind_named(name);
            }
            setup.world().work().add_board(concat("board ", number), offers);
        }
    };
    constexpr Size size{12, 36};
    for (const int threads : {1, 3}) {
        const auto world = world_listening(size, install, threads);
        Things& things = world->things();
        Random random(static_cast<std::uint64_t>(threads));
        for (const int edits : {1, 300, 2, 300, 20}) {
            for (int edit = 0; edit < edits; ++edit) {
                const Cell cell{random.below(size.width), random.below(size.height)};
                const KindId kind = world->kind(names[random.below(4)]);
                if (const ThingId there = things.find_at(cell, kind); there && random.chance(70)) {
                    things.destroy(there, "tested");
                } else if (things.fits(kind, cell)) {
                    things.create(kind, cell, 1, "tested");
                }
            }
            world->settle();
            ASSERT_EQ(world->audit(), Violations{});
        }
        EXPECT_EQ(clone(*world, threads)->audit(), Violations{});
    }
}

TEST(Interests, ABoardIsAskedOnlyAboutWhatItDependsOn) {
    std::array<int, 2> asked{};
    std::array<const Board*, 2> boards{};
    const auto world = world_listening({4, 4}, [&](croft::Setup& setup) {
        for (std::size_t i = 0; i < boards.size(); ++i) {
            boards[i] = &setup.world().work().add_board(
                concat("board ", i), {.at = [&, i](Cell, std::vector<Topic>&) { ++asked[i]; },
                                      .depends_on = Interest{.kinds = kind_named(i == 0 ? "log" : "stick")}});
        }
    });
    const auto asked_since = [&] {
        world->settle();
        return std::exchange(asked, {});
    };
    asked_since();
    const ThingId log = world->things().create(world->kind("log"), {1, 1}, 1, "tested");
    world->things().create(world->kind("log"), {1, 1}, 1, "tested");
    EXPECT_EQ(asked_since(), (std::array{1, 0}));
    world->work().touch({2, 2}, *boards[1]);
    EXPECT_EQ(asked_since(), (std::array{0, 1}));
    world->work().touch_for(log);
    EXPECT_EQ(asked_since(), (std::array{1, 0}));
    world->work().touch({2, 2});
    EXPECT_EQ(asked_since(), (std::array{1, 1}));
}

TEST(Interests, AReactionHearsOnlyWhatItAsksForAndInOrder) {
    std::vector<Cell> ended;
    std::vector<Cell> touched;
    const auto is_even = [](Cell cell) { return cell.y % 2 == 0; };
    const auto install = [&](croft::Setup& setup) {
        setup.on_change({.kinds = kind_named("log"),
                         .what = {Change::What::ended},
                         .when = [&](const Change& change) { return is_even(change.cell); }},
                        [&](const Change& change) { ended.push_back(change.cell); });
        setup.on_touch({.kinds = kind_named("log")}, is_even, [&](Cell cell) { touched.push_back(cell); });
    };
    const auto world = world_listening({2, 300}, install, 3);
    std::vector<Cell> expected;
    for (int y = 299; y >= 0; --y) {
        world->things().destroy(world->things().create(world->kind("log"), {0, y}, 1, "tested"), "tested");
        world->things().destroy(world->things().create(world->kind("stick"), {1, y}, 1, "tested"), "tested");
        if (is_even({0, y})) {
            expected.push_back({0, y});
        }
    }
    world->settle();
    EXPECT_EQ(ended, expected);
    std::ranges::reverse(expected);
    EXPECT_EQ(touched, expected);
}

TEST(Interests, ALaneMayTouchAnyCell) {
    constexpr Size size{2, 200};
    std::vector<Cell> touched;
    const auto world = world_listening(
        size, [&](croft::Setup& setup) { setup.on_touch([&](Cell cell) { touched.push_back(cell); }); }, 3);
    const auto place_of = [](std::uint32_t row) { return Cell{0, static_cast<int>(row)}; };
    const auto touch = [&](std::span<const std::uint32_t> rows) {
        for (const std::uint32_t row : rows) {
            world->work().touch(place_of(row));
            world->work().touch({1, size.height - 1 - place_of(row).y});
        }
    };
    ASSERT_TRUE(world->things().lanes().run(world->threads(), size.height, place_of, touch).empty());
    world->settle();
    std::vector<Cell> all;
    size.area().each([&](Cell cell) { all.push_back(cell); });
    EXPECT_EQ(touched, all);
}

TEST(Interests, ABoardThatThrowsMissesNoTouch) {
    std::atomic<bool> fails = false;
    const auto install = [&](croft::Setup& setup) {
        Offers offers = stacks_of(setup.world(), "log");
        offers.at_for = [&, count = offers.at_for](Cell cell, Way way, std::vector<Topic>& topics) {
            if (cell.y == 100 && fails.exchange(false)) {
                throw std::runtime_error("a fault");
            }
            count(cell, way, topics);
        };
        setup.world().work().add_board("logs", offers);
    };
    const auto world = world_listening({1, 200}, install, 2);
    fails = true;
    world->size().area().each([&](Cell cell) { world->things().create(world->kind("log"), cell, 1, "tested"); });
    EXPECT_THROW(world->settle(), std::runtime_error);
    world->settle();
    EXPECT_EQ(world->audit(), Violations{});
}

TEST(SpareStacks, FindsWhatAPlainSearchDoes) {
    ActionId wait;
    const Rules rules{basics_rule(), carrying_rule(), {.name = "waiting", .install = [&](croft::Setup& setup) {
                                                           const auto perform = [](const Turn& turn) {
                                                               return turn.labour_for(turn.step.amount.count);
                                                           };
                                                           wait = setup.world().work().add_action(
                                                               {"wait", perform, [](const Step&) { return "wait"; }});
                                                       }}};
    const auto world = or_throw(World::create({.rules = rules, .layout = {{8, 8}}}));
    Things& things = world->things();
    const Carrying& carrying = *world->state<Carrying>();
    const KindId log = world->kind("log");
    std::vector<ThingId> pawns;
    world->size().area().each(
        [&](Cell cell) { pawns.push_back(things.create(world->kind("colonist"), cell, 1, "tested")); });
    things.create_stacks({log, 40 * world->content()[log].stack}, {}, "tested");
    world->settle();
    Random random(1);
    for (int turn = 0; turn < 2000; ++turn) {
        const ThingId spare = things.find_at({}, log, [&](ThingId item) { return carrying.is_spare(item); });
        ASSERT_EQ(carrying.spare().find({}, log), spare) << "turn " << turn;
        const ThingId pawn = pawns[random.below(64)];
        if (random.chance(5)) {
            world->step();
        } else if (random.chance(2)) {
            const std::vector<ThingId> all = things.all_at({});
            const ThingId moved = all[random.below(static_cast<int>(all.size()))];
            if (things.kind_id(moved) == log) {
                things.put_down(moved, things.count(moved), {});
            }
        } else if (random.chance(20)) {
            world->settle();
        } else if (random.chance(10)) {
            world->work().abort(pawn, "tested");
        } else if (spare && world->work().job(pawn) == nullptr) {
            const Step step{.action = wait,
                            .place = {things.cell(pawn)},
                            .amount = {log, random.between(1, 30)},
                            .claim = Claim::on(things, spare, things.count(spare))};
            ASSERT_TRUE(world->work().assign(pawn, {.steps = {step}}));
        }
    }
}

TEST(Reach, APileOfAnyHeightCountsOnlyWhereItCanBeReached) {
    const Rules rules{basics_rule(), carrying_rule(), {.name = "counting", .install = [](croft::Setup& setup) {
                                                           setup.needed<Reach>().count(setup.world().kind("log"));
                                                       }}};
    const auto world = or_throw(World::create({.rules = rules, .layout = {{5, 1}}}));
    const KindId log = world->kind("log");
    world->things().create(world->kind("wall"), {2, 0}, 1, "tested");
    for (int stacks = 1; stacks <= 40; ++stacks) {
        world->things().create(log, {0, 0}, 2, "tested");
        world->things().create(log, {4, 0}, 3, "tested");
        world->settle();
        EXPECT_EQ(world->state<Reach>()->units_from(log, first_faction, Area::of({0, 0})), 2 * stacks);
        EXPECT_EQ(world->state<Reach>()->units_from(log, first_faction, Area::of({4, 0})), 3 * stacks);
    }
}

} // namespace
} // namespace croft
