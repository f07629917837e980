#include "autosaver.hpp"

namespace croft {
namespace {

using namespace std::chrono_literals;

/// The tick is noted after a second, or sooner at speed: after four seconds' worth of play.
constexpr auto note_every = 1s;
constexpr Tick note_ticks = 80;
constexpr auto closest_notes = 100ms;
/// A snapshot is taken once redoing the work since the last would take longer than that took, within these limits.
constexpr auto closest_snapshots = 1s;
constexpr double least_work = 0.25;
/// One that takes longer than this is of a world so large that it slows many ticks, and comes only this often.
constexpr double slow_snapshot = 1;
constexpr Tick closest_slow_snapshots = 4800;
/// So is that of a world with more things than this, which is known before the first has been timed.
constexpr std::int64_t many_things = 4'000'000;
constexpr auto farthest_snapshots = 5min;
constexpr Tick farthest_ticks = 1'000'000;

/// Where there is no core to spare, a snapshot rests for twice as long as it works, until the world stops stepping. It
/// does not ask for a low priority, as it could then be kept waiting while it holds a lock that the world needs.
constexpr int rest_per_work = 2;
constexpr auto one_rest = 2ms;
constexpr auto longest_gap_between_steps = 250ms;

template <class T>
bool is_ready(const std::future<T>& future) {
    return future.valid() && future.wait_for(0s) == std::future_status::ready;
}

} // namespace

Result<> Autosaver::after_step(const World& world, Position position) {
    if (is_ready(noting_)) {
        if (auto noted = noting_.get(); !noted) {
            return noted;
        }
    }
    if (is_ready(saving_)) {
        const auto saved = saving_.get();
        if (!saved) {
            return std::unexpected(saved.error());
        }
        snapshot_seconds_ = *saved;
    }
    const Clock::time_point now = Clock::now();
    if (world.thread_count() >= cores_) {
        crowded_until_ = now + longest_gap_between_steps;
    }
    if (noting_.valid() || now - noted_at_ < (position.tick - noted_tick_ >= note_ticks ? closest_notes : note_every)) {
        return {};
    }
    count_work(now);
    noted_at_ = now;
    noted_tick_ = position.tick;
    if (snapshot_is_due(world, position.tick, now)) {
        start_snapshot(world, position);
    }
    noting_ = std::async(std::launch::async,
                         [this, tick = position.tick] { return catch_bad_input([&] { database_.note_tick(tick); }); });
    return {};
}

/// Work is the processor time of the thread that steps the world, which leaves out pauses and the host's other threads.
/// Where the world has changed threads, there is only the clock to go by.
void Autosaver::count_work(Clock::time_point now) {
    const double reading = thread_seconds();
    if (worker_ == std::this_thread::get_id()) {
        work_seconds_ += std::max(reading - worker_seconds_, 0.0);
    } else {
        work_seconds_ += std::chrono::duration<double>(now - noted_at_).count();
    }
    worker_ = std::this_thread::get_id();
    worker_seconds_ = reading;
}

bool Autosaver::snapshot_is_due(const World& world, Tick tick, Clock::time_point now) const {
    if (now - snapshot_at_ >= farthest_snapshots || tick - snapshot_tick_ >= farthest_ticks) {
        return true;
    }
    const bool slow = snapshot_seconds_ > slow_snapshot || world.things().size() > many_things;
    if (slow && tick - snapshot_tick_ < closest_slow_snapshots) {
        return false;
    }
    return now - snapshot_at_ >= closest_snapshots && work_seconds_ >= std::max(least_work, snapshot_seconds_);
}

void Autosaver::start_snapshot(const World& world, Position position) {
    if (saving_.valid() && !is_ready(saving_)) {
        return;
    }
    snapshot_at_ = Clock::now();
    snapshot_tick_ = position.tick;
    work_seconds_ = 0;
    saving_ = std::async(std::launch::async, [this, pending = PendingArchive(world), position]() mutable {
        return catch_bad_input([&] { return save(std::move(pending), position); });
    });
}

double Autosaver::save(PendingArchive pending, Position position) {
    const Clock::time_point start = Clock::now();
    Clock::duration rested{};
    const auto give_way = [&] {
        const Clock::time_point now = Clock::now();
        if (now < crowded_until_.load() && rested < rest_per_work * (now - start - rested)) {
            std::this_thread::sleep_for(one_rest);
            rested += Clock::now() - now;
        }
    };
    database_.add_snapshot(position, Snapshot::of(std::move(pending), give_way));
    return std::chrono::duration<double>(Clock::now() - start - rested).count();
}

void Autosaver::finish() {
    crowded_until_ = Clock::time_point::min();
    noting_ = {};
    saving_ = {};
}

} // namespace croft
