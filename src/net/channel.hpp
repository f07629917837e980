// A TLS connection that carries frames. Everything on it runs on one thread.
#pragma once

#include <croft/net/wire.hpp>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>

namespace croft {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
template <class T = void>
using Task = asio::awaitable<T>;

class Channel : public std::enable_shared_from_this<Channel> {
public:
    using Time = std::chrono::steady_clock;

    Channel(Tcp::socket socket, asio::ssl::context& tls)
        : stream(std::move(socket), tls), wake_timer_(stream.get_executor()), watch_(stream.get_executor()) {}

    /// These throw if the connection fails. A frame that is longer than `most` is BadInput.
    Task<Bytes> read(std::size_t most);
    Task<> write(Bytes message);

    /// Waits until `wake` is called, if it has not been already, or else for this long.
    Task<> wait(Time::duration longest);
    void wake();
    /// Closes the connection unless this is called again in time, or if a write takes this long.
    void expect_within(Time::duration time);
    void close();
    bool is_open() const { return !closed_; }

    asio::ssl::stream<Tcp::socket> stream;

private:
    Task<> watch(std::shared_ptr<Channel> self);

    asio::steady_timer wake_timer_;
    asio::steady_timer watch_;
    std::optional<Time::duration> patience_;
    Time::time_point heard_at_;
    std::optional<Time::time_point> writing_since_;
    bool woken_ = false;
    bool closed_ = false;
};

/// Tokens that come back at a steady rate.
class RateLimit {
public:
    RateLimit(double each_second, double burst) : rate_(each_second), burst_(burst), tokens_(burst) {}

    bool take(std::size_t count);

private:
    double rate_;
    double burst_;
    double tokens_;
    Channel::Time::time_point at_ = Channel::Time::now();
};

} // namespace croft
