// Keeping the ground by a hearth clear of what would burn or spoil there.
#include <croft/core/spiral.hpp>
#include <croft/rules/clearing.hpp>

namespace croft {
namespace {

/// How many cells from where it is dropped an item may land.
constexpr int farthest_landing = 3;

} // namespace

void Clearing::mind_hearths(Setup& setup) {
    const auto is_at_risk = [this](Cell cell, Way way) {
        bool found = false;
        if (is_hot(cell)) {
            things_.each_in(Area::of(cell), [&](ThingId thing) {
                found = found || (carrying_.is_spare_for(thing, faction_of(way)) && is_too_hot(thing));
            });
        }
        return found;
    };
    const WorkId work = world_.work().add_work(carrying_off("clear_hearth", 1,
                                                            Offers::where(is_at_risk, [this] { return hot_.empty(); }),
                                                            [this](ThingId item) { return is_too_hot(item); }));
    things_.steer_drops([this](KindId kind, Cell cell) { return landing(kind, cell); });
    setup.on_change([this](const Change& change) {
        if (hearths_.kinds().contains(change.kind)) {
            review_heat(change.area());
        }
    });
    setup.explain_thing([this, work](ThingId thing) {
        const bool waits = !things_.holder(thing) && carrying_.is_spare(thing) && is_too_hot(thing) &&
                           things_.is_open_to_view(things_.owner(thing));
        return waits ? "too near a hearth, but " + world_.work().why_waiting(work, {things_.cell(thing)}, 0) : "";
    });
}

void Clearing::find_hot_cells() {
    hot_ = CellFlags(world_.size());
    for (const KindId kind : hearths_.kinds().kinds()) {
        things_.each_cell_of(kind, [&](Cell corner) {
            const Area heated = things_.area(things_.find_at(corner, kind)).grown(Hearths::reach);
            heated.clipped(world_.size().area()).each([&](Cell cell) { hot_.insert(cell); });
        });
    }
}

void Clearing::review_heat(Area hearth) {
    hearth.grown(Hearths::reach).clipped(world_.size().area()).each([&](Cell cell) {
        const bool hot = hearths_.heats(cell);
        if (hot == is_hot(cell)) {
            return;
        }
        if (hot) {
            hot_.insert(cell);
        } else {
            hot_.erase(cell);
        }
        touch_with_sides(cell);
    });
}

/// A tree by a hearth would be lit again each time that it was doused, so the hearth's owner fells it.
void Clearing::mark_kindling(Cell cell) {
    const ThingId tree = obstruction(cell);
    if (!tree || !hearths_.catches_fire(things_.kind_id(tree))) {
        return;
    }
    FactionId owner;
    things_.each_near(cell, Hearths::reach, [&](ThingId thing) {
        if (hearths_.kinds().contains(thing) && things_.owner(thing)) {
            owner = owner ? std::min(owner, things_.owner(thing)) : things_.owner(thing);
        }
    });
    if (owner) {
        mark_obstruction(cell, owner);
    }
}

/// What has been put right on the fire to cook is left until it is done.
bool Clearing::is_too_hot(ThingId item) const {
    const KindId kind = things_.kind_id(item);
    const Cell cell = things_.cell(item);
    return would_harm(kind, cell) &&
           (hearths_.catches_fire(kind) || hearths_.overcooks(kind) || !hearths_.is_in_one(cell));
}

/// The nearest cell where a kind is safe, and best of all one that nobody has reserved.
Cell Clearing::landing(KindId kind, Cell cell) const {
    const auto is_unsafe = [&](Cell at) {
        return would_harm(kind, at) || (world_.crowd().is_hazard(at) && hearths_.catches_fire(kind));
    };
    if (!is_unsafe(cell)) {
        return cell;
    }
    const Map& map = world_.map();
    Cell best = cell;
    spiral(cell, world_.size().area(), farthest_landing, [&](Cell at) {
        if (is_unsafe(at) || !map.open(at, any_walker) ||
            !walk_straight(map, any_walker, cell, at, any_cost, nullptr)) {
            return true;
        }
        if (best == cell || !is_reserved(at)) {
            best = at;
        }
        return is_reserved(at);
    });
    return best;
}

} // namespace croft
