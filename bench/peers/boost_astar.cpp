#include "boost_astar.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace croft::bench {
namespace {

using Vertex = std::uint32_t;
/// Whole numbers, so that paths of one length tie exactly. They fit for the maps that are measured.
using Length = std::int32_t;
constexpr Length unreached = INT32_MAX;
constexpr Cost cost_per_length = 2 * normal_cost;

struct Edge {
    Length length = 0;
};
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge, boost::no_property, Vertex, Vertex>;
using Heap = boost::d_ary_heap_indirect<Vertex, 4, std::size_t*, Length*, std::less<>>;

/// Ends the search at the goal, which Boost's own way would need an exception for.
struct UntilGoal : Heap {
    Vertex goal = 0;
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): Boost takes the queue by its own type.
    bool empty() const { return Heap::empty() || top() == goal; }
};

struct Toucher : boost::default_astar_visitor {
    std::vector<Vertex>* touched = nullptr;
    void discover_vertex(Vertex vertex, const Graph& /*graph*/) const { touched->push_back(vertex); }
};

} // namespace

struct BoostAStar::Search {
    Size size;
    Graph graph;
    std::vector<Vertex> vertex_at;
    std::vector<Cell> cell_of;
    std::vector<Vertex> before;
    std::vector<Length> distance;
    std::vector<Length> rank;
    std::vector<boost::default_color_type> colour;
    std::vector<std::size_t> place_in_heap;
    std::vector<Vertex> touched;
};

BoostAStar::BoostAStar(const Map& map) : search_(std::make_unique<Search>()) {
    Search& s = *search_;
    s.size = map.size();
    s.size.area().each([&](Cell cell) {
        s.vertex_at.push_back(static_cast<Vertex>(s.cell_of.size()));
        if (map.open(cell, Way::colonist)) {
            s.cell_of.push_back(cell);
        }
    });
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Edge> edges;
    for (const Cell cell : s.cell_of) {
        for (Direction d = 0; d < 8; ++d) {
            if (const Cost cost = map.step_cost(cell, d, Way::colonist); cost != 0) {
                ends.emplace_back(s.vertex_at[s.size.index(cell)], s.vertex_at[s.size.index(cell + offsets[d])]);
                edges.push_back({static_cast<Length>(cost / cost_per_length)});
            }
        }
    }
    const std::size_t count = s.cell_of.size();
    s.graph = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), static_cast<Vertex>(count));
    s.before.resize(count);
    s.distance.assign(count, unreached);
    s.rank.assign(count, unreached);
    s.colour.assign(count, boost::white_color);
    s.place_in_heap.resize(count);
}

BoostAStar::~BoostAStar() = default;

Cost BoostAStar::find(Cell from, Cell to, std::vector<Cell>& cells) {
    Search& s = *search_;
    const Vertex start = s.vertex_at[s.size.index(from)];
    const Vertex goal = s.vertex_at[s.size.index(to)];
    const auto estimate = [&](Vertex vertex) { return octile(s.cell_of[vertex], to); };
    s.distance[start] = 0;
    s.rank[start] = estimate(start);

    // What astar_search_no_init does, but for its making a new index of the heap each time.
    UntilGoal heap{Heap(s.rank.data(), s.place_in_heap.data()), goal};
    boost::detail::astar_bfs_visitor visitor(estimate, Toucher{{}, &s.touched}, heap, s.before.data(), s.rank.data(),
                                             s.distance.data(), boost::get(&Edge::length, s.graph), s.colour.data(),
                                             std::plus<Length>(), std::less<Length>(), Length{0});
    boost::breadth_first_visit(s.graph, start, heap, visitor, s.colour.data());

    const Cost cost = s.distance[goal] * cost_per_length;
    cells.assign(1, to);
    for (Vertex vertex = goal; vertex != start; cells.push_back(s.cell_of[vertex])) {
        vertex = s.before[vertex];
    }
    std::ranges::reverse(cells);
    for (const Vertex vertex : s.touched) {
        s.distance[vertex] = unreached;
        s.colour[vertex] = boost::white_color;
    }
    s.touched.clear();
    return cost;
}

} // namespace croft::bench
