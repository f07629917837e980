// Opening a world file, whatever a crash has left beside it.
#pragma once

#include "tables.hpp"

namespace croft {

/// Gives it locked, with its tables checked. `real` is a `real_path`. It throws BadInput.
Sql connect_to_world(const std::string& real, WorldFile::Access access);

} // namespace croft
