// Boost.Geometry's R*-tree of points, packed when it is made. A point's id is its place in the list.
#pragma once

#include <croft/core/cell.hpp>

#include <memory>
#include <span>

namespace croft::bench {

class BoostRTree {
public:
    explicit BoostRTree(std::span<const Cell> points);
    ~BoostRTree();

    void erase(Cell point, std::uint32_t id);
    std::uint32_t nearest(Cell from) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace croft::bench
