#include "address_race.hpp"
#include "names.hpp"

#include <croft/core/system.hpp>
#include <croft/core/text_file.hpp>
#include <croft/net/client.hpp>
#include <croft/world/archive.hpp>

#include <atomic>
#include <filesystem>
#include <mutex>
#include <thread>

namespace croft {
namespace {

using namespace std::chrono_literals;

constexpr auto server_silence = 20s;
constexpr auto keep_alive = 3s;
constexpr auto between_messages = 20ms;
constexpr auto between_tries = 500ms;
/// These keep it well inside the server's limits.
constexpr std::size_t most_unanswered = 100;
constexpr std::size_t most_unread = 64;

class TlsClient final : public Client {
public:
    TlsClient(Invite invite, std::string_view name, const std::string& player_key)
        : invite_(std::move(invite)), name_(player_name(name)) {
        // With the fingerprint in it, what one server is told is of no use on another.
        if (!player_key.empty()) {
            identity_ = digest_of(concat(player_key, ":", invite_.fingerprint, ":", folded(name_)));
        }
        asio::co_spawn(io_, keep_connected(), asio::detached);
        thread_ = std::thread([this] { io_.run(); });
    }
    TlsClient(const TlsClient&) = delete;
    TlsClient& operator=(const TlsClient&) = delete;
    ~TlsClient() override {
        io_.stop();
        thread_.join();
    }

    void send(Request request) override {
        asio::post(io_, [this, request = std::move(request)] {
            if (request.look) {
                look_ = request.look;
                look_is_new_ = true;
            }
            for (const auto& [number, text] : request.orders) {
                // The server refuses it for its length, and need not be sent the whole of it.
                unanswered_.emplace_back(number, text.substr(0, Request::longest_order + 1));
            }
            if (channel_) {
                channel_->wake();
            }
        });
    }

    std::vector<Update> receive() override {
        const std::scoped_lock lock(mutex_);
        return std::exchange(updates_, {});
    }

    std::string trouble() const override {
        const std::scoped_lock lock(mutex_);
        return trouble_;
    }

    std::int64_t bytes_received() const override { return bytes_; }

private:
    void set_trouble(std::string trouble) {
        const std::scoped_lock lock(mutex_);
        trouble_ = std::move(trouble);
    }

    /// Gives how many the front end has yet to take.
    std::size_t deliver(std::optional<Update> update) {
        const std::scoped_lock lock(mutex_);
        if (update) {
            updates_.push_back(std::move(*update));
        }
        return updates_.size();
    }

    Task<> keep_connected() {
        for (std::string farewell; farewell.empty();
             co_await asio::steady_timer(io_, between_tries).async_wait(asio::use_awaitable)) {
            const auto race = std::make_shared<AddressRace>(io_, tls_, invite_);
            channel_ = co_await race->run();
            if (channel_) {
                farewell = co_await stay();
            } else if (race->met_another_certificate() && (!ever_connected_ || invite_.other_hosts.empty())) {
                // With several addresses, the right one may only be down for a while.
                farewell = "the server's certificate does not have the invite's fingerprint, so it is not the server "
                           "that was meant, or its secrets have been replaced";
            } else {
                farewell = note_break(race->failure());
            }
            if (!farewell.empty()) {
                deliver(Update{.farewell = farewell});
            }
        }
    }

    /// Until the connection ends. It gives the reason not to try again, if there is one, as does `note_break`.
    Task<std::string> stay() {
        std::string farewell;
        try {
            co_await greet();
            co_await hear();
        } catch (const BadInput& bad) {
            farewell = bad.error().cause;
        } catch (const boost::system::system_error& fault) {
            farewell = note_break(channel_->is_open() ? fault.code().message() : "it does not answer");
        }
        channel_->close();
        co_return farewell;
    }

    std::string note_break(const std::string& cause) {
        set_trouble("The connection is lost. Trying again...");
        if (ever_connected_) {
            return "";
        }
        std::string hosts;
        for (const std::string& host : invite_.hosts()) {
            hosts += concat(hosts.empty() ? "" : " or ", host);
        }
        return concat("cannot reach ", hosts, ", port ", invite_.port, ": ", cause);
    }

