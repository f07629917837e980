#include "tiles.hpp"

#include <croft/core/visitor.hpp>
#include <croft/nav/navigator.hpp>

namespace croft {

Navigator::Navigator(Map map) : map_(std::move(map)), zones_(map_), tiles_(std::make_unique<Tiles>(map_)) {
    map_.take_edits(edits_);
    edits_ = std::vector<Map::Edit>();
}

Navigator::~Navigator() = default;

std::span<const Map::Edit> Navigator::update() {
    zones_.update(map_);
    map_.take_edits(edits_);
    revision_ += edits_.empty() ? 0 : 1;
    for (const Map::Edit edit : edits_) {
        tiles_->forget_around(edit.cell);
        barrier_revision_ = edit.ways_changed ? revision_ : barrier_revision_;
    }
    return edits_;
}

bool Navigator::reachable(Cell from, Goal goal, Way way) const {
    const ZoneId zone = zones_.zone(from, way);
    if (!zone || !map_.size().contains(goal.cell)) {
        return false;
    }
    if (!goal.touch || map_.open(goal.cell, way)) {
        return zones_.zone(goal.cell, way) == zone;
    }
    return std::ranges::any_of(sides, [&](Cell side) { return zones_.zone(goal.cell + side, way) == zone; });
}

void Navigator::prepare(Way way) const {
    require(map_.edits().empty(), "update the navigator after editing its map");
    for (int chunk = 0; chunk < map_.size().chunk_count(); ++chunk) {
        tiles_->at(chunk, way);
    }
}

std::size_t Navigator::bytes() const {
    return map_.bytes() + zones_.bytes() + tiles_->bytes();
}

void Navigator::fields(Visitor& visit) {
    visit("map", map_);
    visit("revision", revision_);
    visit("barrier_revision", barrier_revision_);
    if (visit.loading()) {
        zones_.rebuild(map_);
        tiles_ = std::make_unique<Tiles>(map_);
    }
}

} // namespace croft
