#include "hierarchy.hpp"
#include "savings.hpp"

#include <croft/core/visitor.hpp>
#include <croft/nav/navigator.hpp>

namespace croft {
namespace {

constexpr int square_shift = 5;

Size in_squares(Size size) {
    return {((size.width - 1) >> square_shift) + 1, ((size.height - 1) >> square_shift) + 1, size.lowest, size.highest};
}

Cell square_of(Cell cell) {
    return {cell.x >> square_shift, cell.y >> square_shift, cell.z};
}

} // namespace

Navigator::Navigator(Map map) : map_(std::move(map)), zones_(map_), closed_at_(in_squares(map_.size())) {
    forget_routes();
    map_.take_edits(edits_);
    edits_ = std::vector<Map::Edit>();
}

Navigator::~Navigator() = default;

void Navigator::add_way(Way way) const {
    zones_.add(map_, way);
    hierarchy_->use(way);
}

void Navigator::forget_routes() {
    hierarchy_ = std::make_unique<Hierarchy>(map_);
    savings_ = std::make_unique<Savings>(map_);
    for (const Way way : ways_in_use()) {
        hierarchy_->use(way);
    }
}

std::span<const Map::Edit> Navigator::update() {
    zones_.update(map_);
    map_.take_edits(edits_);
    if (!edits_.empty()) {
        ++revision_;
    }
    for (const Map::Edit edit : edits_) {
        hierarchy_->forget_around(edit);
        savings_->take_in(edit);
        if (edit.ways_changed) {
            barrier_revision_ = revision_;
        }
        if (edit.closed) {
            closed_at_.edit(square_of(edit.cell)) = revision_;
        }
    }
    return edits_;
}

bool Navigator::may_have_closed(Area area, std::int64_t since) const {
    const Area squares = Area{square_of(area.min), square_of(area.max)}.clipped(in_squares(map_.size()).area());
    // Past this size, the asker can look at its own cells sooner than this could look at the squares.
    if (loaded_at_ > since || squares.cell_count() > area.width()) {
        return true;
    }
    bool closed = false;
    squares.each([&](Cell square) { closed = closed || closed_at_[square] > since; });
    return closed;
}

bool Navigator::reachable(Cell from, const Goal& goal, Way way) const {
    const ZoneId zone = zones_.zone(from, way);
    const ZoneId there = zones_.zone(goal.cell, way);
    if (!zone) {
        return false;
    }
    if (there || !goal.touch || !map_.size().contains(goal.cell)) {
        return there == zone;
    }
    return std::ranges::any_of(sides, [&](Cell side) { return zones_.zone(goal.cell + side, way) == zone; });
}

void Navigator::prepare(Way way) const {
    require(map_.edits().empty(), "update the navigator after editing its map");
    use(way);
    hierarchy_->build_all(way);
}

std::size_t Navigator::bytes() const {
    return map_.bytes() + zones_.bytes() + hierarchy_->bytes() + savings_->bytes();
}

void Navigator::fields(Visitor& visit) {
    visit("map", map_);
    visit("revision", revision_);
    visit("barrier_revision", barrier_revision_);
    if (visit.loading()) {
        zones_.rebuild(map_);
        closed_at_ = CellGrid<std::int64_t>(in_squares(map_.size()));
        loaded_at_ = barrier_revision_;
        forget_routes();
    }
}

} // namespace croft
