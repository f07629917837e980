// Where the streets of a town run.
//
// Rows of lots lie between streets that run east and west. Each pair of rows has its own cross streets, and every
// street is a little out of true, all by the world's seed. So the plan takes no memory, and no two towns have the same.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/random.hpp>

namespace croft {

class Streets {
public:
    /// The mean distance from one street to the next.
    static constexpr int pitch = 13;

    /// `middle` is in the lot [0, 0].
    Streets(std::uint64_t seed, Cell middle) : seed_(seed), origin_(middle - Cell{pitch / 2, pitch / 2}) {}

    /// Between its streets. It is from 11 to 13 cells a side.
    Area area_of(Cell lot) const {
        return {{cross_street(lot.x, lot.y) + 1, long_street(lot.y) + 1},
                {cross_street(lot.x + 1, lot.y) - 1, long_street(lot.y + 1) - 1}};
    }

    /// A street belongs to the lot to its south or east.
    Cell lot_at(Cell cell) const {
        // These guesses are never too far on.
        Cell lot{(cell.x - origin_.x) / pitch - 2, (cell.y - origin_.y) / pitch - 2};
        while (long_street(lot.y + 1) <= cell.y) {
            ++lot.y;
        }
        while (cross_street(lot.x + 1, lot.y) <= cell.x) {
            ++lot.x;
        }
        return lot;
    }

private:
    int chosen(int below, Cell place, std::uint64_t purpose) const {
        return Random(seed_ + purpose, pack_in_level({place.x & 0xffff, place.y & 0xffff})).below(below);
    }
    int long_street(int row) const { return origin_.y + pitch * row + chosen(2, {0, row}, 1); }
    int cross_street(int column, int row) const {
        const int pair = row >> 1;
        const int stagger = pair == 0 ? 0 : chosen(pitch - 1, {0, pair}, 2);
        return origin_.x + pitch * column + stagger + chosen(2, {column, pair}, 3);
    }

    std::uint64_t seed_;
    Cell origin_;
};

} // namespace croft
