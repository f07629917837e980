// The map and query files of the Moving AI grid benchmarks.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// Walkable cells become soil, and the rest rock.
Result<Layout> read_moving_ai_map(const std::string& path);

struct Query {
    Cell from{};
    Cell to{};
    double published_length = 0; ///< 0 where there is no way
    int line = 0;                ///< of its row in the file
};

/// If `size` is given, every row must be for a map of that size.
Result<std::vector<Query>> read_moving_ai_queries(const std::string& path, std::optional<Size> size);

} // namespace croft
