#include <croft/rules/built_in_content.hpp>
#include <croft/rules/rot.hpp>

namespace croft {
namespace {

struct RotTimer {
    Timer& timer;
};

/// Null unless the thing is rotting.
Timer* rot_timer_of(const World& world, ThingId thing) {
    const auto* rot = world.state<RotTimer>();
    return rot != nullptr && rot->timer.running(thing) ? &rot->timer : nullptr;
}

void install(Setup& setup) {
    World& world = setup.world();
    auto becomings = read_becomings(world.content(), "rot", "after");
    TimerDef def{.name = "rot", .scope = Scope::local};
    for (const auto& becoming : becomings) {
        def.by_kind.push_back({becoming ? becoming->ticks : 0});
    }
    if (const Weather* weather = setup.find_state<Weather>()) {
        def.rate = [weather](Climate climate) { return rot_rate(*weather, climate); };
    }
    def.expire = [&things = world.things(), becomings = std::move(becomings)](ThingId thing) {
        things.turn_into(thing, becomings[things.kind_id(thing).index]->into, rotted);
    };
    const Timer& timer = setup.part<RotTimer>(world.clocks().add(std::move(def))).timer;
    world.things().on_products(
        [&world](ThingId thing) { return no_fresher_than(world, freshness(world, thing)); },
        {.name = "rot", .scope = Scope::local, .kinds = [&timer](KindId kind) { return timer.applies(kind); }});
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
    const Timer* timer = rot_timer_of(world, thing);
    return timer != nullptr ? static_cast<int>(timer->left(thing) * wholly_fresh / timer->span(thing)) : wholly_fresh;
}

void limit_freshness(World& world, ThingId thing, int most) {
    if (Timer* timer = rot_timer_of(world, thing)) {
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
