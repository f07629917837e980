#include <croft/rules/doors.hpp>
#include <croft/world/setup.hpp>

namespace croft {
namespace {

Result<> turn_keys(World& world, Area area, Barrier from, Barrier to) {
    Map& map = world.map();
    const auto ways_after = [&](Cell cell) {
        const Barrier barrier = map.cover(cell).barrier;
        return map.ways_through(map.terrain(cell), barrier == from ? to : barrier);
    };
    return world.things().check_room_to_block(area, ways_after).transform([&] {
        area.each([&](Cell cell) {
            if (const Cover cover = map.cover(cell); cover.barrier == from) {
                map.set_cover(cell, {to, cover.extra_cost});
            }
        });
    });
}

void install(Setup& setup) {
    World& world = setup.world();
    setup.order<Lock>(
        [&](const Lock& order) { return turn_keys(world, order.area, Barrier::door, Barrier::locked_door); });
    setup.order<Unlock>(
        [&](const Unlock& order) { return turn_keys(world, order.area, Barrier::locked_door, Barrier::door); });
    setup.preview<Lock>([&](const Lock&, Cell cell, std::vector<Amount>&) {
        return world.map().cover(cell).barrier == Barrier::door ? "" : "there is no unlocked door";
    });
    setup.preview<Unlock>([&](const Unlock&, Cell cell, std::vector<Amount>&) {
        return world.map().cover(cell).barrier == Barrier::locked_door ? "" : "there is no locked door";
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
