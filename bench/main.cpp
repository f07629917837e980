#include "bench.hpp"

#include <croft/core/text.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <utility>
#include <vector>

namespace croft::bench {
namespace {

struct Benchmark {
    const char* name;
    void (*run)();
    bool by_default = true;
};

// Those that measure memory come first, while this process is still small.
constexpr auto benchmarks = std::to_array<Benchmark>({{"memory", memory},
                                                      {"many_kinds", many_kinds},
                                                      {"metropolis", metropolis, false},
                                                      {"realm", realm, false},
                                                      {"same_work", same_work, false},
                                                      {"village_year", village_year, false},
                                                      {"start_and_load", start_and_load, false},
                                                      {"rationing", rationing, false},
                                                      {"colony_size", colony_size, false},
                                                      {"saves", saves},
                                                      {"autosave", autosave},
                                                      {"clocks", clocks},
                                                      {"fire", fire},
                                                      {"great_wall", great_wall},
                                                      {"wilderness", wilderness},
                                                      {"siege", siege},
                                                      {"village", village},
                                                      {"ten_villages", ten_villages, false},
                                                      {"story", story, false},
                                                      {"towns", towns, false},
                                                      {"forest", forest, false},
                                                      {"naive", forest_and_naive},
                                                      {"cores", cores, false},
                                                      {"sealed", sealed},
                                                      {"nearest", nearest},
                                                      {"paths", paths},
                                                      {"mazes", mazes},
                                                      {"trips", trips},
                                                      {"batch", batch},
                                                      {"edits", edits},
                                                      {"walls", walls},
                                                      {"door", door},
                                                      {"one_wall", one_wall},
                                                      {"frames", frames},
                                                      {"watchers", watchers},
                                                      {"bandwidth", bandwidth},
                                                      {"rewind", rewind_and_forecast},
                                                      {"sense", sense, false},
                                                      {"sense_sample", sense_sample, false}});

void judge(const std::string& what, double value, bool met, const std::string& target, const std::string& unit) {
    note(what, concat(figure(value), unit, "   (target: ", target, unit, met ? "; met)" : "; MISSED)"));
}

Options given;

constexpr const char* how_to_use = R"(usage: croft_bench [NAME...] [OPTION...]
For metropolis, realm, same_work, village_year, start_and_load, rationing, colony_size and cores:
  --old PROGRAM   a croft of release 0.1.0, to compare with
  --size PERCENT  this share of each world's people
  --ticks N       this many, in place of each benchmark's own number
  --world NAME    for same_work and cores, only this world; it can be given many times)";

std::int64_t number_within(const std::string& option, const std::string& value, std::int64_t low, std::int64_t high) {
    const auto number = whole_number(value);
    if (!number || std::cmp_less(*number, low) || std::cmp_greater(*number, high)) {
        throw BadInput({concat(option, " must be from ", low, " to ", high, ", not ", in_quotes(value))});
    }
    return static_cast<std::int64_t>(*number);
}

void set_option(const std::string& option, const std::string& value) {
    const std::vector<std::string> worlds{"metropolis", "great_forest", "city", "realm"};
    if (option == "--old") {
        given.old_program = value;
    } else if (option == "--size") {
        given.size_percent = static_cast<int>(number_within(option, value, 1, 100));
    } else if (option == "--ticks") {
        given.ticks = number_within(option, value, 2, 1'000'000'000);
    } else if (option != "--world") {
        throw BadInput({how_to_use});
    } else if (std::ranges::contains(worlds, value)) {
        given.worlds.push_back(value);
    } else {
        throw BadInput({unknown_name("world", value, worlds)});
    }
}

/// Takes in the options, and gives the names of the benchmarks that are asked for.
std::vector<std::string> read_arguments(const std::vector<std::string>& arguments) {
    std::vector<std::string> names;
    std::ranges::transform(benchmarks, std::back_inserter(names), &Benchmark::name);
    std::vector<std::string> wanted;
    for (std::size_t next = 0; next < arguments.size();) {
        const std::string& argument = arguments[next++];
        if (argument.starts_with('-')) {
            if (next == arguments.size()) {
                throw BadInput({how_to_use});
            }
            set_option(argument, arguments[next++]);
        } else if (std::ranges::contains(names, argument)) {
            wanted.push_back(argument);
        } else {
            throw BadInput({unknown_name("benchmark", argument, names)});
        }
    }
    return wanted;
}

void run_benchmarks(const std::vector<std::string>& wanted) {
    for (const Benchmark& benchmark : benchmarks) {
        if (wanted.empty() ? benchmark.by_default : std::ranges::contains(wanted, benchmark.name)) {
            std::printf("%s\n", benchmark.name);
            std::fflush(stdout);
            benchmark.run();
        }
    }
}

} // namespace

const Options& options() {
    return given;
}

bool is_chosen(const std::string& world) {
    return given.worlds.empty() || std::ranges::contains(given.worlds, world);
}

double peak_bytes(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child == 0) {
        work();
        _exit(0);
    }
    int status = -1;
    rusage usage{};
    require(wait4(child, &status, 0, &usage) == child && status == 0, "the measured process failed");
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

std::string figure(double value) {
    std::array<char, 40> text{};
    std::snprintf(text.data(), text.size(), value < 100 ? "%.3g" : "%.0f", value);
    return text.data();
}

std::string duration(double seconds) {
    int unit = 0;
    for (; seconds < 1 && unit < 3; ++unit) {
        seconds *= 1000;
    }
    return figure(seconds) + std::array{" s", " ms", " us", " ns"}[unit];
}

void note(const std::string& what, const std::string& result) {
    std::printf("  %-58s %s\n", what.c_str(), result.c_str());
    std::fflush(stdout);
}

void at_least(const std::string& what, double value, double target, const std::string& unit) {
    judge(what, value, value >= target, "at least " + figure(target), unit);
}

void at_most(const std::string& what, double value, double target, const std::string& unit) {
    judge(what, value, value <= target, "at most " + figure(target), unit);
}

} // namespace croft::bench

int main(int argc, char** argv) {
    using namespace croft::bench;
    const auto done = croft::catch_bad_input([&] { run_benchmarks(read_arguments({argv + 1, argv + argc})); });
    if (!done) {
        const croft::Error& error = done.error();
        std::fprintf(stderr, "%s\n", (error.file.empty() ? error.cause : error.text()).c_str());
        return 2;
    }
}
