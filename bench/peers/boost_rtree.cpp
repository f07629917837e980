#include "boost_rtree.hpp"

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/cartesian.hpp>

namespace croft::bench {

namespace geometry = boost::geometry;
using Point = geometry::model::point<int, 2, geometry::cs::cartesian>;

using Entry = std::pair<Point, std::uint32_t>;

struct BoostRTree::Tree {
    geometry::index::rtree<Entry, geometry::index::rstar<16>> points;
};

BoostRTree::BoostRTree(std::span<const Cell> points) {
    std::vector<Entry> all;
    for (const Cell point : points) {
        all.emplace_back(Point(point.x, point.y), all.size());
    }
    tree_ = std::make_unique<Tree>(Tree{{all.begin(), all.end()}});
}

BoostRTree::~BoostRTree() = default;

void BoostRTree::erase(Cell point, std::uint32_t id) {
    tree_->points.remove(Entry(Point(point.x, point.y), id));
}

std::uint32_t BoostRTree::nearest(Cell from) const {
    Entry found(Point(0, 0), 0);
    tree_->points.query(geometry::index::nearest(Point(from.x, from.y), 1), &found);
    return found.second;
}

} // namespace croft::bench
