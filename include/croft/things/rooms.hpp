// Which cells are indoors. A room is a joined set of up to `max_cells` open cells, with walls, doors or rock on every
// side. Water and the edge of the map enclose nothing, and links are ignored. Rooms are derived from the map, and never
// saved.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/nav/navigator.hpp>
#include <croft/things/things.hpp>

#include <set>

namespace croft {

enum class Climate : std::uint8_t { outdoors, indoors };

/// A room is known by its first cell in reading order. So its id is the same on every machine and after loading, may be
/// saved, and lasts while that cell is its first.
struct RoomId {
    std::optional<Cell> first{};

    friend auto operator<=>(const RoomId&, const RoomId&) = default;
    explicit operator bool() const { return first.has_value(); }

    void fields(auto& visit) { visit("first", first); }
};

class Rooms {
public:
    static constexpr std::uint32_t max_cells = 400;

    Rooms(const Navigator& navigator, const Things& things);

    bool any() const { return indoor_cells_ > 0; }
    Climate climate(Cell cell) const { return any() ? climates_[cell] : Climate::outdoors; }
    /// None if the cell is outdoors, or is a wall or a door.
    RoomId at(Cell cell) const;
    /// In reading order; none if there is no such room now.
    std::vector<Cell> cells(RoomId room) const;
    /// What is on those cells, and the large things that block cells beside them and so stand in or face the room.
    std::vector<ThingId> contents(RoomId room) const;

    // The world calls these.

    /// Follows the opening or closing of these cells, and gives the cells whose climate that changed.
    std::span<const Cell> update(std::span<const Cell> altered);
    void rebuild();
    void audit(Violations& violations) const;

private:
    ZoneId zone(Cell cell) const;
    bool is_in_small_space(Cell cell) const;
    std::vector<Cell> joined_cells(Cell start) const;
    void survey(Cell first);
    void open_up(Cell first);
    void set(Cell cell, Climate climate);

    const Navigator& navigator_;
    const Things& things_;
    CellGrid<Climate> climates_;
    std::int64_t indoor_cells_ = 0;
    std::vector<Cell> changed_;
};

} // namespace croft
