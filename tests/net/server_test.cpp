// A server in a process of its own, on loopback.
#include "front_end.hpp"

#include <croft/core/text_file.hpp>
#include <croft/net/client.hpp>
#include <croft/net/wire.hpp>
#include <croft/world/archive.hpp>

#include <nlohmann/json.hpp>
#include <openssl/ssl.h>
#include <support/colony.hpp>

#include <csignal>
#include <filesystem>
#include <list>
#include <random>
#include <thread>

namespace croft {
namespace {

/// A client that says what it is told to.
class RawClient {
public:
    explicit RawClient(const Invite& invite, std::string_view says_release = release()) {
        std::signal(SIGPIPE, SIG_IGN);
        BIO_set_conn_hostname(stream_.get(), concat("127.0.0.1:", invite.port).c_str());
        send(encode(Hello{std::string(says_release), invite.secret, "Raw", Random(std::random_device{}()).bits()}));
        refusal = or_throw(decode_hello(receive())).refusal;
    }

    void send(const Bytes& message, std::optional<std::uint32_t> claims = {}) const {
        const std::uint32_t length = std::byteswap(claims.value_or(message.size()));
        BIO_write(stream_.get(), &length, sizeof length);
        BIO_write(stream_.get(), message.data(), static_cast<int>(message.size()));
    }
    std::string farewell() {
        for (UpdateUnpacker unpacker;;) {
            if (const Update update = or_throw(unpacker.unpack(receive())); !update.farewell.empty()) {
                return update.farewell;
            }
        }
    }

    std::string refusal;

private:
    void read(std::span<std::byte> rest) const {
        for (int got = 0; !rest.empty(); rest = rest.subspan(got)) {
            got = BIO_read(stream_.get(), rest.data(), static_cast<int>(rest.size()));
            require(got > 0, "the server hung up");
        }
    }
    Bytes receive() const {
        std::uint32_t length = 0;
        read(std::as_writable_bytes(std::span(&length, 1)));
        Bytes message(std::byteswap(length));
        read(message);
        return message;
    }

    std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> tls_{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
    std::unique_ptr<BIO, void (*)(BIO*)> stream_{BIO_new_ssl_connect(tls_.get()), BIO_free_all};
};

class Serving : public testing::Test {
protected:
    void serve(const std::string& world) {
        server.emplace(std::vector<std::string>{CROFT_PROGRAM, "serve", world, "--save", home, "--port", "0"},
                       scratch.path("server"));
        ASSERT_TRUE(eventually([&] {
            return server->output().contains("invite: croft") && server->output().ends_with('\n');
        })) << server->output();
        invite = or_throw(Invite::parse(server->output().substr(server->output().find("invite: croft"))));
        admins = or_throw(Invite::parse(bytes_of(home + ".admin-invite")));
    }
    int croft(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), CROFT_PROGRAM);
        Process process(std::move(arguments), scratch.path("log"));
        const int status = process.wait();
        said = process.output();
        return status;
    }
    /// What a client can see of each thing in a dump.
    static std::map<std::uint64_t, std::string> things_in(const std::string& path) {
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

    Scratch scratch;
    std::string home = scratch.path("home.croft");
    std::optional<Process> server;
    Invite invite;
    Invite admins;
    std::string said;
};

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

} // namespace
} // namespace croft
