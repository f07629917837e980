// Boost.Geometry's R*-tree of points, packed when it is made.
#pragma once

#include <croft/core/cell.hpp>

#include <memory>
#include <span>

namespace croft::bench {

class BoostRTree {
public:
    explicit BoostRTree(std::span<const Cell> points);
    ~BoostRTree();

    void erase(Cell point);
    /// The sum of the squared distances from each cell to its nearest point.
    std::int64_t total_nearest(std::span<const Cell> cells) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace croft::bench
