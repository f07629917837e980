#include <croft/rules/doors.hpp>
#include <croft/world/setup.hpp>

namespace croft {
namespace {

/// Whether a cell has this barrier, and the acting faction may turn its key.
bool is_own(const World& world, Cell cell, Barrier barrier) {
    const Cover cover = world.map().cover(cell);
    return cover.barrier == barrier && may_use(world.faction(), cover.owner);
}

Result<> turn_keys(World& world, Area ordered, Barrier from, Barrier to) {
    Map& map = world.map();
    // A large door locks whole.
    const auto turns = [&](Cell cell) {
        const ThingId door = is_own(world, cell, from) ? world.things().at(cell, Form::fixture) : ThingId{};
        return door && !world.things().area(door).clipped(ordered).empty();
    };
    const auto cover_after = [&](Cell cell) {
        Cover cover = map.cover(cell);
        if (turns(cell)) {
            cover.barrier = to;
        }
        return cover;
    };
    const auto is_open_after = [&](Cell cell, Way way) {
        return map.would_be_open(map.terrain(cell), cover_after(cell), way);
    };
    const Area area = ordered.grown(world.things().any_large() ? max_thing_side : 0).clipped(world.size().area());
    return world.things().check_room_to_block(area, is_open_after).transform([&] {
        area.each([&](Cell cell) { map.set_cover(cell, cover_after(cell)); });
    });
}

void install(Setup& setup) {
    World& world = setup.world();
    setup.order<Lock>(
        [&](const Lock& order) { return turn_keys(world, order.area, Barrier::door, Barrier::locked_door); });
    setup.order<Unlock>(
        [&](const Unlock& order) { return turn_keys(world, order.area, Barrier::locked_door, Barrier::door); });
    setup.preview<Lock>([&](const Lock&, Cell cell, std::vector<Amount>&) {
        return is_own(world, cell, Barrier::door) ? "" : "there is no unlocked door";
    });
    setup.preview<Unlock>([&](const Unlock&, Cell cell, std::vector<Amount>&) {
        return is_own(world, cell, Barrier::locked_door) ? "" : "there is no locked door";
    });
    setup.explain_thing([&](ThingId thing) {
        const bool door = world.things().kind(thing).cover.barrier == Barrier::door;
        return door && world.map().cover(world.things().cell(thing)).barrier == Barrier::locked_door ? "locked" : "";
    });
}

} // namespace

Rule doors_rule() {
    return {.name = "doors", .install = install};
}

} // namespace croft
