// Playing through a server.
#include "serving.hpp"

#include <croft/core/text_file.hpp>

#include <nlohmann/json.hpp>

#include <filesystem>
#include <list>
#include <thread>

namespace croft {
namespace {

/// What a client can see of each thing in a dump.
std::map<std::uint64_t, std::string> things_in(const std::string& path) {
    std::map<std::uint64_t, std::string> things;
    const std::string text = bytes_of(path);
    Lines lines(text);
    for (auto line = lines.next(); !line.empty(); line = lines.next()) {
        auto thing = nlohmann::json::parse(line);
        std::ranges::for_each(std::array{"zone", "job", "why"}, [&](const char* key) { thing.erase(key); });
        things[thing["id"]] = thing.dump();
    }
    return things;
}

TEST_F(Serving, ThreeClientsFarmFiveThousandPlotsAndEachSeesWhatTheServerHas) {
    serve(scratch.write("farm.toml", with_only("weather", R"(map.size = [104, 56]
        spawn = [{ kind = "colonist", at = [0, 0], name = "p0" }, { kind = "colonist", at = [0, 20], name = "p1" }, { kind = "colonist", at = [0, 40], name = "p2" },
                 { kind = "colonist", count = 400, area = [1, 0, 103, 55] }, { kind = "meat", count = 600, area = [2, 2, 101, 51], staggered = true }])")));
    FrontEnd admin(Client::join(admins, "Admin"));
    ASSERT_EQ(admin.order(R"(do = "speed", to = 50)"), "");
    std::list<Process> clients;
    for (const int i : {0, 1, 2}) {
        const std::string orders =
            concat(R"(order = [{ do = "farm", kind = "wheat_plant", area = [2, )", 2 + 17 * i, ", 101, ",
                   std::min(18 + 17 * i, 51), R"(] }, { tick = 20, do = "use", who = "p)", i,
                   R"(", kind = "wheat_plant", aim = [0, )", 20 * i + 1, "] }]");
        clients.emplace_back(std::vector<std::string>{CROFT_PROGRAM, "join", invite.text(), "--headless", "--ticks",
                                                      "3000", "--json", "--orders",
                                                      scratch.write(concat(i, ".toml"), orders), "--dump",
                                                      scratch.path(concat(i, ".jsonl"))},
                             scratch.path(concat(i, ".log")));
    }
    for (Process& client : clients) {
        ASSERT_EQ(client.wait(), 0) << client.output();
    }
    server->signal(SIGTERM);
    ASSERT_EQ(server->wait(), 0);
    for (int i = 0; const Process& client : clients) {
        const auto result = nlohmann::json::parse(client.output());
        EXPECT_EQ(result["counts"]["wheat_plant"], 5003);
        ASSERT_EQ(croft({"replay", home, "--to", result["tick"].dump(), "--dump", scratch.path("truth.jsonl")}), 0)
            << said;
        EXPECT_TRUE(things_in(scratch.path(concat(i++, ".jsonl"))) == things_in(scratch.path("truth.jsonl")));
    }
}

TEST_F(Serving, AClientOutlivesAKilledServerAndNoOrderIsLostOrDoubled) {
    serve("tiny_colony");
    const Invite first = invite;
    FrontEnd admin(Client::join(admins, "Admin"));
    const std::string spawn = R"(do = "spawn", kind = "iron", at = [0, 0])";
    ASSERT_EQ(admin.order(spawn), "");
    for (int i = 0; i < 29; ++i) {
        admin.send(spawn);
    }
    ASSERT_TRUE(admin.until([&] { return admin.scene.receipts.size() > 1; }));
    server.reset();
    admin.send(spawn);
    serve("village");
    EXPECT_EQ(invite.text(), first.text());
    ASSERT_EQ(admin.answer(), "");
    EXPECT_EQ(admin.scene.generation(), 2);
    server->signal(SIGTERM);
    ASSERT_EQ(server->wait(), 0);
    ASSERT_EQ(croft({"run", home, "--ticks", "0"}), 0);
    EXPECT_TRUE(mentions(said, "31 iron"));
}

TEST_F(Serving, ABackupOfAnOpenWorldHasEveryAcknowledgedOrder) {
    serve("tiny_colony");
    FrontEnd admin(Client::join(admins, "Admin"));
    ASSERT_EQ(admin.order(R"(do = "spawn", kind = "iron", count = 7, at = [0, 0])"), "");
    const std::string copy = scratch.path("copy.croft");
    ASSERT_EQ(croft({"backup", home, copy}), 0) << said;
    EXPECT_EQ(admin.order(R"(do = "spawn", kind = "iron", at = [0, 0])"), "");
    ASSERT_EQ(croft({"run", copy, "--ticks", "0"}), 0);
    EXPECT_TRUE(mentions(said, "7 iron"));
    EXPECT_EQ(croft({"backup", scratch.path("missing.croft"), copy}), 2);
    EXPECT_EQ(croft({"backup", home, scratch.write("notes.txt", "mine")}), 1);
    EXPECT_EQ(bytes_of(scratch.path("notes.txt")), "mine");
}

TEST_F(Serving, AWorldThatIsDeletedOrReplacedIsWrittenOutAgain) {
    serve("tiny_colony");
    std::filesystem::remove(home);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(home); })) << "with nobody there";
    FrontEnd admin(Client::join(admins, "Admin"));
    const std::string other = scratch.path("other.croft");
    ASSERT_EQ(croft({"run", "orchard", "--ticks", "0", "--save", other}), 0);
    const std::string others_bytes = bytes_of(other);
    std::filesystem::rename(other, home);
    ASSERT_EQ(admin.order(R"(do = "spawn", kind = "iron", count = 7, at = [0, 0])"), "");
    EXPECT_TRUE(eventually([&] { return server->output().contains("home.recovered.croft"); }));
    server.reset();
    EXPECT_TRUE(bytes_of(home) == others_bytes);
    ASSERT_EQ(croft({"run", scratch.path("home.recovered.croft"), "--ticks", "0"}), 0);
    EXPECT_TRUE(mentions(said, "7 iron"));
}

