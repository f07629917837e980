// The totals by which a run is judged, and what a scenario expects of them.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

struct Figures {
    /// "counts", "stocked" and whatever other rules tally, by kind; and "jobs" and "paths".
    std::map<std::string, Tally> groups;
    std::int64_t claims = 0;

    explicit Figures(const World& world);
};

struct Expectation {
    Tick tick = 0;
    std::string group{}; ///< empty for the claims
    std::string name{};
    std::int64_t least = 0;
    std::int64_t most = 0;
    Error where{};
    /// Whose figure it is, by number and by name. None for the whole world's.
    FactionId faction{};
    std::string faction_name{};

    /// Those of one `[[expect]]`. It throws BadInput.
    static std::vector<Expectation> read(const Value& table, Tick default_tick, const World& world);
    /// The figures must have been taken while the world was acting for its `faction`.
    std::optional<Error> check(const Figures& figures) const;
    /// Says that it was not checked, and why.
    Error skipped(std::string_view why) const;
};

} // namespace croft
