// Typed ids. Ids with different tags do not convert to each other.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <compare>
#include <cstdint>
#include <limits>

namespace croft {

/// A place in a table whose rows never go away, or whose owner tracks their lifetime. The default is "none".
template <class Tag, class Number = std::uint32_t>
struct Id {
    Number index = std::numeric_limits<Number>::max();

    static constexpr Id at(auto place) { return {static_cast<Number>(place)}; }
    constexpr explicit operator bool() const { return index != std::numeric_limits<Number>::max(); }
    friend constexpr auto operator<=>(Id, Id) = default;

    void fields(auto& visit) { visit("index", index); }
};

/// A place that is reused. The generation tells a stale id from the place's new owner; 0 is "none".
template <class Tag>
struct GenerationalId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(GenerationalId, GenerationalId) = default;
    /// One number that no other thing in the same world ever has. It is the place alone for its first owner.
    constexpr std::uint64_t number() const { return std::uint64_t{generation - 1} << 32 | index; }
    static constexpr GenerationalId from_number(std::uint64_t number) {
        return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>((number >> 32) + 1)};
    }

    void fields(auto& visit) {
        visit("index", index);
        visit("generation", generation);
    }
};

} // namespace croft
