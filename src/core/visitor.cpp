#include "relay.hpp"
#include "varint.hpp"

#include <croft/core/detail/tape.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace croft {
namespace {

class Writer final : public Visitor {
public:
    Writer() : Visitor(false) {}
    Bytes bytes;

private:
    void number(std::string_view /*name*/, std::int64_t& value) override { put_number(bytes, value); }
    void block(std::span<std::byte> data) override { bytes.insert(bytes.end(), data.begin(), data.end()); }
};

/// Hashes what a Writer would write, without keeping it.
class Hasher : public Visitor {
public:
    Hasher() : Visitor(false) { XXH3_64bits_reset(&state_); }

    std::uint64_t finish() {
        flush();
        return XXH3_64bits_digest(&state_);
    }

protected:
    void number(std::string_view /*name*/, std::int64_t& value) override {
        std::size_t used = used_;
        each_byte_of(value, [&](std::byte byte) { buffer_[used++] = byte; });
        used_ = used;
        if (used > buffer_.size() - longest_number) {
            flush();
        }
    }

    void block(std::span<std::byte> data) override {
        flush();
        XXH3_64bits_update(&state_, data.data(), data.size());
    }

private:
    [[gnu::noinline]] void flush() { XXH3_64bits_update(&state_, buffer_.data(), std::exchange(used_, 0)); }

    XXH3_state_t state_{};
    std::array<std::byte, 2048> buffer_{};
    std::size_t used_ = 0;
};

class RelayingHasher final : public Hasher {
public:
    RelayingHasher(Visitor& also, const std::function<void()>& now_and_then)
        : relay_{also}, now_and_then_(now_and_then) {}

private:
    static constexpr std::size_t numbers_between_calls = 50'000;

    void number(std::string_view name, std::int64_t& value) override {
        Hasher::number(name, value);
        relay_.number(name, value);
        if (++numbers_ % numbers_between_calls == 0 && now_and_then_) {
            now_and_then_();
        }
    }
    void block(std::span<std::byte> data) override {
        Hasher::block(data);
        relay_.block(data);
    }
    void open(std::string_view name) override { relay_.open(name); }
    void close() override { relay_.close(); }

    detail::Relay relay_;
    const std::function<void()>& now_and_then_;
    std::size_t numbers_ = 0;
};

class Reader final : public Visitor {
public:
    explicit Reader(std::span<const std::byte> bytes) : Visitor(true), rest_(bytes), items_left_(bytes.size()) {}
    bool finished() const { return rest_.empty(); }

private:
    void number(std::string_view /*name*/, std::int64_t& value) override { value = take_number(rest_); }
    void block(std::span<std::byte> data) override { std::ranges::copy(take_bytes(rest_, data.size()), data.begin()); }
    void admit(std::size_t items) override {
        require(items <= std::min(rest_.size(), items_left_), "saved state is cut short");
        items_left_ -= items;
    }
    std::span<const std::byte> rest_;
    std::size_t items_left_;
};

} // namespace

std::vector<int> Visitor::renumbering(std::string_view name, const std::vector<std::string>& names) {
    std::vector<std::string> stored = names;
    (*this)(name, stored);
    std::vector<int> places;
    std::vector<bool> taken(names.size());
    for (std::size_t i = 0; loading_ && i < stored.size(); ++i) {
        std::size_t place = 0;
        while (place < names.size() && (taken[place] || names[place] != stored[i])) {
            ++place;
        }
        if (place < names.size()) {
            taken[place] = true;
            places.push_back(static_cast<int>(place));
        } else {
            places.push_back(-1);
        }
    }
    return places;
}

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hash_pieces(const Pieces& pieces, std::uint64_t seed) {
    XXH3_state_t state{};
    XXH3_64bits_reset_withSeed(&state, seed);
    for (const Bytes& piece : pieces) {
        XXH3_64bits_update(&state, piece.data(), piece.size());
    }
    return XXH3_64bits_digest(&state);
}

Bytes joined(Pieces pieces) {
    if (pieces.size() == 1) {
        return std::move(pieces.front());
    }
    std::size_t size = 0;
    for (const Bytes& piece : pieces) {
        size += piece.size();
    }
    Bytes whole;
    whole.reserve(size);
    for (Bytes& piece : pieces) {
        whole.append_range(std::exchange(piece, {}));
    }
    return whole;
}

Bytes write_state(const Visit& visit) {
    Writer writer;
    visit(writer);
    return std::move(writer.bytes);
}

void read_state(std::span<const std::byte> bytes, const Visit& visit) {
    Reader reader(bytes);
    visit(reader);
    require(reader.finished(), "saved state is longer than its field lists");
}

std::uint64_t hash_state(const Visit& visit) {
    Hasher hasher;
    visit(hasher);
    return hasher.finish();
}

std::uint64_t detail::hash_and_pass_on(const Visit& visit, Visitor& also, const std::function<void()>& now_and_then) {
    RelayingHasher hasher(also, now_and_then);
    visit(hasher);
    return hasher.finish();
}

} // namespace croft
