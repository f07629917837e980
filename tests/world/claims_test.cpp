#include <croft/core/random.hpp>
#include <croft/work/claims.hpp>

#include <gtest/gtest.h>

namespace croft {
namespace {

TEST(Claims, AreThoseOfAPlainMapAsTheyComeAndGo) {
    Random random(1);
    Claims claims;
    std::map<std::pair<SpaceId, std::uint32_t>, int> plain;
    std::vector<Claim> taken;
    const ThingId pawn{1, 1};
    for (int step = 0; step < 6000; ++step) {
        const Claim claim{SpaceId::at(random.below(3)), static_cast<std::uint32_t>(random.below(400)),
                          random.between(1, 5)};
        if (taken.empty() || random.chance(step < 3000 ? 70 : 25)) {
            claims.add(pawn, taken.emplace_back(claim));
            plain[{claim.space, claim.key}] += claim.amount;
        } else {
            std::swap(taken[random.below(static_cast<int>(taken.size()))], taken.back());
            claims.release(pawn, taken.back());
            plain[{taken.back().space, taken.back().key}] -= taken.back().amount;
            taken.pop_back();
        }
        int total = 0;
        for (const SpaceId space : {SpaceId{0}, SpaceId{1}, SpaceId{2}}) {
            const Claims::Held* held = claims.find(space, claim.key);
            const int expected = plain[{space, claim.key}];
            ASSERT_EQ(held != nullptr ? held->amount : 0, expected);
            total += expected;
        }
        ASSERT_EQ(claims.any(claim.key), total > 0);
        ASSERT_EQ(claims.size(), taken.size());
    }
}

} // namespace
} // namespace croft
