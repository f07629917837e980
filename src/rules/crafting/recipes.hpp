#pragma once

#include "cooking.hpp"

namespace croft {

struct Recipe {
    std::string name;
    std::vector<KindId> workshops{};
    std::vector<Amount> items{};
    std::vector<Amount> makes{}; ///< the first is the product that is counted
    int labour = 0;              ///< 0 if the fire does the work
};

/// In the order of their names. It throws BadInput.
std::vector<Recipe> read_recipes(const Content& content, const Cooking& cooking);
/// Pawns with no tool take one up, and work the faster for it.
void install_tools(Setup& setup);

} // namespace croft
