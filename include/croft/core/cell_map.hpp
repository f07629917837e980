// Values for a few cells, in reading order. It says at once that a cell has none, which is what most askers hear.
#pragma once

#include <croft/core/cell_flags.hpp>

#include <map>
#include <string_view>

namespace croft {

/// The rows whose turn it is, on every level, if a map is to be looked over once in `period` ticks.
constexpr Area band_of(Size size, Tick tick, Tick period) {
    const auto row = [&](Tick turn) { return static_cast<int>(turn * size.height / period); };
    return {{0, row(tick % period), size.lowest}, {size.width - 1, row(tick % period + 1) - 1, size.highest}};
}

template <class T>
class CellMap {
public:
    explicit CellMap(Size size) : size_(size), has_(size) {}

    bool empty() const { return has_.empty(); }
    bool contains(Cell cell) const { return has_.contains(cell); }
    /// Null if it has none.
    const T* find(Cell cell) const { return contains(cell) ? &at(cell) : nullptr; }
    T* find(Cell cell) { return contains(cell) ? &at(cell) : nullptr; }
    const T& at(Cell cell) const { return rows_.at(has_.row_of(cell)).at(cell.x); }
    T& at(Cell cell) { return rows_.at(has_.row_of(cell)).at(cell.x); }

    /// The cell must be on the map.
    T& operator[](Cell cell) {
        rows_.resize(has_.row_count());
        has_.insert(cell);
        return rows_[has_.row_of(cell)][cell.x];
    }

    /// Says whether there was one.
    bool erase(Cell cell) {
        if (!has_.erase(cell)) {
            return false;
        }
        rows_[has_.row_of(cell)].erase(cell.x);
        return true;
    }

    /// Calls `use(cell, value)` in reading order. It may erase that cell, and no other.
    void each_in(Area area, auto&& use) {
        if (empty() || area.empty()) {
            return;
        }
        area = area.clipped(size_.area());
        for (int z = area.min.z; z <= area.max.z; ++z) {
            for (int y = area.min.y; y <= area.max.y; ++y) {
                Row& row = rows_[has_.row_of({0, y, z})];
                for (auto next = row.lower_bound(area.min.x); next != row.end() && next->first <= area.max.x;) {
                    auto& [x, value] = *next++;
                    use(Cell{x, y, z}, value);
                }
            }
        }
    }
    void each(auto&& use) { each_in(size_.area(), use); }

    /// It is saved as a `std::map` from cells is.
    void visit_as(std::string_view name, Visitor& visit) {
        if (visit.loading()) {
            load(name, visit);
            return;
        }
        visit.group(name, [&] {
            visit.count(has_.size());
            each([&](Cell cell, T& value) {
                visit("key", cell);
                visit("value", value);
            });
        });
    }

private:
    using Row = std::map<int, T>;

    void load(std::string_view name, Visitor& visit) {
        std::map<Cell, T> values;
        each([&](Cell cell, T& value) { values.emplace(cell, std::move(value)); });
        visit(name, values);
        *this = CellMap(size_);
        for (auto& [cell, value] : values) {
            require(size_.contains(cell), "a saved cell is off the map");
            (*this)[cell] = std::move(value);
        }
    }

    Size size_;
    CellFlags has_;
    /// A tree for each row keeps a search to a few steps, each of which may wait for memory. Empty until first used.
    std::vector<Row> rows_;
};

} // namespace croft
