// Numbers take 7 bits a byte, low bits first, with the sign in the lowest bit: the same bytes on every machine.
#pragma once

#include <croft/core/visitor.hpp>

namespace croft {

inline void put_number(Bytes& bytes, std::int64_t value) {
    auto bits = static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
    for (; bits >= 0x80; bits >>= 7) {
        bytes.push_back(static_cast<std::byte>(bits | 0x80));
    }
    bytes.push_back(static_cast<std::byte>(bits));
}

inline std::span<const std::byte> take_bytes(std::span<const std::byte>& rest, std::size_t length) {
    require(length <= rest.size(), "saved state is cut short");
    return std::exchange(rest, rest.subspan(length)).first(length);
}

inline std::int64_t take_number(std::span<const std::byte>& rest) {
    std::uint64_t bits = 0;
    std::uint64_t byte = 0x80;
    for (int shift = 0; byte >= 0x80 && shift < 64; shift += 7) {
        byte = std::to_integer<std::uint64_t>(take_bytes(rest, 1)[0]);
        bits |= (byte & 0x7f) << shift;
    }
    return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
}

} // namespace croft
