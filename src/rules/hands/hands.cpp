#include "items.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/carrying.hpp>

namespace croft {
namespace {

Result<> move(World& world, ActionId stand, ThingId pawn, Cell to) {
    const Things& things = world.things();
    if (!world.navigator().reachable(things.cell(pawn), {to}, things.way(pawn))) {
        return refuse(concat(things.describe(pawn), " has no way to ", to));
    }
    world.work().set_controlled(pawn, true);
    world.work().assign(pawn, {.steps = {{.action = stand, .place = {to}}}});
    return {};
}

Result<> prioritise(World& world, const Prioritise& order) {
    const WorkId work = world.work().work_named(order.work);
    if (!work) {
        return refuse(unknown_name("work", order.work, world.work().work_names()));
    }
    const auto set = [&](ThingId pawn) -> Result<> {
        if (!world.things().kind(pawn).works) {
            return refuse(concat(world.things().describe(pawn), " takes no work"));
        }
        world.work().set_priority(pawn, work, order.priority);
        return {};
    };
    if (order.who) {
        return pawn_named(world.things(), *order.who).and_then(set);
    }
    for (const ThingId pawn : world.things().creatures()) {
        if (world.things().kind(pawn).works && world.things().owner(pawn) == world.faction()) {
            or_throw(set(pawn));
        }
    }
    return {};
}

/// Whether a job would work on what is another faction's, or on what another faction has claimed.
bool trespasses(const World& world, ThingId pawn, const Job& job) {
    const Things& things = world.things();
    const auto is_anothers = [&](ThingId thing) {
        return things.alive(thing) && !may_use(things.owner(pawn), things.owner(thing));
    };
    return std::ranges::any_of(job.steps, [&](const Step& step) {
        const Claims::Held* held = world.work().claims().find(step.claim.space, step.claim.key);
        if (held != nullptr && std::ranges::any_of(held->pawns, is_anothers)) {
            return true;
        }
        if (things.alive(step.thing)) {
            return things.kind(step.thing).form != Form::creature && is_anothers(step.thing);
        }
        return std::ranges::any_of(std::array{Form::fixture, Form::floor, Form::site},
                                   [&](Form form) { return is_anothers(things.at(step.place.cell, form)); });
    });
}

Result<> use(World& world, Carrying& carrying, const Uses& uses, ThingId pawn, const Use& order) {
    Workforce& work = world.work();
    const Things& things = world.things();
    if (!world.navigator().reachable(things.cell(pawn), {order.aim, true}, things.way(pawn))) {
        return refuse(concat(things.describe(pawn), " has no way to ", order.aim));
    }
    const bool delivered =
        within_reach(world, pawn, order.aim) && work.is_controlled(pawn) && carrying.hand_over(pawn, order.aim);
    auto job = uses.plan(pawn, order);
    if (!job) {
        const ThingId item = things.at(order.aim, Form::item);
        const std::string state = item ? things.describe(item) + " lies there" : world.why(order.aim);
        return delivered
                   ? Result<>{}
                   : refuse(concat("there is nothing to do by hand at ", order.aim, state.empty() ? "" : ": ", state));
    }
    if (trespasses(world, pawn, *job)) {
        return refuse(concat("what is at ", order.aim, " is another faction's"));
    }
    // Asking again for what it is doing does not start it afresh.
    const Job* current = work.is_controlled(pawn) ? work.job(pawn) : nullptr;
    if (current != nullptr && current->steps.back().action == job->steps.back().action &&
        current->steps.back().place == job->steps.back().place) {
        return {};
    }
    work.set_controlled(pawn, true);
    work.abort(pawn, "it was given another job");
    for (const Step& step : job->steps) {
        work.abort_claimants(step.claim.space, step.claim.key, "its work was taken over by hand");
    }
    work.assign(pawn, std::move(*job));
    return {};
}

void install(Setup& setup) {
    World& world = setup.world();
    Carrying& carrying = setup.needed<Carrying>();
    const Uses& uses = setup.part<Uses>();

    setup.order<Grab>([&](const Grab& order) {
        return pawn_named(world.things(), order.who).and_then([&](ThingId pawn) {
            return grab(world, pawn, order.aim);
        });
    });
    setup.preview_whole<Grab>([&](const Grab& order) {
        const auto taken =
            pawn_named(world.things(), order.who).and_then([&](ThingId pawn) { return grasp(world, pawn, order.aim); });
        return taken ? Preview{.cells = 1, .target = world.things().cell(taken->item)}
                     : Preview{.objection = taken.error().cause};
    });
    setup.order<Drop>([&](const Drop& order) {
        return pawn_named(world.things(), order.who).and_then([&](ThingId pawn) {
            return drop(world, carrying, pawn, order.aim);
        });
    });
    setup.order<Use>([&](const Use& order) {
        return pawn_named(world.things(), order.who).and_then([&](ThingId pawn) {
            return use(world, carrying, uses, pawn, order);
        });
    });
    const ActionId stand = world.work().add_action({
        .name = "move",
        .perform = [](const Turn&) { return Outcome::done(); },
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

Result<ThingId> pawn_named(const Things& things, const std::string& name) {
    const ThingId pawn = things.named(name);
    if (!pawn || things.kind(pawn).form != Form::creature) {
        return refuse(concat("no living creature is named ", in_quotes(name)));
    }
    return pawn;
}

std::optional<Objection> Prioritise::check(const Content& /*content*/) const {
    return outside("priority", priority, 0, Workforce::last_priority);
}

void Uses::add(Setup& setup, int rank, Plan plan) {
    if (Uses* uses = setup.find_state<Uses>()) {
        uses->plans_.emplace(rank, std::move(plan));
    }
}

std::optional<Job> Uses::plan(ThingId pawn, const Use& order) const {
    for (const auto& [rank, plan] : plans_) {
        if (auto job = plan(pawn, order)) {
            return job;
        }
    }
    return std::nullopt;
}

Rule hands_rule() {
    return {.name = "hands", .needs = {"carrying"}, .content = built_in_content("hands"), .install = install};
}

} // namespace croft
