// A perishable thing turns into others, or into nothing, wherever it is. Cold slows it.
//
// To react to a thing's end, look for a Change that is `ended` with the cause `rotted`.
#pragma once

#include <croft/rules/weather.hpp>

namespace croft {

inline constexpr Cause rotted = "rotted";
inline constexpr int wholly_fresh = 1'000'000;

/// Of the rot clock, in units a tick.
int rot_rate(const Weather& weather, Climate climate);
/// The share of its time that a thing has left, up to `wholly_fresh`, rounded down.
int freshness(const World& world, ThingId thing);
/// Destroys what a workshop or a site holds, and gives the freshness of the stalest.
int use_up_cargo(World& world, ThingId holder, Cause cause);
/// For what is made from other things, so that making it makes no freshness.
void limit_freshness(World& world, ThingId thing, int most);
/// The same, for `Things::on_products`. It is empty where there is nothing to limit.
Things::Made no_fresher_than(World& world, int most);

/// That a thing becomes other items, given time.
struct Becoming {
    int ticks = 0;
    std::vector<Amount> into{};
};

/// Reads `KEY = { TIME = ticks, into = { ... } }` for each kind. It refuses chains that multiply without bound.
std::vector<std::optional<Becoming>> read_becomings(const Content& content, const std::string& key,
                                                    const std::string& time);

Rule rot_rule();

} // namespace croft
