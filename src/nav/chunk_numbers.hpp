// A number for each chunk that one search has come to, and 0 for the rest. It costs four bytes for each district of the
// map, and clearing it takes time only for the districts that were used.
#pragma once

#include <croft/nav/detail/zone_graph.hpp>

#include <vector>

namespace croft {

/// Cells are on the map.
class ChunkNumbers {
public:
    explicit ChunkNumbers(Size size)
        : across_(detail::in_districts(size).width), in_a_level_(across_ * detail::in_districts(size).height),
          lowest_(size.lowest), blocks_(detail::in_districts(size).cell_count()) {}

    std::uint32_t operator[](Cell cell) const { return numbers_[blocks_[block_of(cell)] + chunk_in_district(cell)]; }

    void set(Cell cell, std::uint32_t number) {
        std::uint32_t& block = blocks_[block_of(cell)];
        if (block == 0) {
            block = static_cast<std::uint32_t>(numbers_.size());
            numbers_.resize(numbers_.size() + district_chunks);
            used_.push_back(block_of(cell));
        }
        numbers_[block + chunk_in_district(cell)] = number;
    }

    void clear() {
        for (const int district : used_) {
            blocks_[district] = 0;
        }
        used_.clear();
        numbers_.resize(district_chunks);
    }

    std::size_t bytes() const { return (blocks_.size() + numbers_.size()) * sizeof(std::uint32_t); }

private:
    int block_of(Cell cell) const {
        return (cell.z - lowest_) * in_a_level_ + (cell.y >> district_shift) * across_ + (cell.x >> district_shift);
    }

    int across_;
    int in_a_level_;
    int lowest_;
    std::vector<std::uint32_t> blocks_; ///< by district: where its numbers begin. The first block is all zeros
    std::vector<std::uint32_t> numbers_ = std::vector<std::uint32_t>(district_chunks);
    std::vector<int> used_;
};

} // namespace croft
