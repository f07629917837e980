// Small colonies of the built-in content under random orders, for finding nonsense.
#pragma once

#include <croft/scenario/scenario.hpp>
#include <croft/world/sense.hpp>

namespace croft {

/// The text of a scenario file. A seed gives the same text on every machine.
std::string random_scenario(std::uint64_t seed);

/// Runs a scenario's text to its end, on one thread, and gives the nonsense in it.
Result<std::vector<Nonsense>> nonsense_in(std::string_view toml, const Rules& rules);

} // namespace croft
