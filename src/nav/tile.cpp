#include "tile.hpp"

#include "vectors.hpp"

#include <algorithm>

namespace croft {
namespace {

/// A sweep has a ring of blocked cells round its chunk.
constexpr int padded_side = chunk_side + 2;
constexpr int padded_cells = padded_side * padded_side;

constexpr int padded(int place) {
    return (place / chunk_side + 1) * padded_side + place % chunk_side + 1;
}

/// The cheapest walks within a chunk to eight sources at once, by sweeping it down and up until nothing improves.
/// A value is a cost above the three bits of the first step.
class Sweep {
public:
    static constexpr int lanes = 8;

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing the tables would take as long as filling them.
    [[gnu::always_inline]] explicit Sweep(const Pattern& pattern) {
        std::array<std::int32_t, padded_cells> costs{};
        for (int y = 0; y < chunk_side; ++y) {
            std::ranges::copy(std::span(pattern.costs).subspan(y * chunk_side, chunk_side),
                              &costs[padded(y * chunk_side)]);
        }
        for (Direction d = 0; d < 8; ++d) {
            const int length = is_diagonal(d) ? coarse_diagonal : coarse_straight;
            const int across = offsets[d].x;
            const int down = offsets[d].y * padded_side;
            for (int at = padded(0); at <= padded(chunk_cells - 1); ++at) {
                const int there = costs[at + across + down];
                const bool clear = std::min({there, costs[at + across], costs[at + down]}) != 0;
                steps_[d][at] = clear ? length * (costs[at] + there) << 3 | d : far;
            }
        }
        // Going by slanted lines, no cell needs the one just before it, so the processor can work on several at once.
        static constexpr auto slanted = [] {
            std::array<std::uint16_t, chunk_cells> order{};
            std::size_t count = 0;
            for (int line = 0; line < 3 * chunk_side; ++line) {
                for (int place = 0; place < chunk_cells; ++place) {
                    if (chunk_offset(place).x + 2 * chunk_offset(place).y == line) {
                        order[count++] = static_cast<std::uint16_t>(padded(place));
                    }
                }
            }
            return order;
        }();
        for (const std::uint16_t at : slanted) {
            open_[open_count_] = at;
            open_count_ += static_cast<int>(costs[at] != 0);
        }
    }

    void clear() {
        Lanes unreached;
        unreached.fill(far);
        values_.fill(unreached);
    }
    void add_source(int place, int lane) { values_[padded(place)][lane] = 0; }

    [[gnu::always_inline]] void settle() {
        pass<true>();
        while (pass<false>() && pass<true>()) {
        }
    }

    Coarse cost(int place, int lane) const { return values_[padded(place)][lane] >> 3; }
    /// For each lane, the directions of half a row from this place, four bits each.
    [[gnu::always_inline]] std::array<std::uint32_t, lanes> directions(int first) const {
        std::array<std::uint32_t, lanes> packed{};
        for (int x = 0; x < chunk_side / 2; ++x) {
#pragma GCC unroll 1
            for (int lane = 0; lane < lanes; ++lane) {
                packed[lane] |= static_cast<std::uint32_t>(values_[padded(first) + x][lane] & 7) << 4 * x;
            }
        }
        return packed;
    }

private:
    using Lanes = std::array<std::int32_t, lanes>;
    static constexpr std::int32_t far = 1 << 29;

    static constexpr int stride(int d) { return offsets[d].y * padded_side + offsets[d].x; }

    /// Says whether anything improved.
    template <bool Down>
    [[gnu::always_inline]] bool pass() {
        constexpr int first = Down ? 4 : 0;
        Lanes changed{};
        for (int i = 0; i < open_count_; ++i) {
            const int at = open_[Down ? i : open_count_ - 1 - i];
            const std::array costs{steps_[first][at], steps_[first + 1][at], steps_[first + 2][at],
                                   steps_[first + 3][at]};
            Lanes* own = &values_[at];
#pragma GCC unroll 1
            for (int lane = 0; lane < lanes; ++lane) {
                const auto by = [&](int d) { return (own[stride(first + d)][lane] & ~7) + costs[d]; };
                const std::int32_t before = (*own)[lane];
                const std::int32_t best = std::min(std::min(before, std::min(by(1), by(2))), std::min(by(0), by(3)));
                changed[lane] |= best ^ before;
                (*own)[lane] = best;
            }
        }
        return changed != Lanes{};
    }

