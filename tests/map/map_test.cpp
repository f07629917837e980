#include <croft/core/detail/tape.hpp>
#include <croft/core/named_state.hpp>
#include <croft/core/random.hpp>
#include <croft/map/map.hpp>

#include <gtest/gtest.h>

#include <map>
#include <thread>

namespace croft {
namespace {

const std::vector<Terrain> grass_rock_and_mud{{}, {0}, {land_ways, 30}};

Bytes saved_map(Map& map) {
    return write_state([&](Visitor& visit) { map.fields(visit); });
}

TEST(Map, HoldsWhatAPlainTableDoesAcrossDistrictsLevelsAndASave) {
    constexpr Size size{district_side + 3, district_side + 2, -1, 1};
    Random random(1);
    Map map(size, grass_rock_and_mud, [](Cell cell) { return TerrainId::at(cell.z < 0 ? 1 : 0); });
    std::map<Cell, Cover> covers;
    for (int edit = 0; edit < 500; ++edit) {
        const Cell cell{random.between(120, size.width - 1), random.between(120, size.height - 1), -random.below(2)};
        covers[cell] = {static_cast<Barrier>(random.below(4)), random.below(20), FactionId::at(random.below(4) - 1)};
        map.set_cover(cell, covers[cell]);
    }
    Map loaded(size, grass_rock_and_mud, TerrainId::at(2));
    read_state(saved_map(map), [&](Visitor& visit) { loaded.fields(visit); });
    for (const Map* each : {&map, &loaded}) {
        size.area().grown(1).each([&](Cell cell) {
            if (!size.contains(cell)) {
                ASSERT_EQ(each->ways(cell), 0U);
                ASSERT_FALSE(each->open(cell, Way::breacher));
                return;
            }
            ASSERT_EQ(each->terrain(cell).index, cell.z < 0 ? 1 : 0);
            ASSERT_EQ(each->cover(cell), covers.contains(cell) ? covers[cell] : Cover{});
        });
        EXPECT_EQ(each->dearest(Way::colonist, 0), normal_cost + 19);
        EXPECT_EQ(each->dearest(Way::colonist, 1), normal_cost);
    }
}

TEST(Map, GivesTheFirstFactionTheDoorsOfASaveWithNoOwners) {
    Map map({2, 1}, grass_rock_and_mud);
    map.set_cover({1, 0}, {Barrier::door, 0, FactionId{3}});
    const Bytes bytes = write_named([&](Visitor& visit) { map.fields(visit); });
    NamedState saved(bytes);
    saved.drop("owner");
    saved.read([&](Visitor& visit) { map.fields(visit); });
    EXPECT_EQ(map.cover({1, 0}), (Cover{Barrier::door, 0, first_faction}));
}

TEST(Map, SavesItsLinksAndLoadsASaveWithNone) {
    constexpr Size size{40, 9, -1, 0};
    Map map(size, grass_rock_and_mud);
    map.add_link({{39, 8}, {39, 8, -1}, 35, bit(Way::colonist)});
    map.add_link({{20, 0}, {1, 1}});
    const Bytes bytes = write_named([&](Visitor& visit) { map.fields(visit); });
    NamedState saved(bytes);

    Map loaded(size, grass_rock_and_mud);
    loaded.add_link({{5, 5}, {7, 7}});
    saved.read([&](Visitor& visit) { loaded.fields(visit); });
    EXPECT_EQ(loaded.links().all(), map.links().all());
    EXPECT_TRUE(loaded.edits().empty());

    saved.drop("links");
    saved.read([&](Visitor& visit) { loaded.fields(visit); });
    EXPECT_TRUE(loaded.links().empty());
}

TEST(Map, RefusesASavedLinkThatCouldNotBeAdded) {
    Map map({9, 9}, grass_rock_and_mud);
    map.add_link({{0, 0}, {5, 0}});
    const Bytes bytes = write_named([&](Visitor& visit) { map.fields(visit); });
    for (const auto& [path, value] :
         {std::pair{"links.item.cost", 0}, {"links.item.to.x", 1}, {"links.item.to.x", 9}, {"links.item.to.z", 1}}) {
        NamedState saved(bytes);
        saved.derive(path, path, [&](std::int64_t) { return value; });
        EXPECT_THROW(saved.read([&](Visitor& visit) { map.fields(visit); }), std::logic_error) << path;
    }
}

TEST(Map, SharesLikeDistrictsUntilTheyAreEdited) {
    constexpr std::size_t page = sizeof(detail::GroundPage);
    constexpr Size size{8 * district_side, 4 * district_side};
    Map map(size, grass_rock_and_mud, [](Cell cell) { return TerrainId::at(cell.x < 2 * district_side ? 1 : 0); });
    const std::size_t before = map.bytes();
    EXPECT_LT(before, 4 * page);
    const Map copy = map;
    map.set_cover({500, 500}, {Barrier::wall});
    map.set_cover({501, 500}, {Barrier::wall});
    EXPECT_NEAR(static_cast<double>(map.bytes() - before), page, 1000);
    EXPECT_TRUE(copy.open({500, 500}, Way::colonist));
    EXPECT_TRUE(map.open({500 + district_side, 500}, Way::colonist));
}

TEST(Map, ASnapshotReadsItAsItWasWhileItIsEdited) {
    Map map({200, 150}, grass_rock_and_mud);
    map.set_cover({5, 5}, {Barrier::door, 0, FactionId{2}});
    map.add_link({{1, 1}, {100, 100}});
    const Bytes expected = saved_map(map);
    detail::Tape tape([&](Visitor& visit) { map.fields(visit); });
    map.set_cover({5, 5}, {});
    map.remove_link({1, 1}, {100, 100});
    Bytes found;
    std::jthread reader([&] { found = write_state([&](Visitor& visit) { std::move(tape).play(visit); }); });
    map.size().area().each([&](Cell cell) { map.set_cover(cell, {.extra_cost = cell.x % 50}); });
    reader.join();
    EXPECT_TRUE(found == expected);
}

TEST(LongMap, ReusesTheNumbersOfGroundsThatAreGoneAndRefusesTooMany) {
    Map map({256, 257}, std::vector<Terrain>(200));
    const auto lay = [&](Cell cell, int number) {
        map.set_cover(cell, {});
        map.set_terrain(cell, TerrainId::at(number / 400));
        map.set_cover(cell, {static_cast<Barrier>(number % 4), number / 4 % 100});
    };
    std::vector<Map::Edit> edits;
    lay({1, 0}, 79'999);
    for (int number = 0; number < 70'000; ++number) {
        lay({0, 0}, number);
        map.take_edits(edits);
        ASSERT_EQ(map.cost({0, 0}, Way::animal), number % 4 == 0 ? normal_cost + number / 4 % 100 : 0);
    }
    EXPECT_EQ(map.cover({1, 0}), (Cover{Barrier::locked_door, 99}));
    const auto lay_all_different = [&] {
        map.size().area().each([&](Cell cell) { lay(cell, static_cast<int>(map.size().index(cell))); });
    };
    EXPECT_THROW(lay_all_different(), std::logic_error);
}

} // namespace
} // namespace croft
