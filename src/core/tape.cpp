// Each call is a number that holds its kind and its name's place in a table, and then its value or its bytes.
#include "relay.hpp"
#include "same_name.hpp"
#include "varint.hpp"

#include <croft/core/detail/tape.hpp>

#include <bit>
#include <map>

namespace croft::detail {
namespace {

enum class Call : std::uint8_t { number, block, open, close, deferred };
constexpr int call_bits = 3;

/// The tape is in pieces of about this size, so that it grows without copying, and is freed as it plays.
constexpr std::size_t reel_bytes = std::size_t{1} << 16;

} // namespace

class Tape::Recorder final : public Visitor {
public:
    explicit Recorder(Tape& tape) : Visitor(Deferring{}), tape_(tape) { tape_.names_.emplace_back(); }

    void defer(Visit later) override {
        put(Call::deferred, tape_.deferred_.size());
        tape_.deferred_.push_back(std::move(later));
    }

private:
    void number(std::string_view name, std::int64_t& value) override {
        put_number(put(Call::number, place_of(name)), value);
    }
    void block(std::span<std::byte> bytes) override { put(Call::block, bytes.size()).append_range(bytes); }
    void open(std::string_view name) override { put(Call::open, place_of(name)); }
    void close() override { put(Call::close, 0); }

    /// Gives the reel on which the rest of the call goes.
    Bytes& put(Call call, std::size_t detail) {
        if (tape_.reels_.empty() || tape_.reels_.back().size() >= reel_bytes) {
            tape_.reels_.emplace_back().reserve(reel_bytes + 32);
        }
        put_number(tape_.reels_.back(), static_cast<std::int64_t>(detail << call_bits | std::to_underlying(call)));
        return tape_.reels_.back();
    }

    /// Nearly every name is a literal, so its address is a good guess at which it is.
    std::size_t place_of(std::string_view name) {
        std::size_t& guess = by_address_[std::bit_cast<std::uintptr_t>(name.data()) % by_address_.size()];
        if (!is_same_name(tape_.names_[guess], name)) [[unlikely]] {
            const auto [entry, added] = places_.try_emplace(std::string(name), tape_.names_.size());
            if (added) {
                tape_.names_.emplace_back(name);
            }
            guess = entry->second;
        }
        return guess;
    }

    Tape& tape_;
    std::map<std::string, std::size_t> places_;
    std::array<std::size_t, 4096> by_address_{};
};

Tape::Tape(const Visit& visit) {
    Recorder recorder(*this);
    visit(recorder);
}

void Tape::play(Visitor& visitor) && {
    const Relay relay{visitor};
    for (Bytes& stored : reels_) {
        Bytes reel = std::move(stored);
        for (std::span<const std::byte> rest = reel; !rest.empty();) {
            const auto head = static_cast<std::size_t>(take_number(rest));
            const std::size_t detail = head >> call_bits;
            switch (static_cast<Call>(head & ((1U << call_bits) - 1))) {
            case Call::number:
                relay.number(names_[detail], take_number(rest));
                break;
            case Call::block:
                relay.block(std::span(reel).last(rest.size()).first(detail));
                rest = rest.subspan(detail);
                break;
            case Call::open:
                relay.open(names_[detail]);
                break;
            case Call::close:
                relay.close();
                break;
            case Call::deferred:
                std::exchange(deferred_[detail], {})(visitor);
                break;
            }
        }
    }
}

} // namespace croft::detail
