// Which ground each cell has: a directory of districts, each with a page of ids.
//
// A page is copied when it is written to while anyone else holds it. So districts that are all of one ground share a
// page, and a copy of the whole, which another thread may read, costs only the directory. That has a ring of districts
// around each level, so that the cells just off the map can be read like any others.
#pragma once

#include <croft/map/detail/ground_table.hpp>

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <tuple>

namespace croft::detail {

struct GroundPage {
    std::array<GroundId, district_cells> ids{};
    /// If so, all its cells that are on the map have one ground.
    bool uniform = false;
};

constexpr int in_district(Cell cell) {
    return (cell.y & (district_side - 1)) << district_shift | (cell.x & (district_side - 1));
}
constexpr Cell district_corner(Cell cell) {
    return {cell.x & -district_side, cell.y & -district_side, cell.z};
}
/// The district around a cell. It may overhang the map.
constexpr Area district_area(Cell cell) {
    return {district_corner(cell), district_corner(cell) + Cell{district_side - 1, district_side - 1}};
}
/// A map with a cell for each district of this one.
constexpr Size in_districts(Size size) {
    return {(size.width + district_side - 1) >> district_shift, (size.height + district_side - 1) >> district_shift,
            size.lowest, size.highest};
}
constexpr Cell district_of(Cell cell) {
    return {cell.x >> district_shift, cell.y >> district_shift, cell.z};
}

class GroundPages {
public:
    /// The pages of one level. It is valid until they are written to.
    struct Level {
        const std::shared_ptr<GroundPage>* first = nullptr;
        std::ptrdiff_t across = 0;

        [[gnu::always_inline]] const GroundPage& page(Cell cell) const {
            return *first[(cell.y >> district_shift) * across + (cell.x >> district_shift)];
        }
        [[gnu::always_inline]] const GroundId& operator[](Cell cell) const { return page(cell).ids[in_district(cell)]; }
    };

    /// Every cell is `off_the_map` at first.
    explicit GroundPages(Size size);

    Size size() const { return size_; }
    [[gnu::always_inline]] Level level(int z) const { return {pages_.data() + place({0, 0, z}), across_}; }
    [[gnu::always_inline]] const GroundId& operator[](Cell cell) const {
        return pages_[place(cell)]->ids[in_district(cell)];
    }

    void set(Cell cell, GroundId id);
    void fill(GroundId id);
    /// Sets every cell, asking for each row in reading order, by its first cell.
    void fill(const std::function<void(Cell, std::span<GroundId>)>& fill_row);
    /// Sets the bit of each id that some cell has.
    void mark_used(std::vector<bool>& used) const;

    std::size_t bytes() const;

private:
    /// The pages that are all of one ground, by it and by how much of them is on the map.
    using Uniform = std::map<std::tuple<GroundId, int, int>, std::shared_ptr<GroundPage>>;

    [[gnu::always_inline]] std::size_t place(Cell cell) const {
        return cell.z * per_level_ + (cell.y >> district_shift) * across_ + (cell.x >> district_shift) + origin_;
    }
    void set_uniform(Cell corner, GroundId id, Uniform& known);
    void set_district(Cell corner, std::span<const GroundId> band, Uniform& known);

    Size size_;
    std::ptrdiff_t across_;
    std::ptrdiff_t per_level_;
    std::ptrdiff_t origin_;
    std::vector<std::shared_ptr<GroundPage>> pages_;
};

} // namespace croft::detail
