// Plants grow until they are ripe, bear fruit, and dry out. One that is ripe drops its yield when it is destroyed.
#pragma once

#include <croft/rules/weather.hpp>

namespace croft {

/// Of the clocks of growth and of drying, in units a tick.
int growth_rate(const Weather& weather, Climate climate);
int drying_rate(const Weather& weather, Climate climate);

class Growth {
public:
    explicit Growth(Setup& setup);

    bool is_ripe(ThingId thing) const { return growth_->applies(things_.kind_id(thing)) && !growth_->running(thing); }
    /// What it gives when it is ripe, beside its drops.
    std::span<const Amount> yields(KindId kind) const { return yields_[kind.index]; }
    /// A plant that starts from nothing, even if its kind comes full-grown.
    ThingId sow(KindId kind, Cell cell, FactionId owner = {});
    /// Sets a plant back to nothing, as grazing does.
    void crop(ThingId plant);
    Timer& wetness() { return *wetness_; }
    /// Another timer that dries as plants do, and is refilled by rain.
    Timer& add_drying_timer(Setup& setup, TimerDef def) const;
    /// `wet.dries_in`, by kind.
    const std::vector<Duration>& drying() const { return drying_; }

private:
    void add_fruit(Setup& setup);
    std::function<int(Climate)> rate_by(int (*rate)(const Weather&, Climate)) const;

    Things& things_;
    Workforce& work_;
    const Weather* weather_;
    std::vector<std::vector<Amount>> yields_;
    std::vector<std::vector<Amount>> fruit_;
    std::vector<Duration> drying_;
    Timer* growth_ = nullptr;
    Timer* wetness_ = nullptr;
    Timer* bearing_ = nullptr;
};

Rule growth_rule();

} // namespace croft
