// Saving while the world runs on. What is under way has no need of the world, which may be destroyed first.
#pragma once

#include "database.hpp"

#include <croft/core/system.hpp>

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace croft {

class Autosaver {
public:
    Autosaver(Database& database, Tick snapshot_tick) : database_(database), snapshot_tick_(snapshot_tick) {}
    Autosaver(const Autosaver&) = delete;
    Autosaver& operator=(const Autosaver&) = delete;
    ~Autosaver() { finish(); }

    /// Gives the failure of an earlier write, once.
    Result<> after_step(const World& world, Position position);
    void start_snapshot(const World& world, Position position);
    /// Waits for what is under way.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    void count_work(Clock::time_point now);
    bool snapshot_is_due(const World& world, Tick tick, Clock::time_point now) const;
    /// The background half of a snapshot. It gives the seconds that it worked for.
    double save(PendingArchive pending, Position position);

    Database& database_;
    int cores_ = Threads::cores();
    Clock::time_point noted_at_ = Clock::now();
    Clock::time_point snapshot_at_ = Clock::now();
    Tick noted_tick_ = 0;
    Tick snapshot_tick_;
    double work_seconds_ = 0; ///< since the last snapshot began
    // The thread whose work was last counted, and its reading.
    std::thread::id worker_ = std::this_thread::get_id();
    double worker_seconds_ = thread_seconds();
    /// Until then, the world is taken to want every core.
    std::atomic<Clock::time_point> crowded_until_{Clock::time_point::min()};
    double snapshot_seconds_ = 0; ///< what the last one took
    std::future<Result<>> noting_;
    std::future<Result<double>> saving_;
};

} // namespace croft
