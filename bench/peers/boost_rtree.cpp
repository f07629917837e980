#include "boost_rtree.hpp"

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/cartesian.hpp>

namespace croft::bench {

namespace geometry = boost::geometry;
using Point = geometry::model::point<int, 2, geometry::cs::cartesian>;

struct BoostRTree::Tree {
    geometry::index::rtree<Point, geometry::index::rstar<16>> points;
};

BoostRTree::BoostRTree(std::span<const Cell> points) {
    std::vector<Point> all;
    for (const Cell point : points) {
        all.emplace_back(point.x, point.y);
    }
    tree_ = std::make_unique<Tree>(Tree{{all.begin(), all.end()}});
}

BoostRTree::~BoostRTree() = default;

void BoostRTree::erase(Cell point) {
    tree_->points.remove(Point(point.x, point.y));
}

std::int64_t BoostRTree::total_nearest(std::span<const Cell> cells) const {
    std::int64_t total = 0;
    for (const Cell cell : cells) {
        Point found(0, 0);
        tree_->points.query(geometry::index::nearest(Point(cell.x, cell.y), 1), &found);
        const Cell span = gap(cell, {found.get<0>(), found.get<1>()});
        total += span.x * span.x + span.y * span.y;
    }
    return total;
}

} // namespace croft::bench
