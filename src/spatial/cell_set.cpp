#include <croft/core/error.hpp>
#include <croft/spatial/cell_set.hpp>

namespace croft {
namespace {

constexpr std::uint64_t bit_at(int slot) {
    return std::uint64_t{1} << slot;
}

std::uint32_t allocate(auto& nodes, std::vector<std::uint32_t>& unused) {
    if (unused.empty()) {
        nodes.emplace_back();
        return static_cast<std::uint32_t>(nodes.size() - 1);
    }
    const std::uint32_t node = unused.back();
    unused.pop_back();
    return node;
}

} // namespace

CellSet::CellSet(Size size) : size_(size) {
    require(size.valid(), "a map is from 1 to 8192 cells a side");
    while (8 << top_shift_ < std::max(size.width, size.height)) {
        top_shift_ += 3;
    }
}

const CellSet::Block* CellSet::find_block(Cell cell) const {
    if (count_ == 0 || !size_.contains(cell)) {
        return nullptr;
    }
    std::uint32_t node = 0;
    for (int shift = top_shift_; shift >= block_shift; shift -= 3) {
        if ((branches_[node].used & bit_at(slot(cell, shift))) == 0) {
            return nullptr;
        }
        node = branches_[node].children[slot(cell, shift)];
    }
    return &blocks_[node];
}

CellSet::Bits CellSet::square_around(Cell centre) const {
    const Cell corner = centre - Cell{3, 3};
    const Cell first{corner.x & ~7, corner.y & ~7};
    const Block* home = find_block(first);
    const bool one_block = home != nullptr && (first.x & 63) != 56 && (first.y & 63) != 56;
    const auto square = [&](Cell cell) {
        const Block* block = one_block ? home : find_block(cell);
        return block != nullptr ? block->squares[slot(cell, 3)] : 0;
    };
    const Cell shift = corner - first;
    const Bits left_part = (0xffU >> shift.x) * 0x0101010101010101U;
    const auto band = [&](Cell left) {
        return (square(left) >> shift.x & left_part) | (square(left + Cell{8, 0}) << (8 - shift.x) & ~left_part);
    };
    return band(first) >> 8 * shift.y | band(first + Cell{0, 8}) << 8 << 8 * (7 - shift.y);
}

void CellSet::prefetch(Cell cell) const {
    if (const Block* block = find_block(cell)) {
        __builtin_prefetch(&block->used);
        __builtin_prefetch(&block->squares[slot(cell, 3)]);
    }
}

bool CellSet::contains(Cell cell) const {
    const Block* block = find_block(cell);
    return block != nullptr && (block->squares[slot(cell, 3)] & bit_at(slot(cell, 0))) != 0;
}

std::uint64_t CellSet::square(Cell corner) const {
    const Block* block = find_block(corner);
    return block != nullptr ? block->squares[slot(corner, 3)] : 0;
}

bool CellSet::insert(Cell cell) {
    require(size_.contains(cell), "the cell is off the map");
    if (branches_.empty()) {
        branches_.emplace_back();
    }
    std::uint32_t node = 0;
    for (int shift = top_shift_; shift >= block_shift; shift -= 3) {
        const int child = slot(cell, shift);
        if ((branches_[node].used & bit_at(child)) == 0) {
            const auto fresh =
                shift == block_shift ? allocate(blocks_, unused_blocks_) : allocate(branches_, unused_branches_);
            branches_[node].used |= bit_at(child);
            branches_[node].children[child] = fresh;
        }
        node = branches_[node].children[child];
    }
    Bits& square = blocks_[node].squares[slot(cell, 3)];
    const bool added = (square & bit_at(slot(cell, 0))) == 0;
    square |= bit_at(slot(cell, 0));
    blocks_[node].used |= bit_at(slot(cell, 3));
    count_ += added ? 1 : 0;
    return added;
}

bool CellSet::erase(Cell cell) {
    auto* block = const_cast<Block*>(find_block(cell));
    if (block == nullptr || (block->squares[slot(cell, 3)] & bit_at(slot(cell, 0))) == 0) {
        return false;
    }
    --count_;
    block->squares[slot(cell, 3)] ^= bit_at(slot(cell, 0));
    block->used ^= block->squares[slot(cell, 3)] == 0 ? bit_at(slot(cell, 3)) : 0;
    if (block->used != 0) {
        return true;
    }
    unused_blocks_.push_back(static_cast<std::uint32_t>(block - blocks_.data()));
    for (int emptied = block_shift; emptied <= top_shift_; emptied += 3) {
        std::uint32_t node = 0;
        for (int shift = top_shift_; shift > emptied; shift -= 3) {
            node = branches_[node].children[slot(cell, shift)];
        }
        branches_[node].used ^= bit_at(slot(cell, emptied));
        if (branches_[node].used != 0 || node == 0) {
            break;
        }
        unused_branches_.push_back(node);
    }
    return true;
}

void CellSet::move(Cell from, Cell to) {
    const bool one_square = ((from.x ^ to.x) | (from.y ^ to.y)) >> 3 == 0 && size_.contains(to);
    if (auto* block = one_square ? const_cast<Block*>(find_block(from)) : nullptr) {
        Bits& square = block->squares[slot(from, 3)];
        const Bits both = bit_at(slot(from, 0)) | bit_at(slot(to, 0));
        if ((square & both) == bit_at(slot(from, 0)) && from != to) {
            square ^= both;
            return;
        }
    }
    erase(from);
    insert(to);
}

int CellSet::move_within_block(Cell from, Cell to, bool leaves) {
    static_assert(block_side == 1 << block_shift);
    auto& block = const_cast<Block&>(*find_block(from));
    if (leaves) {
        block.squares[slot(from, 3)] ^= bit_at(slot(from, 0));
        block.used ^= block.squares[slot(from, 3)] == 0 ? bit_at(slot(from, 3)) : 0;
    }
    const bool added = (block.squares[slot(to, 3)] & bit_at(slot(to, 0))) == 0;
    block.squares[slot(to, 3)] |= bit_at(slot(to, 0));
    block.used |= bit_at(slot(to, 3));
    return (added ? 1 : 0) - (leaves ? 1 : 0);
}

void CellSet::each(const std::function<void(Cell)>& use, std::size_t most) const {
    if (count_ > 0) {
        gather(0, top_shift_, {}, most, use);
    }
}

std::vector<Cell> CellSet::cells(std::size_t most) const {
    std::vector<Cell> found;
    each([&](Cell cell) { found.push_back(cell); }, most);
    return found;
}

void CellSet::gather(std::uint32_t node, int shift, Cell origin, std::size_t& most,
                     const std::function<void(Cell)>& use) const {
    const auto each_bit = [&](Bits bits, Cell corner, int bit_shift, auto enter) {
        for (; bits != 0 && most > 0; bits &= bits - 1) {
            enter(std::countr_zero(bits), corner_of(corner, std::countr_zero(bits), bit_shift));
        }
    };
    each_bit(branches_[node].used, origin, shift, [&](int slot, Cell corner) {
        const std::uint32_t child = branches_[node].children[slot];
        if (shift > block_shift) {
            gather(child, shift - 3, corner, most, use);
            return;
        }
        each_bit(blocks_[child].used, corner, 3, [&](int square, Cell at) {
            each_bit(blocks_[child].squares[square], at, 0, [&](int, Cell cell) {
                --most;
                use(cell);
            });
        });
    });
}

} // namespace croft
