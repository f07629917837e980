#include "../../src/nav/frontier.hpp"

#include <croft/core/random.hpp>

#include <gtest/gtest.h>

#include <set>

namespace croft {
namespace {

TEST(Frontiers, GiveTheLeastRankAsASortedSetDoes) {
    Random random(1);
    Frontier<4> frontier;
    // From ranks that crowd a few buckets to ranks that mostly miss the window, on either side.
    for (const int spread : {3, 40, 5000, 400'000}) {
        frontier.clear();
        std::vector<Cost> ranks;
        std::set<std::pair<Cost, std::uint32_t>> plain;
        Cost last = 1'000'000'000;
        for (int turn = 0; turn < 20'000; ++turn) {
            if (random.below(100) < (turn / 1000 % 2 == 0 ? 65 : 30)) {
                ranks.push_back(last + random.between(-spread / 3, spread));
                const auto value = static_cast<std::uint32_t>(ranks.size() - 1);
                frontier.push(ranks.back(), value);
                plain.emplace(ranks.back(), value);
                continue;
            }
            const Cost bound = random.below(4) == 0 ? last : any_cost;
            const std::uint32_t value = frontier.pop(bound);
            ASSERT_EQ(value == no_value, plain.empty() || plain.begin()->first > bound);
            if (value != no_value) {
                last = plain.begin()->first;
                ASSERT_EQ(plain.erase({last, value}), 1U);
            }
        }
    }
}

} // namespace
} // namespace croft
