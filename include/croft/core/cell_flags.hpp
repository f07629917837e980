// A set of cells, as a bit for each cell of the rows that have had any. It is for sets that are asked about often, and
// listed by area. To search by distance, use a CellSet.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/visitor.hpp>

#include <bit>

namespace croft {

class CellFlags {
public:
    explicit CellFlags(Size size) : size_(size) {}

    bool empty() const { return count_ == 0; }
    std::size_t size() const { return count_; }
    bool contains(Cell cell) const {
        if (empty() || !size_.contains(cell)) {
            return false;
        }
        const Row& row = rows_[row_of(cell)];
        return !row.empty() && (row[cell.x / word_bits] & bit_of(cell)) != 0;
    }

    /// The cell must be on the map.
    void insert(Cell cell) {
        if (contains(cell)) {
            return;
        }
        rows_.resize(row_count());
        Row& row = rows_[row_of(cell)];
        row.resize((size_.width + word_bits - 1) / word_bits);
        row[cell.x / word_bits] |= bit_of(cell);
        ++count_;
    }

    /// Says whether it was there.
    bool erase(Cell cell) {
        if (!contains(cell)) {
            return false;
        }
        rows_[row_of(cell)][cell.x / word_bits] &= ~bit_of(cell);
        --count_;
        return true;
    }

    /// Calls `use(cell)` in reading order. It may erase that cell, and no other.
    void each_in(Area area, auto&& use) const {
        area = area.clipped(size_.area());
        if (empty() || area.empty()) {
            return;
        }
        for (int z = area.min.z; z <= area.max.z; ++z) {
            for (int y = area.min.y; y <= area.max.y; ++y) {
                each_in_row({area.min.x, y, z}, area.max.x, use);
            }
        }
    }

    /// It is saved as a `std::map` from cells to `true` is. A snapshot in the background lists a copy.
    void fields(Visitor& visit) {
        if (visit.loading()) {
            load(visit);
        } else if (visit.defers()) {
            visit.defer([copy = *this](Visitor& later) { copy.write(later); });
        } else {
            write(visit);
        }
    }

    // For whoever keeps something of its own for each row.
    std::size_t row_count() const { return static_cast<std::size_t>(size_.height) * size_.levels(); }
    std::size_t row_of(Cell cell) const {
        return static_cast<std::size_t>(cell.z - size_.lowest) * size_.height + cell.y;
    }

private:
    using Row = std::vector<std::uint64_t>;
    static constexpr int word_bits = 64;

    static std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << cell.x % word_bits; }

    void each_in_row(Cell first, int last_x, auto&& use) const {
        const Row& row = rows_[row_of(first)];
        for (int word = first.x / word_bits; !row.empty() && word <= last_x / word_bits; ++word) {
            for (std::uint64_t bits = row[word]; bits != 0; bits &= bits - 1) {
                if (const int x = word * word_bits + std::countr_zero(bits); x >= first.x && x <= last_x) {
                    use(Cell{x, first.y, first.z});
                }
            }
        }
    }

    void write(Visitor& visit) const {
        visit.count(count_);
        each_in(size_.area(), [&](Cell cell) {
            bool flag = true;
            visit("key", cell);
            visit("value", flag);
        });
    }

    void load(Visitor& visit) {
        const std::size_t count = visit.count(count_);
        *this = CellFlags(size_);
        for (std::size_t i = 0; i < count; ++i) {
            Cell cell;
            bool flag = true;
            visit("key", cell);
            visit("value", flag);
            require(size_.contains(cell), "a saved cell is off the map");
            insert(cell);
        }
    }

    Size size_;
    std::vector<Row> rows_; ///< empty until first used, as is each row
    std::size_t count_ = 0;
};

} // namespace croft
