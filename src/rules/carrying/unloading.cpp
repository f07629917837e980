#include <croft/core/spiral.hpp>
#include <croft/rules/unloading.hpp>

namespace croft {

Unloading::Unloading(Setup& setup, const Carrying& carrying, const Clearing& clearing)
    : world_(setup.world()), things_(world_.things()), carrying_(carrying), clearing_(clearing), hearths_(world_) {
    world_.work().add_impulse(
        {[](const Kind& kind) { return kind.works; }, [this](ThingId pawn, Router&) { return plan(pawn); }});
    // An idler that is handed something would not otherwise think again.
    setup.on_change({.kinds = Form::item,
                     .what = {Change::What::arrived},
                     .when = [this](const Change& change) { return static_cast<bool>(idle_carrier_of(change.thing)); }},
                    [this](const Change& change) {
                        if (const ThingId pawn = idle_carrier_of(change.thing)) {
                            world_.work().rouse(pawn);
                        }
                    });
}

Cell Unloading::spot_near(Cell place, Way way) const {
    const Map& map = world_.map();
    const auto* side = std::ranges::find_if(sides, [&](Cell to) { return map.open(place + to, way); });
    const Cell cell = map.open(place, way) || side == sides.end() ? place : place + *side;
    Cell best = cell;
    spiral(cell, world_.size().area(), 4, [&](Cell at) {
        if (clearing_.is_reserved(at) || things_.at(at, Form::fixture) || !map.open(at, any_walker) ||
            !walk_straight(map, way, cell, at, any_cost, nullptr)) {
            return true;
        }
        best = at;
        return hearths_.heats(at);
    });
    return best;
}

std::optional<Job> Unloading::plan(ThingId pawn) const {
    if (things_.units_held(pawn) == 0) {
        return std::nullopt;
    }
    const Cell spot = spot_near(things_.cell(pawn), things_.way(pawn));
    if (!world_.map().open(spot, any_walker)) {
        return std::nullopt;
    }
    return Job{.steps = {carrying_.put_down(spot)}};
}

ThingId Unloading::idle_carrier_of(ThingId item) const {
    const ThingId holder = things_.alive(item) ? things_.holder(item) : ThingId{};
    const bool is_idle = holder && things_.kind(holder).works && world_.work().job(holder) == nullptr;
    return is_idle && !things_.is_worn(item) ? holder : ThingId{};
}

} // namespace croft
