// What the story costs.
#include "bench.hpp"
#include "runs.hpp"

#include <croft/core/text.hpp>

namespace croft::bench {
namespace {

double seconds_for_a_job(const Subject& subject, std::int64_t ticks, const std::vector<std::string>& settings) {
    const Run done = run(Release::current, subject, ticks, 1, settings);
    done.note_work(concat(subject.name, settings.empty() ? "" : ", with the story"));
    return done.tick_seconds() * done.ticks / done["/jobs/done"];
}

} // namespace

void story() {
    const Subject metropolis = Subject::metropolis();
    const std::int64_t ticks = ticks_or(24'000);
    const double without = seconds_for_a_job(metropolis, ticks, {});
    const double with = seconds_for_a_job(metropolis, ticks, {"--set", "story=true"});
    at_most(concat("a job with the story, ", duration(with), ", over one without, ", duration(without)), with / without,
            1.25, "x");
}

} // namespace croft::bench
