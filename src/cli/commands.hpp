// The commands. Each gives an exit status, and throws BadInput or WriteFailure.
#pragma once

#include "process.hpp"

#include <croft/scenario/scenario.hpp>

#include <ostream>
#include <stdexcept>

namespace croft {

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_interrupted = 130;

struct WriteFailure : std::runtime_error {
    explicit WriteFailure(const Error& error) : runtime_error((error.file.empty() ? "croft: " : "") + error.text()) {}
    WriteFailure(const std::string& path, std::string_view cause)
        : runtime_error(concat(printable(path), ": cannot write it: ", cause)) {}
};

struct Console {
    std::ostream& out;
    std::ostream& err;
    ProcessSettings* process = nullptr; ///< null unless this is the program

    void note_interruptions() const {
        if (process != nullptr) {
            process->note_interruptions();
        }
    }
    bool was_interrupted() const { return process != nullptr && ProcessSettings::was_interrupted(); }
};

struct RunOptions {
    std::string world;
    std::optional<Tick> ticks;
    ScenarioOptions scenario{.threads = 0};
    bool audit = false;
    bool sense = false;
    bool json = false;
    std::string dump;
    std::string png;
    Keys overlays;
    std::string save;
    bool force = false;
    std::string csv;
    Tick csv_every = 1000;
};

enum class Format : std::uint8_t { words, json };

Format format_of(const auto& options) {
    return options.json ? Format::json : Format::words;
}

struct WhyOptions {
    std::string world;
    std::string subject;
    std::optional<Tick> ticks;
};

struct ServeOptions {
    std::string world;
    std::string save;
    int port = 0;
    int threads = 0;
    std::string listen = "127.0.0.1";
    std::string advertise;
    std::string invite_file;
};

struct JoinOptions {
    std::string invite;
    std::string invite_file;
    std::string name;
    bool headless = false;
    Tick ticks = 0;
    std::string orders;
    std::string view;
    std::string dump;
    bool json = false;
};

struct PathOptions {
    std::string map;
    std::string queries;
    bool exact = false;
    bool json = false;
    std::string png;
};

int run_command(const RunOptions& options, const Rules& rules, Console console);
/// Its `ticks` is the tick to stop at.
int replay_command(const RunOptions& options, const Rules& rules, Console console);
int why_command(const WhyOptions& options, const Rules& rules, Console console);
int backup_command(const std::string& world, const std::string& copy, Console console);
int diff_command(std::span<const std::string> paths, const Rules& rules, Console console);
/// It opens `world`, or joins if there is an invite, or else shows the menu.
int play_command(const std::string& world, const JoinOptions& join, const Rules& rules, Console console);
int serve_command(const ServeOptions& options, const Rules& rules, Console console);
/// From the arguments, the invite file or else the standard input. It is checked, and given as one word.
std::string read_invite(const JoinOptions& options, Console console);
/// With no window.
int join_command(const JoinOptions& options, Console console);
int path_command(const PathOptions& options, Console console);
int check_command(std::span<const std::string> files, const Rules& rules, Console console);

/// Before any long work: refuses outputs that would replace an input or each other, or that have no folder to go in.
void check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs);

} // namespace croft
