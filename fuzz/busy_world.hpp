#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// A little one, in the middle of everything.
std::unique_ptr<World> busy_world();
/// To the file that FIRST_INPUT names, if it names one.
void write_first_input(const Bytes& bytes);

} // namespace croft
