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

void expect_walkers_to_be_followed(Size size, int sorts, int count) {
    Random random(3);
    Threads threads(3);
    std::map<Cell, Index::Key> walkers;
    std::vector<Index::Group> groups(sorts + 1, Index::walkers);
    groups[0] = 0;
    Index index(size, groups, [&](Cell cell) { return walkers.contains(cell) ? walkers.at(cell) : Index::none; });
    std::map<Index::Key, Placed> things;
    for (Index::Key key = 0; std::cmp_less(key, count); ++key) {
        const Cell cell = anywhere(random, size);
        things[key] = {static_cast<Index::Sort>(walkers.try_emplace(cell, key).second ? 1 + key % sorts : 0), cell};
        index.insert(key, things[key].sort, cell);
    }
    for (int round = 0; round < 10; ++round) {
        // Each step is a swap with whoever is there, so that cells are shared on the way.
        std::vector<Index::Move> moves;
        std::set<Cell> used;
        for (const auto& [from, key] : std::map(walkers)) {
            const Cell to = from + offsets[random.below(8)];
            if (size.contains(to) && !used.contains(from) && used.insert(to).second) {
                used.insert(from);
                moves.push_back({key, to});
                walkers.erase(from);
                if (const auto other = walkers.extract(to)) {
                    moves.push_back({other.mapped(), from});
                    walkers[from] = other.mapped();
                }
                walkers[to] = key;
            }
        }
        index.move_all(moves, threads);
        std::ranges::for_each(moves, [&](const Index::Move& move) { things[move.key].cell = move.to; });
        Violations violations;
        index.audit(violations);
        ASSERT_EQ(violations, Violations{});
        expect_query_as_by_brute_force(index, things, size, random);
    }
}

TEST(Index, FollowsWalkersThatMoveAllAtOnce) {
    expect_walkers_to_be_followed({70, 200}, 2, 6000);
    // Sorts with so few cells that blocks turn from lists into nodes and back.
    expect_walkers_to_be_followed({70, 200, -1, 0}, 90, 6000);
    expect_walkers_to_be_followed({70, 200}, 1500, 6000);
    // Too few to share among threads.
    expect_walkers_to_be_followed({70, 9}, 3, 300);
}

TEST(Index, FindsTheFirstOfAGroupOnACell) {
    const std::vector<Index::Group> groups{2, 0, 1, 0, 3, 1};
    Index index({1, 1}, groups);
    Random random(5);
    std::set<Index::Sort> there;
    for (int change = 0; change < 500; ++change) {
        const auto sort = static_cast<Index::Sort>(random.below(6));
        if (there.insert(sort).second) {
            index.insert(sort, sort, {});
        } else {
            there.erase(sort);
            index.erase(sort);
        }
        for (Index::Group group = 0; group < Index::walkers; ++group) {
            const auto first = std::ranges::find(there, group, [&](Index::Sort each) { return groups[each]; });
            ASSERT_EQ(index.first_in_group({}, group), first != there.end() ? *first : Index::none);
        }
        ASSERT_EQ(index.first_at({}, sort), there.contains(sort) ? sort : Index::none);
    }
}

TEST(Index, AsksAboutACellBeforeItsPile) {
    Index index({9, 9});
    for (Index::Key key = 0; key < 50; ++key) {
        index.insert(key, 0, {1, 1});
    }
    index.insert(50, 0, {8, 8});
    const std::array<Index::Sort, 1> sorts{};
    std::set<Index::Key> asked;
    const auto wanted = [&](Index::Key key) {
        asked.insert(key);
        return true;
    };
    const auto at_cell = [](Cell cell) { return cell.x > 1; };
    EXPECT_EQ(index.nearest_where(sorts, {}, 99, wanted, at_cell), 50U);
    EXPECT_EQ(index.nearest(sorts, {}, 3, 99, wanted, at_cell), std::vector<Index::Key>{50});
    EXPECT_EQ(asked, std::set<Index::Key>{50});
}

TEST(Index, RefusesAKeyThatIsTooLarge) {
    EXPECT_THROW(Index({4, 4}).insert(0x0fffffff, 0, {}), std::logic_error);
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
