#include <croft/rules/built_in_content.hpp>
#include <croft/rules/weather.hpp>

namespace croft {

Weather::Weather(Setup& setup) : world_(setup.world()), random_(setup.random("weather spells")) {
    const Value& keys = world_.content().section("weather").allow({"seasons", "swing", "rain"});
    const Value& seasons = keys.at("seasons");
    if (seasons.list().size() != seasons_.size()) {
        seasons.fail(
            concat("\"seasons\" must be the four mean temperatures from spring to winter, not ", seasons.shown()));
    }
    std::ranges::transform(seasons.list(), seasons_.begin(), [](const Value& mean) { return mean.number(-60, 60); });
    swing_ = keys.at("swing").number(0, 30);
    rain_percent_ = keys.at("rain").number(0, 100);
    update();
    setup.system(Phase::early, [this] { update(); });
    setup.level("rain", [this] { return raining_ ? 1 : 0; });
    setup.level("frost", [this] { return std::clamp(-temperature_ * 25, 0, 100); });
    setup.level("snow", [this] { return snow_; });
    setup.level("year", [this] { return static_cast<int>(world_.tick() * 25 / ticks_per_season % 100); });
    setup.level("dark", [this] {
        // Dusk and dawn take two hours each.
        const Tick from_one_at_night =
            std::abs((world_.tick() + 17 * ticks_per_hour) % ticks_per_day - ticks_per_day / 2);
        return static_cast<int>(
            std::clamp<Tick>((5 * ticks_per_hour + ticks_per_hour / 2 - from_one_at_night) / 20, 0, 100));
    });
    setup.condition("weather", [this] { return describe(); });
}

void Weather::update() {
    const Tick now = world_.tick();
    if (now >= spell_ends_) {
        spell_ends_ = now + random_.between(1, 5) * ticks_per_hour;
        raining_ = random_.chance(rain_percent_);
        warmth_ = random_.between(-swing_ / 2, swing_ / 2) - (raining_ ? swing_ / 3 : 0);
    }
    // A season's mean is that of its middle. The day is coldest at three in the morning.
    const Tick in_year = now + 7 * ticks_per_season / 2;
    const int last = seasons_[in_year / ticks_per_season % 4];
    const int next = seasons_[(in_year / ticks_per_season + 1) % 4];
    const Tick from_warmest = std::abs((now + 3 * ticks_per_hour) % ticks_per_day - ticks_per_day / 2);
    temperature_ = static_cast<int>(last + (next - last) * (in_year % ticks_per_season) / ticks_per_season + swing_ -
                                    4 * swing_ * from_warmest / ticks_per_day) +
                   warmth_;
    if (has_freak()) {
        temperature_ += std::clamp(freak_.degrees, -100, 100);
        raining_ = freak_.rain.value_or(raining_);
    }
    if (now % 100 == 0) {
        settle_snow();
    }
}

/// A frost whitens the ground a little, and a fall of snow covers it in a few hours.
void Weather::settle_snow() {
    constexpr int most_from_frost = 45;
    if (temperature_ > 1) {
        snow_ = std::max(snow_ - temperature_ / 2, 0);
    } else if (temperature_ < 0 && (raining_ || snow_ < most_from_frost)) {
        snow_ = std::min(snow_ + (raining_ ? 3 : 1), 100);
    }
}

std::string Weather::describe() const {
    return concat("day ", day_at(world_.tick()), ", ", season_at(world_.tick()), ", ", hour(), ":00, ", temperature_,
                  " C, ", raining_ ? "rain" : "dry");
}

void Weather::fields(Visitor& visit) {
    visit("temperature", temperature_);
    visit("raining", raining_);
    visit("warmth", warmth_);
    visit("spell_ends", spell_ends_);
    visit("snow", snow_);
    visit("freak", freak_);
}

Rule weather_rule() {
    return {.name = "weather",
            .keys = {.sections = {"weather"}},
            .content = built_in_content("weather"),
            .install = [](Setup& setup) { setup.state<Weather>("weather", setup); }};
}

} // namespace croft
