#include <croft/core/visitor.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace croft {
namespace {

/// Numbers take 7 bits a byte, low bits first, with the sign in the lowest bit: the same bytes on every machine.
class Writer : public Visitor {
public:
    Writer() : Visitor(false) {}
    Bytes bytes;

protected:
    void number(std::string_view /*name*/, std::int64_t& value) override {
        auto bits = static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
        for (; bits >= 0x80; bits >>= 7) {
            bytes.push_back(static_cast<std::byte>(bits | 0x80));
        }
        bytes.push_back(static_cast<std::byte>(bits));
    }

    void block(std::span<std::byte> data) override { bytes.insert(bytes.end(), data.begin(), data.end()); }
};

/// Hashes what a Writer would write, without keeping it.
class Hasher final : public Writer {
public:
    Hasher() { XXH3_64bits_reset(&state_); }

    std::uint64_t finish() {
        flush();
        return XXH3_64bits_digest(&state_);
    }

private:
    void number(std::string_view name, std::int64_t& value) override {
        Writer::number(name, value);
        if (bytes.size() >= 8192) {
            flush();
        }
    }

    void block(std::span<std::byte> data) override {
        flush();
        XXH3_64bits_update(&state_, data.data(), data.size());
    }

    void flush() {
        XXH3_64bits_update(&state_, bytes.data(), bytes.size());
        bytes.clear();
    }

    XXH3_state_t state_{};
};

class Reader final : public Visitor {
public:
    explicit Reader(std::span<const std::byte> bytes) : Visitor(true), rest_(bytes) {}
    bool finished() const { return rest_.empty(); }

private:
    void number(std::string_view /*name*/, std::int64_t& value) override {
        std::uint64_t bits = 0;
        std::uint64_t byte = 0x80;
        for (int shift = 0; byte >= 0x80 && shift < 64; shift += 7) {
            byte = std::to_integer<std::uint64_t>(take(1)[0]);
            bits |= (byte & 0x7f) << shift;
        }
        value = static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
    }

    void block(std::span<std::byte> data) override { std::ranges::copy(take(data.size()), data.begin()); }
    std::size_t longest_list() const override { return rest_.size(); }

    std::span<const std::byte> take(std::size_t length) {
        require(length <= rest_.size(), "saved state is cut short");
        const auto taken = rest_.first(length);
        rest_ = rest_.subspan(length);
        return taken;
    }

    std::span<const std::byte> rest_;
};

} // namespace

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

} // namespace croft
