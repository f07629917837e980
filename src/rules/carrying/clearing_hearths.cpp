// Keeping the ground by a hearth clear of what would burn or spoil there.
#include <croft/core/spiral.hpp>
#include <croft/rules/clearing.hpp>

namespace croft {
namespace {

/// How many cells from where it is dropped an item may land.
constexpr int farthest_landing = 3;

} // namespace

void Clearing::mind_hearths(Setup& setup) {
    Offers offers = Offers::where([this](Cell cell, Way way) { return is_at_risk(cell, faction_of(way)); },
                                  [this] { return hot_.empty(); });
    offers.depends_on = Interest{.kinds = hearths_.kinds()};
    offers.only_on = Form::item;
    offers.only_near = [this](Cell cell) { return is_hot_in(chunk_area(chunk_corner(cell))); };
    const WorkId work = world_.work().add_work(
        carrying_off("clear_hearth", 1, offers, [this](KindId kind, Cell cell) { return is_too_hot(kind, cell); }));
    things_.steer_drops([this](KindId kind, Cell cell) { return landing(kind, cell); },
                        {.name = "clearing", .scope = Scope::local});
    setup.on_change({.kinds = hearths_.kinds()}, [this](const Change& change) { review_heat(change.area()); });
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

bool Clearing::is_hot_in(Area area) const {
    bool found = false;
    hot_.each_in(area, [&](Cell) { found = true; });
    return found;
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
    const auto note_owner = [&](ThingId hearth) {
        if (things_.owner(hearth)) {
            owner = owner ? std::min(owner, things_.owner(hearth)) : things_.owner(hearth);
        }
        return false;
    };
    Area::of(cell).grown(Hearths::reach).clipped(world_.size().area()).each([&](Cell at) {
        hearths_.kinds().at(at, note_owner);
    });
    if (owner) {
        mark_obstruction(cell, owner);
    }
}

/// What has been put right on the fire to cook is left until it is done.
bool Clearing::is_too_hot(KindId kind, Cell cell) const {
    return would_harm(kind, cell) &&
           (hearths_.catches_fire(kind) || hearths_.overcooks(kind) || !hearths_.is_in_one(cell));
}

bool Clearing::is_at_risk(Cell cell, FactionId faction) const {
    if (!is_hot(cell)) {
        return false;
    }
    bool found = false;
    things_.each_item_kind_at(cell, [&](KindId kind) {
        found = found || (is_too_hot(kind, cell) && carrying_.spare().find_for(faction, cell, kind));
    });
    return found;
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
