#include "pattern.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <string_view>

namespace croft {
namespace {

/// The widest stretch of a border that one portal serves: if it is all open, and otherwise. Where something is in the
/// way, a detour to a portal can cost more.
constexpr int open_stretch = 8;
constexpr int broken_stretch = 6;

/// Where costs differ, the most that going from a crossing to its portal may cost: seven steps on bare ground, but from
/// two to five on the crossing's own. `cost` is that of both its cells.
int longest_detour(int cost) {
    return 2 * std::clamp(7 * 2 * normal_cost, 2 * cost, 5 * cost);
}

/// The middle of each stretch, with the cells from `begin` up to `end` cut into as few as will do.
unsigned evenly_spaced(int begin, int end, int widest) {
    const int length = end - begin;
    const int parts = (length + widest - 1) / widest;
    unsigned chosen = 0;
    for (int part = 0; part < parts; ++part) {
        const int low = (part * length + parts / 2) / parts;
        const int high = ((part + 1) * length + parts / 2) / parts - 1;
        chosen |= 1U << (begin + (low + high) / 2);
    }
    return chosen;
}

/// Portals for an open run of mixed costs. The cheapest crossings are seen to first, as they serve dearer ones too.
unsigned within_detour(std::span<const int> costs) {
    const int length = static_cast<int>(costs.size());
    std::array<int, chunk_side> walked{};
    for (int i = 1; i < length; ++i) {
        walked[i] = walked[i - 1] + costs[i - 1] + costs[i];
    }
    const auto serves = [&](int portal, int i) {
        return std::abs(walked[portal] - walked[i]) + costs[portal] - costs[i] <= longest_detour(costs[i]);
    };
    unsigned chosen = 0;
    for (unsigned unserved = (1U << length) - 1; unserved != 0;) {
        int cheapest = std::countr_zero(unserved);
        for (int i = cheapest + 1; i < length; ++i) {
            if ((unserved >> i & 1) != 0 && costs[i] < costs[cheapest]) {
                cheapest = i;
            }
        }
        int portal = cheapest;
        for (int i = cheapest + 1; i < length; ++i) {
            if (costs[i] <= costs[cheapest] && serves(i, cheapest)) {
                portal = i;
            }
        }
        chosen |= 1U << portal;
        for (int i = 0; i < length; ++i) {
            if (serves(portal, i)) {
                unserved &= ~(1U << i);
            }
        }
    }
    return chosen;
}

/// `costs` is for crossing a border at each place along it, and 0 where that is blocked.
std::uint16_t choose_crossings(std::span<const int, chunk_side> costs) {
    unsigned chosen = 0;
    for (int begin = 0, end = 0; begin < chunk_side; begin = end + 1) {
        bool even = true;
        for (end = begin; end < chunk_side && costs[end] != 0; ++end) {
            even = even && costs[end] == costs[begin];
        }
        const int widest = end - begin == chunk_side ? open_stretch : broken_stretch;
        chosen |= even ? evenly_spaced(begin, end, widest) : within_detour(costs.subspan(begin, end - begin)) << begin;
    }
    return static_cast<std::uint16_t>(chosen);
}

template <class T, std::size_t Extent>
std::size_t hash_of_bytes(std::span<T, Extent> values) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

} // namespace

Pattern::Pattern(const Map& map, Cell corner, Way way, Relief relief) {
    if (!map.size().contains(corner)) {
        return;
    }
    const CostView ground = map.costs(way, corner.z);
    const auto as_seen = [relief](int cost) {
        return static_cast<std::uint8_t>(relief == Relief::flat && cost != 0 ? normal_cost : cost);
    };
    std::ranges::transform(ground.chunk(corner), costs.begin(), as_seen);
    for (int side = 0; side < 4; ++side) {
        std::array<int, chunk_side> both{};
        for (int along = 0; along < chunk_side; ++along) {
            const Cell inside = corner + border_offset(side, along);
            const int here = costs[in_chunk(inside)];
            const int there = here == 0 ? 0 : as_seen(ground.cost(inside + sides[side]));
            both[along] = there == 0 ? 0 : here + there;
        }
        crossings[side] = choose_crossings(both);
        for (int along = 0; along < chunk_side; ++along) {
            if (along == 0 || along == chunk_side - 1 || both[along - 1] != 0 || both[along + 1] != 0) {
                wide[side] |= static_cast<std::uint16_t>(crossings[side] & 1U << along);
            }
        }
    }
    for (const CellLink& link : map.links().in_chunk_of(corner)) {
        if (map.can_take(link, way)) {
            links.push_back({static_cast<std::uint8_t>(in_chunk(link.from)), map.links().step_along(link),
                             static_cast<std::uint16_t>(link.cost)});
        }
    }
}

int Pattern::link_cost(int place, Direction step) const {
    return std::ranges::find_if(links, [&](LinkEnd link) { return link.place == place && link.step == step; })->cost;
}

std::size_t Pattern::hash() const {
    return hash_of_bytes(std::span(costs)) ^ hash_of_bytes(std::span(crossings)) ^ hash_of_bytes(std::span(links));
}

} // namespace croft