TEST_F(Serving, KeepsItsSecretsAndStandsStillUntilSomeoneComes) {
    serve("tiny_colony");
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    EXPECT_EQ(invite.host, "127.0.0.1");
    FrontEnd admin(Client::join(admins, "Admin"));
    ASSERT_TRUE(admin.until([&] { return admin.scene.is_ready(); }));
    EXPECT_LT(admin.first_tick, 10);
    ASSERT_EQ(admin.order(R"(do = "replace_invite")"), "");
    EXPECT_EQ(croft({"join", invite.text(), "--headless"}), 1);
    EXPECT_TRUE(mentions(said, "secret is wrong"));
    EXPECT_EQ(croft({"join", admin.scene.text("invite"), "--headless"}), 0) << said;

    for (const char* file : {".keys", ".admin-invite"}) {
        EXPECT_EQ(std::filesystem::status(home + file).permissions(),
                  std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    }
    EXPECT_FALSE(server->output().contains(admins.secret));
    EXPECT_FALSE(bytes_of(home).contains(admins.secret) || bytes_of(home).contains(invite.secret));
}

TEST_F(Serving, EachBadClientIsRefusedWhileAnotherPlaysOn) {
    serve("village");
    FrontEnd player(Client::join(invite, "Good"));
    Invite impostor = invite;
    impostor.fingerprint[0] = impostor.fingerprint[0] == '0' ? '1' : '0';
    EXPECT_EQ(croft({"join", impostor.text(), "--headless"}), 1);
    EXPECT_TRUE(mentions(said, "fingerprint"));
    EXPECT_EQ(croft({"join", invite.text().substr(0, 60), "--headless"}), 2);
    EXPECT_TRUE(
        mentions(RawClient(invite, "0.0.7").refusal, concat("release ", release(), ", and the client of \"0.0.7\"")));

    const Request order{.orders = {{1, R"({ do = "chop", at = [1, 1] })"}}};
    const Bytes whole = encode(order);
    RawClient cut(invite);
    cut.send({whole.begin(), whole.end() - 5});
    EXPECT_EQ(cut.farewell(), "a message is not well formed");
    RawClient(invite).send(whole, 5000);
    RawClient oversized(invite);
    oversized.send({}, 1 << 30);
    EXPECT_TRUE(mentions(oversized.farewell(), "past the limit"));
    RawClient flood(invite);
    flood.send(encode(Request{.orders = std::vector(1000, order.orders[0])}));
    EXPECT_TRUE(mentions(flood.farewell(), "orders a second"));

    const RawClient deaf(invite);
    for (int i = 0; i < 12; ++i) {
        deaf.send(encode(Request{Look{.area = {{0, 0}, {i % 2 * 127, 127}}, .overlay = "regions"}}));
        const Tick before = player.scene.tick();
        ASSERT_EQ(player.order(R"(do = "chop", at = [1, 1])"), "");
        player.link->send({Look{.exact_at = before + 2}});
        ASSERT_TRUE(player.until([&] { return player.scene.tick() >= before + 2; }));
    }
}

TEST_F(Serving, AHeadlessClientSaysWhichAreaItsCountsCover) {
    serve(scratch.write("wide.toml", quiet(R"(map.size = [600, 300]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "colonist", at = [1, 0] }, { kind = "log", at = [599, 299] }])")));
    ASSERT_EQ(croft({"join", invite.text(), "--headless", "--json"}), 0) << said;
    const auto result = nlohmann::json::parse(said);
    EXPECT_EQ(result["area"].dump(), "[0,0,255,255]");
    EXPECT_EQ(result["map_size"].dump(), "[600,300]");
    EXPECT_EQ(result["counts"].dump(), R"({"colonist":2})");
    ASSERT_EQ(croft({"join", invite.text(), "--headless", "--view", "590,290,599,299"}), 0) << said;
    EXPECT_TRUE(mentions(said, "The counts are of [590, 290, 599, 299] only, on a map of 600 by 300"));
}

TEST_F(Serving, NoDumpOrInviteIsWrittenOverAWorldOrItsKeys) {
    serve("tiny_colony");
    for (const std::string& kept : {home, home + ".keys"}) {
        EXPECT_EQ(croft({"join", invite.text(), "--headless", "--dump", kept}), 2);
        EXPECT_TRUE(mentions(said, "will not be written over"));
        EXPECT_EQ(croft({"serve", "--save", scratch.path("other.croft"), "--port", "0", "--invite-file", kept}), 2);
        EXPECT_TRUE(mentions(said, "will not be written over"));
    }
    EXPECT_FALSE(server->output().contains("has joined"));
}

TEST_F(Serving, SavesAtTheEndWithItsOutputAndErrorsClosed) {
    server.emplace(
        Keys{"sh", "-c", R"(exec "$0" serve tiny_colony --save "$1" --port 0 <&- >&- 2>&-)", CROFT_PROGRAM, home},
        scratch.path("server"));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home + ".admin-invite"); }));
    const std::string orders = scratch.write(
        "orders.toml",
        R"(order = [{ do = "replace_invite" }, { do = "spawn", kind = "iron", count = 7, at = [0, 0] }])");
    ASSERT_EQ(croft({"join", "--invite-file", home + ".admin-invite", "--headless", "--orders", orders}), 0) << said;
    stop();
    ASSERT_EQ(croft({"run", home, "--ticks", "0"}), 0);
    EXPECT_TRUE(mentions(said, "7 iron"));
}

} // namespace
} // namespace croft
