#include "tile.hpp"

#include <algorithm>
#include <cstdlib>

namespace croft {
namespace {

constexpr int lanes = 8;
/// The widest stretch of a border that one portal serves: if it is all open, if it is in pieces, and otherwise. The
/// more there is in the way, the more a detour to a portal can cost.
constexpr int open_stretch = 8;
constexpr int broken_stretch = 4;
constexpr int usual_stretch = 6;
/// Where costs differ, the detour from any crossing to a portal costs at most this many steps on the crossing's ground.
constexpr int longest_detour = 2;

Cell border_offset(int side, int along) {
    const int across = side < 2 ? chunk_side - 1 : 0;
    return side % 2 == 0 ? Cell{across, along} : Cell{along, across};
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
        return std::abs(walked[portal] - walked[i]) + costs[portal] - costs[i] <= 2 * longest_detour * costs[i];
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
    int runs = 0;
    for (int i = 0; i < chunk_side; ++i) {
        if (costs[i] != 0 && (i == 0 || costs[i - 1] == 0)) {
            ++runs;
        }
    }
    unsigned chosen = 0;
    for (int begin = 0, end = 0; begin < chunk_side; begin = end + 1) {
        bool even = true;
        for (end = begin; end < chunk_side && costs[end] != 0; ++end) {
            even = even && costs[end] == costs[begin];
        }
        const int whole = end - begin == chunk_side ? open_stretch : usual_stretch;
        const int widest = runs > 1 ? broken_stretch : whole;
        chosen |= even ? evenly_spaced(begin, end, widest) : within_detour(costs.subspan(begin, end - begin)) << begin;
    }
    return static_cast<std::uint16_t>(chosen);
}

/// The cheapest walks within a chunk to eight sources at once, by sweeping it down and up until nothing improves.
/// A value is a cost above the three bits of the first step. The lanes are there for the compiler to vectorise.
class Sweep {
public:
    explicit Sweep(const Pattern& pattern) {
        std::array<int, padded_cells> costs{};
        for (int place = 0; place < chunk_cells; ++place) {
            costs[padded(place)] = pattern.costs[place];
        }
        for (int place = 0; place < chunk_cells; ++place) {
            const int at = padded(place);
            if (costs[at] == 0) {
                continue;
            }
            Open& cell = open_[open_count_++];
            cell.at = at;
            for (Direction d = 0; d < 8; ++d) {
                const int there = costs[at + stride(d)];
                const bool clear =
                    there != 0 && costs[at + offsets[d].x] != 0 && costs[at + offsets[d].y * padded_side] != 0;
                const int length = is_diagonal(d) ? coarse_diagonal : coarse_straight;
                cell.steps[d] = clear ? length * (costs[at] + there) << 3 | d : far;
            }
        }
    }

    void clear() {
        Lanes unreached;
        unreached.fill(far);
        values_.fill(unreached);
    }
    void add_source(int place, int lane) { values_[padded(place)][lane] = 0; }

    void settle() {
        pass<true>();
        while (pass<false>() && pass<true>()) {
        }
    }

    int cost(int place, int lane) const { return values_[padded(place)][lane] >> 3; }
    std::uint32_t directions(int place) const {
        std::uint32_t packed = 0;
        for (int lane = 0; lane < lanes; ++lane) {
            packed |= static_cast<std::uint32_t>(values_[padded(place)][lane] & 7) << 4 * lane;
        }
        return packed;
    }

private:
    using Lanes = std::array<std::int32_t, lanes>;
    static constexpr int padded_side = chunk_side + 2;
    static constexpr int padded_cells = padded_side * padded_side;
    static constexpr std::int32_t far = 1 << 29;

    struct Open {
        int at;
        std::array<std::int32_t, 8> steps;
    };

    static int padded(int place) { return (place / chunk_side + 1) * padded_side + place % chunk_side + 1; }
    static constexpr int stride(int d) { return offsets[d].y * padded_side + offsets[d].x; }

    template <bool Down>
    bool pass() {
        constexpr int first = Down ? 4 : 0;
        Lanes changed{};
        for (int i = 0; i < open_count_; ++i) {
            const Open cell = open_[Down ? i : open_count_ - 1 - i];
            const Lanes before = values_[cell.at];
            Lanes best = before;
            for (int d = first + 3; d >= first; --d) {
                const Lanes there = values_[cell.at + stride(d)];
                for (int lane = 0; lane < lanes; ++lane) {
                    const std::int32_t through = (there[lane] & ~7) + cell.steps[d];
                    best[lane] = through < best[lane] ? through : best[lane];
                }
            }
            for (int lane = 0; lane < lanes; ++lane) {
                changed[lane] |= best[lane] ^ before[lane];
            }
            values_[cell.at] = best;
        }
        return changed != Lanes{};
    }

