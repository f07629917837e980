// Thousands of random colonies under `Sense`, with what it finds grouped by sort.
#include "bench.hpp"

#include <croft/rules/rules.hpp>
#include <croft/scenario/random_scenario.hpp>

#include <filesystem>
#include <fstream>

namespace croft::bench {
namespace {

constexpr std::size_t examples_of_a_sort = 8;

/// A fault in a rule counts as a finding, so that it does not end the whole search.
std::vector<Nonsense> findings_of_colony(std::uint64_t seed, const Rules& rules) {
    try {
        return or_throw(nonsense_in(random_scenario(seed), rules));
    } catch (const std::exception& fault) {
        return {{.sort = "fault", .text = fault.what()}};
    }
}

void search_colonies(std::size_t colonies) {
    const Rules rules = builtin_rules();
    std::vector<std::vector<Nonsense>> findings(colonies);
    const double seconds = cpu_seconds_of([&] {
        Threads(0).for_each(colonies, 1, [&](std::size_t i, int) { findings[i] = findings_of_colony(i + 1, rules); });
    });
    at_most("processor time for a colony", seconds / static_cast<double>(colonies), 0.1, " s");

    const std::filesystem::path folder = "build/random_colonies";
    std::filesystem::create_directories(folder);
    std::map<std::string, Keys> by_sort;
    int silly_colonies = 0;
    for (std::size_t i = 0; i < colonies; ++i) {
        if (findings[i].empty()) {
            continue;
        }
        ++silly_colonies;
        const std::string file = (folder / concat(i + 1, ".toml")).string();
        std::ofstream(file) << random_scenario(i + 1);
        std::set<std::string> sorts;
        for (const Nonsense& nonsense : findings[i]) {
            if (sorts.insert(nonsense.sort).second) {
                by_sort[nonsense.sort].push_back(concat(file, ": tick ", nonsense.tick, ": ", nonsense.text));
            }
        }
    }
    at_most(concat("colonies with nonsense, of ", colonies), silly_colonies, 0, "");
    for (const auto& [sort, lines] : by_sort) {
        note(sort, concat("in ", lines.size()));
        for (std::size_t i = 0; i < std::min(lines.size(), examples_of_a_sort); ++i) {
            std::printf("    %s\n", lines[i].c_str());
        }
    }
}

} // namespace

void sense() {
    search_colonies(3000);
}

void sense_sample() {
    search_colonies(200);
}

} // namespace croft::bench
