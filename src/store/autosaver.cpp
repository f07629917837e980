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
/// One that takes longer than this is of a world so large that players feel it begin, and comes only this often.
constexpr double slow_snapshot = 1;
constexpr Tick closest_slow_snapshots = 4800;
/// So is that of a world with more things than this, which is known before the first has been timed.
constexpr std::int64_t many_things = 4'000'000;
constexpr auto farthest_snapshots = 5min;
constexpr Tick farthest_ticks = 1'000'000;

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
    if (noting_.valid() || now - noted_at_ < (position.tick - noted_tick_ >= note_ticks ? closest_notes : note_every)) {
        return {};
    }
    noted_at_ = now;
    noted_tick_ = position.tick;

    const double work = static_cast<double>(std::clock() - snapshot_work_) / CLOCKS_PER_SEC;
    const bool slow = snapshot_seconds_ > slow_snapshot || world.things().size() > many_things;
    const bool too_soon = slow && position.tick - snapshot_tick_ < closest_slow_snapshots;
    if ((!too_soon && now - snapshot_at_ >= closest_snapshots && work >= std::max(least_work, snapshot_seconds_)) ||
        now - snapshot_at_ >= farthest_snapshots || position.tick - snapshot_tick_ >= farthest_ticks) {
        start_snapshot(world, position);
    }
    noting_ = std::async(std::launch::async,
                         [this, tick = position.tick] { return catch_bad_input([&] { database_.note_tick(tick); }); });
    return {};
}

void Autosaver::start_snapshot(const World& world, Position position) {
    if (saving_.valid() && !is_ready(saving_)) {
        return;
    }
    snapshot_at_ = Clock::now();
    snapshot_tick_ = position.tick;
    snapshot_work_ = std::clock();
    saving_ = std::async(std::launch::async, [this, collect = begin_snapshot(world), position, start = snapshot_at_] {
        return catch_bad_input([&] {
            database_.add_snapshot(position, collect());
            return std::chrono::duration<double>(Clock::now() - start).count();
        });
    });
}

void Autosaver::finish() {
    noting_ = {};
    saving_ = {};
}

} // namespace croft
