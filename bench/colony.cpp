// Whole worlds, as the game runs them.
#include "bench.hpp"
#include "peers/naive_colony.hpp"
#include "scenarios.hpp"

#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>

namespace croft::bench {
namespace {

NaiveColony naive_twin(const World& world) {
    const Content& content = world.content();
    NaiveColony colony{.size = world.size(),
                       .tree_health = content[content.find("tree")].health,
                       .ticks_per_cell = content[content.find("colonist")].ticks_per_cell};
    world.things().each([&](ThingId thing) {
        (world.things().kind(thing).form == Form::creature ? colony.pawns : colony.trees)
            .push_back(world.things().cell(thing));
    });
    Area{{0, 0}, {7, 7}}.each([&](Cell cell) { colony.stockpiles.push_back({cell.x * 128 + 64, cell.y * 128 + 64}); });
    return colony;
}

/// Gives the CPU time for each log.
double run_forest(World& world) {
    struct Mark {
        double seconds = 0;
        std::int64_t jobs = 0;

        double per_job_since(Mark start) const {
            return (seconds - start.seconds) / static_cast<double>(jobs - start.jobs);
        }
    };
    const KindId tree = world.content().find("tree");
    const std::int64_t logs = world.things().ledger().balance(tree);
    const auto run_while = [&](auto unfinished) {
        while (unfinished()) {
            world.step();
        }
        return Mark{cpu_seconds(), world.work().counts().done};
    };
    const Mark start{cpu_seconds()};
    const Mark last_thousand = run_while([&] { return world.things().ledger().balance(tree) > 1000; });
    const Mark felled = run_while([&] { return world.things().ledger().balance(tree) > 0; });
    const Mark end = run_while([&] { return world.work().claims().size() > 0; });
    require(world.tallies()["stocked"]["log"] == logs, "the forest was not all stocked");

    const double per_log = (end.seconds - start.seconds) / static_cast<double>(logs);
    note("great_forest, one thread",
         concat(duration(end.seconds - start.seconds), " for ", world.tick(), " ticks; ", duration(per_log), " a log"));
    note("a job: over the run; while the last 1,000 trees stand",
         concat(duration(end.per_job_since(start)), "; ", duration(felled.per_job_since(last_thousand))));
    at_most("the last 1,000 trees, over the mean", felled.per_job_since(last_thousand) / end.per_job_since(start), 3,
            "x");
    return per_log;
}

std::unique_ptr<World> bare_world(Size size) {
    return or_throw(World::create({.rules = builtin_rules(), .layout = {size}}));
}

std::unique_ptr<World> closet(bool with_spear) {
    auto world = bare_world({200, 200});
    or_throw(world->apply(SetCell{{{19, 19}, {21, 21}}, "#"}));
    or_throw(world->apply(SetCell{Area::of({20, 20}), "."}));
    or_throw(
        world->apply(Spawn{.kind = world->content().find("spear"), .count = with_spear ? 1 : 0, .at = Cell{20, 20}}));
    or_throw(world->apply(Spawn{.kind = world->content().find("colonist"), .count = 1000, .around = Cell{100, 100}}));
    or_throw(world->apply(Stockpile{{{70, 70}, {72, 72}}}));
    return world;
}

} // namespace

void forest() {
    run_forest(or_throw(Scenario::open("great_forest", builtin_rules())).world());
}

void forest_and_naive() {
    Scenario scenario = or_throw(Scenario::open("great_forest", builtin_rules()));
    const NaiveColony naive = naive_twin(scenario.world());
    const double ours = run_forest(scenario.world());
    std::int64_t logs = 0;
    const double seconds = cpu_seconds_of([&] { logs = naive.run(); });
    note("the naive colony", concat(duration(seconds), "; ", duration(seconds / static_cast<double>(logs)), " a log"));
    at_least("faster than the naive colony by", seconds / static_cast<double>(logs) / ours, 100, "x");
}

void sealed() {
    constexpr int ticks = 24'000;
    std::array least{1e9, 1e9};
    for (int round = 0; round < 80; ++round) {
        const auto world = closet(round % 2 == 1);
        least[round % 2] = std::min(least[round % 2], cpu_seconds_of([&] {
                                        while (world->tick() < ticks) {
                                            world->step();
                                        }
                                    }));
    }
    note("a day of 1,000 pawns: wanting nothing; a sealed spear", concat(duration(least[0]), "; ", duration(least[1])));
    at_most("wanting the spear, over wanting nothing", least[1] / least[0], 1.1, "x");
}

void memory() {
    constexpr int items = 10'000'000;
    constexpr Size size{4096, 4096};
    const double bare = peak_bytes([&] { bare_world(size)->step(); });
    const double full = peak_bytes([&] {
        const auto world = bare_world(size);
        or_throw(world->apply(Spawn{.kind = world->content().find("log"), .count = items, .area = size.area()}));
        world->step();
    });
    note("peak: a bare 4096 map; with 10M loose logs", concat(figure(bare / 1e6), " MB; ", figure(full / 1e6), " MB"));
    at_most("an item, with its share of the map and the program", full / items, 80, " bytes");
    const double living = peak_bytes([] { living_things(items).world().step(); });
    at_most("a thing that rots, grows or dries, likewise", living / items, 40, " bytes");
}

} // namespace croft::bench
