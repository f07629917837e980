#pragma once

#include "cooking.hpp"

#include <croft/rules/crafting.hpp>

namespace croft {

/// In the order of their names. It throws BadInput.
std::vector<Recipe> read_recipes(const Content& content, const Cooking& cooking);
/// Pawns with no tool take one up, and work the faster for it.
void install_tools(Setup& setup);

} // namespace croft
