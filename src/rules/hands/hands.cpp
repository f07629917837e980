#include <croft/rules/hands.hpp>
#include <croft/world/setup.hpp>

namespace croft {
namespace {

Result<ThingId> pawn_named(const Things& things, const std::string& name) {
    const ThingId pawn = things.named(name);
    if (!pawn || things.kind(pawn).form != Form::creature) {
        return refuse(concat("no living creature is named ", in_quotes(name)));
    }
    return pawn;
}

Result<> move(World& world, ActionId stand, ThingId pawn, Cell to) {
    const Things& things = world.things();
    if (!world.navigator().reachable(things.cell(pawn), {to}, things.kind(pawn).way)) {
        return refuse(concat(things.describe(pawn), " has no way to ", to));
    }
    world.work().set_controlled(pawn, true);
    world.work().assign(pawn, {.steps = {{.action = stand, .place = {to}}}});
    return {};
}

Result<> prioritise(World& world, const Prioritise& order) {
    const Keys works = world.work().work_names();
    const auto work = std::ranges::find(works, order.work);
    if (work == works.end()) {
        return refuse(unknown_name("work", order.work, works));
    }
    const auto set = [&](ThingId pawn) -> Result<> {
        if (!world.things().kind(pawn).works) {
            return refuse(concat(world.things().describe(pawn), " takes no work"));
        }
        world.work().set_priority(pawn, WorkId::at(work - works.begin()), order.priority);
        return {};
    };
    if (order.who) {
        return pawn_named(world.things(), *order.who).and_then(set);
    }
    for (const ThingId pawn : world.things().creatures()) {
        if (world.things().kind(pawn).works) {
            or_throw(set(pawn));
        }
    }
    return {};
}

void install(Setup& setup) {
    World& world = setup.world();
    const ActionId stand = world.work().add_action({
        .name = "move",
        .perform = [](ThingId, const Step&, int&) { return Outcome::done(); },
        .describe = [](const Step& step) { return concat("stand at ", step.place.cell); },
    });
    setup.order<Move>([&world, stand](const Move& order) {
        return pawn_named(world.things(), order.who).and_then([&](ThingId pawn) {
            return move(world, stand, pawn, order.to);
        });
    });
    setup.order<Release>([&](const Release& order) {
        return pawn_named(world.things(), order.who).transform([&](ThingId pawn) {
            world.work().set_controlled(pawn, false);
        });
    });
    setup.order<Prioritise>([&](const Prioritise& order) { return prioritise(world, order); });
}

} // namespace

std::optional<Objection> Prioritise::check(const Content& /*content*/) const {
    return outside("priority", priority, 0, Workforce::last_priority);
}

Rule hands_rule() {
    return {.name = "hands", .install = install};
}

} // namespace croft
