#include "bench.hpp"

#include <croft/core/text.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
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
                                                      {"saves", saves},
                                                      {"autosave", autosave},
                                                      {"clocks", clocks},
                                                      {"fire", fire},
                                                      {"great_wall", great_wall},
                                                      {"wilderness", wilderness},
                                                      {"siege", siege},
                                                      {"village", village},
                                                      {"ten_villages", ten_villages, false},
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
                                                      {"sense", sense, false},
                                                      {"sense_sample", sense_sample, false}});

void judge(const std::string& what, double value, bool met, const std::string& target, const std::string& unit) {
    note(what, concat(figure(value), unit, "   (target: ", target, unit, met ? "; met)" : "; MISSED)"));
}

} // namespace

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
    const std::vector<std::string> wanted(argv + 1, argv + argc);
    std::vector<std::string> names;
    for (const Benchmark& benchmark : benchmarks) {
        names.emplace_back(benchmark.name);
    }
    for (const std::string& name : wanted) {
        if (!std::ranges::contains(names, name)) {
            std::fprintf(stderr, "%s\n", croft::unknown_name("benchmark", name, names).c_str());
            return 2;
        }
    }
    for (const Benchmark& benchmark : benchmarks) {
        if (wanted.empty() ? benchmark.by_default : std::ranges::contains(wanted, benchmark.name)) {
            std::printf("%s\n", benchmark.name);
            std::fflush(stdout);
            benchmark.run();
        }
    }
}
