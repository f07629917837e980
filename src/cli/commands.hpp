// The commands. Each gives an exit status, and throws BadInput or WriteFailure.
#pragma once

#include <croft/scenario/scenario.hpp>

#include <ostream>
#include <stdexcept>

namespace croft {

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_input = 2;

struct WriteFailure : std::runtime_error {
    WriteFailure(const std::string& path, std::string_view cause)
        : runtime_error(concat(printable(path), ": cannot write it: ", cause)) {}
};

struct Console {
    std::ostream& out;
    std::ostream& err;
};

struct RunOptions {
    std::string world = "tiny_colony";
    std::optional<Tick> ticks;
    ScenarioOptions scenario{.threads = 0};
    bool audit = false;
    bool json = false;
    std::string dump;
    std::string png;
    Keys overlays;
};

struct PathOptions {
    std::string map;
    std::string queries;
    bool exact = false;
    bool json = false;
    std::string png;
};

int run_command(const RunOptions& options, const Rules& rules, Console console);
int path_command(const PathOptions& options, const Rules& rules, Console console);
int check_command(std::span<const std::string> files, const Rules& rules, Console console);

/// Before any long work: refuses outputs that would replace an input or each other, or that have no folder to go in.
void check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs);

} // namespace croft
