#include <croft/core/lanes.hpp>
#include <croft/core/random.hpp>

#include <gtest/gtest.h>

#include <numeric>

namespace croft {
namespace {

constexpr Size tall{8, 1000};

/// Mixes its number into every row that it may reach, so that the result shows the order of any two that overlap.
void stamp(std::vector<std::uint64_t>& rows, Cell cell, std::uint32_t item) {
    for (int y = std::max(cell.y - Lanes::reach, 0); y <= std::min(cell.y + Lanes::reach, tall.height - 1); ++y) {
        EXPECT_TRUE(Lanes::reaches({0, y}));
        rows[y] = scramble(rows[y] + item);
    }
}

std::vector<std::optional<Cell>> random_places(std::uint64_t seed) {
    Random random(seed);
    std::vector<std::optional<Cell>> places(random.between(100, 2000));
    for (std::optional<Cell>& place : places) {
        if (random.chance(90)) {
            place = Cell{0, random.below(tall.height)};
        }
    }
    return places;
}

TEST(Lanes, DoWhatOneThreadWouldInTheEvenLanesAndThenTheOdd) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const auto places = random_places(seed);
        std::vector<std::uint32_t> placed;
        std::vector<std::uint32_t> unplaced;
        for (std::uint32_t item = 0; item < places.size(); ++item) {
            (places[item] ? placed : unplaced).push_back(item);
        }
        const auto lane_of = [&](std::uint32_t item) { return Lanes::of(places[item].value()); };
        std::ranges::stable_sort(placed, {}, lane_of);
        std::vector<std::uint64_t> expected(tall.height);
        for (const int parity : {0, 1}) {
            for (const std::uint32_t item : placed) {
                if (lane_of(item) % 2 == parity) {
                    stamp(expected, places[item].value(), item);
                }
            }
        }

        Threads threads(1 + static_cast<int>(seed % 4));
        threads.set_backwards(seed % 3 == 0);
        Lanes lanes(tall);
        std::vector<std::uint64_t> rows(tall.height);
        std::vector<std::uint32_t> afterwards;
        const auto work = [&](std::span<const std::uint32_t> items) {
            for (const std::uint32_t item : items) {
                stamp(rows, places[item].value(), item);
                lanes.serially([&, item] { afterwards.push_back(item); });
            }
        };
        const auto left = lanes.run(threads, places.size(), [&](std::uint32_t item) { return places[item]; }, work);
        EXPECT_EQ(rows, expected);
        EXPECT_EQ(afterwards, placed);
        EXPECT_TRUE(std::ranges::equal(left, unplaced));
        EXPECT_FALSE(Lanes::is_in_lane());
    }
}

TEST(Lanes, LeaveAFewItemsToTheCaller) {
    Threads threads(2);
    Lanes lanes(tall);
    const auto left =
        lanes.run(threads, Lanes::worth_sharing - 1, [](std::uint32_t) { return Cell{}; }, [](auto) { ADD_FAILURE(); });
    EXPECT_EQ(left.size(), Lanes::worth_sharing - 1);
}

TEST(Lanes, AThreadLeavesItsLaneWhenWorkThrows) {
    Threads threads;
    Lanes lanes(tall);
    const auto fail = [](auto) { throw std::runtime_error("no"); };
    EXPECT_THROW(lanes.run(threads, 100, [](std::uint32_t) { return Cell{}; }, fail), std::runtime_error);
    EXPECT_FALSE(Lanes::is_in_lane());
}

TEST(Threads, OneThreadIsNeverAtWorkWithAnother) {
    Threads threads;
    threads.take_times(true);
    std::vector<std::size_t> order;
    threads.set_backwards(true);
    threads.for_each(4, 1, [&](std::size_t item, int) { order.push_back(item); });
    EXPECT_EQ(order, (std::vector<std::size_t>{3, 2, 1, 0}));
    EXPECT_EQ(threads.take_times(false).together, 0);
}

} // namespace
} // namespace croft
