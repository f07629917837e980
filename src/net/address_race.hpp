// Finds the server among an invite's addresses.
//
// An address may be silent, as with broken IPv6, or lead to some other machine, as a private one does on another
// network. So each is tried a moment after the one before it, without waiting for that to fail, and the first to show
// the invite's certificate wins. Nothing is said to the others.
#pragma once

#include "channel.hpp"
#include "keys.hpp"

#include <croft/net/client.hpp>

namespace croft {

class AddressRace : public std::enable_shared_from_this<AddressRace> {
public:
    static constexpr std::chrono::seconds time_to_connect{10};

    AddressRace(asio::io_context& io, asio::ssl::context& tls, Invite invite)
        : io_(io), tls_(tls), invite_(std::move(invite)), news_(io) {}

    /// Null if there is no winner.
    Task<std::shared_ptr<Channel>> run() {
        for (const std::string& host : invite_.hosts()) {
            start(try_host(host));
        }
        const auto deadline = Channel::Time::now() + time_to_connect;
        while (!winner_ && running_ > 0 && Channel::Time::now() < deadline) {
            boost::system::error_code ignored;
            news_.expires_at(deadline);
            co_await news_.async_wait(asio::redirect_error(asio::use_awaitable, ignored));
        }
        over_ = true;
        std::erase(channels_, winner_);
        std::ranges::for_each(channels_, &Channel::close);
        co_return winner_;
    }

    /// Why there was no winner.
    std::string failure() const { return running_ > 0 ? "it does not answer" : failure_; }
    bool met_another_certificate() const { return met_another_certificate_; }

private:
    static constexpr std::chrono::milliseconds head_start{250};

    void start(Task<> attempt) {
        ++running_;
        asio::co_spawn(io_, std::move(attempt), [self = shared_from_this()](const std::exception_ptr& /*fault*/) {
            --self->running_;
            self->news_.cancel();
        });
    }

    Task<> try_host(std::string host) {
        try {
            Tcp::resolver resolver(io_);
            const auto places = co_await resolver.async_resolve(host, to_text(invite_.port), asio::use_awaitable);
            for (const auto& place : places) {
                start(try_address(place.endpoint(), head_start * addresses_++));
            }
        } catch (const boost::system::system_error& fault) {
            failure_ = fault.code().message();
        }
    }

    Task<> try_address(Tcp::endpoint address, Channel::Time::duration delay) {
        co_await asio::steady_timer(io_, delay).async_wait(asio::use_awaitable);
        if (over_) {
            co_return;
        }
        const auto channel = channels_.emplace_back(std::make_shared<Channel>(Tcp::socket(io_), tls_));
        try {
            co_await channel->stream.next_layer().async_connect(address, asio::use_awaitable);
            channel->stream.next_layer().set_option(Tcp::no_delay(true));
            co_await channel->stream.async_handshake(asio::ssl::stream_base::client, asio::use_awaitable);
            if (fingerprint_of(SSL_get0_peer_certificate(channel->stream.native_handle())) != invite_.fingerprint) {
                met_another_certificate_ = true;
            } else if (!winner_) {
                winner_ = channel;
            }
        } catch (const boost::system::system_error& fault) {
            failure_ = fault.code().message();
        }
    }

    asio::io_context& io_;
    asio::ssl::context& tls_;
    Invite invite_;
    asio::steady_timer news_;
    std::vector<std::shared_ptr<Channel>> channels_;
    std::shared_ptr<Channel> winner_;
    std::string failure_;
    int addresses_ = 0;
    int running_ = 0;
    bool over_ = false;
    bool met_another_certificate_ = false;
};

} // namespace croft
