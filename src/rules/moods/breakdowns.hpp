#pragma once

#include <croft/rules/moods.hpp>

namespace croft {

void install_breakdowns(Setup& setup, const Moods& moods);

} // namespace croft
