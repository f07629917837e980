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
/// A few, if the dice say so.
std::vector<Command> random_orders(const World& world, Random& random);
/// Queues them for the next step.
void give_random_orders(World& world, Random& random);

} // namespace croft
