#include "errands.hpp"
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
    return workers_named(world, order.who).transform([&](const std::vector<ThingId>& pawns) {
        for (const ThingId pawn : pawns) {
            world.work().set_priority(pawn, work, order.priority);
        }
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
    take_over_work(work, pawn, std::move(*job));
    return {};
}

Preview preview_of_use(const World& world, const Uses& uses, const Use& order) {
    const Things& things = world.things();
    const auto pawn = pawn_named(things, order.who);
    if (!pawn || !world.navigator().reachable(things.cell(*pawn), {order.aim, true}, things.way(*pawn))) {
        return {.objection = "there is no way there"};
    }
    const auto job = uses.plan(*pawn, order);
    if (!job || trespasses(world, *pawn, *job)) {
        return {.objection = "there is nothing to do by hand there"};
    }
    return preview_of_job(world.work(), *job, order.aim);
}

Result<> rename(Things& things, ThingId pawn, const std::string& name) {
    if (const ThingId namesake = things.named(name); namesake && namesake != pawn) {
        return refuse(concat("the name ", in_quotes(name), " is taken"));
    }
    things.give_name(pawn, name);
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
    setup.preview_whole<Use>([&](const Use& order) { return preview_of_use(world, uses, order); });
    setup.order<RenamePawn>([&](const RenamePawn& order) {
        return pawn_named(world.things(), order.who).and_then([&](ThingId pawn) {
            return rename(world.things(), pawn, order.to.text);
        });
    });
    setup.alert_about_workers(
        "idle", [&](ThingId pawn) { return world.work().job(pawn) == nullptr && !world.work().is_controlled(pawn); });
    setup.alert_about_workers("controlled", [&](ThingId pawn) { return world.work().is_controlled(pawn); });
    install_errands(setup, uses);
    install_forbidding(setup);
}

} // namespace

Result<ThingId> pawn_named(const Things& things, const std::string& name) {
    const ThingId pawn = things.named(name);
    if (!pawn || things.kind(pawn).form != Form::creature) {
        return refuse(concat("no living creature is named ", in_quotes(name)));
    }
    return pawn;
}

Result<std::vector<ThingId>> workers_named(const World& world, const std::optional<std::string>& name) {
    const Things& things = world.things();
    if (!name) {
        std::vector<ThingId> all = things.creatures();
        std::erase_if(all,
                      [&](ThingId pawn) { return !things.kind(pawn).works || things.owner(pawn) != world.faction(); });
        return all;
    }
    return pawn_named(things, *name).and_then([&](ThingId pawn) -> Result<std::vector<ThingId>> {
        if (!things.kind(pawn).works) {
            return refuse(concat(things.describe(pawn), " takes no work"));
        }
        return std::vector{pawn};
    });
}

std::optional<Objection> Prioritise::check(const Content& /*content*/) const {
    return outside("priority", priority, 0, Workforce::last_priority);
}

std::optional<Objection> RenamePawn::check(const Content& /*content*/) const {
    const std::string_view name = trimmed(to.text);
    if (name.empty() || name.size() > longest || name.starts_with('#')) {
        return Objection{"to", concat("a name is 1 to ", longest, " bytes, and does not start with \"#\"")};
    }
    return std::nullopt;
}

void Uses::add(Setup& setup, int rank, Plan plan) {
    if (Uses* uses = setup.find_state<Uses>()) {
        uses->plans_.emplace(rank, std::move(plan));
    }
}

std::optional<Job> Uses::plan(ThingId pawn, const Use& order, int end) const {
    for (const auto& [rank, plan] : std::ranges::subrange(plans_.begin(), plans_.lower_bound(end))) {
        if (auto job = plan(pawn, order)) {
            return job;
        }
    }
    return std::nullopt;
}

Rule hands_rule() {
    return {.name = "hands",
            .needs = {"carrying"},
            .content = built_in_content("hands"),
            .install = install,
            .gives_way = {.verbs = {"do_now", "rename", "forbid", "allow"}, .states = {"errands"}}};
}

} // namespace croft
