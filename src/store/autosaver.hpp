// Saving while the world runs on.
#pragma once

#include "database.hpp"

#include <chrono>
#include <future>

namespace croft {

/// Fixes the world as it is now. What it gives must be called once, on any thread, and throws BadInput if it has
/// failed.
std::function<Snapshot()> begin_snapshot(const World& world);

class Autosaver {
public:
    Autosaver(Database& database, Tick snapshot_tick) : database_(database), snapshot_tick_(snapshot_tick) {}

    /// Gives the failure of an earlier write, once.
    Result<> after_step(const World& world, Position position);
    void start_snapshot(const World& world, Position position);
    /// Waits for what is under way.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    Database& database_;
    Clock::time_point noted_at_ = Clock::now();
    Clock::time_point snapshot_at_ = Clock::now();
    Tick noted_tick_ = 0;
    Tick snapshot_tick_;
    std::clock_t snapshot_work_ = std::clock();
    double snapshot_seconds_ = 0; ///< what the last one took
    std::future<Result<>> noting_;
    std::future<Result<double>> saving_;
};

} // namespace croft
