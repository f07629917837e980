// Names for people. The `needs` rule adds this; a game without that rule can add it itself.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// Gives a name of two words to each worker that comes without one.
void install_names(Setup& setup);

} // namespace croft
