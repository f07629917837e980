// What a wall would shut in, found before it is built.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/nav/navigator.hpp>

namespace croft {

struct Pocket {
    struct Patch {
        Cell corner{};
        ChunkMask cells{};
    };

    std::vector<Patch> patches{}; ///< in reading order
    // These two leave out cells where walls are planned.
    std::int64_t cell_count = 0;
    bool at_edge = false; ///< whether it touches the edge of the map

    void each(auto&& use) const {
        for (const Patch& patch : patches) {
            patch.cells.each([&](int place) { use(patch.corner + chunk_offset(place)); });
        }
    }
};

struct Cut {
    /// Every part of the zone but the outside, which is the largest that touches the map's edge, or else the largest.
    std::vector<Pocket> pockets{};
    /// A cell of the outside that is beside what is closed, or else linked to it; none if nothing leads out of that.
    std::optional<Cell> way_out{};
};

/// What closing an area would do to its zone. All its cells must be open, and on one level. The time goes with the
/// pockets, not with the outside. Cells where other walls are `planned` count for nothing in choosing the outside.
Cut cut_by_closing(const Navigator& navigator, Area area, Way way, const CellGrid<bool>& planned);

inline Cut cut_by_closing(const Navigator& navigator, Cell cell, Way way, const CellGrid<bool>& planned) {
    return cut_by_closing(navigator, Area::of(cell), way, planned);
}

} // namespace croft
