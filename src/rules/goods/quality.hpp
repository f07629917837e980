#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// What is made one to a stack gets a grade, by its maker's skill.
void install_quality(Setup& setup);

} // namespace croft
