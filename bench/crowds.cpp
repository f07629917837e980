// Many walkers at once: through one door, and round one wall.
#include "bench.hpp"
#include "scenarios.hpp"

namespace croft::bench {
namespace {

/// Gives the rate through the door, as a percentage of one walker every step.
double through_door(int from_west, int from_east) {
    constexpr Size size{81, 41};
    constexpr int ticks_per_cell = 4;
    Map map(size, {Terrain{}});
    for (int y = 0; y < size.height; ++y) {
        map.set_cover({40, y}, {y == 20 ? Barrier::door : Barrier::wall});
    }
    const Navigator navigator(map);
    Crowd crowd(navigator);
    std::vector<bool> eastward;
    for (int i = 0; i < from_west + from_east; ++i) {
        const int place = i < from_west ? i : i - from_west;
        const Cell west{30 - place / 25, 8 + place % 25};
        const Cell east{size.width - 1 - west.x, west.y};
        eastward.push_back(i < from_west);
        crowd.send(crowd.add(eastward.back() ? west : east, {.ticks_per_cell = ticks_per_cell}),
                   {eastward.back() ? east : west});
    }
    Threads threads;
    std::vector<bool> through(eastward.size());
    std::vector<Tick> crossings;
    for (Tick tick = 0; crossings.size() < through.size(); ++tick) {
        crowd.step(threads);
        for (const Crowd::Move& move : crowd.moved()) {
            const WalkerId who = move.who;
            if (!through[who.index] && (eastward[who.index] ? move.to.x > 41 : move.to.x < 39)) {
                through[who.index] = true;
                crossings.push_back(tick);
            }
        }
    }
    return 100.0 * ticks_per_cell * static_cast<double>(crossings.size() - 1) /
           static_cast<double>(crossings.back() - crossings.front());
}

enum class Obstacle : std::uint8_t { none, long_wall };

/// The pawns and a spear for each are in the west, and the stockpile is in the east.
Scenario hauling_east(int pawns, Obstacle obstacle) {
    std::string orders;
    if (obstacle == Obstacle::long_wall) {
        orders = R"({ do = "set_cell", area = [500, 100, 500, 900], to = "R" }, )";
    }
    orders += R"({ do = "stockpile", area = [800, 0, 900, 1023] })";
    const std::string in_the_west = concat("count = ", pawns, ", area = [0, 0, 300, 1023] }");
    return scenario_of(concat(quiet, R"(map.size = [1024, 1024]
        thing.colonist.carries = 1
        spawn = [{ kind = "colonist", )",
                              in_the_west, R"(, { kind = "spear", )", in_the_west, "]\norder = [", orders, "]"));
}

/// The most ticks in a row that any walker has ended without the route that it asked for.
class RouteWaits {
public:
    /// Call it after every tick.
    void look(const Crowd& crowd) {
        waited_.resize(crowd.capacity());
        for (std::size_t i = 0; i < waited_.size(); ++i) {
            const WalkerId who = WalkerId::at(i);
            if (crowd.contains(who) && crowd.awaits_route(who)) {
                longest_ = std::max(longest_, ++waited_[i]);
            } else {
                waited_[i] = 0;
            }
        }
    }

    Tick longest() const { return longest_; }

private:
    std::vector<Tick> waited_; ///< by walker
    Tick longest_ = 0;
};

struct HaulingRun {
    double seconds = 0;
    Tick longest_route_wait = 0;
};

HaulingRun run_hauling(int pawns, Tick ticks, Obstacle obstacle) {
    Scenario scenario = hauling_east(pawns, obstacle);
    RouteWaits waits;
    double seconds = 0;
    while (scenario.world().tick() < ticks) {
        seconds += cpu_seconds_of([&] { or_throw(scenario.step()); });
        waits.look(scenario.world().crowd());
    }
    require(scenario.refused().empty(), "the wall or the stockpile was refused");
    return {seconds, waits.longest()};
}

void haul_round_a_wall(int pawns, Tick ticks) {
    const HaulingRun open = run_hauling(pawns, ticks, Obstacle::none);
    const HaulingRun walled = run_hauling(pawns, ticks, Obstacle::long_wall);
    at_most(concat(pawns, " pawns, ", ticks, " ticks: ", duration(walled.seconds), " against ", duration(open.seconds)),
            walled.seconds / open.seconds, 2, "x");
    note("the longest wait for a route", concat(walled.longest_route_wait, " ticks against ", open.longest_route_wait));
}

} // namespace

void door() {
    at_least("500 one way, of one every step", through_door(500, 0), 80, "%");
    at_least("250 each way", through_door(250, 250), 50, "%");
}

void one_wall() {
    note("hauling round one long wall, against no wall:", "");
    haul_round_a_wall(3000, 200);
    haul_round_a_wall(30'000, 160);
}

} // namespace croft::bench
