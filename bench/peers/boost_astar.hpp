// Boost.Graph's A* with the octile heuristic, on a compressed graph. Its buffers are reused, and a query resets only
// the cells that it touched.
#pragma once

#include <croft/map/map.hpp>

#include <memory>

namespace croft::bench {

class BoostAStar {
public:
    explicit BoostAStar(const Map& map);
    ~BoostAStar();

    /// Gives the cost, and every cell from start to goal. There must be a path.
    Cost find(Cell from, Cell to, std::vector<Cell>& cells);

private:
    struct Search;
    std::unique_ptr<Search> search_;
};

} // namespace croft::bench
