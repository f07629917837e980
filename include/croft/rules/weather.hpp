// Day and night, seasons, temperature and rain. Where this rule is left out, every clock runs at its usual rate.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

inline constexpr Tick ticks_per_hour = 1000;
inline constexpr Tick ticks_per_day = 24 * ticks_per_hour;
inline constexpr Tick ticks_per_season = 5 * ticks_per_day;

/// A world begins at six in the morning, on the first day of spring.
constexpr int hour_at(Tick tick) {
    return static_cast<int>((tick / ticks_per_hour + 6) % 24);
}

/// The first is 1.
constexpr Tick day_at(Tick tick) {
    return (tick + 6 * ticks_per_hour) / ticks_per_day + 1;
}

inline constexpr std::array season_names{"spring", "summer", "autumn", "winter"};

constexpr std::string_view season_at(Tick tick) {
    return season_names[(day_at(tick) - 1) * ticks_per_day / ticks_per_season % 4];
}

class Weather {
public:
    explicit Weather(Setup& setup);

    /// In degrees Celsius. A room is halfway between the outdoors and a mild day.
    int temperature(Climate climate) const {
        return climate == Climate::outdoors ? temperature_ : (temperature_ + 14) / 2;
    }
    bool rains_on(Climate climate) const { return raining_ && climate == Climate::outdoors; }
    bool daylight() const { return hour() >= 6 && hour() < 20; }
    int hour() const { return hour_at(world_.tick()); }

    /// For this long it is so many degrees warmer than it would be, and if `rain` is given it does or does not rain.
    struct Freak {
        Tick until = 0;
        int degrees = 0;
        std::optional<bool> rain{};

        void fields(auto& visit) {
            visit("until", until);
            visit("degrees", degrees);
            visit("rain", rain);
        }
    };
    /// In place of any other.
    void set_freak(Freak freak) { freak_ = freak; }
    bool has_freak() const { return world_.tick() < freak_.until; }

    void fields(Visitor& visit);

private:
    void update();
    void settle_snow();
    std::string describe() const;

    const World& world_;
    Random& random_;
    std::array<int, 4> seasons_{};
    int swing_ = 0;
    int rain_percent_ = 0;

    int temperature_ = 0;
    bool raining_ = false;
    int warmth_ = 0; ///< what the present spell adds
    Tick spell_ends_ = 0;
    Freak freak_;
    int snow_ = 0; ///< how much of the ground it covers, out of 100
};

Rule weather_rule();

} // namespace croft
