// Timing the parts of a tick takes a few microseconds, which is longer than a small world's whole tick. So it is done
// at the start of a run and after each slow tick, and otherwise for a sample, which then stands for the rest.
#include "run_meter.hpp"

#include <atomic>
#include <numeric>

namespace croft {
namespace {

constexpr std::int64_t ticks_all_timed = 1000;
constexpr double slow_tick_ms = 0.25;
/// A prime, so that the sample does not keep in step with a system that runs every so often.
constexpr int timed_one_in = 251;

} // namespace

RunFigures::Waits RunFigures::Waits::of(std::span<const std::int64_t> counts) {
    const std::int64_t all = std::reduce(counts.begin(), counts.end());
    const auto percentile = [&](int percent) {
        std::int64_t wait = 0;
        for (std::int64_t covered = 0; const std::int64_t count : counts) {
            covered += count;
            if (covered * 100 >= all * percent) {
                break;
            }
            ++wait;
        }
        return wait;
    };
    return {percentile(50), percentile(99), percentile(100)};
}

RunMeter::RunMeter(World& world)
    : world_(world), workers_(KindSet::workers(world.things())), jobs_before_(world.work().counts().done) {}

void RunMeter::start_tick() {
    const std::int64_t done = timings_.count();
    if (done <= ticks_all_timed || last_ms_ >= slow_tick_ms) {
        weight_ = done > 0 ? 1 : 0;
    } else {
        weight_ = done % timed_one_in == 0 ? timed_one_in : 0;
    }
    if (weight_ > 0) {
        world_.take_timings(true);
        world_.take_thread_times(true);
    }
}

void RunMeter::end_tick(double ms) {
    last_ms_ = ms;
    if (weight_ > 0) {
        take_times(ms);
    }
    count_work();
}

void RunMeter::take_times(double ms) {
    seconds_ += weight_ * ms / 1000;
    for (const auto& [name, seconds] : world_.take_timings(false)) {
        system_seconds_[name] += weight_ * seconds;
    }
    const Threads::Times times = world_.take_thread_times(false);
    thread_seconds_.shareable += weight_ * times.shareable;
    thread_seconds_.together += weight_ * times.together;
}

void RunMeter::count_work() {
    const Things& things = world_.things();
    worker_ticks_ += workers_.units();
    constexpr std::size_t at_a_time = 1024;
    const auto moves = world_.crowd().moved();
    if (moves.empty()) {
        return;
    }
    const auto is_workers_step = [&](const Crowd::Move& move) {
        return !move.pushed && workers_.contains(things.from_walker(move.who));
    };
    world_.threads().for_each((moves.size() + at_a_time - 1) / at_a_time, 1, [&](std::size_t part, int) {
        const auto rest = moves.subspan(part * at_a_time);
        std::atomic_ref(steps_) += std::ranges::count_if(rest.first(std::min(rest.size(), at_a_time)), is_workers_step);
    });
}

RunFigures RunMeter::figures() const {
    RunFigures figures{.set_off = RunFigures::Waits::of(world_.work().waits_to_set_off())};
    if (worker_ticks_ > 0) {
        figures.workers = static_cast<double>(worker_ticks_) / static_cast<double>(timings_.count());
        figures.jobs_each = static_cast<double>(world_.work().counts().done - jobs_before_) / figures.workers;
        figures.steps_each = static_cast<double>(steps_) / figures.workers;
    }
    if (seconds_ > 0) {
        double rest = 1;
        for (const auto& [name, seconds] : system_seconds_) {
            figures.systems[name] = seconds / seconds_;
            rest -= seconds / seconds_;
        }
        figures.systems["orders and saving"] = std::max(rest, 0.0);
        figures.one_thread = 1 - thread_seconds_.together / seconds_;
        figures.not_shareable = 1 - thread_seconds_.shareable / seconds_;
    }
    return figures;
}

} // namespace croft
