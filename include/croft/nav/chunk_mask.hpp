// A set of cells of one chunk, a bit each, so that flooding a chunk is a few dozen shifts.
#pragma once

#include <croft/core/cell.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace croft {

/// Cells are named by their `in_chunk` place.
class ChunkMask {
public:
    static ChunkMask of(int place) {
        ChunkMask mask;
        mask.add(place);
        return mask;
    }

    /// The cells of an area that are in the chunk with this corner.
    static ChunkMask of(Area area, Cell corner) {
        ChunkMask mask;
        if (const Area part = area.clipped(chunk_area(corner)).moved(Cell{} - corner); !part.empty()) {
            const Word row = ((Word{1} << part.width()) - 1) << part.min.x;
            for (int y = part.min.y; y <= part.max.y; ++y) {
                mask.words_[y >> 2] |= row << (y & 3) * chunk_side;
            }
        }
        return mask;
    }
    /// The cells whose cost is not 0.
    static ChunkMask open_in(const std::array<std::uint8_t, chunk_cells>& costs) {
        ChunkMask mask;
        for (int word = 0; word < 4; ++word) {
            Word bits = 0;
            for (int place = 63; place >= 0; --place) {
                bits += bits + (costs[word * 64 + place] != 0 ? 1 : 0);
            }
            mask.words_[word] = bits;
        }
        return mask;
    }

    friend bool operator==(const ChunkMask&, const ChunkMask&) = default;
    friend ChunkMask operator&(ChunkMask a, const ChunkMask& b) {
        return a.each_word(b, [](Word x, Word y) { return x & y; });
    }
    friend ChunkMask operator|(ChunkMask a, const ChunkMask& b) {
        return a.each_word(b, [](Word x, Word y) { return x | y; });
    }
    friend ChunkMask operator-(ChunkMask a, const ChunkMask& b) {
        return a.each_word(b, [](Word x, Word y) { return x & ~y; });
    }

    bool has(int place) const { return (words_[place >> 6] >> (place & 63) & 1) != 0; }
    void add(int place) { words_[place >> 6] |= Word{1} << (place & 63); }
    /// A quarter of the chunk, as an 8x8 bitmap. Its corner is at [0 or 8, 0 or 8].
    void add_square(Cell corner, std::uint64_t cells) {
        for (int row = corner.y; cells != 0; ++row, cells >>= 8) {
            words_[row >> 2] |= (cells & 0xff) << ((row & 3) * chunk_side + corner.x);
        }
    }
    bool any() const { return (words_[0] | words_[1] | words_[2] | words_[3]) != 0; }

    int count() const {
        return std::popcount(words_[0]) + std::popcount(words_[1]) + std::popcount(words_[2]) +
               std::popcount(words_[3]);
    }

    /// The mask must not be empty.
    int first() const {
        int word = 0;
        while (words_[word] == 0) {
            ++word;
        }
        return word * 64 + std::countr_zero(words_[word]);
    }

    void each(auto&& use) const {
        for (int word = 0; word < 4; ++word) {
            for (Word bits = words_[word]; bits != 0; bits &= bits - 1) {
                use(word * 64 + std::countr_zero(bits));
            }
        }
    }

    /// With the four side neighbours of each cell.
    ChunkMask grown() const {
        ChunkMask out;
        for (int i = 0; i < 4; ++i) {
            const Word w = words_[i];
            out.words_[i] = w | (w & ~east_column) << 1 | (w & ~west_column) >> 1 | w << 16 | w >> 16 |
                            (i > 0 ? words_[i - 1] >> 48 : 0) | (i < 3 ? words_[i + 1] << 48 : 0);
        }
        return out;
    }

    /// The cells of this mask that are joined to `place`. Gives the whole mask as soon as `enough` is all joined.
    ChunkMask flood(int place, const ChunkMask& enough) const {
        ChunkMask reached = of(place);
        while ((enough - reached).any()) {
            const ChunkMask wider = reached.grown() & *this;
            if (wider == reached) {
                return reached;
            }
            reached = wider;
        }
        return *this;
    }

    /// Each joined part of the mask, in the order of their first cells.
    void each_part(auto&& use) const {
        for (ChunkMask rest = *this; rest.any();) {
            const ChunkMask part = rest.flood(rest.first(), rest);
            use(part);
            rest = rest - part;
        }
    }

    /// The cells of the chunk toward `sides[side]` that touch this mask.
    ChunkMask across(int side) const {
        ChunkMask out;
        if (side == 1) {
            out.words_[0] = words_[3] >> 48;
        } else if (side == 3) {
            out.words_[3] = words_[0] << 48;
        } else {
            out.each_word(*this,
                          [&](Word, Word w) { return side == 0 ? (w & east_column) >> 15 : (w & west_column) << 15; });
        }
        return out;
    }

private:
    using Word = std::uint64_t;
    static constexpr Word west_column = 0x0001000100010001;
    static constexpr Word east_column = west_column << 15;

    ChunkMask& each_word(const ChunkMask& other, auto combine) {
        for (int i = 0; i < 4; ++i) {
            words_[i] = combine(words_[i], other.words_[i]);
        }
        return *this;
    }

    std::array<Word, 4> words_{};
};

} // namespace croft
