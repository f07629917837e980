// Things that change by themselves, fire, and building.
#include "bench.hpp"
#include "peers/eager_update.hpp"
#include "scenarios.hpp"

#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>

namespace croft::bench {
namespace {

std::int64_t expiries(const World& world, int count) {
    const Ledger& ledger = world.things().ledger();
    std::int64_t total = count / 3 - ledger.balance(world.content().find("cress"));
    for (const char* kind : {"yin", "yang"}) {
        total += ledger.page(world.content().find(kind)).at("rotted").ended;
    }
    world.things().each([&](ThingId thing) { total += world.state<Growth>()->is_ripe(thing) ? 1 : 0; });
    return total;
}

/// Gives the mean tick. It does the same on every tick, so a part of the day is enough.
double eager_tick(int count, decltype(&update_eagerly) update) {
    constexpr int ticks = 1000;
    constexpr std::int32_t span = ticks_per_day * units_per_tick;
    Random random(1);
    std::vector<std::int32_t> left(count);
    std::ranges::generate(left, [&] { return 1 + random.below(span); });
    std::int64_t expired = 0;
    const double seconds = cpu_seconds_of([&] {
        for (int tick = 0; tick < ticks; ++tick) {
            expired += update(left, units_per_tick + tick % 3 - 1, span);
        }
    });
    require(expired > count / 30, "the eager update did too little");
    return seconds / ticks;
}

void live_a_day(int count, double target) {
    Scenario scenario = living_things(count);
    World& world = scenario.world();
    double total = 0;
    double worst = 0;
    Tick rain = 0;
    while (world.tick() < ticks_per_day) {
        const double tick = cpu_seconds_of([&] { world.step(); });
        total += tick;
        worst = std::max(worst, tick);
        rain += world.state<Weather>()->rains_on(Climate::outdoors) ? 1 : 0;
    }
    const double plain = eager_tick(count, update_eagerly);
    const double eager = std::min(plain, eager_tick(count, update_eagerly_in_vectors));
    const double mean = total / ticks_per_day;
    note(concat(count / 1'000'000, "M things: ", figure(static_cast<double>(expiries(world, count)) / count),
                " expiries each, ", rain, " ticks of rain"),
         concat("mean ", duration(mean), ", worst ", duration(worst), "; eager ", duration(plain), ", vectorised ",
                duration(eager)));
    at_least("faster than the plain eager loop by", plain / mean, target, "x");
    at_least("faster than the vectorised one by", eager / mean, 6, "x");
    if (count > 1'000'000) {
        at_most("the worst tick, over the vectorised mean", worst / eager, 3, "x");
    }
}

/// An island of 100 by 100 trees burns, in a forest of this side.
double burn_island(int side) {
    Scenario scenario = scenario_of(concat(quiet, "map.size = [", side, ", ", side, R"(]
        order = [{ do = "set_cell", area = [0, 0, )",
                                           side - 1, ", ", side - 1, R"(], to = "T" },
                 { do = "set_cell", area = [100, 0, 100, 100], to = "~" }, { do = "set_cell", area = [0, 100, 100, 100], to = "~" },
                 { do = "ignite", at = [50, 50], tick = 1 }])"));
    World& world = scenario.world();
    world.step();
    const std::int64_t before = world.things().size();
    const double seconds = cpu_seconds_of([&] {
        while (world.tick() < 4000) {
            world.step();
        }
    });
    require(before - world.things().size() == 10'000, "the island did not all burn");
    return seconds;
}

void compare_neighbours() {
    Scenario scenario =
        scenario_of("map.size = [1024, 1024]\nspawn = [{ kind = 'tree', count = 700_000, area = [0, 0, 1023, 1023] }]");
    const Things& things = scenario.world().things();
    std::vector<ThingId> trees;
    std::vector<std::vector<ThingId>> links;
    things.each([&](ThingId tree) {
        trees.push_back(tree);
        things.each_near(things.cell(tree), 1,
                         [&, &list = links.emplace_back()](ThingId near) { list.push_back(near); });
    });
    std::vector<std::size_t> asked(trees.size());
    Random random(1);
    std::ranges::generate(asked, [&] { return random.below(static_cast<int>(trees.size())); });
    std::array<std::int64_t, 2> units{};
    const double by_index = cpu_seconds_of([&] {
        for (const std::size_t i : asked) {
            things.each_near(things.cell(trees[i]), 1, [&](ThingId near) { units[0] += things.count(near); });
        }
    });
    const double by_links = cpu_seconds_of([&] {
        for (const std::size_t i : asked) {
            std::ranges::for_each(links[i], [&](ThingId near) { units[1] += things.count(near); });
        }
    });
    require(units[0] == units[1], "the links and the index disagree");
    const auto count = static_cast<double>(asked.size());
    note("a tree's neighbours: from the index; from stored links",
         concat(duration(by_index / count), "; ", duration(by_links / count)));
}

/// Gives the CPU time for each wall. Ten rows is the built-in scenario.
double raise_walls(int rows) {
    const std::string everywhere = concat("area = [0, 0, 523, ", rows * 12 + 1, "] }");
    std::string orders;
    for (int row = 0; row < rows; ++row) {
        orders += concat("{ do = 'build', kind = 'wall', area = [12, ", row * 12 + 6, ", 511, ", row * 12 + 7, "] },");
    }
    Scenario scenario = scenario_of(concat(quiet, "map.size = [524, ", rows * 12 + 2, "]\norder = [", orders,
                                           "]\nspawn = [{ kind = 'log', count = ", rows * 2000, ", ", everywhere,
                                           ", { kind = 'colonist', count = ", rows * 100, ", ", everywhere, "]"));
    World& world = scenario.world();
    const double seconds = cpu_seconds_of([&] {
        while (world.things().ledger().balance(world.content().find("wall")) < rows * 1000) {
            world.step();
        }
    });
    note(concat(rows * 1000, " walls"),
         concat(duration(seconds), " for ", world.tick(), " ticks; ", duration(seconds / rows / 1000), " a wall"));
    return seconds / rows;
}

} // namespace

void clocks() {

    live_a_day(1'000'000, 5);
    live_a_day(10'000'000, 15);
}

void fire() {
    const double small = std::min(burn_island(110), burn_island(110));
    const double large = std::min(burn_island(1100), burn_island(1100));
    at_most(concat("one fire in a forest 100 times larger: ", duration(large), " against ", duration(small)),
            large / small, 1.5, "x");
    compare_neighbours();
}

void great_wall() {
    const double small = raise_walls(10);
    at_most("a wall, at ten times the size", raise_walls(100) / small, 1.5, "x");
}

} // namespace croft::bench
