// A small world under a stream of random orders. The orders are made from the field lists of whatever rules there are,
// so that a new rule is taken in without a change here.
#pragma once

#include <croft/core/random.hpp>
#include <croft/world/world.hpp>

namespace croft {

/// Every built-in rule, with content that makes things happen quickly.
std::unique_ptr<World> small_world(std::uint64_t seed, int threads = 1);
/// Fills it with pawns and things.
void populate(World& world);
/// Queues a few orders for the next step, if the dice say so.
void give_random_orders(World& world, Random& random);

} // namespace croft
