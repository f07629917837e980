// Where the time of a run goes, and what its workers get done in that time.
#pragma once

#include "timings.hpp"

#include <croft/things/kind_set.hpp>
#include <croft/world/world.hpp>

namespace croft {

struct RunFigures {
    /// In ticks.
    struct Waits {
        std::int64_t median = 0;
        std::int64_t p99 = 0;
        std::int64_t worst = 0;

        /// `counts` has how many there were of each length.
        static Waits of(std::span<const std::int64_t> counts);
    };

    Waits set_off{};
    double workers = 0; ///< the mean number
    double jobs_each = 0;
    double steps_each = 0;
    // These are from 0 to 1. They leave out the first tick, which sets a scenario up.
    std::map<std::string, double> systems{};
    double one_thread = 0;
    double not_shareable = 0;
};

class RunMeter {
public:
    explicit RunMeter(World& world);

    /// `tick` steps the world once.
    void time(auto&& tick) {
        start_tick();
        end_tick(timings_.time(tick));
    }

    const Timings& timings() const { return timings_; }
    RunFigures figures() const;

private:
    void start_tick();
    void end_tick(double ms);
    void take_times(double ms);
    void count_work();

    World& world_;
    KindSet workers_;
    Timings timings_;
    std::int64_t jobs_before_;
    std::int64_t steps_ = 0;
    std::int64_t worker_ticks_ = 0;
    double last_ms_ = 0;
    int weight_ = 0; ///< how many ticks this one stands for; 0 if its parts are not timed
    // The weighted seconds of the ticks whose parts were timed.
    double seconds_ = 0;
    std::map<std::string, double> system_seconds_;
    Threads::Times thread_seconds_;
};

} // namespace croft
