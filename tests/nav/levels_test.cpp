#include "maps.hpp"

#include <croft/nav/crowd.hpp>
#include <croft/nav/pockets.hpp>

#include <gtest/gtest.h>

#include <deque>

namespace croft {
namespace {

constexpr Size storeys{district_side + 22, 50, -1, 1};

constexpr Cell on_level(Cell cell, int level) {
    return {cell.x, cell.y, level};
}

/// A map of three levels, and each of them as a flat map.
class Levels : public testing::Test {
protected:
    Levels() {
        for (int level = storeys.lowest; level <= storeys.highest; ++level) {
            flats_.emplace_back(bare_map({storeys.width, storeys.height}));
        }
        edit_each(90);
    }

    Navigator& flat(int level) { return flats_[level - storeys.lowest]; }

    /// The ground level has even costs, and the others mixed ones.
    void edit_each(int edits) {
        for (int level = storeys.lowest; level <= storeys.highest; ++level) {
            for (int edit = 0; edit < edits; ++edit) {
                edit_at_random(flat(level).map(), random_, level != 0);
            }
            for (const Map::Edit edit : flat(level).update()) {
                whole_.map().set_terrain(on_level(edit.cell, level), flat(level).map().terrain(edit.cell));
                whole_.map().set_cover(on_level(edit.cell, level), flat(level).map().cover(edit.cell));
            }
        }
        whole_.update();
    }

    Cell any_open(int level) { return any_open_cell(random_, flat(level).map(), Way::colonist); }

    Random random_{9};
    Navigator whole_{bare_map(storeys)};
    std::deque<Navigator> flats_;
};

TEST_F(Levels, HaveTheRoutesAndPocketsOfFlatMaps) {
    Router router(whole_);
    int found = 0;
    for (int query = 0; query < 150; ++query) {
        edit_each(1);
        const int level = random_.between(storeys.lowest, storeys.highest);
        const Cell from = any_open(level);
        const Goal goal{any_cell(random_, storeys), true};
        const Cell start = on_level(from, level);
        const Cell end = on_level(goal.cell, level);
        Router alone(flat(level));
        Route ours;
        Route theirs;
        ASSERT_EQ(router.find(start, {end, true}, Way::colonist, ours), alone.find(from, goal, Way::colonist, theirs));
        ASSERT_EQ(ours, theirs);
        if (!ours.empty()) {
            ++found;
        }
        ASSERT_EQ(router.distance(start, {end, true}, Way::colonist), alone.distance(from, goal, Way::colonist));
        const Cut cut = cut_by_closing(whole_, start, Way::colonist, CellGrid<bool>(storeys));
        const Cut flat_cut = cut_by_closing(flat(level), from, Way::colonist, CellGrid<bool>(flat(level).map().size()));
        ASSERT_EQ(cut.pockets.size(), flat_cut.pockets.size());
        ASSERT_EQ(cut.way_out, flat_cut.way_out.transform([&](Cell cell) { return on_level(cell, level); }));
    }
    EXPECT_GT(found, 80);
    Violations violations;
    whole_.zones().audit(whole_.map(), violations);
    EXPECT_EQ(violations, Violations{});
}

struct OneTarget : Targets {
    Cell cell;

    explicit OneTarget(Cell only) : cell(only) {}
    bool contains(Cell other) const override { return other == cell; }
    std::optional<Cell> nearest(Cell from) const override {
        EXPECT_EQ(from.z, cell.z);
        return cell;
    }
};

TEST_F(Levels, AreSearchedForTheNearestTargetEachByItself) {
    Router router(whole_);
    for (int query = 0; query < 40; ++query) {
        const Cell from = on_level(any_open(1), 1);
        const Cell to = on_level(any_open(1), 1);
        if (whole_.reachable(from, {to}, Way::colonist)) {
            ASSERT_EQ(router.nearest(from, Way::colonist, OneTarget(to)), to);
        }
    }
    EXPECT_GT(router.long_searches(), 10U);
}

TEST_F(Levels, HaveTheCrowdsOfFlatMaps) {
    Crowd crowd(whole_);
    std::deque<Crowd> flat_crowds;
    std::vector<std::pair<WalkerId, WalkerId>> twins;
    Threads threads;
    const auto step = [&] {
        crowd.step(threads);
        std::ranges::for_each(flat_crowds, [&](Crowd& each) { each.step(threads); });
    };
    std::ranges::for_each(flats_, [&](const Navigator& each) { flat_crowds.emplace_back(each); });
    // One starts on each tick, as the levels share the budget for routes.
    for (int tick = 0; tick < 240; ++tick, step()) {
        const int level = tick % storeys.levels() + storeys.lowest;
        Crowd& alone = flat_crowds[level - storeys.lowest];
        if (const Cell from = any_open(level), to = any_open(level); !alone.at(from)) {
            twins.emplace_back(crowd.add(on_level(from, level), {}), alone.add(from, {}));
            crowd.send(twins.back().first, {on_level(to, level)});
            alone.send(twins.back().second, {to});
        }
        if (tick % 40 == 39) {
            edit_each(2);
        }
        for (const auto& [ours, theirs] : twins) {
            const Cell cell = crowd.cell(ours);
            ASSERT_EQ(on_level(cell, 0), flat_crowds[cell.z - storeys.lowest].cell(theirs)) << tick;
        }
    }
    EXPECT_GT(crowd.counts().searches, 150);
}

TEST(Level, IsOutOfReachOfTheOneBelow) {
    const Navigator navigator(bare_map(storeys));
    const Cell here{3, 3, 0};
    Crowd crowd(navigator);
    Threads threads;
    const WalkerId who = crowd.add(here, {});
    for (const Cell above : {Cell{3, 3, 1}, {4, 3, 1}, {140, 40, 1}, {3, 3, 2}}) {
        EXPECT_FALSE(navigator.reachable(here, {above, true}, Way::colonist));
        EXPECT_FALSE(navigator.map().reaches(here, above, Way::colonist));
        EXPECT_FALSE(walk_straight(navigator.map(), Way::colonist, here, above, any_cost, nullptr));
        EXPECT_FALSE(Router(navigator).distance(here, {above, true}, Way::colonist));
    }
    EXPECT_FALSE(crowd.send(who, {{3, 3, 1}, true}));
    crowd.step(threads);
    ASSERT_EQ(crowd.endings().size(), 1U);
    EXPECT_FALSE(crowd.endings().front().arrived);
    EXPECT_EQ(crowd.counts().searches, 0);
}

TEST(Level, CostsNextToNothingIfItIsAllRock) {
    const auto bytes = [](Size size) { return Navigator(Map(size, {{0}})).bytes(); };
    constexpr int districts = 8 * 8;
    EXPECT_LT((bytes({1000, 1000, -20, 0}) - bytes({1000, 1000})) / 20, 400U * districts);
}

} // namespace
} // namespace croft
