#include "bench.hpp"
#include "scenarios.hpp"

namespace croft::bench {
namespace {

/// The CPU time of each tick.
std::vector<double> play(Scenario& scenario) {
    std::vector<double> ticks;
    while (scenario.world().tick() < scenario.ticks()) {
        ticks.push_back(cpu_seconds_of([&] { or_throw(scenario.step()); }));
    }
    require(scenario.unmet().empty(), "a scenario did not do what it expects");
    return ticks;
}

double sum_of(const std::vector<double>& ticks) {
    return std::ranges::fold_left(ticks, 0.0, std::plus{});
}

double per_animal(Scenario scenario, int animals) {
    const double seconds = sum_of(play(scenario)) / static_cast<double>(scenario.ticks());
    note(concat(animals, " animals"),
         concat(duration(seconds), " a tick, ", duration(seconds / animals), " each; ",
                figure(static_cast<double>(scenario.world().work().counts().done) / animals), " jobs each"));
    return seconds / animals;
}

} // namespace

void wilderness() {
    const double tenth = per_animal(scenario_of(R"(ticks = 6000
        disable = ["needs", "moods", "raids", "disease"]
        map.generate = { size = [1012, 1012], forest = 15 }
        spawn = [{ kind = "grass", count = 100_000, area = [0, 0, 1011, 1011] },
                 { kind = "deer", count = 8000, area = [0, 0, 1011, 1011] },
                 { kind = "wolf", count = 500, area = [0, 0, 1011, 1011], staggered = true },
                 { kind = "fish", count = 1500, area = [0, 0, 1011, 1011] }])"),
                                    10'000);
    at_most("an animal, at ten times the size",
            per_animal(or_throw(Scenario::open("wilderness", builtin_rules())), 100'000) / tenth, 1.3, "x");
}

void siege() {
    Scenario scenario = or_throw(Scenario::open("siege", builtin_rules()));
    const std::vector<double> ticks = play(scenario);
    const World& world = scenario.world();
    const auto ended = [&](const char* kind) {
        return world.things().ledger().page(world.content().find(kind)).at("spawned").made -
               world.things().ledger().balance(world.content().find(kind));
    };
    const double mean = sum_of(ticks) / static_cast<double>(ticks.size());
    const auto worst = std::ranges::max_element(ticks);
    note(concat(ended("wall"), " walls, ", ended("colonist"), " colonists and ", ended("raider"), " raiders gone"),
         concat("mean ", duration(mean), "; worst ", duration(*worst), ", at tick ", worst - ticks.begin()));
    at_most("the worst tick, over the mean", *worst / mean, 5, "x");
    at_most("failed searches", static_cast<double>(world.crowd().counts().failed), 0, "");
}

void village() {
    Scenario scenario = or_throw(Scenario::open("village", builtin_rules()));
    const double seconds = cpu_seconds_of([&] {
        while (scenario.world().tick() < ticks_per_year) {
            or_throw(scenario.step());
        }
    });
    require(scenario.unmet().empty(), "the village did not live");
    at_least(concat("a year in ", duration(seconds), ": faster than play by"), ticks_per_year / 20.0 / seconds, 2000,
             "x");
}

} // namespace croft::bench
