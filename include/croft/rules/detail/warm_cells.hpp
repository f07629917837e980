// The cells that may be within reach of a hearth, so that what is put down anywhere else costs one bit to pass over.
// It keeps cells whose hearth has gone, and a loaded world does not. So it may only spare work that would do nothing.
#pragma once

#include <croft/rules/hearths.hpp>

namespace croft::detail {

class WarmCells {
public:
    explicit WarmCells(const World& world) : world_(world), cells_(world.size()) {}

    bool overlaps(Area area) const {
        bool found = false;
        area.each([&](Cell cell) { found = found || cells_.contains(cell); });
        return found;
    }
    void add_round(Area hearth) {
        hearth.grown(Hearths::reach).clipped(world_.size().area()).each([&](Cell cell) { cells_.insert(cell); });
    }
    /// For a world that has been loaded.
    void add_round(const Hearths& hearths) {
        hearths.each([this](ThingId hearth) { add_round(world_.things().area(hearth)); });
    }

private:
    const World& world_;
    CellFlags cells_;
};

} // namespace croft::detail
