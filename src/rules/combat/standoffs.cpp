#include "standoffs.hpp"

namespace croft {

void install_standoffs(Setup& setup, const Combat& combat, Defence& defence) {
    World& world = setup.world();
    // Strangers squeeze past each other only if both are walking, so giving way is a walk to the other's cell.
    const ActionId give_way =
        world.work().add_action({.name = "give way",
                                 .perform = [](const Turn&) { return Outcome::done(); },
                                 .describe = [](const Step& step) { return concat("give way at ", step.place.cell); },
                                 .looks_every = 4 * Crowd::strangers_wait});
    setup.system(Phase::late, [&world, &combat, &defence, give_way] {
        const Things& things = world.things();
        Workforce& work = world.work();
        for (const WalkerId held : world.crowd().standoffs()) {
            if (!world.crowd().contains(held)) {
                continue;
            }
            const ThingId pawn = things.from_walker(held);
            const ThingId other = things.from_walker(world.crowd().in_the_way_of(held));
            if (!other || !things.kind(pawn).works) {
                continue;
            }
            if (things.content().are_enemies(things.owner(pawn), things.owner(other)) && combat.is_enemy(pawn, other)) {
                defence.set_against(pawn, other);
            } else if (work.job(other) == nullptr && !work.is_controlled(other)) {
                work.assign(other, {.steps = {{.action = give_way, .place = {things.cell(pawn)}}}});
            }
        }
    });
}

} // namespace croft
