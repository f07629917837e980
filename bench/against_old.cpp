// This build beside release 0.1.0.
#include "bench.hpp"
#include "runs.hpp"

#include <croft/core/text.hpp>

#include <filesystem>

namespace croft::bench {
namespace {

struct Expense {
    Run run;
    double seconds = 0; ///< of CPU time
};

/// A run of one tick has all that is not the work: starting, the opening orders, and the final hash.
Expense cost_of_ticks(Release release, const Subject& subject, std::int64_t ticks) {
    Expense cost{run(release, subject, ticks, 1)};
    cost.seconds = cost.run.cpu_seconds - run(release, subject, 1, 1).cpu_seconds;
    return cost;
}

void compare_output(const Run& now, const Run& old) {
    old.note_work("0.1.0");
    now.note_work("this build");
    for (const auto& [what, path] : {std::pair{"logs stocked", "/stocked/log"},
                                     {"walls built", "/ledger/wall/built"},
                                     {"meals cooked", "/ledger/meal/cooked"}}) {
        if (old[path] > 0) {
            at_least(concat("  ", what, ", over 0.1.0's"), now[path] / old[path], 1, "x");
        }
    }
}

void compare_work(const Subject& subject, std::int64_t ticks) {
    if (!is_chosen(subject.name)) {
        return;
    }
    const Expense old = cost_of_ticks(Release::old, subject, ticks);
    const Expense now = cost_of_ticks(Release::current, subject, ticks);
    note(concat(subject.name, ", CPU for ", ticks, " ticks: 0.1.0; this build"),
         concat(duration(old.seconds), "; ", duration(now.seconds), "; ", figure(now.seconds / old.seconds), "x"));
    at_most("  CPU for a job, over 0.1.0's",
            now.seconds / now.run["/jobs/done"] / (old.seconds / old.run["/jobs/done"]), 1.0 / 3, "x");
    compare_output(now.run, old.run);
}

void compare_times(const std::string& what, const Run& now, const Run& old) {
    at_least(concat(what, ", ", duration(now.wall_seconds), " against ", duration(old.wall_seconds), ": faster by"),
             old.wall_seconds / now.wall_seconds, 4, "x");
}

Run load_metropolis(Release release) {
    const std::string path = "build/loading.croft";
    run(release, Subject::metropolis(), 1, 2, {"--save", path, "--force"});
    Run loaded = run(release, {"metropolis", {path}}, 0, 2);
    std::filesystem::remove(path);
    return loaded;
}

} // namespace

void same_work() {
    if (has_old_release()) {
        compare_work(Subject::metropolis(), ticks_or(2000));
        // Its work runs out, so the whole of it is the same work.
        compare_work({"great_forest", {"great_forest"}}, ticks_or(8000));
        compare_work(Subject::city(), ticks_or(2000));
    }
}

void village_year() {
    if (!has_old_release()) {
        return;
    }
    const auto year_of = [](Release release) { return run(release, {"village", {"village"}}, ticks_or(480'000), 1); };
    Run old = year_of(Release::old);
    Run now = year_of(Release::current);
    for (int pass = 1; pass < 3; ++pass) {
        old.cpu_seconds = std::min(old.cpu_seconds, year_of(Release::old).cpu_seconds);
        now.cpu_seconds = std::min(now.cpu_seconds, year_of(Release::current).cpu_seconds);
    }
    at_most(concat("CPU, ", duration(now.cpu_seconds), ", over 0.1.0's, ", duration(old.cpu_seconds)),
            now.cpu_seconds / old.cpu_seconds, 1, "x");
    old.note_work("0.1.0");
    now.note_work("this build");
}

/// Each is a whole command, by the clock, which ends by hashing the world.
void start_and_load() {
    if (has_old_release()) {
        compare_times("starting, with the first tick", run(Release::current, Subject::metropolis(), 1, 2),
                      run(Release::old, Subject::metropolis(), 1, 2));
        compare_times("loading", load_metropolis(Release::current), load_metropolis(Release::old));
    }
}

} // namespace croft::bench
