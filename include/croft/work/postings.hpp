// Which shelves each cell is on, for all of a world's boards together.
//
// Few different lists of shelves are ever in use, so each is kept once, and a cell holds only its number.
#pragma once

#include <croft/core/cell_grid.hpp>

#include <map>
#include <span>

namespace croft {

class Postings {
public:
    /// A board's number, above that of one of its shelves.
    using Slot = std::uint32_t;
    static constexpr int board_shift = 24;

    explicit Postings(Size size) : list_at_(size) {}

    std::span<const Slot> at(Cell cell, Slot board) const {
        const std::vector<Slot>& slots = lists_[list_at_[cell]].slots;
        auto first = slots.begin();
        while (first != slots.end() && *first >> board_shift < board) {
            ++first;
        }
        auto last = first;
        while (last != slots.end() && *last >> board_shift == board) {
            ++last;
        }
        return {first, last};
    }
    bool any_near(Cell cell) const { return list_at_.used_near(cell); }
    void prefetch(Cell cell) const { __builtin_prefetch(&list_at_[cell]); }

    void set(Cell cell, Slot board, std::span<const Slot> slots);

private:
    struct List {
        std::vector<Slot> slots; ///< by board
        std::int64_t cells = 0;
    };

    CellGrid<std::uint32_t> list_at_;
    std::vector<List> lists_{1}; ///< the first is empty, and never goes
    std::map<std::vector<Slot>, std::uint32_t> numbers_{{{}, 0}};
    std::vector<std::uint32_t> unused_;
    std::vector<Slot> wanted_;
};

} // namespace croft
