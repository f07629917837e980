#include "spawning.hpp"

#include <croft/world/setup.hpp>

namespace croft {
namespace {

Result<> set_cell(World& world, const SetCell& order) {
    Things& things = world.things();
    const auto [terrain, kind] = world.content().lettered(order.to[0]);
    Cover cover = kind ? world.content()[kind].cover : Cover{};
    cover.owner = world.faction();
    const auto is_open_after = [&](Cell, Way way) { return world.map().would_be_open(terrain, cover, way); };
    return check_limit(things, kind ? order.area.cell_count() : 0)
        .and_then([&] { return things.check_room_to_block(order.area, is_open_after); })
        .transform([&] {
            order.area.each([&](Cell cell) {
                for (const Form form : {Form::fixture, Form::floor}) {
                    if (const ThingId old = things.at(cell, form)) {
                        things.destroy(old, "replaced");
                    }
                }
                world.map().set_terrain(cell, terrain);
                if (kind && things.fits(kind, cell)) {
                    things.create(kind, cell, 1, "placed");
                }
            });
        });
}

Result<> damage(Things& things, const Damage& order) {
    // Listed first, so that what the blow leaves behind is not struck too.
    std::vector<ThingId> struck;
    things.each_in(order.area, [&](ThingId thing) { struck.push_back(thing); });
    for (const ThingId thing : struck) {
        if (things.alive(thing)) {
            things.damage(thing, order.amount);
        }
    }
    return {};
}

void install(Setup& setup) {
    World& world = setup.world();
    Random& random = setup.random("spawning");
    setup.order<Spawn>([&](const Spawn& order) { return spawn(world, random, order); });
    setup.order<SetCell>([&](const SetCell& order) { return set_cell(world, order); });
    setup.order<Damage>([&](const Damage& order) { return damage(world.things(), order); });
}

} // namespace

std::optional<Objection> SetCell::check(const Content& content) const {
    if (to.size() != 1 || !content.lettered(to[0]).terrain) {
        return Objection{"to",
                         concat("\"to\" must be one of the letters ", content.letters(), ", not ", in_quotes(to))};
    }
    return std::nullopt;
}

Keys SetCell::choices(std::string_view /*field*/, const Content& content) {
    Keys letters;
    for (const char letter : content.letters()) {
        if (letter != ' ') {
            letters.push_back({letter});
        }
    }
    return letters;
}

Rule sandbox_rule() {
    return {.name = "sandbox", .install = install};
}

} // namespace croft
