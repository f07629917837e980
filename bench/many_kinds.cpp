// Worlds whose cost must follow what is in them, and not how many kinds or zones that is spread over.
#include "bench.hpp"
#include "scenarios.hpp"

#include <croft/rules/hauling.hpp>

namespace croft::bench {
namespace {

/// Items that rot slowly, scattered evenly among the kinds and over an area.
std::string wares(int kinds, int items, Area area) {
    std::string toml;
    for (int kind = 0; kind < kinds; ++kind) {
        toml += concat("[thing.ware_", kind, "]\nstack = 20\nrot = { after = 900_000 }\n[[spawn]]\nkind = 'ware_", kind,
                       "'\ncount = ", items / kinds, "\narea = ", area, "\n");
    }
    return toml;
}

double memory_of_a_million(int kinds) {
    return peak_bytes([kinds] {
        Scenario scenario =
            scenario_of(concat(quiet, "map.size = [2048, 2048]\n", wares(kinds, 1'000'000, Size{2048, 2048}.area())));
        or_throw(scenario.step());
    });
}

struct Hauled {
    double seconds = 0;
    double jobs = 0;
};

/// 500 pawns bring in 50,000 items, for as long as plenty are left.
Hauled haul_among(int kinds) {
    Scenario scenario =
        scenario_of(concat(quiet, "map.size = [400, 400]\n", wares(kinds, 50'000, {{0, 100}, {399, 399}}), R"(
        [[spawn]]
        kind = "colonist"
        count = 500
        area = [0, 90, 399, 99]
        [[order]]
        do = "stockpile"
        area = [0, 0, 399, 89])"));
    or_throw(scenario.step());
    const double seconds = cpu_seconds_of([&] {
        while (scenario.world().tick() < 6000) {
            or_throw(scenario.step());
        }
    });
    return {seconds, static_cast<double>(scenario.world().work().counts().done)};
}

enum class Stocked : std::uint8_t { nowhere, everywhere };

double memory_of_a_checkerboard(Stocked stocked) {
    return peak_bytes([stocked] {
        Layout layout{{1024, 1024}};
        layout.size.area().each([&](Cell cell) { layout.letters += (cell.x + cell.y) % 2 == 0 ? '.' : 'R'; });
        const auto world = or_throw(World::create({.rules = builtin_rules(), .layout = layout}));
        if (stocked == Stocked::everywhere) {
            or_throw(world->apply(Stockpile{.area = layout.size.area()}));
        }
        world->step();
    });
}

std::string megabytes(double bytes) {
    return figure(bytes / 1e6) + " MB";
}

} // namespace

void many_kinds() {
    const double one = memory_of_a_million(1);
    const double many = memory_of_a_million(2000);
    note("a million rotting items: of one kind; of 2,000", concat(megabytes(one), "; ", megabytes(many)));
    at_most("the second over the first", many / one, 1.5, "x");
    const double bare = memory_of_a_checkerboard(Stocked::nowhere);
    at_most("a stockpile over a 1024 checkerboard of rock adds",
            (memory_of_a_checkerboard(Stocked::everywhere) - bare) / 1e6, 100, " MB");
    const Hauled few = haul_among(100);
    const Hauled lots = haul_among(1000);
    note("hauling among 100 kinds", concat(duration(few.seconds), " for ", figure(few.jobs), " jobs"));
    note("hauling among 1,000 kinds", concat(duration(lots.seconds), " for ", figure(lots.jobs), " jobs"));
    at_most("the second over the first, for each job", lots.seconds / lots.jobs / (few.seconds / few.jobs), 1.5, "x");
}

} // namespace croft::bench
