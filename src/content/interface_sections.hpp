#pragma once

#include <croft/content/presentation.hpp>

namespace croft {

/// Reads the parts of `presentation` that are the player's tools, words and sounds. It throws BadInput.
void read_interface_sections(const Value& declared, Presentation& all);

} // namespace croft
