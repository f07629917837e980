// Who comes from the map's edge: raiders, in numbers that grow with the colony's wealth, and newcomers, if it thrives.
//
// A raider fights whoever it can reach, steals what it can carry, breaks in where there is no open way, and leaves when
// it is laden, hurt or out of time. While any is on the map colonists take up weapons, and those near one fight.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// The sum of every unit's `worth`: of the acting faction's, or of the whole world's if none is acting.
std::int64_t wealth(const World& world);

/// The `raids` rule's part. A later rule that sends raids or newcomers itself turns the regular ones off.
struct RegularArrivals {
    bool raids = true;
    bool newcomers = true;
};

Rule raids_rule();

} // namespace croft
