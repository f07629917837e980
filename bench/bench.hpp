// The benchmarks. docs/performance.md has their methods and figures.
#pragma once

#include <croft/core/error.hpp>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

namespace croft::bench {

/// What the command line asks of the benchmarks that run `croft`.
struct Options {
    std::string old_program; ///< release 0.1.0's
    int size_percent = 100;  ///< of a world's usual people
    std::int64_t ticks = 0;  ///< 0 for each benchmark's own number
    std::vector<std::string> worlds;
};
const Options& options();
/// Whether a benchmark of several worlds is to run this one.
bool is_chosen(const std::string& world);

void same_work();
void village_year();
void start_and_load();
void realm();
void rationing();
void colony_size();
void metropolis();
void cores();
void forest();
void forest_and_naive();
void sealed();
void nearest();
void memory();
void many_kinds();
void paths();
void mazes();
void trips();
void batch();
void edits();
void walls();
void door();
void one_wall();
void clocks();
void fire();
void great_wall();
void saves();
void autosave();
void frames();
void watchers();
void bandwidth();
void rewind_and_forecast();
void wilderness();
void siege();
void village();
void story();
void ten_villages();
void towns();
void sense();
void sense_sample();

/// Of the whole process, unless another clock is given.
inline double cpu_seconds(clockid_t clock = CLOCK_PROCESS_CPUTIME_ID) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

double cpu_seconds_of(auto&& work, clockid_t clock = CLOCK_PROCESS_CPUTIME_ID) {
    const double start = cpu_seconds(clock);
    work();
    return cpu_seconds(clock) - start;
}

double wall_seconds_of(auto&& work) {
    return cpu_seconds_of(work, CLOCK_MONOTONIC);
}

/// The least time that `measure` gives in this many passes.
double least_of(int passes, auto&& measure) {
    double least = measure();
    for (int pass = 1; pass < passes; ++pass) {
        least = std::min(least, measure());
    }
    return least;
}

/// The peak memory of a new process that does only this.
double peak_bytes(const std::function<void()>& work);

/// Such as "1.23 ms".
std::string duration(double seconds);
std::string figure(double value);
void note(const std::string& what, const std::string& result);
/// Prints a figure beside its target.
void at_least(const std::string& what, double value, double target, const std::string& unit);
void at_most(const std::string& what, double value, double target, const std::string& unit);

} // namespace croft::bench
