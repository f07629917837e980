// What a player waits for when they rewind, and how far a forecast sees.
#include "bench.hpp"
#include "scenarios.hpp"

#include <croft/net/past.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/view/forecast.hpp>

namespace croft::bench {
namespace {

void measure_copies(const std::unique_ptr<World>& world) {
    constexpr Tick played = 11'000;
    constexpr double seconds_for_a_forecast = 10;
    require(RecentPast::suits(*world), "the world is too large to rewind");
    RecentPast past;
    double longest_pause = 0;
    while (world->tick() < played) {
        longest_pause = std::max(longest_pause, wall_seconds_of([&] { past.follow(*world); }));
        world->step();
    }
    const std::string people = concat(KindSet::workers(world->things()).units(), " people: ");
    note(people + "the longest pause to keep the past", duration(longest_pause));
    const PastMoment moment = past.moment_for(played, played).value();
    std::unique_ptr<World> again;
    note(people + "a rewind, 5,000 ticks after a snapshot",
         duration(wall_seconds_of([&] { again = moment.world_at(played); })));
    require(again->hash() == world->hash(), "the rewound world differs");

    const double end = cpu_seconds() + seconds_for_a_forecast;
    const Forecast forecast =
        Forecast::of(*again, first_faction, Tick{20} * 24'000, [end] { return cpu_seconds() > end; });
    note(people + "the days that a forecast sees, of 20",
         figure(static_cast<double>(forecast.until - played) / 24'000));
}

} // namespace

void rewind_and_forecast() {
    measure_copies(or_throw(Scenario::open("village", builtin_rules())).take_world());
    measure_copies(
        or_throw(Scenario::open("realm", builtin_rules(), {.settings = {"map.size=[576,576]"}})).take_world());
}

} // namespace croft::bench
