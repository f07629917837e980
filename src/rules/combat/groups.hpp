#pragma once

#include <croft/rules/defence.hpp>

namespace croft {

/// Adds `send`, `attack` and `dismiss`.
void install_groups(Setup& setup, Combat& combat, Defence& defence);

} // namespace croft
