#include "walk.hpp"

#include <croft/core/named_state.hpp>
#include <croft/nav/pockets.hpp>

#include <set>

namespace croft {
namespace {

/// An end of one of its links, if it has any, or else any cell.
Cell any_link_end(Random& random, const Map& map) {
    const std::vector<CellLink> links = map.links().all();
    if (links.empty()) {
        return any_cell_of_any_level(random, map.size());
    }
    const CellLink link = links[random.below(static_cast<int>(links.size()))];
    return random.chance(50) ? link.from : link.to;
}

/// Edits a link, the cell at the end of one, or the ground.
void edit_linked_map(Map& map, Random& random) {
    const int what = random.below(10);
    if (what < 5) {
        edit_link_at_random(map, random);
    } else if (what < 8) {
        const Barrier barrier = random.chance(50) ? Barrier::none : static_cast<Barrier>(random.below(4));
        map.set_cover(any_link_end(random, map), {barrier, 0, FactionId::at(random.below(2))});
    } else {
        edit_at_random(map, random, true);
    }
}

TEST(Links, AreFollowedWhenARouteIsListedOrCosted) {
    Map map = bare_map({9, 9, 0, 1});
    map.add_link({{1, 0}, {5, 5, 1}, 30, bit(Way::colonist)});
    map.add_link({{1, 0}, {8, 8}});
    Route route{0, first_link_step + 1, 2};
    std::vector<Cell> cells;
    list_cells(map, {0, 0}, route, cells);
    EXPECT_EQ(cells, (std::vector<Cell>{{0, 0}, {1, 0}, {5, 5, 1}, {5, 6, 1}}));
    EXPECT_EQ(cost_of(map, Way::colonist, {0, 0}, route), 5 * cell_cost);
    EXPECT_FALSE(cost_of(map, Way::animal, {0, 0}, route));
    EXPECT_THROW(list_cells({0, 0}, route, cells), std::logic_error);

    map.remove_link({1, 0}, {8, 8});
    EXPECT_FALSE(cost_of(map, Way::colonist, {0, 0}, route));
    EXPECT_THROW(list_cells(map, {0, 0}, route, cells), std::logic_error);
}

Violations audit_of_zones(const Navigator& navigator) {
    Violations violations;
    navigator.zones().audit(navigator.map(), violations);
    return violations;
}

/// Walls cut each level into narrow strips, so that links are often all that joins them.
Map strips(Size size) {
    Map map = bare_map(size);
    size.area().each([&](Cell cell) {
        if (cell.x % 11 == 5) {
            map.set_cover(cell, {Barrier::wall});
        }
    });
    return map;
}

TEST(Links, JoinZonesAsAPlainSearchDoesUnderRandomEdits) {
    Random random(1);
    for (const Size size : {Size{12, 1}, {20, 6, -1, 1}, {district_side + 12, 2, 0, 1}}) {
        Navigator navigator(strips(size));
        for (int round = 0; round < 150; ++round) {
            for (int edits = random.between(1, 6); edits > 0; --edits) {
                edit_linked_map(navigator.map(), random);
            }
            navigator.update();
            ASSERT_EQ(audit_of_zones(navigator), Violations{}) << "round " << round;
            const Cell from = any_link_end(random, navigator.map());
            if (navigator.map().open(from, Way::colonist)) {
                const std::vector<Cost> costs = costs_from(navigator.map(), from, Way::colonist);
                size.area().each([&](Cell to) {
                    ASSERT_EQ(navigator.reachable(from, {to}, Way::colonist), costs[size.index(to)] >= 0);
                });
            }
        }
    }
}

TEST(Links, DoNotEnlargeASmallSpace) {
    Map map = strips({40, 20});
    const auto is_small = [&](Cell cell, int most) {
        return Navigator(map).zones().is_in_small_space(cell, Way::colonist, most);
    };
    map.add_link({{0, 0}, {8, 19}});
    EXPECT_TRUE(is_small({0, 0}, 100));
    EXPECT_FALSE(is_small({0, 0}, 99));
    EXPECT_FALSE(is_small({5, 0}, 1000));
}

TEST(Links, SayWhereTheyChangeZones) {
    Navigator navigator(bare_map({40, 20, 0, 1}));
    const Zones::Changes& changes = navigator.zones().changes(Way::colonist);
    navigator.map().add_link({{1, 1}, {1, 1, 1}});
    navigator.update();
    EXPECT_EQ(changes.chunks.size(), 1U);
    EXPECT_FALSE(changes.split);
    navigator.map().add_link({{1, 1}, {1, 1, 1}, 50});
    navigator.update();
    EXPECT_TRUE(changes.chunks.empty());
    navigator.map().remove_link({1, 1}, {1, 1, 1});
    navigator.update();
    EXPECT_EQ(changes.chunks.size(), 1U);
    EXPECT_TRUE(changes.split);
}

TEST(Links, AreAsTheyWereToAWayThatIsPutInUseAmidEdits) {
    Random random(2);
    const Way guest = way_for(Way::colonist, FactionId{1});
    for (int round = 0; round < 60; ++round) {
        Map map = strips({20, 4, 0, 1});
        for (int edit = 0; edit < 20; ++edit) {
            edit_linked_map(map, random);
        }
        Navigator navigator(map);
        for (int edit = 0; edit < 10; ++edit) {
            edit_linked_map(navigator.map(), random);
        }
        navigator.use(guest);
        Violations violations;
        navigator.zones().audit(map, violations);
        ASSERT_EQ(violations, Violations{}) << "round " << round;
        navigator.update();
        ASSERT_EQ(audit_of_zones(navigator), Violations{}) << "round " << round;
    }
}

TEST(Links, LeadOutOfPocketsAndIntoThem) {
    Random random(3);
    int cuts = 0;
    for (int round = 0; round < 150; ++round) {
        Map map = strips({24, 3, 0, 1});
        for (int edit = 0; edit < 14; ++edit) {
            edit_link_at_random(map, random);
        }
        const Cell cell = any_link_end(random, map);
        const Area area = Area{cell, cell + Cell{random.below(3), random.below(3)}}.clipped(map.size().area());
        area.each([&](Cell at) { map.set_cover(at, {}); });
        const Cut cut = cut_by_closing(Navigator(map), area, Way::colonist, CellGrid<bool>(map.size()));
        ASSERT_TRUE(cut.way_out);
        const std::vector<Cost> before = costs_from(map, cell, Way::colonist);
        area.each([&](Cell at) { map.set_cover(at, {Barrier::wall}); });
        const std::vector<Cost> after = costs_from(map, *cut.way_out, Way::colonist);

        std::multiset<Cell> expected;
        map.size().area().each([&](Cell at) {
            if (!area.contains(at) && before[map.size().index(at)] >= 0 && after[map.size().index(at)] < 0) {
                expected.insert(at);
            }
        });
        std::multiset<Cell> found;
        for (const Pocket& pocket : cut.pockets) {
            pocket.each([&](Cell at) { found.insert(at); });
        }
        ASSERT_TRUE(found == expected) << "round " << round;
        if (!found.empty()) {
            ++cuts;
        }
    }
    EXPECT_GT(cuts, 30);
}

TEST(Links, AreWaitedOutAtTheWalkersPace) {
    Map map = bare_map({2, 1, 0, 1});
    map.add_link({{0, 0}, {0, 0, 1}, 50});
    Walk walk(map);
    const WalkerId who = walk.send({0, 0}, {1, 0, 1}, 4);
    walk.step();
    walk.navigator.map().remove_link({0, 0}, {0, 0, 1});
    walk.navigator.update();
    EXPECT_EQ(walk.crowd.stride(who).from, (Cell{0, 0}));
    EXPECT_FLOAT_EQ(walk.crowd.stride(who, 1).done, 0.05F);
    ASSERT_TRUE(walk.finish(100));
    EXPECT_EQ(walk.now, 21);
}

TEST(Links, AreTakenToTouchWhatIsAtTheirFarEnd) {
    Map map = bare_map({3, 1, 0, 1});
    map.add_link({{2, 0}, {2, 0, 1}});
    Walk walk(map);
    const WalkerId who = walk.send({0, 0}, {2, 0, 1}, 1);
    walk.crowd.send(who, {{2, 0, 1}, true});
    walk.step();
    EXPECT_EQ(walk.crowd.route_of(who), (Route{0, first_link_step}));
    ASSERT_TRUE(walk.finish(5));
    EXPECT_EQ(walk.crowd.cell(who), (Cell{2, 0, 1}));
}

/// Levels that are all alike, with a stair between each and the next at the same cell.
Map shaft(Size size, Cell stair, int cost) {
    Map map = bare_map(size);
    for (int level = size.lowest; level < size.highest; ++level) {
        map.add_link({stair + Cell{0, 0, level}, stair + Cell{0, 0, level + 1}, cost});
    }
    return map;
}

TEST(Links, LetCrowdsPassBothWaysOnAOneCellStair) {
    constexpr int each_way = 20;
    Walk walk(shaft({11, 11, 0, 1}, {10, 5}, 20));
    for (int i = 0; i < each_way; ++i) {
        const Cell below{5 - i / 10, i % 10};
        walk.send(below, below + Cell{0, 0, 1}, 4);
        walk.send(below + Cell{0, 0, 1}, below, 4);
    }
    EXPECT_TRUE(walk.finish(2 * each_way * 12 + 64)) << "the stair and a step for each, and the walk itself";
    EXPECT_EQ(walk.failed, 0);
}

TEST(Links, LetAWalkerThroughFullDeadEndsOfIdlers) {
    Walk walk(shaft({6, 1, 0, 2}, {5, 0}, 30));
    const WalkerId who = walk.send({0, 0}, {0, 0, 2}, 2);
    walk.navigator.map().size().area().each([&](Cell cell) {
        if (!walk.crowd.at(cell)) {
            walk.add(cell, {.ticks_per_cell = 9});
        }
    });
    EXPECT_TRUE(walk.finish(34));
    EXPECT_EQ(walk.crowd.cell(who), (Cell{0, 0, 2}));
}

TEST(Links, AreWaitedForWhenHeldAndGoneRoundIfThereIsAnother) {
    Walk walk(shaft({9, 3, 0, 1}, {2, 1}, 10));
    walk.all_friends = false;
    const WalkerId guard = walk.add({2, 1, 1}, {});
    walk.crowd.pin(guard, true);
    const WalkerId who = walk.send({0, 1}, {0, 1, 1}, 1);
    EXPECT_FALSE(walk.finish(100));
    EXPECT_EQ(walk.crowd.in_the_way_of(who), guard);
    EXPECT_TRUE(walk.crowd.is_barred(who));
    walk.navigator.map().add_link({{8, 1}, {8, 1, 1}});
    walk.navigator.update();
    EXPECT_TRUE(walk.finish(300));
    EXPECT_EQ(walk.crowd.cell(who), (Cell{0, 1, 1}));
    EXPECT_EQ(walk.crowd.cell(guard), (Cell{2, 1, 1}));
}

/// A maze on each level, with a stair up from each. The stairs are one above another, or anywhere.
Map stacked_mazes(Random& random) {
    const Size floor{2 * random.between(0, 4) + 1, 2 * random.between(0, 2) + 1};
    Map map = bare_map({floor.width, floor.height, 0, random.between(1, 3)});
    const bool one_shaft = random.chance(40);
    for (int level = 0; level <= map.size().highest; ++level) {
        const Map walls = maze(floor, random, random.below(3) * 40);
        floor.area().each([&](Cell cell) { map.set_cover(cell + Cell{0, 0, level}, walls.cover(cell)); });
    }
    // A maze has no wall where both coordinates are even.
    const auto stair_on = [&](int level) {
        const Cell cell = one_shaft ? Cell{} : any_cell(random, floor);
        return Cell{cell.x & ~1, cell.y & ~1, level};
    };
    for (int level = 0; level < map.size().highest; ++level) {
        const Cell foot = stair_on(level);
        map.add_link({foot, stair_on(level + 1), random.between(1, random.chance(80) ? 30 : 200)});
    }
    return map;
}

/// Puts a walker on that percentage of the open cells, and sends most of them somewhere.
void fill_with_walkers(Walk& walk, Random& random, int density) {
    const Map& map = walk.navigator.map();
    std::vector<Cell> open;
    map.size().area().each([&](Cell cell) {
        if (map.open(cell, Way::colonist)) {
            open.push_back(cell);
        }
    });
    for (const Cell cell : open) {
        if (random.chance(density)) {
            const Cell goal = open[random.below(static_cast<int>(open.size()))];
            walk.send(cell, random.chance(15) ? cell : goal, random.between(1, 8));
        }
    }
}

void crowd_stacked_mazes(std::uint64_t first_seed, int rounds) {
    int links_taken = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + rounds && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Walk walk(stacked_mazes(random));
        fill_with_walkers(walk, random, random.between(20, 130));
        EXPECT_TRUE(walk.finish(1'000'000));
        EXPECT_EQ(walk.failed, 0);
        links_taken += walk.links_taken;
    }
    EXPECT_GT(links_taken, 10 * rounds);
}

TEST(Links, NeverJamInStackedMazesWithMixedSpeeds) {
    crowd_stacked_mazes(1, 25);
}

TEST(LongLinks, NeverJamInStackedMazesWithMixedSpeeds) {
    crowd_stacked_mazes(1000, 600);
}

void visit_walk(Walk& walk, Visitor& visit) {
    visit("navigator", walk.navigator);
    visit("crowd", walk.crowd);
}

std::uint64_t hash_of_walk(Walk& walk) {
    return hash_state([&](Visitor& visit) { visit_walk(walk, visit); });
}

TEST(Links, MayChangeUnderACrowdAndAcrossASave) {
    for (std::uint64_t seed = 1; seed <= 20 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Walk walk(stacked_mazes(random));
        Map& map = walk.navigator.map();
        walk.all_friends = false;
        fill_with_walkers(walk, random, 50);
        for (int tick = 0; tick < 40; ++tick) {
            edit_link_at_random(map, random);
            walk.navigator.update();
            for (std::size_t index = 0; index < walk.crowd.size(); ++index) {
                const WalkerId who = WalkerId::at(index);
                std::vector<Cell> cells;
                list_cells(map, walk.crowd.cell(who), walk.crowd.route_of(who), cells);
                ASSERT_TRUE(map.size().contains(cells.back()));
                ASSERT_NE(walk.crowd.in_the_way_of(who), who);
            }
            walk.step();
        }
        edit_link_at_random(map, random);
        walk.navigator.update();
        Walk loaded(bare_map(map.size()));
        loaded.all_friends = false;
        read_state(write_state([&](Visitor& visit) { visit_walk(walk, visit); }),
                   [&](Visitor& visit) { visit_walk(loaded, visit); });
        EXPECT_TRUE(walk.finish(100'000));
        while (loaded.crowd.now() < walk.now) {
            loaded.step();
        }
        EXPECT_EQ(hash_of_walk(loaded), hash_of_walk(walk));
    }
}

TEST(Links, ThatASavedRouteTakesMayBeMissing) {
    Walk walk(shaft({5, 1, 0, 1}, {4, 0}, 10));
    const WalkerId who = walk.send({0, 0}, {0, 0, 1}, 1);
    walk.step();
    const Bytes bytes = write_named([&](Visitor& visit) { visit_walk(walk, visit); });
    NamedState saved(bytes);
    saved.drop("navigator.map.links");
    saved.read([&](Visitor& visit) { visit_walk(walk, visit); });
    EXPECT_EQ(walk.crowd.route_of(who), (Route{0, 0, 0}));
    EXPECT_TRUE(walk.finish(10));
    EXPECT_EQ(walk.failed, 1);
}

TEST(Links, CarryACrowdAlikeOnAnyThreads) {
    const auto hash_on = [](int count) {
        constexpr Size size{16, 16, 0, 3};
        Map map = shaft(size, {8, 8}, 10);
        map.add_link({{0, 0}, {15, 15, 3}, 5});
        const Navigator navigator(map);
        Crowd crowd(navigator);
        Threads threads(count);
        for (Random random(4); crowd.size() < 500;) {
            if (const Cell from = any_cell_of_any_level(random, size); !crowd.at(from)) {
                crowd.send(crowd.add(from, {}), {any_cell_of_any_level(random, size)});
            }
        }
        std::ptrdiff_t climbs = 0;
        for (; crowd.now() < 40; crowd.step(threads)) {
            climbs += std::ranges::count_if(crowd.moved(), [](Crowd::Move move) { return move.from.z != move.to.z; });
        }
        EXPECT_GT(climbs, 40);
        return hash_state([&](Visitor& visit) { crowd.fields(visit); });
    };
    EXPECT_EQ(hash_on(1), hash_on(4));
}

} // namespace
} // namespace croft