    alignas(32) std::array<Lanes, padded_cells> values_;
    std::array<std::array<std::int32_t, padded_cells>, 8> steps_;
    std::array<std::uint16_t, chunk_cells + 1> open_;
    int open_count_ = 0;
};

} // namespace

Tile::Tile(Pattern pattern) : pattern_(std::move(pattern)) {
    // Taking one off turns a blocked cell into the dearest.
    std::uint8_t below_cheapest = UINT8_MAX;
    std::uint8_t dearest = 0;
    for (const std::uint8_t cost : pattern_.costs) {
        below_cheapest = std::min(below_cheapest, static_cast<std::uint8_t>(cost - 1));
        dearest = std::max(dearest, cost);
    }
    cost_range_ = {below_cheapest + 1, dearest};
    is_plain_ = cost_range_.is_even() && !std::ranges::contains(pattern_.costs, 0);
    find_portals();
    if (patches_.empty()) {
        return;
    }
    fields_.resize(std::ranges::max(patches_, {}, &BlockPatch::count).count);
    sweep_to_portals();
    if (cost_range_.is_even()) {
        walks_.resize(portal_count() * fields_.size());
        for (const BlockPatch& patch : patches_) {
            pack_walks(patch);
        }
    }
}

void Tile::find_portals() {
    std::vector<Portal> found;
    const auto add = [&](Cell at, int step) -> Portal& {
        return found.emplace_back(static_cast<std::uint8_t>(at.x), static_cast<std::uint8_t>(at.y),
                                  static_cast<Direction>(step));
    };
    found.reserve(std::popcount(std::bit_cast<std::uint64_t>(pattern_.crossings)) + pattern_.links.size());
    for (int side = 0; side < 4; ++side) {
        unsigned rank = 0;
        for (unsigned rest = pattern_.crossings[side]; rest != 0; rest &= rest - 1) {
            const int along = std::countr_zero(rest);
            Portal& added = add(border_offset(side, along), 2 * side);
            added.rank = rank++ & 15U;
            added.wide = pattern_.wide[side] >> along & 1U;
        }
    }
    for (const Pattern::LinkEnd link : pattern_.links) {
        add(chunk_offset(link.place), link.step);
    }
    std::vector<int> regions(found.size());
    int number = 0;
    ChunkMask::open_in(pattern_.costs).each_part([&](const ChunkMask& region) {
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (region.has(in_chunk(found[i].offset()))) {
                regions[i] = number;
            }
        }
        ++number;
    });
    list_portals(found, regions);
    for (BlockPatch& patch : patches_) {
        add_rows(patch, 0);
    }
}

/// Patches do not touch, so each lane serves a portal of every patch.
void Tile::sweep_to_portals() {
    run_vectorised([this] {
        Sweep sweep(pattern_);
        const auto fields = static_cast<int>(fields_.size());
        for (int first = 0; first < fields; first += Sweep::lanes) {
            const auto each_source = [&](auto use) {
                for (const BlockPatch& patch : patches_) {
                    for (int lane = 0; lane < std::min(Sweep::lanes, patch.count - first); ++lane) {
                        use(patch, portals(patch)[first + lane], lane);
                    }
                }
            };
            sweep.clear();
            each_source(
                [&](const BlockPatch&, Portal source, int lane) { sweep.add_source(in_chunk(source.offset()), lane); });
            sweep.settle();
            each_source([&](const BlockPatch& patch, Portal source, int lane) {
                Coarse* costs = row_to_fill(patch, first + lane);
                for (int i = 0; i < patch.count; ++i) {
                    const Portal other = portals(patch)[i];
                    costs[i] =
                        half_crossing(source) + sweep.cost(in_chunk(other.offset()), lane) + half_crossing(other);
                }
                costs[first + lane] = coarse_far;
            });
            for (int y = 0; y < chunk_side; ++y) {
                const auto left = sweep.directions(y * chunk_side);
                const auto right = sweep.directions(y * chunk_side + chunk_side / 2);
                for (int lane = 0; lane < std::min(Sweep::lanes, fields - first); ++lane) {
                    fields_[first + lane][y] = std::uint64_t{right[lane]} << 32 | left[lane];
                }
            }
        }
    });
}

void Tile::pack_walks(const BlockPatch& patch) {
    static_assert(std::endian::native == std::endian::little, "a word's lowest byte is taken to be its first");
    for (int from = 0; from < patch.count; ++from) {
        for (int to = from + 1; to < patch.count; ++to) {
            // Shifting each run in from below leaves the last one first, which is the order of the walk back.
            std::uint64_t back = 0;
            int runs = 0;
            Direction last = first_link_step;
            follow(patch, to, in_chunk(portals(patch)[from].offset()), [&](Direction step, int, int) {
                const bool turns = step != std::exchange(last, step);
                back = turns ? back << 8 | PackedRun::of(step).bits : back + PackedRun::of(0).bits;
                runs += static_cast<int>(turns);
            });
            if (runs > 0 && runs <= 8) {
                constexpr std::uint64_t turn_round = 0x0404040404040404;
                const int unused = 64 - 8 * runs;
                walks_[walk_index(patch, from, to)] = std::byteswap(back) >> unused;
                walks_[walk_index(patch, to, from)] = back ^ turn_round >> unused;
            }
        }
    }
}

std::optional<std::uint16_t> Tile::patch_in(const ChunkMask& region) const {
    for (std::size_t number = 0; number < patches_.size(); ++number) {
        if (region.has(in_chunk(portals(patches_[number])->offset()))) {
            return static_cast<std::uint16_t>(number);
        }
    }
    return std::nullopt;
}

std::size_t Tile::bytes_with_walks() const {
    return bytes() + sizeof(Tile) - sizeof(Block) + bytes_in(fields_) + bytes_in(walks_) + bytes_in(pattern_.links);
}

} // namespace croft
