// The square root of an integer, which is the same on every machine.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <cmath>
#include <cstdint>

namespace croft {

/// Rounded down. The number is from 0 to 2^52, where a double holds it exactly and cannot round up to the next root.
inline int square_root(std::int64_t number) {
    return static_cast<int>(std::sqrt(static_cast<double>(number)));
}

} // namespace croft
