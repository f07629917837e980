#include "bench.hpp"
#include "scenarios.hpp"

#include <croft/store/world_file.hpp>

#include <malloc.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace croft::bench {
namespace {

std::size_t resident_bytes() {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

/// Into memory that has been touched before.
double copy_seconds(std::size_t bytes) {
    const std::vector<char> from(bytes, 1);
    std::vector<char> to(bytes, 2);
    const double seconds = wall_seconds_of([&] { std::memcpy(to.data(), from.data(), bytes); });
    require(to == from, "the copy differs");
    return seconds;
}

double load_seconds(const std::string& path, Tick& tick) {
    std::unique_ptr<World> world;
    const double seconds = wall_seconds_of(
        [&] { world = or_throw(or_throw(WorldFile::open(path, WorldFile::Access::read)).load(builtin_rules())); });
    tick = world->tick();
    return seconds;
}

struct Ticks {
    double mean = 0;
    double worst = 0;
    std::size_t most_bytes = 0;
};

Ticks run_for(double seconds, World& world, const std::function<void()>& after_step) {
    Ticks ticks;
    double total = 0;
    int count = 0;
    for (; total < seconds; ++count) {
        const double tick = wall_seconds_of([&] {
            world.step();
            after_step();
        });
        total += tick;
        ticks.worst = std::max(ticks.worst, tick);
        ticks.most_bytes = std::max(ticks.most_bytes, resident_bytes());
    }
    ticks.mean = total / count;
    return ticks;
}

} // namespace

/// The ticks after the pause are measured for as long as the snapshot can take if it is giving way to them.
void autosave() {
    const std::string path = "build/autosave.croft";
    const auto world = or_throw(Scenario::open("metropolis", builtin_rules(), {.threads = 2})).take_world();
    while (world->tick() < 1000) {
        world->step();
    }
    std::optional<WorldFile> file;
    const double at_once = wall_seconds_of([&] { file = or_throw(WorldFile::create(path, *world)); });
    // Otherwise the snapshot would reuse, unseen, what the first one freed.
    malloc_trim(0);
    const Ticks before = run_for(5, *world, [] {});
    const double pause = wall_seconds_of([&] { file->start_snapshot(*world); });
    const Ticks during = run_for(3 * at_once, *world, [&] { or_throw(file->autosave(*world)); });
    file.reset();
    std::filesystem::remove(path);

    note("the metropolis: a tick; the worst", concat(duration(before.mean), "; ", duration(before.worst)));
    at_most(concat("an autosave's pause, ", duration(pause), ", over a tick"), pause / before.mean, 1, "x");
    note(concat("the ticks of the next ", duration(3 * at_once), ": slower by; the worst"),
         concat(figure(during.mean / before.mean), "x; ", duration(during.worst)));
    const double extra = static_cast<double>(during.most_bytes) - static_cast<double>(before.most_bytes);
    at_most(concat("extra memory, ", figure(extra / 1e6), " MB"), 100 * extra / static_cast<double>(before.most_bytes),
            10, "%");
}

void saves() {
    constexpr int count = 10'000'000;
    const std::string path = "build/benchmark.croft";
    const std::size_t before = resident_bytes();
    std::optional<Scenario> scenario;
    const double making = wall_seconds_of([&] { scenario.emplace(living_things(count)); });
    const std::size_t state = resident_bytes() - before;
    World& world = scenario->world();
    std::optional file = or_throw(WorldFile::create(path, world));
    at_most("a snapshot, for each of 10M things", static_cast<double>(std::filesystem::file_size(path)) / count, 12,
            " bytes");

    double pause = 0;
    for (int i = 0; i < 3; ++i) {
        world.step();
        pause += wall_seconds_of([&] { file->start_snapshot(world); }) / 3;
        or_throw(file->save(world));
    }
    const double copy = copy_seconds(state);
    at_most(concat("an autosave's pause, ", duration(pause), ", over a copy of ", state >> 20, " MB"), pause / copy,
            0.1, "x");

    std::filesystem::copy_file(path, path + ".clean", std::filesystem::copy_options::overwrite_existing);
    Tick saved = 0;
    const double clean = load_seconds(path + ".clean", saved);
    at_most(concat("loading, ", duration(clean), ", over making it, ", duration(making)), clean / making, 1, "x");

    // A backup holds what a crash would leave. A plain copy could be torn by the thread that writes snapshots.
    double crashed = 0;
    std::vector<std::string> copies;
    for (int copy_at = 2000; copy_at <= 14'000; copy_at += 2000) {
        for (; world.tick() < copy_at; world.step()) {
            or_throw(file->autosave(world));
        }
        std::filesystem::remove(copies.emplace_back(concat(path, copy_at)));
        or_throw(WorldFile::back_up(path, copies.back()));
    }
    file.reset();
    for (const std::string& left : copies) {
        crashed = std::max(crashed, load_seconds(left, saved));
        std::filesystem::remove(left);
    }
    at_most(concat("the slowest of 7 reopenings after a crash, ", duration(crashed), ", over that"), crashed / clean, 3,
            "x");
    std::filesystem::remove(path);
    std::filesystem::remove(path + ".clean");
}

} // namespace croft::bench
