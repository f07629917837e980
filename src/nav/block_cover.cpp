#include "block_cover.hpp"

namespace croft {

void BlockCover::reset(Hierarchy& hierarchy, Way way, Relief relief, Cell origin, Cell end) {
    hierarchy_ = &hierarchy;
    way_ = way;
    relief_ = relief;
    origin_ = origin;
    end_ = end;
    may_have_goal_ = nullptr;
    for (const std::size_t square : used_top_blocks_) {
        squares_[square] = 0;
    }
    used_top_blocks_.clear();
    squares_end_ = top_blocks_.cell_count();
    room_in(squares_, squares_end_);
    pieces_.clear();
    patch_count_ = 0;
}

const BlockCover::Piece& BlockCover::add(const Cell& cell, std::size_t square, int tier) {
    if (tier == top_tier) {
        used_top_blocks_.push_back(square);
    }
    const Block* block = block_for(cell, tier);
    while (block == nullptr) {
        const std::size_t parts = std::exchange(squares_end_, squares_end_ + 4);
        std::fill_n(room_in(squares_, squares_end_) + parts, 4, 0);
        squares_[square] = static_cast<std::int32_t>(parts);
        square = parts + part_around(cell, tier);
        block = block_for(cell, --tier);
    }
    squares_[square] = ~static_cast<std::int32_t>(pieces_.size());
    const int first_patch = std::exchange(patch_count_, patch_count_ + static_cast<int>(block->patches().size()));
    return pieces_.emplace_back(block, block_corner(cell, tier), side_of_tier(tier), first_patch);
}

/// Null if the search is to go through its parts.
const Block* BlockCover::block_for(Cell cell, int tier) {
    if (tier == 0) {
        return &hierarchy_->tile(cell, way_, relief_);
    }
    const Cell corner = block_corner(cell, tier);
    if (relief_ == Relief::flat || corner == block_corner(origin_, tier) || corner == block_corner(end_, tier)) {
        return nullptr;
    }
    // A short trip would use only a corner of a large block, and pay for all its portals.
    if (side_of_tier(tier) > steps_between(origin_, cell) + steps_between(cell, end_)) {
        return nullptr;
    }
    if (may_have_goal_ && may_have_goal_(corner, side_of_tier(tier))) {
        return nullptr;
    }
    return hierarchy_->block(cell, way_, tier);
}

} // namespace croft
