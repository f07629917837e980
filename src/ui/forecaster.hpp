// Runs a copy of a local world ahead on a thread of its own, now and then, for at most a fifth of the time.
#pragma once

#include <croft/net/host.hpp>
#include <croft/view/forecast.hpp>
#include <croft/view/scene.hpp>

#include <future>

namespace croft {

class Forecaster {
public:
    Forecaster() = default;
    Forecaster(const Forecaster&) = delete;
    Forecaster& operator=(const Forecaster&) = delete;
    ~Forecaster() { stop(); }

    /// Once a frame. `orders` is how many the player has given, as each may outdate the last run.
    void follow(Host& host, const Scene& scene, std::int64_t orders);
    void stop();
    const std::optional<Forecast>& latest() const { return latest_; }

private:
    using Clock = std::chrono::steady_clock;

    std::future<std::optional<Forecast>> running_;
    std::atomic<bool> is_stopping_ = false;
    std::optional<Forecast> latest_;
    Clock::time_point started_at_;
    Clock::time_point rests_until_ = Clock::now() + std::chrono::seconds(3);
    std::optional<std::pair<Tick, std::int64_t>> made_for_; ///< a quarter of a day, and the orders by then
};

} // namespace croft
