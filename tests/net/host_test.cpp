#include "front_end.hpp"

#include <croft/net/host.hpp>

#include <store/faulty_disk.hpp>
#include <support/colony.hpp>

namespace croft {
namespace {

std::unique_ptr<World> yard() {
    return or_throw(Scenario::from(or_throw(Value::parse(quiet(R"(map.size = [9, 9]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "colonist", at = [2, 0], name = "Bo" }, { kind = "spear", at = [1, 0] }])"),
                                                         "yard")),
                                   builtin_rules()))
        .take_world();
}

TEST(HostThreads, OnePlayerAtATimeHasAPawnAndOneGrabWins) {
    Host host(yard(), std::nullopt);
    std::optional<FrontEnd> first(host.join({.name = "One", .sender = 1, .remote = true}));
    FrontEnd second(host.join({.name = " one", .sender = 2, .remote = true}));
    ASSERT_EQ(first->order(R"(do = "pause")"), "");
    EXPECT_EQ(first->order(R"(do = "grab", who = "Ann", aim = [1, 0])"), "");
    EXPECT_EQ(second.order(R"(do = "grab", who = "Bo", aim = [1, 0])"), "there is no item within the reach of Bo");
    EXPECT_EQ(second.order(R"(do = "move", who = "#0", to = [5, 5])"), "Ann is under the control of One");
    EXPECT_EQ(second.scene.players.at(1).name, "one 2");
    first.reset();
    ASSERT_TRUE(second.until([&] { return second.scene.players.size() == 1; }));
    or_throw(host.stop());
    EXPECT_FALSE(host.world().work().is_controlled(host.world().things().named("Ann")));
}

TEST(HostThreads, SomeOrdersAreForAdminsAndChatStaysText) {
    Keys log;
    Host host(yard(), std::nullopt, [&](const std::string& line) { log.push_back(line); });
    FrontEnd guest(host.join({.name = "Gu\x1b[2J", .remote = true}));
    FrontEnd admin(host.join({.admin = true}));
    for (const char* keys : {R"(do = "damage", at = [0, 0], amount = 1)", R"(do = "speed", to = 3)",
                             R"(do = "spawn", kind = "log", at = [0, 0])"}) {
        EXPECT_TRUE(mentions(guest.order(keys), "for admins"));
        EXPECT_EQ(admin.order(keys), "");
    }
    EXPECT_TRUE(mentions(guest.order(R"(do = "chop", at = [9, 9])"), "off the map"));
    EXPECT_EQ(guest.order(R"(do = "say", text = "%s\nhello")"), "");
    EXPECT_EQ(admin.order(R"(do = "remove_player", who = ')" + printable("Gu\x1b[2J") + "'"), "");
    EXPECT_TRUE(guest.until([&] { return guest.scene.farewell == "removed by an admin"; }));
    or_throw(host.stop());
    EXPECT_TRUE(std::ranges::contains(log, printable("Gu\x1b[2J: %s\nhello")));
}

TEST(HostThreads, AnyNameBecomesWholeTextAndItsPlayerCanBeRemoved) {
    Host host(yard(), std::nullopt);
    FrontEnd admin(host.join({.admin = true}));
    const std::string letters(22, 'a');
    for (const auto& [given, shown] : std::map<std::string, std::string>{{"Ren\xe9", R"(Ren\xe9)"},
                                                                         {"a\xc2\x9b", R"(a\xc2\x9b)"},
                                                                         {letters + "\u00e9\u00e9", letters + "\u00e9"},
                                                                         {letters + "\u20ac", letters},
                                                                         {letters + "\xe9", letters},
                                                                         {letters + "b c", letters + "b"}}) {
        FrontEnd guest(host.join({.name = given, .remote = true}));
        ASSERT_TRUE(guest.until([&] { return guest.scene.players.size() == 2; }));
        EXPECT_EQ(guest.scene.players[1].name, shown);
        EXPECT_EQ(admin.order(R"(do = "remove_player", who = )" + toml_text(guest.scene.players[1].name)), "");
        EXPECT_TRUE(guest.until([&] { return !guest.scene.farewell.empty(); }));
    }
}

TEST(HostThreads, ARefusedOrderThatIsSentAgainIsRefusedAgain) {
    Host host(yard(), std::nullopt);
    for (int visit = 0; visit < 2; ++visit) {
        EXPECT_TRUE(mentions(FrontEnd(host.join({.sender = 7, .remote = true})).order(R"(do = "chop", at = [9, 9])"),
                             "off the map"));
    }
}

TEST(HostThreads, AFullDiskRefusesOrdersWithTheCause) {
    const Scratch scratch;
    auto world = yard();
    or_throw(WorldFile::create(scratch.path("yard.croft"), *world));
    const FaultyDisk disk(FaultyDisk::Fault::full_for_good, 0);
    WorldFile file = or_throw(WorldFile::open(scratch.path("yard.croft"), WorldFile::Access::write));
    Host host(std::move(world), std::move(file));
    EXPECT_EQ(FrontEnd(host.join({.admin = true})).order(R"(do = "spawn", kind = "log", at = [0, 0])"),
              "the order could not be saved: cannot write it: the disk is full");
    EXPECT_FALSE(host.stop());
    EXPECT_FALSE(host.world().tallies()["counts"].contains("log"));
}

TEST(HostThreads, AnOrderSentAgainAfterARestartIsCarriedOutOnce) {
    auto world = yard();
    for (int start = 0; start < 2; ++start) {
        Host host(std::move(world), std::nullopt);
        EXPECT_EQ(FrontEnd(host.join({.sender = 7, .admin = true})).order(R"(do = "spawn", kind = "log", at = [0, 0])"),
                  "");
        or_throw(host.stop());
        world = or_throw(unarchive(archive(host.world()), builtin_rules())).world;
    }
    EXPECT_EQ(world->tallies()["counts"]["log"], 1);
}

} // namespace
} // namespace croft
