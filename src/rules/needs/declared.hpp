// The needs that content declares, as `[need.NAME]`.
#pragma once

#include <croft/rules/needs.hpp>

namespace croft {

/// Gives a test of whether one of them is reason enough to wake a pawn.
std::function<bool(ThingId)> install_declared_needs(Setup& setup);

} // namespace croft
