#include <croft/core/random.hpp>
#include <croft/core/threads.hpp>
#include <croft/core/visitor.hpp>
#include <croft/spatial/index.hpp>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace croft {
namespace {

Cell anywhere(Random& random, Size size) {
    return {random.below(size.width), random.below(size.height)};
}

template <class Metric>
void expect_nearest_as_by_brute_force(const CellSet& set, const std::set<Cell>& cells, Cell from, Random& random) {
    const Distance bound = random.chance(50) ? any_distance : Metric::of({random.below(9), random.below(9)});
    const int every = random.between(1, 3);
    const auto wanted = [&](Cell cell) { return (cell.x + cell.y) % every == 0; };
    std::optional<Cell> best;
    for (const Cell cell : cells) {
        const Distance distance = Metric::of(gap(cell, from));
        if (wanted(cell) && distance <= bound && (!best || distance < Metric::of(gap(*best, from)))) {
            best = cell;
        }
    }
    ASSERT_EQ(set.nearest<Metric>(from, bound, wanted), best);
}

TEST(CellSet, FindsWhatBruteForceDoesAsItFillsAndEmpties) {
    Random random(1);
    for (const Size size : {Size{1, 1}, {30, 21}, {70, 130}, {600, 3}, {8192, 8192}}) {
        CellSet set(size);
        std::set<Cell> cells;
        for (int step = 0; step < 2400; ++step) {
            Cell cell = anywhere(random, size);
            if (step < 1200) {
                ASSERT_EQ(set.insert(cell), cells.insert(cell).second);
            } else if (!cells.empty()) {
                cell = cells.lower_bound(cell) != cells.end() ? *cells.lower_bound(cell) : *cells.begin();
                ASSERT_TRUE(set.erase(cell));
                cells.erase(cell);
            }
            ASSERT_EQ(set.size(), cells.size());
            if (step % 4 == 0) {
                expect_nearest_as_by_brute_force<Crow>(set, cells, anywhere(random, size), random);
                expect_nearest_as_by_brute_force<Walk>(set, cells, anywhere(random, size), random);
            }
        }
    }
}

struct Placed {
    Index::Sort sort = 0;
    Cell cell;
};

/// Things of one sort on one cell may come in any order, so results are compared without their keys.
using Ranked = std::tuple<Distance, Cell, Index::Sort>;

void expect_query_as_by_brute_force(const Index& index, const std::map<Index::Key, Placed>& things, Size size,
                                    Random& random) {
    const Cell from = anywhere(random, size);
    const std::vector sorts{static_cast<Index::Sort>(random.below(5)), static_cast<Index::Sort>(random.below(5))};
    const std::size_t k = random.chance(30) ? SIZE_MAX : random.below(8);
    const int radius = random.below(size.width);
    const auto filter = [](Index::Key key) { return key % 3 != 0; };
    const auto ranked = [&](Index::Key key) {
        return Ranked{Crow::of(gap(things.at(key).cell, from)), things.at(key).cell, things.at(key).sort};
    };
    std::vector<Ranked> expected;
    for (const auto& [key, thing] : things) {
        if (std::ranges::contains(sorts, thing.sort) && filter(key) && std::get<0>(ranked(key)) <= radius * radius) {
            expected.push_back(ranked(key));
        }
    }
    std::ranges::sort(expected);
    expected.resize(std::min(k, expected.size()));
    const auto keys = index.nearest(sorts, from, k, radius, filter);
    std::vector<Ranked> found;
    std::ranges::transform(keys, std::back_inserter(found), ranked);
    ASSERT_EQ(found, expected);
    ASSERT_TRUE(std::ranges::all_of(keys, filter));
    ASSERT_EQ(std::set(keys.begin(), keys.end()).size(), keys.size());
}

TEST(Index, MovesAllAtOnceAsItDoesOneByOne) {
    constexpr Size size{70, 200};
    Random random(3);
    Threads threads(3);
    std::array indexes{Index(size), Index(size)};
    std::map<Cell, Index::Key> movers;
    for (Index::Key key = 0; key < 6000; ++key) {
        const Cell cell = anywhere(random, size);
        const auto sort = static_cast<Index::Sort>(movers.try_emplace(cell, key).second ? 1 + key % 2 : 3 * (key % 2));
        std::ranges::for_each(indexes, [&](Index& index) { index.insert(key, sort, cell); });
    }
    for (int round = 0; round < 10; ++round) {
        // Each step is a swap with whoever is there, so that cells are shared on the way.
        std::vector<Index::Move> moves;
        std::set<Cell> used;
        for (const auto& [from, key] : std::map(movers)) {
            const Cell to = from + offsets[random.below(8)];
            if (size.contains(to) && !used.contains(from) && used.insert(to).second) {
                used.insert(from);
                moves.push_back({key, from, to});
                movers.erase(from);
                if (const auto other = movers.extract(to)) {
                    moves.push_back({other.mapped(), to, from});
                    movers[from] = other.mapped();
                }
                movers[to] = key;
            }
        }
        indexes[0].move_all(moves, threads);
        std::ranges::for_each(moves, [&](const Index::Move& move) { indexes[1].move(move.key, move.to); });
        Violations violations;
        indexes[0].audit(violations);
        ASSERT_EQ(violations, Violations{});
        const auto hash = [](Index& index) {
            return hash_state([&](Visitor& visit) { index.fields(visit, SIZE_MAX); });
        };
        ASSERT_EQ(hash(indexes[0]), hash(indexes[1]));
    }
}

TEST(Index, FindsWhatBruteForceDoesAsThingsAppearMoveAndGo) {
    Random random(2);
    for (const Size size : {Size{4, 3}, {40, 40}, {700, 90}}) {
        Index index(size);
        std::map<Index::Key, Placed> things;
        for (int step = 0; step < 2000; ++step) {
            const Index::Key key = random.below(300);
            if (!things.contains(key)) {
                things[key] = {static_cast<Index::Sort>(random.below(4)), anywhere(random, size)};
                index.insert(key, things[key].sort, things[key].cell);
            } else if (random.chance(30)) {
                things.erase(key);
                index.erase(key);
            } else {
                const Cell beside = things[key].cell + offsets[random.below(8)];
                index.move(key, things[key].cell = size.contains(beside) ? beside : anywhere(random, size));
            }
            if (step % 100 == 0) {
                const Bytes saved = write_state([&](Visitor& visit) { index.fields(visit, SIZE_MAX); });
                index = Index(size);
                read_state(saved, [&](Visitor& visit) { index.fields(visit, SIZE_MAX); });
                Violations violations;
                index.audit(violations);
                ASSERT_EQ(violations, Violations{});
            }
            expect_query_as_by_brute_force(index, things, size, random);
        }
    }
}

} // namespace
} // namespace croft
