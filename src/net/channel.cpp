#include "channel.hpp"

namespace croft {

Task<Bytes> Channel::read(std::size_t most) {
    std::array<unsigned char, 4> header{};
    co_await asio::async_read(stream, asio::buffer(header), asio::use_awaitable);
    const std::size_t length =
        std::ranges::fold_left(header, std::size_t{0}, [](std::size_t high, unsigned low) { return high << 8 | low; });
    if (length > most) {
        throw BadInput({concat("a message of ", length, " bytes is past the limit of ", most)});
    }
    Bytes message(length);
    co_await asio::async_read(stream, asio::buffer(message), asio::use_awaitable);
    co_return message;
}

Task<> Channel::write(Bytes message) {
    const std::size_t length = message.size();
    message.insert(message.begin(),
                   {std::byte(length >> 24), std::byte(length >> 16), std::byte(length >> 8), std::byte(length)});
    writing_since_ = Time::now();
    co_await asio::async_write(stream, asio::buffer(message), asio::use_awaitable);
    writing_since_.reset();
}

Task<> Channel::wait(Time::duration longest) {
    if (!woken_ && !closed_) {
        boost::system::error_code ignored;
        wake_timer_.expires_after(longest);
        co_await wake_timer_.async_wait(asio::redirect_error(asio::use_awaitable, ignored));
    }
    woken_ = false;
}

void Channel::wake() {
    woken_ = true;
    wake_timer_.cancel();
}

void Channel::expect_within(Time::duration time) {
    heard_at_ = Time::now();
    if (!std::exchange(patience_, time)) {
        asio::co_spawn(stream.get_executor(), watch(shared_from_this()), asio::detached);
    }
}

Task<> Channel::watch(std::shared_ptr<Channel> /*self*/) {
    while (!closed_) {
        const Time::time_point deadline = std::min(heard_at_, writing_since_.value_or(heard_at_)) + *patience_;
        if (deadline <= Time::now()) {
            close();
            break;
        }
        boost::system::error_code ignored;
        watch_.expires_at(deadline);
        co_await watch_.async_wait(asio::redirect_error(asio::use_awaitable, ignored));
    }
}

void Channel::close() {
    boost::system::error_code ignored;
    closed_ = true;
    std::ignore = stream.next_layer().close(ignored);
    watch_.cancel();
    wake_timer_.cancel();
}

bool RateLimit::take(std::size_t count) {
    const auto now = Channel::Time::now();
    tokens_ = std::min(burst_, tokens_ + rate_ * std::chrono::duration<double>(now - std::exchange(at_, now)).count());
    const bool enough = tokens_ >= static_cast<double>(count);
    tokens_ -= enough ? static_cast<double>(count) : 0;
    return enough;
}

} // namespace croft
