// Runs of `croft run --json`, each in a process of its own, so that two releases are measured in the same way.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace croft::bench {

enum class Release : std::uint8_t { current, old };

/// A world, with whatever arguments give it the size that `--size` asks for.
struct Subject {
    std::string name;
    std::vector<std::string> arguments;

    static Subject metropolis();
    static Subject city();
    static Subject realm();
    static Subject realm_of(int side);
};

struct Run {
    nlohmann::json result;
    double ticks = 0;
    double cpu_seconds = 0;
    double wall_seconds = 0;

    /// By a path such as "/jobs/done"; 0 if there is none.
    double operator[](const std::string& path) const { return result.value(nlohmann::json::json_pointer(path), 0.0); }
    /// The mean seconds of the ticks after the first, by the clock.
    double tick_seconds() const;
    /// Prints what its people got done.
    void note_work(const std::string& what) const;
};

Run run(Release release, const Subject& subject, std::int64_t ticks, int threads,
        const std::vector<std::string>& more = {});

/// Those that `--ticks` asks for, or else these.
std::int64_t ticks_or(std::int64_t usual);
/// Whether `--old` was given. If not, it says that the benchmark is skipped.
bool has_old_release();

} // namespace croft::bench
