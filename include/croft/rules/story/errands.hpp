// Jobs that begin by fetching one unit of something.
#pragma once

#include <croft/rules/carrying.hpp>

namespace croft {

/// The first of some kinds that is in supply in a zone; or none. They must be tracked.
inline KindId first_in_supply(const Carrying& carrying, std::span<const KindId> kinds, ZoneId zone) {
    const auto found = std::ranges::find_if(kinds, [&](KindId kind) { return carrying.in_supply(kind, zone); });
    return found != kinds.end() ? *found : KindId{};
}

/// Puts steps that fetch an amount before those that a job has. The kind must be in supply.
inline void fetch_first(const Carrying& carrying, const Offer& offer, Amount most, Job& job) {
    std::vector<Step> steps;
    carrying.plan_fetch(offer, most, steps);
    job.steps.insert(job.steps.begin(), steps.begin(), steps.end());
    job.uses_hands = true;
}

/// The first stack of a pawn's cargo that is of these kinds; or none.
inline ThingId carried(const Things& things, ThingId pawn, std::span<const KindId> kinds) {
    for (const ThingId item : things.cargo(pawn)) {
        if (std::ranges::contains(kinds, things.kind_id(item))) {
            return item;
        }
    }
    return {};
}

} // namespace croft
