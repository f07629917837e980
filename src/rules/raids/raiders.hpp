#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// What raiders do, and what colonists do about it.
void install_raiders(Setup& setup);

} // namespace croft
