// Whose something is. A faction has people, things and plans of its own.
#pragma once

#include <croft/core/id.hpp>

namespace croft {

/// None stands for nobody.
using FactionId = Id<struct FactionTag, std::uint8_t>;

inline constexpr int max_factions = 32;
/// Every world has it, under the name "colony". It gives the orders that name no other.
inline constexpr FactionId first_faction{0};

/// Some factions. Nobody is never among them.
struct FactionSet {
    std::uint32_t bits = 0;

    friend constexpr bool operator==(FactionSet, FactionSet) = default;

    constexpr bool empty() const { return bits == 0; }
    constexpr bool contains(FactionId faction) const {
        return faction.index < max_factions && (bits >> faction.index & 1) != 0;
    }
    constexpr void insert(FactionId faction) { bits |= 1U << faction.index; }
    constexpr void erase(FactionId faction) { bits &= ~(1U << faction.index); }

    void fields(auto& visit) { visit("bits", bits); }
};

/// Whether a faction may use what has this owner: its own, or nobody's.
constexpr bool may_use(FactionId user, FactionId owner) {
    return !owner || owner == user;
}

} // namespace croft
