#include <croft/rules/fitness.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/sense_checks.hpp>

namespace croft {

void watch_hunger(Setup& setup) {
    const World& world = setup.world();
    setup.sense([&world, &hunger = setup.needed<Eating>().hunger(), &fitness = Fitness::shared(setup),
                 foods = KindSet(world.things(), "food")](Lookout& lookout) {
        const Things& things = world.things();
        for (const ThingId pawn : lookout.workers()) {
            const Job* job = world.work().job(pawn);
            const bool starves = hunger.has_run_out(pawn) && (job == nullptr || world.work().name_of(*job) != "eat");
            const bool idles_hungry = hunger.wants(pawn) && job == nullptr;
            if (world.work().is_controlled(pawn) || fitness.is_down(pawn) || !(starves || idles_hungry)) {
                continue;
            }
            const auto food = std::ranges::find_if(foods.kinds(), [&](KindId kind) {
                return lookout.units_in_reach(pawn, kind) > 0 || things.units_held(pawn, kind) > 0;
            });
            if (food != foods.kinds().end()) {
                lookout.suspect({.sort = starves ? "starving" : "idling",
                                 .thing = pawn,
                                 .text = concat(things.describe(pawn), starves ? " starves" : " is hungry", " with ",
                                                world.content()[*food].name, " in reach, and is ", world.why(pawn))});
            }
        }
    });
}

} // namespace croft
