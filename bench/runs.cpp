#include "runs.hpp"

#include "bench.hpp"

#include <croft/core/text.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>

namespace croft::bench {
namespace {

/// The side of a square that has the share of the area that `--size` asks for.
int scaled_side(int whole, int least) {
    return std::max(least, static_cast<int>(std::lround(whole * std::sqrt(options().size_percent / 100.0))));
}

double seconds_of(timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

/// Gives the CPU time that it took.
double execute(std::vector<std::string> arguments, const std::string& output) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
    pid_t child = 0;
    const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw BadInput({std::generic_category().message(error), arguments[0]});
    }
    int status = -1;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) {
        throw BadInput({concat("its run of ", arguments[2], " failed"), arguments[0]});
    }
    return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}

} // namespace

Subject Subject::metropolis() {
    const int side = scaled_side(32, 1);
    return {"metropolis", {"metropolis", "--set", concat("repeat=[", side, ",", side, "]")}};
}

/// By its file, as release 0.1.0 does not have it built in.
Subject Subject::city() {
    const int wards = std::max(options().size_percent / 10, 1);
    return {"city", {CROFT_SOURCE_DIR "/scenarios/city.toml", "--set", concat("repeat=[1,", wards, "]")}};
}

Subject Subject::realm() {
    return realm_of(scaled_side(8192, 256));
}

Subject Subject::realm_of(int side) {
    return {"realm", {"realm", "--set", concat("map.size=[", side, ",", side, "]")}};
}

double Run::tick_seconds() const {
    const Run& self = *this;
    return (self["/tick_ms/mean"] * ticks - self["/tick_ms/first"]) / (ticks - 1) / 1000;
}

void Run::note_work(const std::string& what) const {
    const Run& self = *this;
    const double people = self["/counts/colonist"];
    std::string text = concat(figure(people), " people; each ", figure(self["/jobs/done"] / people), " jobs, ",
                              figure(self["/paths/searches"] / people), " routes");
    // Release 0.1.0 does not report these.
    if (result.contains("workers")) {
        text += concat(", ", figure(self["/workers/steps_each"]), " steps; p99 to set off ",
                       figure(self["/ticks_to_set_off/p99"]));
    }
    note("  " + what,
         concat(text, "; ", figure(self["/stocked/log"]), " logs stocked, ", figure(self["/ledger/wall/built"]),
                " walls built, ", figure(self["/ledger/meal/cooked"]), " meals cooked"));
}

Run run(Release release, const Subject& subject, std::int64_t ticks, int threads,
        const std::vector<std::string>& more) {
    const std::string output = "build/benchmark.json";
    std::vector<std::string> arguments{release == Release::old ? options().old_program : CROFT_PROGRAM, "run"};
    arguments.append_range(subject.arguments);
    arguments.append_range(
        std::vector<std::string>{"--json", "--ticks", to_text(ticks), "--threads", to_text(threads)});
    arguments.append_range(more);
    Run done;
    done.ticks = static_cast<double>(ticks);
    done.wall_seconds = wall_seconds_of([&] { done.cpu_seconds = execute(arguments, output); });
    done.result = nlohmann::json::parse(std::ifstream(output));
    std::filesystem::remove(output);
    return done;
}

std::int64_t ticks_or(std::int64_t usual) {
    return options().ticks > 0 ? options().ticks : usual;
}

bool has_old_release() {
    if (options().old_program.empty()) {
        note("skipped", "it needs --old PROGRAM, a croft of release 0.1.0");
    }
    return !options().old_program.empty();
}

} // namespace croft::bench
