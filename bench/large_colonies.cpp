// The headline: a day of the metropolis, with what its people got done in it.
#include "bench.hpp"

#include <croft/rules/rules.hpp>
#include <croft/rules/weather.hpp>
#include <croft/scenario/scenario.hpp>
#include <croft/store/world_file.hpp>
#include <croft/world/archive.hpp>

#include <sys/resource.h>

#include <filesystem>
#include <fstream>
#include <numeric>

namespace croft::bench {
namespace {

/// The first orders are given, and everyone sets about them at once, before the measuring starts.
constexpr Tick warming_up = 1000;
constexpr Tick window = 1000;
constexpr Tick look_every = 20;
constexpr Tick census_every = 500;
constexpr double real_time = 0.05;

double mean(const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

/// How long each offer of work around the first town stays open, to the nearest `look_every` ticks.
class Waits {
public:
    void look(const World& world) {
        constexpr Cell square{64, 64};
        for (auto& [name, work] : works_) {
            std::map<Cell, Tick> open;
            world.work()
                .board(world.work().work_named(name))
                .each_shelf(world.navigator().zones().zone(square, Way::colonist), [&](const Shelf& shelf) {
                    Distance bound = Straight::of({128, 128});
                    shelf.cells.search<Straight>(square, bound, [&](Cell cell, Distance) {
                        open[cell] = work.open.contains(cell) ? work.open[cell] : world.tick();
                    });
                });
            for (const auto& [cell, since] : work.open) {
                work.waits.insert(work.waits.end(), open.contains(cell) ? 0 : 1,
                                  static_cast<double>(world.tick() - since));
            }
            work.open = std::move(open);
        }
    }

    std::string medians() const {
        std::string text;
        for (const auto& [name, work] : works_) {
            text += work.waits.empty() ? ""
                                       : concat(text.empty() ? "" : ", ", name, " ", figure(quantile(work.waits, 0.5)));
        }
        return text;
    }

private:
    struct Work {
        std::map<Cell, Tick> open;
        std::vector<double> waits;
    };
    std::map<std::string, Work> works_{{"build", {}}, {"chop", {}}, {"collect", {}}, {"harvest", {}},
                                       {"mine", {}},  {"sow", {}},  {"water", {}}};
};

struct Day {
    double pawns = 0;
    std::vector<double> wall; ///< of each tick
    std::vector<double> cpu;  ///< of the thread that steps the world
    double jobs = 0;          ///< for each pawn
    double steps = 0;
    double waking = 0;
    double working = 0;
    std::int64_t fewest_plants = INT64_MAX;
    std::map<std::string, double> systems;
    Waits waits;

    void take_census(const World& world) {
        for (const ThingId creature : world.things().creatures()) {
            const Job* job = world.work().job(creature);
            const std::string_view name = job != nullptr ? world.work().name_of(*job) : "";
            if (world.things().kind(creature).works && name != "sleep") {
                ++waking;
                working += job != nullptr && job->work && name != "eat" && name != "chat" ? 1 : 0;
            }
        }
        std::int64_t plants = 0;
        for (const char* kind : {"tree", "grass", "bush", "wheat_plant"}) {
            plants += world.things().ledger().balance(world.kind(kind));
        }
        fewest_plants = std::min(fewest_plants, plants);
    }
};

std::unique_ptr<World> metropolis_of(int towns_across) {
    auto world =
        or_throw(Scenario::open("metropolis", builtin_rules(),
                                {.threads = 2, .settings = {concat("repeat=[", towns_across, ",", towns_across, "]")}}))
            .take_world();
    while (world->tick() < warming_up) {
        world->step();
    }
    return world;
}

/// With autosave, as the game runs it. The world must not be stepped again.
Day run_day(World& world, WorldFile& file) {
    Day day;
    day.pawns = static_cast<double>(world.things().ledger().balance(world.kind("colonist")));
    // Only colonists' jobs and steps count. One who has died may leave its place to a raider or a fawn, which is seen
    // to at each census.
    std::vector<bool> colonists;
    const auto find_colonists = [&] {
        colonists.assign(world.crowd().capacity(), false);
        for (const ThingId creature : world.things().creatures()) {
            colonists[world.things().walker(creature).index] = world.things().kind(creature).works;
        }
    };
    find_colonists();
    world.work().on_step_done([&day, &world](ThingId pawn, const Step&) {
        const Job& job = *world.work().job(pawn);
        day.jobs += job.work && job.done + 1 == job.steps.size() ? 1 : 0;
    });
    world.take_timings(true);
    for (Tick tick = 0; tick < ticks_per_day; ++tick) {
        day.cpu.push_back(cpu_seconds_of(
            [&] {
                day.wall.push_back(wall_seconds_of([&] {
                    world.step();
                    or_throw(file.autosave(world));
                }));
            },
            CLOCK_THREAD_CPUTIME_ID));
        day.steps += static_cast<double>(std::ranges::count_if(world.crowd().moved(), [&](const Crowd::Move& move) {
            return !move.pushed && move.who.index < colonists.size() && colonists[move.who.index];
        }));
        if (tick % look_every == 0) {
            day.waits.look(world);
        }
        if (tick % census_every == census_every - 1) {
            day.take_census(world);
            find_colonists();
        }
    }
    day.systems = world.take_timings(false);
    day.jobs /= day.pawns;
    day.steps /= day.pawns;
    return day;
}

Day measure_day(int towns_across) {
    const std::string path = "build/metropolis.croft";
    const auto world = metropolis_of(towns_across);
    std::filesystem::remove(path);
    std::optional file = or_throw(WorldFile::create(path, *world));
    Day day = run_day(*world, *file);
    file.reset();
    std::filesystem::remove(path);
    note(concat(figure(day.pawns), " colonists: a tick"),
         concat(duration(mean(day.wall)), "; p99 ", duration(quantile(day.wall, 0.99)), "; worst ",
                duration(quantile(day.wall, 1)), ", at ",
                warming_up + (std::ranges::max_element(day.wall) - day.wall.begin())));
    note("  jobs and steps each; waking pawns at work",
         concat(figure(day.jobs), "; ", figure(day.steps), "; ", figure(100 * day.working / day.waking), "%"));
    note("  the fewest plants that there were",
         concat(figure(static_cast<double>(day.fewest_plants) / 1e6), " million"));
    note("  the median wait of work for a pawn, in ticks", day.waits.medians());
    return day;
}

void plot(const std::vector<Day>& days) {
    const auto x = [](double pawns) { return figure(60 + pawns / 200); };
    const auto y = [](double seconds) { return figure(300 - seconds * 5000); };
    std::ofstream svg("build/metropolis.svg");
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='620' height='345' font-family='sans-serif' "
           "font-size='13'>\n<rect width='620' height='345' fill='white'/>\n";
    for (int step = 0; step <= 5; ++step) {
        svg << concat("<path d='M60 ", y(step * 0.01), "H590' stroke='#ddd'/><text x='52' y='", y(step * 0.01 - 0.001),
                      "' text-anchor='end'>", step * 10, " ms</text><text x='", x(step * 20'000),
                      "' y='318' text-anchor='middle'>", step * 20, step > 0 ? ",000" : "", "</text>\n");
    }
    svg << "<text x='325' y='338' text-anchor='middle'>colonists</text><text x='64' y='45'>real time</text>\n";
    for (const bool typical : {true, false}) {
        const auto time = [&](const Day& day) { return typical ? mean(day.wall) : quantile(day.wall, 0.99); };
        const char* colour = typical ? "#0072b2" : "#d55e00";
        std::string line;
        for (const Day& day : days) {
            line += concat(x(day.pawns), ",", y(time(day)), " ");
            svg << concat("<circle cx='", x(day.pawns), "' cy='", y(time(day)), "' r='3' fill='", colour, "'/>");
        }
        svg << concat("<polyline points='", line, "' fill='none' stroke='", colour, "'/><text x='",
                      x(days.back().pawns), "' y='", y(time(days.back()) + 0.002), "' text-anchor='end' fill='", colour,
                      "'>", typical ? "mean tick" : "99th percentile", "</text>\n");
    }
    svg << "</svg>\n";
    note("the plot", "build/metropolis.svg");
}

} // namespace

void metropolis() {
    const Day whole = measure_day(32);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    for (const auto& [name, seconds] : whole.systems) {
        if (seconds > mean(whole.wall) * ticks_per_day / 1000) {
            note("  " + name, duration(seconds / ticks_per_day));
        }
    }
    const Day tenth = measure_day(10);
    const auto late = std::ranges::count_if(whole.wall, [](double seconds) { return seconds > real_time; });
    at_most("the mean tick", 1000 * mean(whole.wall), 1000 * real_time / 2, " ms");
    at_most("ticks over 50 ms", 100 * static_cast<double>(late) / ticks_per_day, 0.1, "%");
    at_most("over a tenth of it", mean(whole.wall) / mean(tenth.wall), 12, "x");
    at_most("p99 over the mean, by CPU time", quantile(whole.cpu, 0.99) / mean(whole.cpu), 2, "x");
    at_most("the worst over the mean, by CPU time", quantile(whole.cpu, 1) / mean(whole.cpu), 4, "x");
    at_most("peak memory", static_cast<double>(usage.ru_maxrss) * 1024 / 1e9, 2, " GB");
    at_least("jobs a pawn", whole.jobs, 20, "");
    at_least("steps a pawn", whole.steps, 1000, "");
    at_least("waking pawns at work", 100 * whole.working / whole.waking, 70, "%");
    at_most("jobs a pawn, off those of a tenth", 100 * std::abs(whole.jobs / tenth.jobs - 1), 20, "%");
    plot({measure_day(3), tenth, measure_day(16), whole});
}

void cores() {
    const Bytes saved = archive(*metropolis_of(32));
    std::array<double, 2> seconds{};
    std::array<std::uint64_t, 2> hashes{};
    for (const int threads : {1, 2}) {
        const auto world = or_throw(unarchive(saved, builtin_rules(), threads)).world;
        seconds[threads - 1] = wall_seconds_of([&] {
            while (world->tick() < warming_up + window) {
                world->step();
            }
        });
        hashes[threads - 1] = world->hash();
    }
    require(hashes[0] == hashes[1], "the threads changed the result");
    const double serial = 2 * seconds[1] / seconds[0] - 1;
    note("a tick of the metropolis: one thread; two",
         concat(duration(seconds[0] / window), "; ", duration(seconds[1] / window)));
    at_least("two threads over one", seconds[0] / seconds[1], 1.6, "x");
    note("the serial fraction; what it allows 8 cores, and 16",
         concat(figure(100 * serial), "%; ", figure(1 / (serial + (1 - serial) / 8)), "x; ",
                figure(1 / (serial + (1 - serial) / 16)), "x"));
}

} // namespace croft::bench