    /// After `replace_secrets`, the admin who stays has a pass for the old secret, but must know the new certificate.
    void follow_certificate(const Update& update) {
        if (const auto text = update.texts.find(InviteTexts::players); text != update.texts.end()) {
            invite_.fingerprint = or_throw(Invite::parse(text->second)).fingerprint;
        }
    }

    Task<> greet() {
        channel_->expect_within(AddressRace::time_to_connect);
        co_await channel_->write(encode(Hello{std::string(release()), invite_.secret, name_, token_, "", identity_}));
        if (const Hello answer = or_throw(decode_hello(co_await channel_->read(longest_hello)));
            !answer.refusal.empty()) {
            throw BadInput({"the server refused: " + printable(answer.refusal)});
        }
        ever_connected_ = true;
        set_trouble("");
    }

    Task<> hear() {
        sent_ = 0;
        look_is_new_ = true;
        asio::co_spawn(io_, speak(channel_), asio::detached);
        UpdateUnpacker unpacker;
        const std::int64_t before = bytes_;
        for (;;) {
            channel_->expect_within(server_silence);
            const Bytes message = co_await channel_->read(longest_update);
            // The server is still there, but its world is busy.
            if (message.empty()) {
                continue;
            }
            Update update = or_throw(unpacker.unpack(message));
            bytes_ =
                before + static_cast<std::int64_t>(BIO_number_read(SSL_get_rbio(channel_->stream.native_handle())));
            for (const Receipt& receipt : update.receipts) {
                for (; sent_ > 0 && unanswered_.front().first <= receipt.number; --sent_) {
                    unanswered_.pop_front();
                }
                channel_->wake();
            }
            follow_certificate(update);
            if (!update.farewell.empty()) {
                throw BadInput({"the server sent you away: " + printable(update.farewell)});
            }
            for (std::size_t unread = deliver(std::move(update)); unread >= most_unread;
                 unread = deliver(std::nullopt)) {
                channel_->expect_within(server_silence);
                co_await asio::steady_timer(io_, between_messages).async_wait(asio::use_awaitable);
            }
        }
    }

    Task<> speak(std::shared_ptr<Channel> channel) {
        RateLimit orders(40, 150);
        for (auto spoke_at = Channel::Time::now(); channel->is_open();) {
            Request request{std::exchange(look_is_new_, false) ? look_ : std::nullopt};
            for (std::size_t bytes = 0;
                 sent_ < std::min(unanswered_.size(), most_unanswered) && bytes < longest_request / 4 && orders.take(1);
                 ++sent_) {
                bytes += request.orders.emplace_back(unanswered_[sent_]).second.size() + 16;
            }
            if (request.look || !request.orders.empty() || Channel::Time::now() - spoke_at >= keep_alive) {
                spoke_at = Channel::Time::now();
                co_await channel->write(encode(std::move(request)));
                co_await asio::steady_timer(io_, between_messages).async_wait(asio::use_awaitable);
            }
            co_await channel->wait(sent_ < unanswered_.size() ? Channel::Time::duration(between_messages) : keep_alive);
        }
    }

    Invite invite_;
    std::string name_;
    std::string identity_;
    std::uint64_t token_ = random_token();
    asio::ssl::context tls_{asio::ssl::context::tlsv13_client};
    asio::io_context io_{1};
    std::shared_ptr<Channel> channel_;
    bool ever_connected_ = false;
    std::optional<Look> look_;
    bool look_is_new_ = false;
    std::deque<std::pair<std::int64_t, std::string>> unanswered_;
    std::size_t sent_ = 0; ///< of those, on this connection

    mutable std::mutex mutex_;
    std::vector<Update> updates_;
    std::string trouble_;
    std::atomic<std::int64_t> bytes_ = 0;
    std::thread thread_;
};

} // namespace

std::unique_ptr<Client> Client::join(Invite invite, const std::string& name, const std::string& player_key) {
    return std::make_unique<TlsClient>(std::move(invite), name, player_key);
}

Result<std::string> Client::player_key_in(const std::string& path) {
    return catch_bad_input([&] {
        if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
            write_private_file(path, new_secret() + "\n");
        }
        return std::string(trimmed(or_throw(read_text(path))));
    });
}

} // namespace croft
