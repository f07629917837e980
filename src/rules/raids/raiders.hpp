#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// What raiders do, and what colonists do about it.
void install_raiders(Setup& setup);

/// The cell on the map's edge that is nearest to `from`, along that edge, of those that are `wanted`.
std::optional<Cell> edge_cell(Size size, Cell from, const std::function<bool(Cell)>& wanted);

} // namespace croft
