#include "tiles.hpp"

#include <croft/core/visitor.hpp>
#include <croft/nav/navigator.hpp>

namespace croft {
namespace {

constexpr int square_shift = 5;

Size in_squares(Size size) {
    return {(size.width >> square_shift) + 1, (size.height >> square_shift) + 1};
}

Cell square_of(Cell cell) {
    return {cell.x >> square_shift, cell.y >> square_shift};
}

} // namespace

Navigator::Navigator(Map map)
    : map_(std::move(map)), zones_(map_), tiles_(std::make_unique<Tiles>(map_)),
      closed_at_(in_squares(map_.size()).cell_count()) {
    map_.take_edits(edits_);
    edits_ = std::vector<Map::Edit>();
}

Navigator::~Navigator() = default;

std::span<const Map::Edit> Navigator::update() {
    zones_.update(map_);
    map_.take_edits(edits_);
    revision_ += edits_.empty() ? 0 : 1;
    for (const Map::Edit edit : edits_) {
        tiles_->forget_around(edit);
        barrier_revision_ = edit.ways_changed ? revision_ : barrier_revision_;
        if (edit.closed) {
            closed_at_[in_squares(map_.size()).index(square_of(edit.cell))] = revision_;
        }
    }
    return edits_;
}

bool Navigator::may_have_closed(Area area, std::int64_t since) const {
    const Size squares = in_squares(map_.size());
    const Area covered = Area{square_of(area.min), square_of(area.max)}.clipped(squares.area());
    bool closed = covered.cell_count() > area.width();
    if (!closed) {
        covered.each([&](Cell square) { closed = closed || closed_at_[squares.index(square)] > since; });
    }
    return closed;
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
        std::ranges::fill(closed_at_, barrier_revision_);
        tiles_ = std::make_unique<Tiles>(map_);
    }
}

} // namespace croft
