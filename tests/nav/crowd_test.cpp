#include "walk.hpp"

#include <croft/core/detail/tape.hpp>
#include <croft/core/visitor.hpp>
#include <croft/nav/crowd.hpp>

#include <gtest/gtest.h>

#include <set>

namespace croft {
namespace {

Map two_rooms() {
    Map map = bare_map({21, 11});
    Area{{10, 0}, {10, 10}}.each(
        [&](Cell cell) { map.set_cover(cell, {cell.y == 5 ? Barrier::door : Barrier::wall}); });
    return map;
}

void send_both_ways(Walk& walk, int each_way) {
    for (int i = 0; i < each_way; ++i) {
        const Cell west{5 - i / 10, (i + 5) % 10};
        walk.send(west, {20 - west.x, west.y}, 4);
        walk.send({20 - west.x, west.y}, west, 4);
    }
}

TEST(Crowd, WalksAtItsPaceCarryingFractionsOver) {
    for (const auto& [to, ticks] : {std::pair{Cell{40, 0}, 157}, {Cell{40, 40}, 221}}) {
        Walk walk(bare_map({41, 41}));
        walk.send({0, 0}, to, 4);
        ASSERT_TRUE(walk.finish(300));
        EXPECT_EQ(walk.now, ticks) << "the last of 40 steps is taken after waiting out 39";
    }
}

TEST(Crowd, SaysHowFarAWalkerIsBetweenCells) {
    Walk walk(bare_map({9, 1}));
    const WalkerId who = walk.send({0, 0}, {8, 0}, 4);
    EXPECT_TRUE(walk.crowd.awaits_route(who));
    EXPECT_EQ(walk.crowd.stride(who).from, (Cell{0, 0}));
    walk.step();
    walk.step();
    EXPECT_EQ(walk.crowd.cell(who), (Cell{1, 0}));
    EXPECT_EQ(walk.crowd.stride(who, 0.5F).from, (Cell{0, 0}));
    EXPECT_FLOAT_EQ(walk.crowd.stride(who, 0.5F).done, 0.375F);
    walk.crowd.place(who, {5, 0});
    EXPECT_EQ(walk.crowd.stride(who).from, (Cell{5, 0}));
}

TEST(Crowd, PassesBothWaysThroughADoor) {
    for (const int each_way : {1, 20}) {
        Walk walk(two_rooms());
        send_both_ways(walk, each_way);
        EXPECT_TRUE(walk.finish(4 * (2 * 2 * each_way + 16))) << "two steps' time for each, and the walk itself";
        EXPECT_EQ(walk.failed, 0);
    }
}

TEST(Crowd, SpillsFromAJammedGapToOneThatIsOutOfItsWay) {
    const Cell near_gap{60, 15};
    const Cell far_gap{60, 30};
    Map map = bare_map({121, 40});
    Area{{58, 0}, {62, 39}}.each([&](Cell cell) {
        if (cell.y != near_gap.y && cell.y != far_gap.y) {
            map.set_cover(cell, {Barrier::wall});
        }
    });
    Walk walk(std::move(map));
    Area{{20, 0}, {39, 19}}.each([&](Cell cell) { walk.send(cell, cell + Cell{80, 0}, 8); });
    std::set<WalkerId> went_round;
    while (!walk.finish(1) && walk.now < 5000 && !HasFailure()) {
        if (const WalkerId who = walk.crowd.at(far_gap)) {
            went_round.insert(who);
        }
    }
    EXPECT_EQ(walk.travelling + walk.failed, 0);
    EXPECT_GE(went_round.size(), 20U);
}

TEST(Crowd, PassesWhenOneIsRemovedInTheDoorway) {
    for (const int after : {20, 41, 70}) {
        Walk walk(two_rooms());
        send_both_ways(walk, 20);
        while (walk.now < after || !walk.crowd.at({10, 5})) {
            walk.step();
        }
        walk.remove(walk.crowd.at({10, 5}));
        EXPECT_TRUE(walk.finish(4 * (80 + 16) - walk.now));
    }
}

TEST(Crowd, GetsToTheEndOfADeadEndFullOfIdlers) {
    Walk walk(bare_map({12, 1}));
    for (int x = 1; x < 12; ++x) {
        walk.add({x, 0}, {.ticks_per_cell = 9});
    }
    const WalkerId who = walk.send({0, 0}, {11, 0}, 2);
    EXPECT_TRUE(walk.finish(24));
    EXPECT_EQ(walk.crowd.cell(who), (Cell{11, 0}));
}

void crowd_mazes(std::uint64_t first_seed, int rounds) {
    for (std::uint64_t seed = first_seed; seed < first_seed + rounds && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Walk walk(maze({2 * random.between(2, 8) + 1, 2 * random.between(2, 6) + 1}, random, random.below(3) * 25));
        const Map& map = walk.navigator.map();
        const int density = random.between(10, 100);
        const Cell store = any_open_cell(random, map, Way::colonist);
        int walkers = 0;
        map.size().area().each([&](Cell cell) {
            if (map.open(cell, Way::colonist) && random.chance(density)) {
                ++walkers;
                const Cell goal = random.chance(40) ? store : any_open_cell(random, map, Way::colonist);
                walk.send(cell, random.chance(15) ? cell : goal, random.between(1, 8));
            }
        });
        // Far inside what the bound on each step allows: one slow walker at a time through every cell.
        EXPECT_TRUE(walk.finish(8 * (walkers + 1) * static_cast<Tick>(map.size().cell_count())));
        EXPECT_EQ(walk.failed, 0);
    }
}

TEST(Crowd, NeverJamsInMazesWithMixedSpeeds) {
    crowd_mazes(1, 40);
}

TEST(LongCrowd, NeverJamsInMazesWithMixedSpeeds) {
    crowd_mazes(1000, 1000);
}

TEST(Crowd, GoesRoundThoseWhoCannotBeMoved) {
    for (const bool enemy : {false, true}) {
        Map map = two_rooms();
        map.set_cover({10, 0}, {});
        Walk walk(map);
        walk.all_friends = false;
        const WalkerId guard = walk.add({10, 5}, {.team = static_cast<std::uint8_t>(enemy ? 1 : 0)});
        walk.crowd.pin(guard, !enemy);
        walk.send({7, 5}, {13, 5}, 2);
        EXPECT_TRUE(walk.finish(200));
        EXPECT_EQ(walk.crowd.cell(guard), (Cell{10, 5}));
    }
}

TEST(Crowd, StrangersSqueezePastEachOtherInACorridor) {
    for (const int each_side : {1, 2, 6}) {
        Walk walk(bare_map({24, 1}));
        walk.all_friends = false;
        for (int i = 0; i < each_side; ++i) {
            walk.send({i, 0}, {23 - i, 0}, 1 + i % 3);
            const WalkerId stranger = walk.send({23 - i, 0}, {i, 0}, 4);
            walk.crowd.set_gait(stranger, {.team = 1, .ticks_per_cell = 4});
        }
        // Each leaves at its goal, as a stranger that stood there could not be passed.
        for (int tick = 0; tick < 2000 && walk.crowd.size() > 0; ++tick) {
            walk.step();
            for (const Crowd::Ending ending : walk.crowd.endings()) {
                walk.remove(ending.who);
            }
        }
        EXPECT_EQ(walk.crowd.size(), 0U) << each_side;
        EXPECT_EQ(walk.failed, 0);
    }
}

TEST(Crowd, WaitsForAPinnedWalkerInTheOnlyDoor) {
    Walk walk(two_rooms());
    walk.all_friends = false;
    const WalkerId guard = walk.add({10, 5}, {});
    walk.crowd.pin(guard, true);
    const WalkerId who = walk.send({7, 5}, {13, 5}, 2);
    EXPECT_FALSE(walk.finish(500));
    EXPECT_EQ(walk.crowd.in_the_way_of(who), guard);
    walk.crowd.pin(guard, false);
    EXPECT_TRUE(walk.finish(20));
}

TEST(Crowd, WalksOnAfterBeingHeldUpHoweverLongAStepTakes) {
    for (const int ticks_per_cell : {63, 64, 65, 128}) {
        Walk walk(bare_map({4, 1}));
        const WalkerId guard = walk.add({1, 0}, {});
        walk.crowd.pin(guard, true);
        walk.send({0, 0}, {3, 0}, ticks_per_cell);
        EXPECT_FALSE(walk.finish(3));
        walk.remove(guard);
        EXPECT_TRUE(walk.finish(2 * ticks_per_cell + 1)) << ticks_per_cell;
    }
}

TEST(Crowd, PassesAnotherFactionUnlessItIsAnEnemy) {
    Walk walk(bare_map({9, 1}, {.enemies = {{}, FactionSet{0b100}}}));
    walk.all_friends = false;
    const WalkerId idler = walk.add({4, 0}, {.faction = FactionId{1}});
    const WalkerId who = walk.send({0, 0}, {8, 0}, 1);
    walk.crowd.set_gait(who, {.faction = FactionId{2}});
    EXPECT_FALSE(walk.finish(200));
    EXPECT_TRUE(walk.crowd.is_barred(who));
    EXPECT_EQ(walk.crowd.cell(idler), (Cell{4, 0}));
    walk.crowd.set_gait(who, {.faction = FactionId{3}});
    EXPECT_TRUE(walk.finish(50));
    EXPECT_EQ(walk.crowd.cell(who), (Cell{8, 0}));
}

TEST(Crowd, LosesItsDoorsWithItsFactionAndKeepsItsWayOverASave) {
    Walk walk(two_rooms());
    const WalkerId who = walk.send({0, 5}, {20, 5}, 1);
    walk.step();
    const Way stranger = way_for(Way::colonist, FactionId{1});
    walk.crowd.set_gait(who, {.way = stranger, .faction = FactionId{1}});
    EXPECT_TRUE(walk.finish(2));
    EXPECT_EQ(walk.failed, 1);
    EXPECT_EQ(walk.crowd.counts().searches, 1);

    Walk loaded(two_rooms());
    read_state(write_state([&](Visitor& visit) { walk.crowd.fields(visit); }),
               [&](Visitor& visit) { loaded.crowd.fields(visit); });
    EXPECT_EQ(loaded.crowd.gait(who), walk.crowd.gait(who));
    EXPECT_TRUE(loaded.navigator.reachable({0, 0}, {{9, 9}}, stranger));
}

TEST(Crowd, ReplansAsTheGroundChanges) {
    Random random(7);
    Walk walk(bare_map({60, 40}));
    walk.all_friends = false;
    for (int i = 0; i < 40; ++i) {
        walk.send({0, i}, {59, 39 - i}, random.between(1, 4));
    }
    for (int tick = 0; tick < 150; ++tick) {
        for (int edit = 0; edit < 3; ++edit) {
            if (const Cell cell{random.between(3, 56), random.below(40)}; !walk.crowd.at(cell)) {
                walk.navigator.map().set_cover(cell, {random.chance(80) ? Barrier::wall : Barrier::none});
            }
        }
        walk.navigator.update();
        walk.step();
    }
    EXPECT_TRUE(walk.finish(1000));
    EXPECT_EQ(walk.failed, 0);
    EXPECT_GT(walk.crowd.counts().searches, 80);
    EXPECT_EQ(walk.crowd.counts().failed, 0);
}

TEST(Crowd, ASnapshotReadsItAsItWasWhileItWalksOn) {
    Walk walk(two_rooms());
    send_both_ways(walk, 20);
    EXPECT_FALSE(walk.finish(30));
    const Visit visit = [&](Visitor& visitor) { walk.crowd.fields(visitor); };
    const Bytes expected = write_state(visit);
    detail::Tape tape(visit);
    EXPECT_TRUE(walk.finish(400));
    const Bytes found = write_state([&](Visitor& visitor) { std::move(tape).play(visitor); });
    EXPECT_TRUE(found == expected);

    Crowd loaded(walk.navigator);
    read_state(found, [&](Visitor& visitor) { loaded.fields(visitor); });
    for (Threads threads; loaded.now() < walk.now;) {
        loaded.step(threads);
    }
    EXPECT_EQ(hash_state([&](Visitor& visitor) { loaded.fields(visitor); }), hash_state(visit));
}

TEST(Crowd, RoutesEveryWalkerInTimeHoweverManyAskAtOnce) {
    for (const int side : {3, 50, 150}) {
        const Navigator navigator(bare_map({side + 3, side}));
        Crowd crowd(navigator);
        Threads threads;
        std::vector<WalkerId> walkers;
        Area{{0, 0}, {side - 1, side - 1}}.each([&](Cell cell) {
            walkers.push_back(crowd.add(cell, {}));
            crowd.send(walkers.back(), {cell + Cell{3, 0}});
        });
        const auto awaits_route = [&](WalkerId who) { return crowd.awaits_route(who); };
        ASSERT_TRUE(std::ranges::all_of(walkers, awaits_route));
        for (std::size_t tick = 0; tick < Crowd::longest_route_wait; ++tick) {
            crowd.step(threads);
            for (const WalkerId who : walkers) {
                if (crowd.is_walking(who)) {
                    crowd.halt(who);
                }
            }
        }
        EXPECT_EQ(std::ranges::count_if(walkers, awaits_route), 0) << walkers.size() << " walkers";
    }
}

TEST(Crowd, ThousandsWalkAlikeOnAnyThreads) {
    const auto hash_on = [](int count) {
        constexpr Size size{128, 128};
        const Navigator navigator(Map(size, {Terrain{}}));
        Crowd crowd(navigator);
        Threads threads(count);
        for (Random random(4); crowd.size() < 2000;) {
            if (const Cell from{random.below(64), random.below(size.height)}; !crowd.at(from)) {
                crowd.send(crowd.add(from, {}), {{random.below(size.width), random.below(size.height)}});
            }
        }
        std::size_t steps = 0;
        for (; crowd.now() < 40; crowd.step(threads)) {
            steps += crowd.moved().size();
        }
        Violations violations;
        crowd.audit(violations);
        EXPECT_EQ(violations, Violations{});
        EXPECT_GT(steps, 40'000U);
        return hash_state([&](Visitor& visit) { crowd.fields(visit); });
    };
    EXPECT_EQ(hash_on(1), hash_on(4));
}

/// Walls with few gaps across many lanes, a few links and hazards, and a dense crowd with strangers and pinned walkers.
class Town {
public:
    explicit Town(int thread_count) : threads(thread_count) {
        Map& map = navigator.map();
        map.size().area().each([&](Cell cell) {
            if (cell.y % 31 == 30 && cell.x % 10 != 4) {
                map.set_cover(cell, {Barrier::wall});
            } else if (cell.y % 31 == 30) {
                map.set_cover(cell, {Barrier::door});
            } else if (cell.x == 7 && cell.y % 9 == 0) {
                hazards.insert(cell);
            }
        });
        map.add_link({.from = {1, 10}, .to = {18, 75}, .cost = 20});
        map.add_link({.from = {1, 140}, .to = {18, 70}, .cost = 20});
        navigator.update();
        crowd.avoid(hazards);
    }

    void fill() {
        for (Random random(9); crowd.size() < 1200;) {
            if (const Cell cell = any_open_cell(random, navigator.map(), Way::colonist); !crowd.at(cell)) {
                const Gait gait{.team = static_cast<std::uint8_t>(random.chance(5)),
                                .ticks_per_cell =
                                    static_cast<std::uint16_t>(random.chance(5) ? 20 : random.between(1, 3))};
                crowd.pin(crowd.add(cell, gait), random.chance(1));
            }
        }
    }

    /// Gives a hash of all that the step reported.
    std::uint64_t step() {
        Random random(static_cast<std::uint64_t>(crowd.now()));
        for (int trips = crowd.now() == 0 ? 1500 : 10; trips > 0; --trips) {
            const auto who = WalkerId::at(random.below(static_cast<int>(crowd.size())));
            crowd.send(who, {any_open_cell(random, navigator.map(), Way::colonist)});
        }
        crowd.step(threads);
        return hash_state([&](Visitor& visit) {
            for (Crowd::Move move : crowd.moved()) {
                visit("who", move.who);
                visit("to", move.to);
            }
            for (Crowd::Ending ending : crowd.endings()) {
                visit("who", ending.who);
            }
        });
    }

    Bytes state() {
        return write_state([&](Visitor& visit) { crowd.fields(visit); });
    }

    Navigator navigator{bare_map({20, 170})};
    CellFlags hazards{navigator.map().size()};
    Crowd crowd{navigator};
    Threads threads;
};

TEST(Crowd, JostlesAlikeInAnyOrderOfLanesAndAfterALoad) {
    Town one(1);
    Town backwards(1);
    Town many(4);
    backwards.threads.set_backwards(true);
    for (Town* town : {&one, &backwards, &many}) {
        town->fill();
    }
    std::size_t pushed = 0;
    std::size_t at_doors = 0;
    for (int tick = 0; tick < 60; ++tick) {
        if (tick % 20 == 19) {
            read_state(one.state(), [&](Visitor& visit) { many.crowd.fields(visit); });
        }
        const std::uint64_t reported = one.step();
        ASSERT_EQ(backwards.step(), reported) << tick;
        ASSERT_EQ(many.step(), reported) << tick;
        const auto moves = one.crowd.moved();
        ASSERT_EQ(std::ranges::count_if(moves, &Crowd::Move::pushed), std::ssize(one.crowd.pushed_moves()));
        ASSERT_EQ(std::ranges::count_if(moves, &Crowd::Move::at_barrier), std::ssize(one.crowd.barrier_moves()));
        pushed += one.crowd.pushed_moves().size();
        at_doors += one.crowd.barrier_moves().size();
    }
    EXPECT_TRUE(backwards.state() == one.state());
    EXPECT_TRUE(many.state() == one.state());
    EXPECT_GT(pushed, 100U);
    EXPECT_GT(at_doors, 100U);
    Violations violations;
    many.crowd.audit(violations);
    EXPECT_EQ(violations, Violations{});
}

TEST(Crowd, NeverJamsInAFullCorridorThatCrossesLanes) {
    constexpr int length = 100;
    Walk walk(bare_map({1, length}));
    for (int y = 0; y < length; ++y) {
        walk.send({0, y}, {0, length - 1 - y}, 1 + y % 3);
    }
    EXPECT_TRUE(walk.finish(20'000));
    EXPECT_EQ(walk.failed, 0);
}

TEST(Crowd, AQueueKeepsItsPaceAcrossLanes) {
    const auto ticks_along = [](Cell step) {
        const auto at = [step](int place) { return Cell{step.x * place, step.y * place}; };
        Walk walk(bare_map({at(199).x + 1, at(199).y + 1}));
        for (int place = 0; place < 80; ++place) {
            walk.send(at(place), at(place + 120), 4);
        }
        EXPECT_TRUE(walk.finish(1000));
        return walk.now;
    };
    EXPECT_LE(ticks_along({0, 1}), ticks_along({1, 0}) + 8);
}

TEST(StepsAhead, IsAStackOfAnyHeight) {
    Random random(3);
    detail::StepsAhead steps;
    Route plain;
    for (int round = 0; round < 300; ++round) {
        for (int more = random.below(40); more > 0; --more) {
            plain.insert(plain.begin(), static_cast<Direction>(random.below(random.chance(2) ? 16 : 8)));
            steps.push(plain.front());
        }
        const int fewer = std::min(random.below(44), static_cast<int>(plain.size()));
        steps.pop(fewer);
        plain.erase(plain.begin(), plain.begin() + fewer);
        if (random.chance(20)) {
            steps = detail::StepsAhead(steps);
        }
        ASSERT_EQ(steps.route(), plain);
        ASSERT_EQ(steps.takes_links(), takes_links(plain));
    }
}

} // namespace
} // namespace croft
