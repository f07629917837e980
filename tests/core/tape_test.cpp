#include <croft/core/cell_grid.hpp>
#include <croft/core/cell_map.hpp>
#include <croft/core/column.hpp>
#include <croft/core/detail/tape.hpp>
#include <croft/core/named_state.hpp>
#include <croft/core/random.hpp>
#include <croft/core/spiral.hpp>
#include <croft/core/threads.hpp>
#include <croft/things/detail/deadlines.hpp>
#include <croft/things/detail/free_ids.hpp>
#include <croft/things/pool.hpp>

#include <gtest/gtest.h>

#include <deque>
#include <future>
#include <latch>
#include <set>

namespace croft {
namespace {

/// One of every container that a snapshot reads late.
struct Stores {
    static constexpr Size size{150, 140, -1, 0};
    static constexpr int keys = 9000;

    Column<std::string> texts;
    CellGrid<int> grid{size};
    Pool<std::vector<int>> pool;
    Deadlines deadlines;
    FreeIds free_ids{3};
    std::deque<int> numbers;

    Stores() { pool.allow_late_snapshots(); }

    void fields(Visitor& visit) {
        visit("texts", texts);
        visit("grid", grid);
        visit("pool", pool);
        visit.group("deadlines", [&] { deadlines.fields(visit, [](std::uint32_t) { return true; }); });
        free_ids.visit_in_place(visit);
        visit("numbers", numbers);
    }

    void change(Random& random, Threads& threads) {
        texts.grow_to(texts.size() + 300);
        const std::size_t every = random.between(2, 9);
        threads.for_each(texts.size() / every, 1, [&](std::size_t i, int) { texts[i * every] += "longer"; });
        for (int i = 0; i < 400; ++i) {
            const auto key = static_cast<std::uint32_t>(random.below(keys));
            grid.edit({random.below(size.width), random.below(size.height), -random.below(2)}) = random.below(3);
            pool[{key, 1}].push_back(i);
            pool.erase({static_cast<std::uint32_t>(random.below(keys)), 1});
            deadlines.set(key, random.chance(30) ? Deadlines::never : i);
            free_ids.add(KindId::at(random.below(3)), key);
            numbers.push_back(i);
        }
        for (int i = 0; i < 200; ++i) {
            free_ids.take(KindId::at(random.below(3)), keys);
        }
    }

    Visit all() {
        return [this](Visitor& visit) { fields(visit); };
    }
};

Bytes played(detail::Tape tape) {
    return write_named([&](Visitor& visit) { std::move(tape).play(visit); });
}

TEST(Tape, GivesContainersAsTheyWereWhileThreadsChangeThem) {
    Random random(1);
    Threads threads(3);
    Stores stores;
    for (int round = 0; round < 8; ++round) {
        stores.change(random, threads);
        const Bytes expected = write_named(stores.all());
        detail::Tape tape(stores.all());
        stores.change(random, threads);
        auto late = std::async(std::launch::async, played, std::move(tape));
        stores.change(random, threads);
        stores.change(random, threads);
        ASSERT_TRUE(late.get() == expected) << round;
    }
}

TEST(Tape, OutlastsASecondTapeALoadAndTheEndOfItsContainers) {
    Random random(2);
    Threads threads(1);
    auto stores = std::make_unique<Stores>();
    const Bytes empty = write_state(stores->all());
    std::vector<std::pair<detail::Tape, Bytes>> tapes;
    for (int round = 0; round < 4; ++round) {
        stores->change(random, threads);
        tapes.emplace_back(detail::Tape(stores->all()), write_named(stores->all()));
        stores->change(random, threads);
        if (round == 1) {
            read_state(empty, stores->all());
        }
    }
    stores.reset();
    for (auto& [tape, expected] : tapes) {
        EXPECT_TRUE(played(std::move(tape)) == expected);
    }
}

/// Counts its copies and its visits.
struct Counted {
    static inline int copies = 0;
    static inline int visits = 0;
    int value = 0;

    Counted() = default;
    Counted(const Counted& other) : value(other.value) { ++copies; }
    Counted(Counted&&) = default;
    Counted& operator=(const Counted&) = default;
    Counted& operator=(Counted&&) = default;
    ~Counted() = default;

