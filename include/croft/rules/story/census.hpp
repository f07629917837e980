// Counting a faction's people, and asking some of them.
#pragma once

#include <croft/rules/moods.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

/// Calls `use(faction)` for each that has any of these people, with that faction acting.
void each_peopled_faction(const World& world, const KindSet& people, auto&& use) {
    for (FactionId faction{0}; faction.index < world.content().factions().size(); ++faction.index) {
        if (people.units(faction) > 0) {
            const auto acting = world.acting_for(faction);
            use(faction);
        }
    }
}

/// Of a few hundred at most, taken evenly from the whole faction. 50 if it has nobody.
int mean_mood(const World& world, const Moods& moods, FactionId faction);

} // namespace croft
