#include "bench.hpp"
#include "peers/boost_rtree.hpp"

#include <croft/core/random.hpp>
#include <croft/core/text.hpp>
#include <croft/spatial/index.hpp>

namespace croft::bench {

void nearest() {
    constexpr Size size{4096, 4096};
    Random random(1);
    const auto random_cells = [&](std::size_t count) {
        std::vector<Cell> cells(count);
        std::ranges::generate(cells, [&] { return Cell{random.below(size.width), random.below(size.height)}; });
        return cells;
    };
    const std::vector<Cell> points = random_cells(1'000'000);
    const std::vector<Cell> queries = random_cells(500'000);
    Index index(size);
    for (Index::Key key = 0; key < points.size(); ++key) {
        index.insert(key, 0, points[key]);
    }

    const auto compare = [&](const std::string& what, const BoostRTree& tree, double target) {
        std::vector<Index::Key> ours(queries.size());
        std::vector<Index::Key> theirs(queries.size());
        const double our_time = cpu_seconds_of(
            [&] { std::ranges::transform(queries, ours.begin(), [&](Cell from) { return index.nearest(0, from); }); });
        const double their_time = cpu_seconds_of(
            [&] { std::ranges::transform(queries, theirs.begin(), [&](Cell from) { return tree.nearest(from); }); });
        for (std::size_t i = 0; i < queries.size(); ++i) {
            require(Straight::of(gap(queries[i], points[ours[i]])) == Straight::of(gap(queries[i], points[theirs[i]])),
                    "the two indexes disagree");
        }
        const auto count = static_cast<double>(queries.size());
        note(what + ": ours; the R*-tree", concat(duration(our_time / count), "; ", duration(their_time / count)));
        at_least("faster by", their_time / our_time, target, "x");
    };
    BoostRTree tree(points);
    compare("the nearest of 1M", tree, 10);
    for (Index::Key key = 100; key < points.size(); ++key) {
        index.erase(key);
        tree.erase(points[key], key);
    }
    compare("the nearest of the last 100", tree, 2);
}

} // namespace croft::bench
