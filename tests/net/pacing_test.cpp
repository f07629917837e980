// Costly requests, which here are ones that sleep. The tests count ticks and orders, not time.
#include "../../src/net/pace.hpp"
#include "front_end.hpp"

#include <croft/net/host.hpp>
#include <croft/world/setup.hpp>

#include <support/colony.hpp>

#include <atomic>
#include <thread>

namespace croft {
namespace {

using namespace std::chrono_literals;

struct Toil {
    static constexpr std::string_view verb = "toil";
    Area area;

    void fields(auto& visit) { visit("area", area); }
};

class Pacing : public testing::Test {
protected:
    static constexpr const char* toil = R"(do = "toil", area = [0, 0, 99, 99])";

    void work(const World& world) {
        ticks.push_back(world.tick());
        ++begun;
        std::this_thread::sleep_for(300ms);
    }
    std::unique_ptr<World> toiling_world() {
        const auto install = [this](croft::Setup& setup) {
            setup.order<Toil>([this, &world = setup.world()](const Toil&) {
                work(world);
                return Result<>{};
            });
            setup.preview_whole<Toil>([this, &world = setup.world()](const Toil&) {
                work(world);
                return Preview{};
            });
        };
        return or_throw(
            World::create({.rules = {basics_rule(), {.name = "toil", .install = install}}, .layout = {{100, 100}}}));
    }
    /// The work takes six ticks' time. Unless it is paced, no more than those can pass from one piece to the next.
    void expect_the_clock_to_have_had_its_share() {
        or_throw(host.stop());
        ASSERT_GE(ticks.size(), 5U);
        EXPECT_GT(ticks[4] - ticks[2], 2 * 8);
    }

    std::vector<Tick> ticks; ///< on which each piece of work began
    std::atomic<int> begun = 0;
    Host host{toiling_world(), std::nullopt};
};

TEST_F(Pacing, OnePlayersOrdersHoldUpNeitherTheClockNorOthersNorStopping) {
    FrontEnd heavy(host.join({.sender = 1, .remote = true}));
    FrontEnd light(host.join({.sender = 2, .remote = true}));
    for (int i = 0; i < 100; ++i) {
        heavy.send(toil);
    }
    for (int i = 0; i < 40; ++i) {
        ASSERT_EQ(light.order(R"(do = "say", text = "hello")"), "");
    }
    EXPECT_LT(begun, 20);
    ASSERT_TRUE(heavy.until([&] { return begun >= 5; }));
    expect_the_clock_to_have_had_its_share();
    EXPECT_LT(begun, 30);
}

TEST_F(Pacing, ANewTokenForEachOrderGainsNoMoreThanTheCommonShare) {
    const FrontEnd watcher(host.join({}));
    for (std::uint64_t sender = 1; sender <= 5; ++sender) {
        ASSERT_EQ(FrontEnd(host.join({.sender = sender, .remote = true})).order(toil), "");
    }
    expect_the_clock_to_have_had_its_share();
}

TEST_F(Pacing, APlayerWhoReconnectsStillOwesItsRest) {
    const FrontEnd watcher(host.join({}));
    for (int number = 1; number <= 5; ++number) {
        FrontEnd player(host.join({.sender = 1, .remote = true}));
        player.link->send({.orders = {{number, R"({ do = "toil", area = [0, 0, 1, 1] })"}}});
        ASSERT_TRUE(player.until([&] { return !player.scene.receipts.empty(); }));
    }
    or_throw(host.stop());
    EXPECT_GT(ticks.at(4) - ticks.at(2), 2 * 16) << "the common pace alone would give 12 ticks to each";
}

TEST_F(Pacing, PreviewsArePacedToo) {
    FrontEnd player(host.join({.sender = 1, .remote = true}));
    player.link->send({Look{.preview = concat("{ ", toil, " }")}});
    ASSERT_TRUE(player.until([&] { return begun >= 5; }));
    expect_the_clock_to_have_had_its_share();
}

TEST(Paces, LetABurstThroughAndThenRestForTheRestOfTheShare) {
    const Clock::time_point start{1h};
    Pace pace(10s);
    pace.charge(start, start + 100ms, 4);
    EXPECT_TRUE(pace.is_rested(start + 100ms));
    pace.charge(start + 100ms, start + 400ms, 4);
    EXPECT_FALSE(pace.is_rested(start + 1099ms));
    EXPECT_TRUE(pace.is_rested(start + 1100ms));
    pace.charge(start + 2s, start + 62s, 4);
    EXPECT_FALSE(pace.is_rested(start + 71s));
    EXPECT_TRUE(pace.is_rested(start + 72s));
}

} // namespace
} // namespace croft
