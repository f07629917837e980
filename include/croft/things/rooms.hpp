// Which cells are indoors. A room is a joined set of up to `max_cells` open cells, with walls, doors or rock on every
// side. Water and the edge of the map enclose nothing. Rooms are derived from the map, and never saved.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/nav/navigator.hpp>

namespace croft {

enum class Climate : std::uint8_t { outdoors, indoors };

class Rooms {
public:
    static constexpr std::uint32_t max_cells = 400;

    explicit Rooms(const Navigator& navigator);

    bool any() const { return indoor_cells_ > 0; }
    Climate climate(Cell cell) const { return any() ? climates_[cell] : Climate::outdoors; }

    /// Follows the opening or closing of these cells, and gives the cells whose climate that changed.
    std::span<const Cell> update(std::span<const Cell> altered);
    void rebuild();
    void audit(Violations& violations) const;

private:
    /// Doors block animals, so a room is one of their zones.
    ZoneId zone(Cell cell) const { return navigator_.zones().zone(cell, Way::animal); }
    bool is_small(ZoneId zone) const { return zone && navigator_.zones().cells_in(zone) <= max_cells; }
    void survey(Cell first);
    void open_up(Cell first);
    void set(Cell cell, Climate climate);

    const Navigator& navigator_;
    CellGrid<Climate> climates_;
    std::int64_t indoor_cells_ = 0;
    std::vector<Cell> changed_;
};

} // namespace croft