    alignas(32) std::array<Lanes, padded_cells> values_{};
    std::array<Open, chunk_cells> open_{};
    int open_count_ = 0;
};

} // namespace

Pattern::Pattern(const Map& map, Cell corner, Way way, Relief relief) {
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
    }
}

Tile::Tile(const Pattern& pattern) : pattern_(pattern) {
    const std::uint8_t dearest = std::ranges::max(pattern.costs);
    uneven_ = std::ranges::any_of(pattern.costs, [&](int cost) { return cost != 0 && cost != dearest; });
    list_portals();
    if (portals_.empty()) {
        return;
    }
    std::vector<int> between(portals_.back().row + portals_.back().count);
    const int batches = (std::ranges::max(portals_, {}, &Portal::count).count + lanes - 1) / lanes;
    toward_.reserve(static_cast<std::size_t>(batches) * chunk_cells);

    Sweep sweep(pattern);
    for (int batch = 0; batch < batches; ++batch) {
        const auto each_source = [&](auto use) {
            for (int i = 0; i < std::ssize(portals_); ++i) {
                if (const int lane = i - portals_[i].first; lane / lanes == batch) {
                    use(portals_[i], lane % lanes);
                }
            }
        };
        sweep.clear();
        each_source([&](const Portal& source, int lane) { sweep.add_source(source.place, lane); });
        sweep.settle();
        each_source([&](const Portal& source, int lane) {
            for (int i = 0; i < source.count; ++i) {
                const int place = portals_[source.first + i].place;
                const int halves = coarse_straight * (pattern.costs[source.place] + pattern.costs[place]);
                between[source.row + i] = sweep.cost(place, lane) + halves;
            }
        });
        for (int place = 0; place < chunk_cells; ++place) {
            toward_.push_back(sweep.directions(place));
        }
    }
    unit_ = 1 + std::ranges::max(between) / UINT16_MAX;
    between_.resize(between.size());
    std::ranges::transform(between, between_.begin(), [unit = unit_](int cost) {
        return static_cast<std::uint16_t>(unit == 1 ? cost : (cost + unit - 1) / unit);
    });
}

void Tile::list_portals() {
    const ChunkMask open = ChunkMask::open_in(pattern_.costs);
    std::size_t row = 0;
    open.each_part([&](const ChunkMask& region) {
        const std::size_t first = portals_.size();
        for (std::uint8_t side = 0; side < 4; ++side) {
            for (unsigned rest = pattern_.crossings[side]; rest != 0; rest &= rest - 1) {
                const int along = std::countr_zero(rest);
                if (const int place = in_chunk(border_offset(side, along)); region.has(place)) {
                    portal_at_[side][along] = static_cast<std::uint8_t>(portals_.size());
                    portals_.push_back({.place = static_cast<std::uint8_t>(place), .side = side});
                }
            }
        }
        for (Portal& portal : std::span(portals_).subspan(first)) {
            portal.first = static_cast<std::uint8_t>(first);
            portal.count = static_cast<std::uint8_t>(portals_.size() - first);
            portal.row = static_cast<std::uint16_t>(row);
            row += portal.count;
        }
    });
    portals_.shrink_to_fit();
}

void Tile::follow(int portal, int place, auto use) const {
    static constexpr std::array<int, 8> strides{1, 17, 16, 15, -1, -17, -16, -15};
    const int lane = portal - portals_[portal].first;
    const auto field = std::span(toward_).subspan(static_cast<std::size_t>(lane / lanes) * chunk_cells);
    const int shift = 4 * (lane % lanes);
    for (const int end = portals_[portal].place; place != end;) {
        const auto step = static_cast<Direction>(field[place] >> shift & 7);
        use(step, place, place + strides[step]);
        place += strides[step];
    }
}

int Tile::cost_to(int portal, int place) const {
    int cost = coarse_straight * pattern_.costs[portals_[portal].place];
    follow(portal, place, [&](Direction step, int from, int to) {
        cost += (is_diagonal(step) ? coarse_diagonal : coarse_straight) * (pattern_.costs[from] + pattern_.costs[to]);
    });
    return cost;
}

void Tile::walk_to(int portal, int place, Route& route) const {
    follow(portal, place, [&](Direction step, int, int) { route.push_back(step); });
}

std::size_t Tile::bytes() const {
    return sizeof(Tile) + portals_.capacity() * sizeof(Portal) + between_.capacity() * sizeof(std::uint16_t) +
           toward_.capacity() * sizeof(std::uint32_t);
}

} // namespace croft
