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
    const int reach = 9 << random.below(2) * random.below(12);
    const Distance bound = random.chance(50) ? any_distance : Metric::of({random.below(reach), random.below(reach)});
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
    std::set<Cell> asked;
    const auto wanted_once = [&](Cell cell) {
        EXPECT_TRUE(cells.contains(cell) && Metric::of(gap(cell, from)) <= bound && asked.insert(cell).second);
        return wanted(cell);
    };
    ASSERT_EQ(set.nearest<Metric>(from, bound, wanted_once), best);
    if (every == 1) {
        ASSERT_EQ(set.nearest<Metric>(from, bound), best);
    }
}

std::vector<Cell> order_of_search(const CellSet& set, Cell from) {
    std::vector<Cell> seen;
    Distance bound = any_distance;
    set.search<Straight>(from, bound, [&](Cell cell, Distance) { seen.push_back(cell); });
    set.nearest(from, any_distance, [&](Cell cell) {
        seen.push_back(cell);
        return false;
    });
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

/// Cells and askers that keep to a lattice are often equally near.
TEST(CellSet, FindsWhatBruteForceDoesAtEveryThickness) {
    Random random(3);
    for (const int side : {64, 200, 512, 4096, 32'768, 65'536}) {
        for (const int count : {10, 60, 150, 2000}) {
            for (const int spacing : {1, side / 32}) {
                const Size size{side, side};
                const auto on_lattice = [&] {
                    const Cell cell = cell_in(size.area(), random);
                    return Cell{cell.x / spacing * spacing, cell.y / spacing * spacing};
                };
                CellSet set(size);
                std::set<Cell> cells;
                for (int i = 0; i < count; ++i) {
                    set.insert(*cells.insert(on_lattice()).first);
                }
                for (int i = 0; i < 100; ++i) {
                    expect_nearest_as_by_brute_force<Straight>(set, cells, on_lattice(), random);
                    expect_nearest_as_by_brute_force<Walk>(set, cells, on_lattice(), random);
                }
            }
        }
    }
}

TEST(CellSet, FindsWhatBruteForceDoesInAndAroundASolidRectangle) {
    Random random(4);
    const Size size{1100, 700};
    const Area solid{{490, 485}, {530, 521}};
    CellSet set(size);
    std::set<Cell> cells;
    solid.each([&](Cell cell) { set.insert(*cells.insert(cell).first); });
    for (const Area askers : {size.area(), solid.grown(10)}) {
        for (int i = 0; i < 300; ++i) {
            expect_nearest_as_by_brute_force<Straight>(set, cells, cell_in(askers, random), random);
            expect_nearest_as_by_brute_force<Walk>(set, cells, cell_in(askers, random), random);
        }
    }
}

template <class Metric>
void expect_reach_is_widest_gap(Random& random) {
    const int other = random.below(1 << random.below(17));
    const Distance distance = Metric::of({other, 0}) + random.below(1 << random.below(24));
    const auto reach = static_cast<int>(Metric::reach(distance, other));
    EXPECT_LE(Metric::of({reach, other}), distance);
    EXPECT_GT(Metric::of({reach + 1, other}), distance);
    EXPECT_EQ(Metric::across(-Distance{reach}, Distance{other}), Metric::of({reach, other}));
}

TEST(Distance, ReachIsTheWidestGapWithinIt) {
    Random random(5);
    for (int i = 0; i < 2000; ++i) {
        expect_reach_is_widest_gap<Straight>(random);
        expect_reach_is_widest_gap<Walk>(random);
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
