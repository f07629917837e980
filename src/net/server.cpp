#include "addresses.hpp"
#include "channel.hpp"
#include "keyring.hpp"

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>

#include <boost/asio/ip/v6_only.hpp>

#include <list>
#include <thread>

namespace croft {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_players = 128;
/// Past this many that have yet to say hello, the one that has had longest is dropped.
constexpr std::size_t most_strangers = 128;
constexpr auto time_for_hello = 10s;
constexpr auto longest_silence = 20s;
/// An empty message is sent after this long, as one tick of a vast world can outlast a client's patience.
constexpr auto longest_quiet = 5s;

struct Connection {
    std::shared_ptr<Channel> channel;
    std::unique_ptr<Link> link;
    std::string farewell;
};

class Listener final : public Server {
public:
    Listener(Host& host, ServerOptions options) : host_(host), keyring_(std::make_shared<Keyring>(std::move(options))) {
        use_latest_key();
        SSL_CTX_set_num_tickets(tls_.native_handle(), 0);
        const Tcp::endpoint bound = listen(keyring_->keys().port);
        keyring_->open(advertised(bound), bound.port());
        host.set_gate(keyring_);
        keyring_->log(concat("Listening on ", bound.address().to_string(), ", port ", bound.port()));
        asio::co_spawn(io_, accept(), asio::detached);
        thread_ = std::thread([this] { io_.run(); });
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    ~Listener() override {
        host_.set_gate(nullptr);
        asio::post(io_, [this] {
            acceptor_.close();
            std::ranges::for_each(strangers_, &Channel::close);
            std::ranges::for_each(players_, &Channel::close);
        });
        thread_.join();
    }

    std::string invite() const override { return keyring_->invites().players; }
    std::string admin_invite() const override { return keyring_->invites().admins; }

private:
    /// A connection keeps the key that was in use when it was accepted.
    void use_latest_key() {
        if (const ServerKeys keys = keyring_->keys(); keys.certificate != certificate_) {
            tls_.use_certificate(asio::buffer(keys.certificate), asio::ssl::context::pem);
            tls_.use_private_key(asio::buffer(keys.key), asio::ssl::context::pem);
            certificate_ = keys.certificate;
        }
    }

    Tcp::endpoint listen(int last_port) {
        const ServerOptions& options = keyring_->options;
        boost::system::error_code fault;
        const auto address =
            asio::ip::make_address(folded(options.listen) == "localhost" ? "127.0.0.1" : folded(options.listen), fault);
        if (fault) {
            throw BadInput({concat("cannot listen on ", in_quotes(options.listen), ": it is not an IP address")});
        }
        acceptor_.open(Tcp::endpoint(address, 0).protocol());
        acceptor_.set_option(Tcp::acceptor::reuse_address(true));
        if (address.is_v6()) {
            acceptor_.set_option(asio::ip::v6_only(false));
        }
        if (acceptor_.bind({address, static_cast<std::uint16_t>(options.port != 0 ? options.port : last_port)},
                           fault) &&
            options.port == 0) {
            fault = acceptor_.bind({address, 0}, fault);
        }
        if (fault) {
            throw BadInput(
                {concat("cannot listen on ", address.to_string(), ", port ", options.port, ": ", fault.message())});
        }
        acceptor_.listen();
        return acceptor_.local_endpoint();
    }

    /// With commas between them.
    std::string hosts_of(const asio::ip::address& bound) const {
        if (!bound.is_unspecified()) {
            return bound.to_string();
        }
        std::string hosts;
        for (const std::string& address :
             addresses_to_share(machine_addresses(), bound.is_v6() ? Families::ip4_and_ip6 : Families::ip4)) {
            hosts += concat(hosts.empty() ? "" : ",", address);
        }
        if (hosts.empty()) {
            keyring_->log("This machine has no network address, so the invite works only here. See --advertise.");
            return "127.0.0.1";
        }
        keyring_->log(concat("The invite leads to ", hosts, ". For players beyond a router, see --advertise."));
        return hosts;
    }

    Invite advertised(const Tcp::endpoint& bound) const {
        std::string place = keyring_->options.advertise;
        std::erase_if(place, [](char letter) { return letter == '[' || letter == ']'; });
        if (place.empty()) {
            place = concat(hosts_of(bound.address()), ":", bound.port());
        }
        const auto invite =
            Invite::parse(concat("croft1:", trimmed(place), ":", keyring_->keys().fingerprint(), ":", new_secret()));
        if (!invite) {
            throw BadInput({concat("the address to advertise must be HOST:PORT, not ", in_quotes(place))});
        }
        return *invite;
    }

    Task<> accept() {
        while (acceptor_.is_open()) {
            boost::system::error_code fault;
            Tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(asio::use_awaitable, fault));
            if (!fault && acceptor_.is_open()) {
                std::ignore = socket.set_option(Tcp::no_delay(true), fault);
                use_latest_key();
                asio::co_spawn(io_, attend(strangers_.emplace_back(std::make_shared<Channel>(std::move(socket), tls_))),
                               asio::detached);
            } else if (acceptor_.is_open()) {
                // As when there are no file descriptors left.
                co_await asio::steady_timer(io_, 100ms).async_wait(asio::use_awaitable);
            }
            if (strangers_.size() > most_strangers) {
                strangers_.front()->close();
                strangers_.pop_front();
            }
        }
    }

