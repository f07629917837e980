#include <croft/core/random.hpp>
#include <croft/spatial/cell_set.hpp>

#include <gtest/gtest.h>

#include <set>

namespace croft {
namespace {

Cell cell_in(Area area, Random& random) {
    return {random.between(area.min.x, area.max.x), random.between(area.min.y, area.max.y),
            random.between(area.min.z, area.max.z)};
}

template <class Metric>
void expect_nearest_as_by_brute_force(const CellSet& set, const std::set<Cell>& cells, Cell from, Random& random) {
    const Distance bound = random.chance(50) ? any_distance : Metric::of({random.below(9), random.below(9)});
    const int every = random.between(1, 3);
    const auto wanted = [&](Cell cell) { return (cell.x + cell.y) % every == 0; };
    std::optional<Cell> best;
    for (const Cell cell : cells) {
        const Distance distance = Metric::of(gap(cell, from));
        if (cell.z == from.z && wanted(cell) && distance <= bound &&
            (!best || distance < Metric::of(gap(*best, from)))) {
            best = cell;
        }
    }
    ASSERT_EQ(set.nearest<Metric>(from, bound, wanted), best);
}

std::vector<Cell> order_of_search(const CellSet& set, Cell from) {
    std::vector<Cell> seen;
    Distance bound = any_distance;
    set.search<Straight>(from, bound, [&](Cell cell, Distance) { seen.push_back(cell); });
    return seen;
}

void expect_same_as_a_new_set(const CellSet& set, const std::set<Cell>& cells, Size size, Cell from) {
    CellSet fresh(size);
    for (const Cell cell : cells) {
        ASSERT_TRUE(set.contains(cell));
        fresh.insert(cell);
    }
    const std::vector<Cell> listed = set.cells();
    ASSERT_EQ(std::set(listed.begin(), listed.end()), cells);
    ASSERT_EQ(listed, fresh.cells());
    ASSERT_EQ(listed, CellSet(set).cells());
    ASSERT_EQ(set.cells(3).size(), std::min<std::size_t>(3, cells.size()));
    ASSERT_EQ(order_of_search(set, from), order_of_search(fresh, from));
}

void fill_and_empty(Size size, Area area, int most, Random& random) {
    CellSet set(size);
    std::set<Cell> cells;
    for (int step = 0; step < most || !cells.empty(); ++step) {
        const Cell cell = cell_in(area, random);
        ASSERT_EQ(set.contains(cell), cells.contains(cell));
        const auto next = cells.lower_bound(cell);
        const Cell held = next != cells.end() ? *next : cell;
        if (const Cell beside = held + offsets[random.below(8)]; random.chance(40) && size.contains(beside)) {
            const Cell to = random.chance(80) ? beside : cell;
            set.move(held, to);
            cells.erase(held);
            cells.insert(to);
        }
        if (step < most) {
            ASSERT_EQ(set.insert(cell), cells.insert(cell).second);
        } else {
            const Cell gone = random.chance(50) ? held : *cells.begin();
            ASSERT_EQ(set.erase(gone), cells.erase(gone) == 1);
        }
        ASSERT_EQ(set.size(), cells.size());
        if (step % 8 == 0) {
            expect_nearest_as_by_brute_force<Straight>(set, cells, cell_in(size.area(), random), random);
            expect_nearest_as_by_brute_force<Walk>(set, cells, cell_in(area, random), random);
        }
        if (step % 100 == 0 || cells.size() < 20) {
            expect_same_as_a_new_set(set, cells, size, cell);
        }
    }
    EXPECT_EQ(set.bytes(), 0);
}

TEST(CellSet, FindsWhatBruteForceDoesAsItFillsAndEmpties) {
    Random random(1);
    for (const Size size :
         {Size{1, 1}, {30, 21}, {70, 130}, {600, 3}, {8192, 8192}, {90, 70, -2, 1}, {65'536, 65'536, -32, 31}}) {
        const Area all = size.area();
        const Area far_corner = Area::of(all.max).grown(80).clipped(all);
        for (const Area area : {all, far_corner}) {
            fill_and_empty(size, area, 800, random);
            for (int round = 0; round < 10; ++round) {
                fill_and_empty(size, area, 16, random);
            }
        }
    }
}

TEST(CellSet, ReachesAcrossTheLargestMap) {
    CellSet set({65'536, 65'536});
    set.insert({65'535, 65'535});
    EXPECT_EQ(set.nearest<Straight>({0, 0}), (Cell{65'535, 65'535}));
    EXPECT_EQ(set.nearest<Walk>({0, 0}), (Cell{65'535, 65'535}));
}

TEST(CellSet, TakesMemoryInProportionToItsCells) {
    static_assert(sizeof(CellSet) <= 40);
    Random random(2);
    for (const int side : {256, 1024, 2048, 4096, 8192}) {
        const Size size{side, side};
        CellSet set(size);
        set.insert(cell_in(size.area(), random));
        EXPECT_EQ(set.bytes(), 0);
        while (set.size() < 500) {
            set.insert(cell_in(size.area(), random));
        }
        EXPECT_LE(set.bytes(), 500 * (side < 1024 ? 18 : 11)) << side;
    }
}

} // namespace
} // namespace croft
