#include "maps.hpp"

#include <croft/core/visitor.hpp>
#include <croft/nav/batch_router.hpp>

#include <gtest/gtest.h>

#include <set>

namespace croft {
namespace {

constexpr Way colonist_of(int faction) {
    return way_for(Way::colonist, FactionId::at(faction));
}

TEST(Ways, ADoorOpensToItsOwnerItsFriendsAndThoseOfNoFaction) {
    const auto passes = [](Cover cover, Way way) {
        Navigator navigator(bare_map({3, 1}, {.friends = {{}, FactionSet{0b100}}}));
        navigator.use(way);
        navigator.map().set_cover({1, 0}, cover);
        navigator.update();
        Route route;
        const Found found = Router(navigator).find({0, 0}, {{2, 0}}, way, route);
        EXPECT_NE(found, Found::lost);
        EXPECT_EQ(navigator.map().would_be_open(TerrainId::at(0), cover, way), found == Found::yes);
        return found == Found::yes;
    };
    const Cover door{Barrier::door, 0, FactionId{1}};
    EXPECT_TRUE(passes(door, colonist_of(1)));
    EXPECT_TRUE(passes(door, colonist_of(2)));
    EXPECT_TRUE(passes(door, any_walker));
    EXPECT_TRUE(passes(door, way_for(Way::breacher, FactionId{31})));
    EXPECT_TRUE(passes({Barrier::door, 0, FactionId{}}, colonist_of(31)));
    EXPECT_FALSE(passes(door, Way::colonist));
    EXPECT_FALSE(passes(door, colonist_of(31)));
    EXPECT_FALSE(passes(door, way_for(Way::animal, FactionId{1})));
    EXPECT_FALSE(passes({Barrier::locked_door, 0, FactionId{1}}, colonist_of(1)));
}

TEST(Ways, StartNoSearchTowardAGoalBehindAnotherFactionsDoor) {
    Navigator navigator(bare_map({300, 60}));
    navigator.use(colonist_of(1));
    Area{{250, 0}, {250, 59}}.each([&](Cell cell) { navigator.map().set_cover(cell, {Barrier::wall}); });
    navigator.map().set_cover({250, 58}, {Barrier::door, 0, FactionId{1}});
    navigator.update();
    const Cell from{2, 2};
    const Goal goal{{290, 2}};
    // A search of the hierarchy builds a part of it, which takes memory.
    const std::size_t bytes_unsearched = navigator.bytes();

    Router router(navigator);
    Route route;
    EXPECT_EQ(router.find(from, goal, Way::colonist, route), Found::unreachable);
    EXPECT_EQ(router.distance(from, goal, Way::colonist), std::nullopt);
    EXPECT_EQ(router.long_searches(), 0U);

    const std::vector<RouteQuery> queries{{from, goal, Way::colonist}, {from, {goal.cell, true}, Way::colonist}};
    BatchRouter batch(navigator);
    Threads threads(3);
    std::vector<RouteAnswer> answers;
    batch.find(queries, threads, answers);
    EXPECT_EQ(answers, std::vector<RouteAnswer>(2, {.found = Found::unreachable}));
    EXPECT_EQ(batch.distances(queries, threads), std::vector<std::optional<Cost>>(2));
    EXPECT_EQ(navigator.bytes(), bytes_unsearched);

    EXPECT_EQ(router.find(from, goal, colonist_of(1), route), Found::yes);
    EXPECT_EQ(router.long_searches(), 1U);
    EXPECT_GT(navigator.bytes(), bytes_unsearched);
}

TEST(Ways, AreWhatThePassageSays) {
    constexpr auto mole = static_cast<Way>(31);
    Navigator navigator(Map({3, 1}, {{~Ways{0}}}, TerrainId::at(0),
                            {.ways = 32, .open_doors = bit(Way::animal), .break_in = bit(mole)}));
    navigator.map().set_cover({1, 0}, {Barrier::door});
    navigator.update();
    EXPECT_THROW(navigator.reachable({0, 0}, {{2, 0}}, mole), std::logic_error);
    navigator.use(mole);
    EXPECT_EQ(navigator.map().cost({1, 0}, mole), breach_cost);
    EXPECT_TRUE(navigator.reachable({0, 0}, {{2, 0}}, mole));
    EXPECT_TRUE(navigator.reachable({0, 0}, {{2, 0}}, Way::animal));
    EXPECT_FALSE(navigator.reachable({0, 0}, {{2, 0}}, Way::breacher));
    EXPECT_THROW(Navigator(bare_map({3, 1})).use(mole), std::logic_error);
    EXPECT_THROW(navigator.use(colonist_of(max_factions)), std::logic_error);
}

TEST(Ways, ADoorChangesHandsAndKeepsItsOwnerOverASave) {
    Navigator navigator(bare_map({3, 1}));
    navigator.map().set_cover({1, 0}, {Barrier::door});
    navigator.update();
    navigator.map().set_cover({1, 0}, {Barrier::door, 0, FactionId{7}});
    const Map::Edit edit = navigator.update().front();
    EXPECT_TRUE(edit.ways_changed && edit.closed);
    EXPECT_TRUE(navigator.zones().changes(Way::colonist).split);

    Navigator loaded(bare_map({3, 1}));
    loaded.use(colonist_of(7));
    read_state(write_state([&](Visitor& visit) { navigator.fields(visit); }),
               [&](Visitor& visit) { loaded.fields(visit); });
    EXPECT_FALSE(loaded.reachable({0, 0}, {{2, 0}}, Way::colonist));
    EXPECT_TRUE(loaded.reachable({0, 0}, {{2, 0}}, colonist_of(7)));
}

TEST(Ways, AnswerAlikeWheneverTheyWerePutInUse) {
    constexpr Size size{district_side + 12, 20};
    constexpr Way way = colonist_of(1);
    Random random(8);
    Navigator early(bare_map(size));
    early.use(way);
    for (int round = 0; round < 25; ++round) {
        Navigator late(early.map());
        Random same = random;
        for (int edit = 0; edit < 6; ++edit) {
            edit_at_random(early.map(), random, true);
            edit_at_random(late.map(), same, true);
        }
        late.use(way);
        const auto expect_alike = [&] {
            const Cell from = any_cell(random, size);
            size.area().each([&](Cell to) {
                ASSERT_EQ(early.zones().region(to, way) == nullptr, late.zones().region(to, way) == nullptr);
                ASSERT_EQ(early.reachable(from, {to}, way), late.reachable(from, {to}, way));
            });
        };
        expect_alike();
        early.update();
        late.update();
        expect_alike();
        EXPECT_EQ(early.zones().changes(way).split, late.zones().changes(way).split);
        Violations violations;
        late.zones().audit(late.map(), violations);
        ASSERT_EQ(violations, Violations{});
    }
}

TEST(Ways, NeverShareAZone) {
    const Navigator navigator(bare_map({3, 3}));
    for (const Way way : {any_walker, colonist_of(1), any_walker}) {
        navigator.use(way);
    }
    std::set<ZoneId> zones;
    for (const Way way : navigator.ways_in_use()) {
        zones.insert(navigator.zones().zone({1, 1}, way));
    }
    EXPECT_EQ(navigator.ways_in_use().size(), 7U);
    EXPECT_EQ(zones.size(), 7U);
}

} // namespace
} // namespace croft
