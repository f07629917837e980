#include <croft/rules/built_in_content.hpp>
#include <croft/rules/rot.hpp>

namespace croft {
namespace {

void install(Setup& setup) {
    World& world = setup.world();
    auto becomings = read_becomings(world.content(), "rot", "after");
    TimerDef def{.name = "rot"};
    for (const auto& becoming : becomings) {
        def.by_kind.push_back({becoming ? becoming->ticks : 0});
    }
    if (const Weather* weather = setup.find_state<Weather>()) {
        def.rate = [weather](Climate climate) { return rot_rate(*weather, climate); };
    }
    def.expire = [&things = world.things(), becomings = std::move(becomings)](ThingId thing) {
        things.turn_into(thing, becomings[things.kind_id(thing).index]->into, rotted);
    };
    const Timer& timer = world.clocks().add(std::move(def));
    world.things().on_products([&world, &timer](ThingId thing) {
        const bool rots = timer.applies(world.things().kind_id(thing)) && timer.running(thing);
        return rots ? no_fresher_than(world, freshness(world, thing)) : Things::Made{};
    });
    setup.details([&](ThingId thing, std::vector<Detail>& details) {
        if (timer.running(thing)) {
            details.push_back(Detail::of("rot", timer, thing));
        }
    });
}

} // namespace

int rot_rate(const Weather& weather, Climate climate) {
    return std::clamp((weather.temperature(climate) + 5) * units_per_tick / 25, units_per_tick / 16,
                      3 * units_per_tick / 2);
}

int freshness(const World& world, ThingId thing) {
    const Timer* timer = world.clocks().find("rot");
    return timer != nullptr && timer->running(thing)
               ? static_cast<int>(timer->left(thing) * wholly_fresh / timer->span(thing))
               : wholly_fresh;
}

void limit_freshness(World& world, ThingId thing, int most) {
    if (Timer* timer = world.clocks().find("rot"); timer != nullptr && timer->running(thing)) {
        timer->start(thing, std::min(timer->left(thing), timer->span(thing) * most / wholly_fresh));
    }
}

int use_up_cargo(World& world, ThingId holder, Cause cause) {
    int fresh = wholly_fresh;
    for (const ThingId item : world.things().cargo(holder)) {
        fresh = std::min(fresh, freshness(world, item));
        world.things().destroy(item, cause);
    }
    return fresh;
}

Things::Made no_fresher_than(World& world, int most) {
    return most < wholly_fresh ? [&world, most](ThingId thing) { limit_freshness(world, thing, most); }
                               : Things::Made{};
}

Rule rot_rule() {
    return {.name = "rot",
            .keys = {.thing = {"rot"}, .mentions = {{"thing.*.rot.into"}}},
            .content = built_in_content("rot"),
            .install = install,
            .after = {"weather"}};
}

} // namespace croft
