// Numbers take 7 bits a byte, low bits first, with the sign in the lowest bit: the same bytes on every machine.
#pragma once

#include <croft/core/visitor.hpp>

namespace croft {

inline constexpr std::size_t longest_number = 10;

/// Calls `put(byte)` for each.
[[gnu::always_inline]] inline void each_byte_of(std::int64_t value, auto&& put) {
    auto bits = static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
    for (; bits >= 0x80; bits >>= 7) {
        put(static_cast<std::byte>(bits | 0x80));
    }
    put(static_cast<std::byte>(bits));
}

inline void put_number(Bytes& bytes, std::int64_t value) {
    each_byte_of(value, [&](std::byte byte) { bytes.push_back(byte); });
}

inline std::span<const std::byte> take_bytes(std::span<const std::byte>& rest, std::size_t length) {
    require(length <= rest.size(), "saved state is cut short");
    return std::exchange(rest, rest.subspan(length)).first(length);
}

inline std::int64_t take_number(std::span<const std::byte>& rest) {
    std::uint64_t bits = 0;
    std::uint64_t byte = 0x80;
    std::size_t length = 0;
    for (; byte >= 0x80 && length < longest_number; ++length) {
        require(length < rest.size(), "saved state is cut short");
        byte = std::to_integer<std::uint64_t>(rest[length]);
        bits |= (byte & 0x7f) << 7 * length;
    }
    rest = rest.subspan(length);
    return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
}

} // namespace croft
