#include "front_end.hpp"

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>
#include <croft/world/setup.hpp>

#include <support/colony.hpp>

#include <atomic>
#include <thread>

namespace croft {
namespace {

TEST(LongBusyWorld, APlayerStaysThroughATickThatOutlastsItsPatience) {
    std::atomic<bool> stalled = false;
    std::atomic<int> joins = 0;
    Rules rules = builtin_rules();
    rules.push_back({.name = "stall", .install = [&](croft::Setup& setup) {
                         setup.system(Phase::early, [&] {
                             if (!stalled) {
                                 std::this_thread::sleep_for(std::chrono::seconds(23));
                                 stalled = true;
                             }
                         });
                     }});
    const Scratch scratch;
    Host host(or_throw(World::create({.rules = rules, .layout = {{8, 8}}})), std::nullopt,
              [&](const std::string& line) { joins += line.ends_with("has joined") ? 1 : 0; });
    const auto server = or_throw(Server::start(host, {.keys_file = scratch.path("keys"), .port = 0}));
    FrontEnd player(Client::join(or_throw(Invite::parse(server->invite())), "Ann"));
    ASSERT_TRUE(player.until([&] { return joins > 0; }));
    while (!stalled) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    EXPECT_EQ(player.order("do = 'pause'"), "");
    EXPECT_EQ(joins, 1);
}

} // namespace
} // namespace croft
