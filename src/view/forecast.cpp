#include <croft/view/forecast.hpp>

#include <set>

namespace croft {
namespace {

constexpr Tick forecast_looks_every = 500;

std::set<std::string> foretold_alerts(const World& world, FactionId faction) {
    const auto acting = world.acting_for(faction);
    std::vector<ActiveAlert> alerts = world.alerts();
    for (const ThingId pawn : world.things().creatures()) {
        if (world.things().kind(pawn).works && world.things().owner(pawn) == faction) {
            world.add_alerts_about(pawn, alerts);
        }
    }
    std::set<std::string> kinds;
    for (const ActiveAlert& alert : alerts) {
        if (!declared_for(world.content().presentation().warnings, alert.kind).forecast.empty()) {
            kinds.insert(alert.kind);
        }
    }
    return kinds;
}

} // namespace

Forecast Forecast::of(World& copy, FactionId faction, Tick ahead, const std::function<bool()>& should_stop) {
    // With no more orders, one who is under direct control would stand and starve.
    for (const ThingId pawn : copy.things().creatures()) {
        if (copy.work().is_controlled(pawn)) {
            copy.work().set_controlled(pawn, false);
        }
    }
    Forecast forecast;
    std::set<std::string> seen = foretold_alerts(copy, faction);
    for (const Tick end = copy.tick() + ahead; copy.tick() < end && !should_stop();) {
        copy.step();
        if (copy.tick() % forecast_looks_every != 0) {
            continue;
        }
        for (const std::string& kind : foretold_alerts(copy, faction)) {
            if (seen.insert(kind).second) {
                forecast.alerts.emplace_back(kind, copy.tick());
            }
        }
    }
    forecast.until = copy.tick();
    return forecast;
}

} // namespace croft
