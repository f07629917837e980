#pragma once

#include <croft/core/random.hpp>
#include <croft/rules/sandbox.hpp>
#include <croft/world/world.hpp>

namespace croft {

Result<> spawn(World& world, Random& random, const Spawn& order);
/// Refuses if this many more things would pass the limit.
Result<> check_limit(const Things& things, std::int64_t more);

} // namespace croft
