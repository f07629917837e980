// A worker that is left with cargo, and has no job to use it in, puts it down where others can have it.
#pragma once

#include <croft/rules/clearing.hpp>
#include <croft/rules/hearths.hpp>

namespace croft {

class Unloading {
public:
    Unloading(Setup& setup, const Carrying& carrying, const Clearing& clearing);

    /// Somewhere close to a place to put a load: clear of sites, plots and buildings, and out of the reach of any
    /// hearth, if there is room for that.
    Cell spot_near(Cell place, Way way) const;

private:
    std::optional<Job> plan(ThingId pawn) const;
    /// The worker that has an item as cargo, if it has no job; or none.
    ThingId idle_carrier_of(ThingId item) const;

    World& world_;
    const Things& things_;
    const Carrying& carrying_;
    const Clearing& clearing_;
    Hearths hearths_;
};

} // namespace croft
