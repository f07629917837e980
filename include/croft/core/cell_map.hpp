// Values for a few cells, in reading order. It says at once that a cell has none, which is what most askers hear.
#pragma once

#include <croft/core/cell_grid.hpp>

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

    bool empty() const { return values_.empty(); }
    bool contains(Cell cell) const { return !empty() && size_.contains(cell) && has_[cell]; }
    /// Null if it has none.
    const T* find(Cell cell) const { return contains(cell) ? &values_.at(cell) : nullptr; }
    T* find(Cell cell) { return contains(cell) ? &values_.at(cell) : nullptr; }
    const T& at(Cell cell) const { return values_.at(cell); }
    T& at(Cell cell) { return values_.at(cell); }

    /// The cell must be on the map.
    T& operator[](Cell cell) {
        has_.edit(cell) = true;
        return values_[cell];
    }

    /// Says whether there was one.
    bool erase(Cell cell) {
        if (!contains(cell)) {
            return false;
        }
        has_.edit(cell) = false;
        values_.erase(cell);
        return true;
    }

    /// Calls `use(cell, value)` in reading order. It may erase that cell, and no other.
    void each_in(Area area, auto&& use) {
        if (empty() || area.empty()) {
            return;
        }
        for (int z = std::max(area.min.z, size_.lowest); z <= std::min(area.max.z, size_.highest); ++z) {
            auto next = values_.lower_bound({area.min.x, area.min.y, z});
            while (next != values_.end() && next->first <= Cell{area.max.x, area.max.y, z}) {
                if (auto& [cell, value] = *next++; area.contains(cell)) {
                    use(Cell(cell), value);
                }
            }
        }
    }
    void each(auto&& use) { each_in(size_.area(), use); }

    /// It is saved as a `std::map` is.
    void visit_as(std::string_view name, auto& visit) {
        visit(name, values_);
        if (visit.loading()) {
            has_ = CellGrid<bool>(size_);
            for (const auto& [cell, value] : values_) {
                require(size_.contains(cell), "a saved cell is off the map");
                has_.edit(cell) = true;
            }
        }
    }

private:
    Size size_;
    CellGrid<bool> has_;
    std::map<Cell, T> values_;
};

} // namespace croft
