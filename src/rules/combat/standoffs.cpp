#include "standoffs.hpp"

namespace croft {
namespace {

/// Where an idle stranger goes to let a walker by. Strangers squeeze past each other only if both are walking, so that
/// is the walker's own cell. One that cannot stand there, as a fish cannot on a bank, moves off the walker's route.
std::optional<Cell> place_to_give_way(const World& world, ThingId stranger, WalkerId held) {
    const Crowd& crowd = world.crowd();
    const Cell from = world.things().cell(stranger);
    const Way way = world.things().way(stranger);
    if (world.map().open(crowd.cell(held), way) && world.map().reaches(from, crowd.cell(held), way)) {
        return crowd.cell(held);
    }
    constexpr int farthest = 6;
    std::vector<Cell> route;
    list_cells(world.map(), crowd.cell(held), crowd.route_of(held), route);
    std::optional<Cell> best;
    Area::of(from).grown(farthest).clipped(world.map().size().area()).each([&](Cell cell) {
        if ((!best || octile(from, cell) < octile(from, *best)) && !crowd.at(cell) &&
            world.navigator().reachable(from, {cell}, way) && !std::ranges::contains(route, cell)) {
            best = cell;
        }
    });
    return best;
}

} // namespace

void install_standoffs(Setup& setup, const Combat& combat, Defence& defence) {
    World& world = setup.world();
    const ActionId give_way =
        world.work().add_action({.name = "give way",
                                 .perform = [](const Turn&) { return Outcome::done(); },
                                 .describe = [](const Step& step) { return concat("give way at ", step.place.cell); },
                                 .looks_every = 4 * Crowd::strangers_wait,
                                 .scope = Scope::local});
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
                if (const std::optional<Cell> aside = place_to_give_way(world, other, held)) {
                    work.assign(other, {.steps = {{.action = give_way, .place = {*aside}}}});
                }
            }
        }
    });
}

} // namespace croft
