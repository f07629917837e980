#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// A trap hurts the first enemy that steps on it, and is then set again after a time.
void install_traps(Setup& setup);

} // namespace croft
