// Running a copy of a world ahead, with no more orders, to see what will go wrong.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

struct Forecast {
    /// The first time that each kind of alert begins, the soonest first. It has only the kinds that are declared with a
    /// `forecast`, and that did not hold at the start.
    std::vector<std::pair<std::string, Tick>> alerts{};
    Tick until = 0; ///< how far it got

    /// It steps the world up to `ahead` ticks, and stops early once `should_stop` says so.
    static Forecast of(World& copy, FactionId faction, Tick ahead, const std::function<bool()>& should_stop);
};

} // namespace croft
