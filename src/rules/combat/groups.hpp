#pragma once

#include <croft/rules/combat.hpp>

namespace croft {

/// Adds `send`, `attack` and `dismiss`.
void install_groups(Setup& setup, Combat& combat);

} // namespace croft