    Task<> attend(std::shared_ptr<Channel> channel) {
        try {
            channel->expect_within(time_for_hello);
            co_await channel->stream.async_handshake(asio::ssl::stream_base::server, asio::use_awaitable);
            const Result<Guest> guest = admit(or_throw(decode_hello(co_await channel->read(longest_hello))));
            if (guest) {
                strangers_.remove(channel);
                players_.push_back(channel);
            } else {
                complain("A connection was refused: " + guest.error().cause);
            }
            co_await channel->write(
                encode(Hello{.release = std::string(release()), .refusal = guest ? "" : guest.error().cause}));
            if (guest) {
                co_await serve(channel, *guest);
            }
        } catch (const BadInput& bad) {
            complain("A connection was dropped: " + bad.error().cause);
        } catch (const boost::system::system_error&) {
            channel->close();
        }
        channel->close();
        strangers_.remove(channel);
        players_.remove(channel);
    }

    void complain(const std::string& line) {
        if (complaints_.take(1)) {
            keyring_->log(line);
        }
    }

    Result<Guest> admit(const Hello& hello) {
        Guest guest{
            .name = hello.name, .remote = true, .secret = hello.secret, .pass = pass_of(hello.secret, hello.token)};
        guest.identity = digest_of(hello.identity.empty() ? to_text(hello.token) : hello.identity);
        const Keyring::Rank rank = keyring_->rank_of(guest);
        guest.admin = rank == Keyring::Rank::admin;
        if (rank == Keyring::Rank::stranger) {
            return refuse("the invite's secret is wrong; it may have been replaced");
        }
        if (hello.release != release()) {
            return refuse(
                concat("the server is of release ", release(), ", and the client of ", in_quotes(hello.release)));
        }
        if (players_.size() >= most_players + (guest.admin ? 2 : 0)) {
            return refuse(concat("the server is full, with ", most_players, " players"));
        }
        // The world's file holds the sender, from which the token cannot be told.
        std::array<std::uint64_t, 4> digest{};
        EVP_Digest(&hello.token, sizeof hello.token, reinterpret_cast<unsigned char*>(digest.data()), nullptr,
                   EVP_sha256(), nullptr);
        guest.sender = digest[0] | 1;
        return guest;
    }

    Task<> serve(std::shared_ptr<Channel> channel, Guest guest) {
        guest.wake = [this, weak = std::weak_ptr(channel)] {
            asio::post(io_, [weak] {
                if (const auto alive = weak.lock()) {
                    alive->wake();
                }
            });
        };
        const auto connection = std::make_shared<Connection>(channel, host_.join(std::move(guest)));
        asio::co_spawn(io_, hear(connection), asio::detached);
        UpdatePacker packer;
        Channel::Time::time_point wrote_at = Channel::Time::now();
        for (bool over = false; !over && channel->is_open(); co_await channel->wait(over ? 0s : 1s)) {
            std::vector<Update> updates = connection->link->receive();
            if (!connection->farewell.empty()) {
                updates.push_back({.farewell = connection->farewell});
            }
            for (Update& update : updates) {
                over = over || !update.farewell.empty();
                co_await channel->write(packer.pack(std::move(update)));
                wrote_at = Channel::Time::now();
            }
            if (Channel::Time::now() - wrote_at >= longest_quiet) {
                co_await channel->write({});
                wrote_at = Channel::Time::now();
            }
        }
        // Closing with its bytes unread could lose it the farewell.
        connection->link.reset();
        co_await channel->wait(1s);
    }

    Task<> hear(std::shared_ptr<Connection> connection) {
        RateLimit messages(100, 400);
        RateLimit orders(50, 200);
        try {
            for (;;) {
                connection->channel->expect_within(longest_silence);
                Request request = or_throw(decode_request(co_await connection->channel->read(longest_request)));
                if (!messages.take(1) || !orders.take(request.orders.size())) {
                    throw BadInput({"it sent more than 100 messages or 50 orders a second"});
                }
                if (connection->link) {
                    connection->link->send(std::move(request));
                }
            }
        } catch (const BadInput& bad) {
            connection->farewell = bad.error().cause;
            complain("A player was dropped: " + connection->farewell);
            connection->channel->wake();
        } catch (const boost::system::system_error&) {
            connection->channel->close();
        }
    }

    Host& host_;
    std::shared_ptr<Keyring> keyring_;
    std::string certificate_; ///< that `tls_` has
    asio::ssl::context tls_{asio::ssl::context::tlsv13_server};
    asio::io_context io_{1};
    Tcp::acceptor acceptor_{io_};
    std::list<std::shared_ptr<Channel>> strangers_;
    std::list<std::shared_ptr<Channel>> players_;
    RateLimit complaints_{1, 20};
    std::thread thread_;
};

} // namespace

Result<std::unique_ptr<Server>> Server::start(Host& host, ServerOptions options) try {
    return catch_bad_input(
        [&]() -> std::unique_ptr<Server> { return std::make_unique<Listener>(host, std::move(options)); });
} catch (const boost::system::system_error& fault) {
    return refuse(concat("the server cannot start: ", fault.what()));
}

} // namespace croft
