// Giving an invite, following it to the server, and replacing it.
#include "../../src/net/addresses.hpp"
#include "serving.hpp"

#include <croft/net/server.hpp>

#include <arpa/inet.h>
#include <store/faulty_disk.hpp>
#include <unistd.h>

#include <filesystem>

namespace croft {
namespace {

std::unique_ptr<World> tiny_colony() {
    return or_throw(Scenario::open("tiny_colony", builtin_rules())).take_world();
}

bool is_in(FrontEnd& player) {
    return player.order(R"(do = "say", text = "here")").empty();
}

TEST_F(Serving, AnInviteIsReadFromAFileOrTheInputHoweverItWasSaved) {
    serve("tiny_colony");
    for (const std::string& text : {invite.text(), concat("\xef\xbb\xbf\r\n  Invite: ", invite.text(), " \r\n\r\n"),
                                    concat("\xef\xbb\xbf", invite.text(), "\n")}) {
        const std::string file = scratch.write("invite", text);
        EXPECT_EQ(croft({"join", "--invite-file", file, "--headless"}), 0) << said;
        EXPECT_EQ(shell(R"("$0" join --headless < "$1")", file), 0) << said;
    }
    EXPECT_EQ(croft({"join", "invite:", invite.text(), "--headless"}), 0) << said;
    EXPECT_EQ(shell(R"("$0" join --headless < "$1")", scratch.write("blank", "\n \n")), 2);
    EXPECT_TRUE(mentions(said, "there is no invite"));
    EXPECT_EQ(croft({"join", "--invite-file", scratch.path("invite"), "--headless", "--dump", scratch.path("invite")}),
              2);
    EXPECT_TRUE(mentions(said, "will not be written over"));
}

TEST_F(Serving, AnInviteAmongTheArgumentsIsWipedAndIsInNoError) {
    serve("tiny_colony");
    const std::string word = invite.text();
    for (const Keys& arguments : std::vector<Keys>{{word},
                                                   {"join", word, word},
                                                   {"join", word.substr(3)},
                                                   {"join", "--invite=" + word},
                                                   {"join", "--invite-file", word},
                                                   {"join", word, "--headless", "--orders", word},
                                                   {"run", "tiny_colony", word},
                                                   {"check", word}}) {
        EXPECT_EQ(croft(arguments), 2) << said;
        EXPECT_FALSE(said.contains(invite.secret)) << said;
    }
    const std::string id_file = scratch.path("id");
    const Process client({"sh", "-c", R"(echo $$ > "$1"; exec "$0" join "$2" --headless --ticks 9999 --name Ann)",
                          CROFT_PROGRAM, id_file, word},
                         scratch.path("client"));
    ASSERT_TRUE(eventually([&] { return server->output().contains("Ann has joined"); }));
    const std::string listed = bytes_of(concat("/proc/", trimmed(bytes_of(id_file)), "/cmdline"));
    EXPECT_TRUE(listed.contains("--headless"));
    EXPECT_FALSE(listed.contains(invite.secret));
}

TEST_F(Serving, ARemovedPlayerStaysOutAndTheRestComeBackAfterARestart) {
    serve("tiny_colony");
    const Invite old = invite;
    const Invite old_admins = admins;
    FrontEnd admin(Client::join(admins, "Admin"));
    FrontEnd stayer(Client::join(invite, "Stayer"));
    ASSERT_EQ(RawClient(old, release(), 1).refusal, "");
    ASSERT_TRUE(eventually([&] { return server->output().contains("Raw has left"); }));
    RawClient removed(old, release(), 2);
    FrontEnd deputy(Client::join(admins, "Deputy"));
    ASSERT_TRUE(admin.until([&] { return admin.scene.players.size() == 4; }));

    ASSERT_EQ(admin.order(R"(do = "remove_player", who = "raw")"), "");
    EXPECT_EQ(removed.farewell(), "removed by an admin");
    ASSERT_TRUE(is_in(stayer));
    EXPECT_EQ(stayer.scene.text(InviteTexts::players), admin.scene.text("invite"));
    EXPECT_EQ(stayer.scene.text(InviteTexts::admins), "");
    EXPECT_EQ(RawClient(old_admins).refusal, "");
    ASSERT_EQ(admin.order(R"(do = "remove_player", who = "Deputy")"), "");
    EXPECT_EQ(trimmed(bytes_of(home + ".admin-invite")), admin.scene.text(InviteTexts::admins));

    const auto expect_shut_out = [&] {
        for (const std::uint64_t token : {1, 2, 3}) {
            EXPECT_TRUE(mentions(RawClient(old, release(), token).refusal, "secret is wrong"));
            EXPECT_TRUE(mentions(RawClient(old_admins, release(), token).refusal, "secret is wrong"));
        }
    };
    expect_shut_out();
    server.reset();
    serve("tiny_colony");
    expect_shut_out();
    EXPECT_EQ(admin.order(R"(do = "speed", to = 2)"), "");
    EXPECT_TRUE(mentions(stayer.order(R"(do = "speed", to = 2)"), "for admins"));
}

TEST_F(Serving, EverySecretIsReplacedByTheOrderOrOnceTheKeysAreDeleted) {
    serve("tiny_colony");
    for (const std::string verb : {"replace_secrets", "replace_invite"}) {
        const Invite old = invite;
        const Invite old_admins = admins;
        FrontEnd admin(Client::join(admins, "Admin"));
        FrontEnd intruder(Client::join(admins, "Intruder"));
        ASSERT_TRUE(is_in(intruder));
        if (verb == "replace_invite") {
            std::filesystem::remove(home + ".keys");
        }
        ASSERT_EQ(admin.order(concat("do = '", verb, "'")), "");
        const std::string made = admin.scene.text(InviteTexts::made_for_admins);
        EXPECT_TRUE(intruder.until([&] { return intruder.scene.farewell.contains("replaced every secret"); }));
        EXPECT_EQ(intruder.scene.text(InviteTexts::admins), old_admins.text());
        for (const Invite& stale : {old, old_admins}) {
            EXPECT_TRUE(mentions(RawClient(stale).refusal, "secret is wrong"));
            EXPECT_FALSE(bytes_of(home + ".keys").contains(stale.secret));
        }
        EXPECT_EQ(croft({"join", "--invite-file", home + ".admin-invite", "--headless"}), 0) << said;
        stop();
        serve("tiny_colony");
        EXPECT_EQ(admins.text(), made);
        EXPECT_NE(admins.fingerprint, old.fingerprint);
        EXPECT_EQ(admin.order(R"(do = "speed", to = 2)"), "");
    }
}

TEST_F(Serving, KeysWithNoPassesStillGiveTheSameInvites) {
    serve("tiny_colony");
    const std::string before = invite.text() + admins.text();
    stop();
    std::string keys = bytes_of(home + ".keys");
    const std::size_t passes = keys.find("player_passes");
    scratch.write("home.croft.keys", keys.erase(passes, keys.find("key = ") - passes));
    serve("tiny_colony");
    EXPECT_EQ(invite.text() + admins.text(), before);
}

TEST_F(Serving, InviteFilesStayCurrentAndNeverReplaceAWorld) {
    Host host(tiny_colony(), std::nullopt);
    ServerOptions options{.keys_file = scratch.path("keys"), .port = 0, .invite_file = scratch.path("other")};
    or_throw(WorldFile::create(options.invite_file, *tiny_colony()));
    const std::string world = bytes_of(options.invite_file);
    EXPECT_FALSE(Server::start(host, options));
    EXPECT_TRUE(bytes_of(options.invite_file) == world);

    options.invite_file = scratch.path("invite");
    const auto served = or_throw(Server::start(host, options));
    const std::string first = served->invite();
    ASSERT_EQ(FrontEnd(host.join({.admin = true})).order(R"(do = "replace_invite")"), "");
    EXPECT_NE(served->invite(), first);
    EXPECT_EQ(bytes_of(options.invite_file), served->invite() + "\n");
}

TEST_F(Serving, AHeadlessClientFailsIfItsOrdersCouldNotBeSaved) {
    auto world = tiny_colony();
    or_throw(WorldFile::create(home, *world));
    const FaultyDisk disk(FaultyDisk::Fault::full_for_good, 0);
    Host host(std::move(world), or_throw(WorldFile::open(home, WorldFile::Access::write)));
    const auto served = or_throw(Server::start(host, {.keys_file = scratch.path("keys"), .port = 0}));
    const std::string orders =
        scratch.write("orders.toml", R"(order = [{ do = "chop", at = [1, 1] }, { do = "chap" }])");
    EXPECT_EQ(croft({"join", served->invite(), "--headless", "--orders", orders}), 1);
    EXPECT_TRUE(mentions(said, "could not be saved"));
}

TEST_F(Serving, AJoinGetsPastAddressesThatAreSilentShutOrAnotherServers) {
    serve("tiny_colony");
    // It listens, but never accepts.
    const int silent = socket(AF_INET, SOCK_STREAM, 0);
    const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(invite.port)), {inet_addr("127.0.0.2")}, {}};
    ASSERT_EQ(bind(silent, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    ASSERT_EQ(listen(silent, 4), 0);
    Host host(tiny_colony(), std::nullopt);
    const auto other = or_throw(Server::start(host, {scratch.path("keys"), "127.0.0.3", invite.port}));
    invite.host = "127.0.0.2";
    invite.other_hosts = {"127.0.0.3", "127.0.0.4", "127.0.0.1"};
    EXPECT_EQ(croft({"join", invite.text(), "--headless", "--name", "Ann"}), 0) << said;
    EXPECT_TRUE(mentions(server->output(), "Ann has joined"));
    close(silent);
}

TEST(Invites, HoldTheAddressesThatOthersCanReach) {
    const Keys machine{"127.0.0.1", "::1", "2001:db8::7", "fe80::1%eth0", "192.0.2.7", "169.254.3.3", "192.0.2.7"};
    EXPECT_EQ(addresses_to_share(machine, Families::ip4), Keys{"192.0.2.7"});
    const Keys both = addresses_to_share(machine, Families::ip4_and_ip6);
    ASSERT_EQ(both, (Keys{"192.0.2.7", "2001:db8::7"}));
    const Invite invite{both[0], 9, std::string(64, 'a'), std::string(32, 'b'), {both[1]}};
    EXPECT_EQ(or_throw(Invite::parse(invite.text())).hosts(), both);
    EXPECT_TRUE(std::ranges::contains(machine_addresses(), "127.0.0.1"));
}

} // namespace
} // namespace croft