    void fields(Visitor& visit) {
        ++visits;
        visit("value", value);
    }
};

TEST(Tape, CostsAColumnOneCopyOfEachElementThatChangesAndNothingOnceDropped) {
    Column<Counted> column;
    column.grow_to(5000);
    Counted::copies = Counted::visits = 0;
    {
        const detail::Tape tape([&](Visitor& visit) { visit("column", column); });
        column[7].value = 1;
        column[7].value = 2;
        EXPECT_EQ(std::as_const(column)[8].value, 0);
    }
    column[9].value = 3;
    EXPECT_EQ(Counted::copies, 1);
    EXPECT_EQ(Counted::visits, 0);
}

TEST(Tape, TakesAPoolAtOnceUnlessItsOwnerAllowsOtherwise) {
    Pool<int> pool;
    int& kept = pool[{1, 1}];
    const Visit visit_pool = [&](Visitor& visit) { visit("pool", pool); };
    const Bytes expected = write_named(visit_pool);
    detail::Tape tape(visit_pool);
    kept = 5;
    EXPECT_EQ(played(std::move(tape)), expected);
}

TEST(Pieces, HashAsTheirJoinedBytesDo) {
    Random random(3);
    Pieces pieces;
    for (const int length : {0, 5, 200, 0, 3000, 1}) {
        std::ranges::generate(pieces.emplace_back(length), [&] { return static_cast<std::byte>(random.below(256)); });
        for (const std::uint64_t seed : {0, 77}) {
            EXPECT_EQ(hash_pieces(pieces, seed), hash_bytes(joined(pieces), seed));
        }
    }
}

TEST(Visitor, SavesSetsAndListsOfBits) {
    using State = std::pair<std::set<Cell>, std::vector<bool>>;
    State saved{{{3, 4}, {1, 2}}, {true, false, true}};
    State loaded{{{9, 9}}, {}};
    read_state(write_state([&](Visitor& visit) { visit("state", saved); }),
               [&](Visitor& visit) { visit("state", loaded); });
    EXPECT_EQ(loaded, saved);
}

TEST(CellGrid, ListsChunksInReadingOrderHoweverItWasFilled) {
    const std::vector<Cell> cells{{299, 299, -1}, {3, 1}, {2, 9}, {200, 0}, {0, 16}, {0, 0, 1}};
    CellGrid<int> grid({300, 300, -1, 1});
    for (auto cell = cells.rbegin(); cell != cells.rend(); ++cell) {
        grid.edit(*cell) = 1;
    }
    std::vector<Cell> listed;
    grid.each([&](Cell cell, int) { listed.push_back(cell); });
    EXPECT_EQ(listed, cells);
    EXPECT_EQ((grid[{3, 1, 1}]), 0);
    EXPECT_FALSE(grid.used_near({299, 299}));
}

TEST(CellMap, IsListedAndSavedAsAPlainMapIs) {
    const Size size{140, 12};
    CellMap<int> fast(size);
    CellFlags flags(size);
    std::map<Cell, int> plain;
    Random dice(7, 0);
    for (int turn = 0; turn < 2000; ++turn) {
        const Cell cell{dice.between(0, 139), dice.between(0, 11)};
        if (turn % 3 == 0) {
            ASSERT_EQ(flags.erase(cell), plain.contains(cell));
            ASSERT_EQ(fast.erase(cell), plain.erase(cell) == 1);
        } else {
            fast[cell] = plain[cell] = turn;
            flags.insert(cell);
        }
        const Area area = Area::of(cell).grown(turn % 9);
        std::vector<std::pair<Cell, int>> listed;
        fast.each_in(area, [&](Cell at, int value) { listed.emplace_back(at, value); });
        std::vector<std::pair<Cell, int>> wanted;
        std::ranges::copy_if(plain, std::back_inserter(wanted), [&](auto each) { return area.contains(each.first); });
        ASSERT_TRUE(listed == wanted);
        listed.clear();
        flags.each_in(area, [&](Cell at) { listed.emplace_back(at, plain.at(at)); });
        ASSERT_TRUE(listed == wanted);
    }
    EXPECT_EQ(hash_state([&](Visitor& visit) { fast.visit_as("cells", visit); }),
              hash_state([&](Visitor& visit) { visit("cells", plain); }));
}

TEST(CellMap, IsLookedOverOnceAPeriodOnEveryLevel) {
    constexpr Size size{5, 7, -1, 1};
    CellMap<int> looks(size);
    size.area().each([&](Cell cell) { looks[cell] = 0; });
    for (Tick tick = 0; tick < 10; ++tick) {
        looks.each_in(band_of(size, tick, 10), [](Cell, int& count) { ++count; });
    }
    size.area().each([&](Cell cell) { EXPECT_EQ(looks.at(cell), 1); });
}

TEST(Spiral, StaysOnItsLevel) {
    int cells = 0;
    spiral({1, 1, -1}, Size{3, 3, -1, 1}.area(), 9, [&](Cell cell) {
        ++cells;
        EXPECT_EQ(cell.z, -1);
        return true;
    });
    EXPECT_EQ(cells, 9);
}

TEST(Threads, ReallyRunMoreThanThereAreCores) {
    const int count = std::min(Threads::cores() + 3, Threads::max_count);
    std::latch all_running(count);
    std::vector<int> calls(count);
    Threads(count).for_each(count, 1, [&](std::size_t, int thread) {
        all_running.arrive_and_wait();
        ++calls[thread];
    });
    EXPECT_EQ(calls, std::vector(count, 1));
}

} // namespace
} // namespace croft
