#include <croft/core/text.hpp>
#include <croft/things/rooms.hpp>

#include <set>

namespace croft {

Rooms::Rooms(const Navigator& navigator) : navigator_(navigator), climates_(navigator.map().size()) {
    rebuild();
}

void Rooms::rebuild() {
    const Size size = navigator_.map().size();
    climates_ = CellGrid<Climate>(size);
    indoor_cells_ = 0;
    std::set<ZoneId> surveyed;
    for (int chunk = 0; chunk < size.chunk_count(); ++chunk) {
        for (const Region& region : navigator_.zones().regions(chunk, Way::animal)) {
            if (const ZoneId zone = navigator_.zones().zone_of(region);
                is_small(zone) && surveyed.insert(zone).second) {
                survey(size.corner_of(chunk) + chunk_offset(region.cells.first()));
            }
        }
    }
}

std::span<const Cell> Rooms::update(std::span<const Cell> altered) {
    changed_.clear();
    std::set<ZoneId> surveyed;
    for (const Cell centre : altered) {
        for (const Cell cell : {centre, centre + sides[0], centre + sides[1], centre + sides[2], centre + sides[3]}) {
            if (const ZoneId here = zone(cell); !is_small(here)) {
                open_up(cell);
            } else if (surveyed.insert(here).second) {
                survey(cell);
            }
        }
    }
    return changed_;
}

/// Looks all round a small zone.
void Rooms::survey(Cell first) {
    const Map& map = navigator_.map();
    std::set<Cell> cells{first};
    bool enclosed = true;
    for (std::vector<Cell> stack{first}; !stack.empty();) {
        const Cell cell = stack.back();
        stack.pop_back();
        for (const Cell side : sides) {
            const Cell next = cell + side;
            if (!map.open(next, Way::animal)) {
                enclosed = enclosed && map.size().contains(next) && !map.open(next, Way::swimmer);
            } else if (cells.insert(next).second) {
                stack.push_back(next);
            }
        }
    }
    for (const Cell cell : cells) {
        set(cell, enclosed ? Climate::indoors : Climate::outdoors);
    }
}

/// Puts a cell that is in no small zone outdoors, and with it whatever is left of a room around it.
void Rooms::open_up(Cell first) {
    const auto is_stale = [&](Cell cell) {
        return navigator_.map().size().contains(cell) && climate(cell) == Climate::indoors && !is_small(zone(cell));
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
    const Rooms fresh(navigator_);
    bool same = fresh.indoor_cells_ == indoor_cells_;
    fresh.climates_.each([&](Cell cell, Climate indoors) { same = same && climate(cell) == indoors; });
    if (!same) {
        violations.emplace_back("the rooms are not those of the map");
    }
}

} // namespace croft
