// The blocks that one search goes through. It covers the ground that the search comes to with the largest that are at
// hand, down to tiles round the search's two ends, and keeps to its choice while other threads build more.
#pragma once

#include "hierarchy.hpp"
#include "room.hpp"

namespace croft {

class BlockCover {
public:
    struct Piece {
        const Block* block = nullptr;
        Cell corner;
        int side = 0;
        int first_patch = 0; ///< the patches of all the pieces are numbered in turn

        bool contains(Cell cell) const {
            return ((cell.x ^ corner.x) | (cell.y ^ corner.y)) < side && cell.z == corner.z;
        }
    };

    explicit BlockCover(Size size) : top_blocks_(in_top_blocks(size)) {}

    /// With flat relief there are only tiles.
    void reset(Hierarchy& hierarchy, Way way, Relief relief, Cell origin, Cell end);
    /// Until the next reset, it also goes down to tiles wherever `may_have_goal(corner, side)`.
    void look_into(std::function<bool(Cell, int)> may_have_goal) { may_have_goal_ = std::move(may_have_goal); }
    /// It is valid until the next call.
    const Piece& at(Cell cell) {
        std::size_t square = top_blocks_.index(top_block_of(cell));
        int tier = top_tier;
        for (; squares_[square] > 0; --tier) {
            square = squares_[square] + part_around(cell, tier);
        }
        return squares_[square] < 0 ? pieces_[~squares_[square]] : add(cell, square, tier);
    }
    int patch_count() const { return patch_count_; }

private:
    static int part_around(Cell cell, int tier) {
        const int shift = chunk_shift + tier - 1;
        return (cell.y >> shift & 1) * 2 + (cell.x >> shift & 1);
    }
    [[gnu::noinline]] const Piece& add(const Cell& cell, std::size_t square, int tier);
    const Block* block_for(Cell cell, int tier);

    Size top_blocks_;
    Hierarchy* hierarchy_ = nullptr;
    Way way_ = Way::colonist;
    Relief relief_ = Relief::real;
    Cell origin_;
    Cell end_;
    std::function<bool(Cell, int)> may_have_goal_;

    /// A tree of squares, starting with one for each top block. Each is 0 if the search has not come to it, the inverse
    /// of its piece's number, or else the place of the first of its four parts.
    std::vector<std::int32_t> squares_;
    std::size_t squares_end_ = 0;
    std::vector<std::size_t> used_top_blocks_;
    std::vector<Piece> pieces_;
    int patch_count_ = 0;
};

} // namespace croft
