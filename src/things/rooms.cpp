#include <croft/core/text.hpp>
#include <croft/things/rooms.hpp>

#include <set>

namespace croft {

namespace {

/// Any door blocks this way of moving, so a room is one of its zones, or a part of one that only links join to the
/// rest.
constexpr Way within_doors = Way::animal;

} // namespace

Rooms::Rooms(const Navigator& navigator, const Things& things)
    : navigator_(navigator), things_(things), climates_(navigator.map().size()) {
    rebuild();
}

ZoneId Rooms::zone(Cell cell) const {
    return navigator_.zones().zone(cell, within_doors);
}

bool Rooms::is_in_small_space(Cell cell) const {
    return navigator_.zones().is_in_small_space(cell, within_doors, max_cells);
}

/// The cells of a small space, in reading order.
std::vector<Cell> Rooms::joined_cells(Cell start) const {
    std::set<Cell> cells{start};
    // It goes by the zones and not the map, which may have been edited since.
    const ZoneId own = zone(start);
    for (std::vector<Cell> stack{start}; !stack.empty();) {
        const Cell cell = stack.back();
        stack.pop_back();
        for (const Cell side : sides) {
            if (zone(cell + side) == own && cells.insert(cell + side).second) {
                stack.push_back(cell + side);
            }
        }
    }
    return {cells.begin(), cells.end()};
}

RoomId Rooms::at(Cell cell) const {
    if (!navigator_.map().size().contains(cell) || climate(cell) == Climate::outdoors) {
        return {};
    }
    return {joined_cells(cell).front()};
}

std::vector<Cell> Rooms::cells(RoomId room) const {
    return room && at(*room.first) == room ? joined_cells(*room.first) : std::vector<Cell>{};
}

std::vector<ThingId> Rooms::contents(RoomId room) const {
    std::set<ThingId> found;
    for (const Cell cell : cells(room)) {
        things_.each_in(Area::of(cell), [&](ThingId thing) { found.insert(thing); });
        for (const Cell side : sides) {
            const ThingId beside = things_.at(cell + side, Form::fixture);
            if (beside && things_.kind(beside).is_large() && things_.kind(beside).cover.barrier == Barrier::wall) {
                found.insert(beside);
            }
        }
    }
    return {found.begin(), found.end()};
}

void Rooms::rebuild() {
    const Size size = navigator_.map().size();
    climates_ = CellGrid<Climate>(size);
    indoor_cells_ = 0;
    std::set<ZoneId> surveyed;
    for (int chunk = 0; chunk < size.chunk_count(); ++chunk) {
        for (const Region& region : navigator_.zones().regions(chunk, within_doors)) {
            if (const ZoneId zone = navigator_.zones().zone_of(region);
                navigator_.zones().cells_in(zone) <= max_cells && surveyed.insert(zone).second) {
                survey(size.corner_of(chunk) + chunk_offset(region.cells.first()));
            }
        }
    }
    // Any small space that is not a whole zone has the end of a link in it.
    for (const CellLink& link : navigator_.zones().links().all()) {
        for (const Cell end : {link.from, link.to}) {
            if (is_in_small_space(end)) {
                survey(end);
            }
        }
    }
}

std::span<const Cell> Rooms::update(std::span<const Cell> altered) {
    changed_.clear();
    std::set<ZoneId> surveyed;
    const bool zones_are_spaces = navigator_.zones().links().empty();
    for (const Cell centre : altered) {
        for (const Cell cell : {centre, centre + sides[0], centre + sides[1], centre + sides[2], centre + sides[3]}) {
            if (!is_in_small_space(cell)) {
                open_up(cell);
            } else if (!zones_are_spaces || surveyed.insert(zone(cell)).second) {
                survey(cell);
            }
        }
    }
    return changed_;
}

/// Looks all round a small space.
void Rooms::survey(Cell first) {
    const Map& map = navigator_.map();
    const std::vector<Cell> cells = joined_cells(first);
    const auto lets_the_outdoors_in = [&](Cell cell) {
        return !map.open(cell, within_doors) && (!map.size().contains(cell) || map.open(cell, Way::swimmer));
    };
    const bool enclosed = std::ranges::none_of(cells, [&](Cell cell) {
        return std::ranges::any_of(sides, [&](Cell side) { return lets_the_outdoors_in(cell + side); });
    });
    for (const Cell cell : cells) {
        set(cell, enclosed ? Climate::indoors : Climate::outdoors);
    }
}

/// Puts a cell that is in no small space outdoors, and with it whatever is left of a room around it.
void Rooms::open_up(Cell first) {
    const auto is_stale = [&](Cell cell) {
        return navigator_.map().size().contains(cell) && climate(cell) == Climate::indoors && !is_in_small_space(cell);
    };
    if (!is_stale(first)) {
        return;
    }
    for (std::vector<Cell> stack{first}; !stack.empty();) {
        const Cell cell = stack.back();
        stack.pop_back();
        if (is_stale(cell)) {
            set(cell, Climate::outdoors);
            std::ranges::for_each(sides, [&](Cell side) { stack.push_back(cell + side); });
        }
    }
}

void Rooms::set(Cell cell, Climate climate) {
    if (climates_[cell] != climate) {
        climates_.edit(cell) = climate;
        indoor_cells_ += climate == Climate::indoors ? 1 : -1;
        changed_.push_back(cell);
    }
}

void Rooms::audit(Violations& violations) const {
    const Rooms fresh(navigator_, things_);
    bool same = fresh.indoor_cells_ == indoor_cells_;
    fresh.climates_.each([&](Cell cell, Climate indoors) { same = same && climate(cell) == indoors; });
    if (!same) {
        violations.emplace_back("the rooms are not those of the map");
    }
}

} // namespace croft
