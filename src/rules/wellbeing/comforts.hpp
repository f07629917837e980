#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// In the evening people seek out a comfort that they have not had lately. Good food pleases them at any hour.
void install_comforts(Setup& setup);

} // namespace croft
