#include "forecaster.hpp"

#include <ranges>

namespace croft {
namespace {

constexpr Tick forecast_ticks = Tick{20} * 24'000;
constexpr Tick outdated_after = 6000;
constexpr std::chrono::seconds longest_forecast{10};
constexpr std::chrono::seconds shortest_rest{5};
constexpr int rest_per_forecast = 4;

} // namespace

void Forecaster::follow(Host& host, const Scene& scene, std::int64_t orders) {
    const Clock::time_point now = Clock::now();
    if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        latest_ = running_.get();
        rests_until_ = now + std::max<Clock::duration>(rest_per_forecast * (now - started_at_), shortest_rest);
    }
    const std::pair wanted(scene.tick() / outdated_after, orders);
    const auto is_foretold = [](const Presentation::Warning& warning) { return !warning.forecast.empty(); };
    if (running_.valid() || now < rests_until_ || made_for_ == wanted || scene.figure(FigureNames::workers) == 0 ||
        std::ranges::none_of(scene.presentation().warnings | std::views::values, is_foretold)) {
        return;
    }
    made_for_ = wanted;
    started_at_ = now;
    const auto should_stop = [this, end = now + longest_forecast] { return is_stopping_ || Clock::now() >= end; };
    const auto run = [&host, faction = scene.welcome().faction, should_stop]() -> std::optional<Forecast> {
        try {
            const PastMoment present = or_throw(host.present());
            return Forecast::of(*present.world_at(present.tick), faction, forecast_ticks, should_stop);
        } catch (const std::exception&) {
            // The world is too large, or a rule has failed in a future that may never come.
            return std::nullopt;
        }
    };
    running_ = std::async(std::launch::async, run);
}

void Forecaster::stop() {
    is_stopping_ = true;
    running_ = {};
}

} // namespace croft
