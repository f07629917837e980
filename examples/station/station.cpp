// What content cannot say: reactors flare, those who are burned wander in a daze, and medics go after them.
#include "station.hpp"

#include "content.hpp"

#include <croft/rules/rules.hpp>

using namespace croft;

namespace {

constexpr int flare_reach = 2;
constexpr int flare_harm = 30;
constexpr int daze_ticks = 400;
constexpr int tending_ticks = 60;

/// The creatures that have `medic = true` tend the wounded of their own crew.
void add_tending(Setup& setup) {
    Things& things = setup.world().things();
    const auto tend = [&things](const Turn& turn, ThingId patient) {
        const Outcome outcome = turn.labour_for(tending_ticks);
        if (outcome.is_done()) {
            things.damage(patient, -things.kind(patient).health);
        }
        return outcome;
    };
    const CreatureWorkDef tending{.name = "tend",
                                  .priority = 1,
                                  .wanted = [&things](ThingId patient) { return things.is_wounded(patient); },
                                  .perform = tend,
                                  .able = [](const Kind& kind) { return kind.key("medic") != nullptr; }};
    setup.part<CreatureWork>(setup, tending);
}

/// A fixture that has `flares = TICKS` burns those who are near it, that often.
class Flares {
public:
    explicit Flares(Setup& setup)
        : world_(setup.world()), things_(world_.things()), staggering_(world_, "stagger", "stagger to") {
        const auto ticks = world_.content().read_each<int>(
            "flares", Form::fixture, [](const Value& value) { return value.number(1, max_ticks); });
        next_flare_ = &world_.clocks().add({.name = "flare",
                                            .by_kind = durations(ticks, std::identity{}),
                                            .expire = [this](ThingId reactor) { flare(reactor); }});
        daze_ = &world_.clocks().add({.name = "daze",
                                      .by_kind = KindSet::workers(things_).durations({.ticks = daze_ticks}),
                                      .starts = [](KindId) { return false; },
                                      .expire = [](ThingId) {}});
        world_.work().add_impulse({.able = [](const Kind& kind) { return kind.works; },
                                   .plan = [this](ThingId pawn, Router&) { return stagger(pawn); }});
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (next_flare_->running(thing)) {
                details.push_back(Detail::of("heat", *next_flare_, thing));
            }
        });
    }

private:
    void flare(ThingId reactor) {
        // A search must change nothing, so the harm comes after it.
        std::vector<ThingId> exposed;
        things_.each_near(things_.area(reactor), flare_reach, [&](ThingId thing) {
            if (things_.kind(thing).works) {
                exposed.push_back(thing);
            }
        });
        for (const ThingId pawn : exposed) {
            burn(pawn);
        }
        next_flare_->start(reactor);
    }

    void burn(ThingId pawn) {
        world_.announce("burn", concat(things_.describe(pawn), " was burned by a flare"), pawn);
        if (const bool died = things_.damage(pawn, flare_harm, "burned"); !died) {
            daze_->start(pawn);
            world_.work().abort(pawn, "it was burned");
            world_.work().rouse(pawn);
        }
    }

    std::optional<Job> stagger(ThingId pawn) const {
        if (!daze_->running(pawn) || !things_.is_wounded(pawn)) {
            return std::nullopt;
        }
        Random dice = world_.dice(pawn, 1);
        const Cell here = things_.cell(pawn);
        return staggering_.plan(pawn, here, 4, dice).value_or(staggering_.plan(here, 1));
    }

    World& world_;
    Things& things_;
    Roaming staggering_;
    Timer* next_flare_ = nullptr;
    Timer* daze_ = nullptr;
};

Rule flares_rule() {
    return {
        .name = "flares", .keys = {.thing = {"flares"}}, .install = [](Setup& setup) { setup.part<Flares>(setup); }};
}

Rule station_rule() {
    return {.name = "station",
            .keys = {.thing = {"medic"}},
            .content = concat(station_kinds, station_looks, station_new_game),
            .install = add_tending};
}

} // namespace

Rules station_rules() {
    // Impulses are asked in the order of their rules: the burned stagger about first, and then lie down to rest.
    return {flares_rule(), sandbox_rule(),  doors_rule(),    carrying_rule(), hands_rule(),  resting_rule(),
            needs_rule(),  building_rule(), crafting_rule(), hauling_rule(),  station_rule()};
}
