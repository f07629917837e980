#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// Now and then, each faction that thrives is joined by someone from the map's edge.
void install_newcomers(Setup& setup, Random& random);

} // namespace croft
