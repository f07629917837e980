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
    return {random.below(size.width), random.below(size.height), random.between(size.lowest, size.highest)};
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
        return Ranked{Straight::of(gap(things.at(key).cell, from)), things.at(key).cell, things.at(key).sort};
    };
    std::vector<Ranked> expected;
    for (const auto& [key, thing] : things) {
        if (thing.cell.z == from.z && std::ranges::contains(sorts, thing.sort) && filter(key) &&
            std::get<0>(ranked(key)) <= radius * radius) {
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

void expect_nearest_as_first_of_several(const Index& index, Index::Sort sort, Cell from) {
    const std::vector<Index::Key> several = index.nearest({&sort, 1}, from, 1);
    const Index::Key first = several.empty() ? Index::none : several.front();
    ASSERT_EQ(index.nearest(sort, from), first);
    ASSERT_EQ(index.nearest_where({&sort, 1}, from, 2 * max_map_side, [](Index::Key) { return true; }), first);
}

void expect_moves_at_once_as_one_by_one(Size size, int sorts) {
    Random random(3);
    Threads threads(3);
    std::array indexes{Index(size), Index(size)};
    std::map<Cell, Index::Key> movers;
    for (Index::Key key = 0; key < 6000; ++key) {
        const Cell cell = anywhere(random, size);
        const auto sort =
            static_cast<Index::Sort>(movers.try_emplace(cell, key).second ? 1 + key % sorts : (1 + sorts) * (key % 2));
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

TEST(Index, MovesAllAtOnceOnThreadsAsItDoesOneByOne) {
    expect_moves_at_once_as_one_by_one({70, 200}, 2);
    // Sorts with so few cells that blocks turn from lists into nodes and back.
    expect_moves_at_once_as_one_by_one({70, 200, -1, 0}, 90);
    expect_moves_at_once_as_one_by_one({70, 200}, 1500);
}

TEST(Index, RefusesAKeyThatIsTooLarge) {
    EXPECT_THROW(Index({4, 4}).insert(0x7fffffff, 0, {}), std::logic_error);
}

TEST(Index, ListsAnAreaOnEachOfItsLevels) {
    Index index({20, 20, -1, 2});
    for (int z = -1; z <= 2; ++z) {
        index.insert(z + 1, 0, {5, 5, z});
    }
    std::set<Index::Key> found;
    index.each_in(0, {{-4, 0, -5}, {9, 9, 1}}, [&](Cell, Index::Key key) { found.insert(key); });
    EXPECT_EQ(found, (std::set<Index::Key>{0, 1, 2}));
}

TEST(Index, FindsWhatBruteForceDoesAsThingsAppearMoveAndGo) {
    Random random(2);
    for (const Size size : {Size{4, 3}, {40, 40}, {700, 90}, {20, 20, -2, 1}}) {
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
            expect_nearest_as_first_of_several(index, static_cast<Index::Sort>(random.below(5)),
                                               anywhere(random, size));
        }
    }
}

} // namespace
} // namespace croft
