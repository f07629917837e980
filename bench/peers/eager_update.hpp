// Takes the rate off every thing on every tick, in a plain loop over a flat array.
#pragma once

#include <cstdint>
#include <vector>

namespace croft::bench {

/// Those whose time is up start again from `span`. Gives how many that was.
std::int64_t update_eagerly(std::vector<std::int32_t>& left, std::int32_t rate, std::int32_t span);

/// The same, written so that the compiler vectorises it. It could not do anything more for a thing whose time is up.
std::int64_t update_eagerly_in_vectors(std::vector<std::int32_t>& left, std::int32_t rate, std::int32_t span);

} // namespace croft::bench
