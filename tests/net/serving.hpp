// A server in a process of its own, on loopback.
#pragma once

#include "front_end.hpp"

#include <croft/net/client.hpp>
#include <croft/net/wire.hpp>
#include <croft/world/archive.hpp>

#include <openssl/ssl.h>
#include <support/program_test.hpp>

#include <csignal>
#include <random>

namespace croft {

/// A client that says what it is told to.
class RawClient {
public:
    explicit RawClient(const Invite& invite, std::string_view says_release = release(),
                       std::uint64_t token = Random(std::random_device{}()).bits()) {
        std::signal(SIGPIPE, SIG_IGN);
        BIO_set_conn_hostname(stream_.get(), concat("127.0.0.1:", invite.port).c_str());
        send(encode(Hello{std::string(says_release), invite.secret, "Raw", token}));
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

class Serving : public ProgramTest {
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
    void stop() {
        server->signal(SIGTERM);
        ASSERT_EQ(server->wait(), 0) << server->output();
    }
    /// Runs a shell's command, in which "$0" is the program and "$1" is `argument`.
    int shell(const std::string& command, const std::string& argument) {
        return run_command({"sh", "-c", command, CROFT_PROGRAM, argument});
    }

    std::string home = scratch.path("home.croft");
    std::optional<Process> server;
    Invite invite;
    Invite admins;
};

} // namespace croft
