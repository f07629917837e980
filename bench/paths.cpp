// Routes on the public maps and on generated land, against Boost.Graph.
#include "maps.hpp"
#include "peers/boost_astar.hpp"
#include "queries.hpp"

namespace croft::bench {
namespace {

/// Boost takes minutes over all the queries of the larger maps, so both sides take an even sample of this many.
constexpr std::size_t most_queries = 1000;

/// Gives how many times faster than Boost the router is.
double race(const std::string& name, const Navigator& navigator, const std::vector<Query>& queries) {
    navigator.prepare(Way::colonist);
    Asker asker(navigator);
    const double ours = cpu_seconds_of([&] { asker.ask_all(queries); });
    BoostAStar peer(navigator.map());
    std::vector<Cell> cells;
    std::vector<Cost> least;
    const double theirs = cpu_seconds_of([&] {
        std::ranges::for_each(queries,
                              [&](const Query& query) { least.push_back(peer.find(query.from, query.to, cells)); });
    });
    Excess excess;
    for (std::size_t i = 0; i < queries.size(); ++i) {
        const Cost cost = cost_of(navigator.map(), Way::colonist, queries[i].from, asker.ask(queries[i])).value();
        excess.add(cost, least[i]);
    }
    const auto count = static_cast<double>(queries.size());
    note(name, concat(duration(ours / count), " against ", duration(theirs / count), ": ", figure(theirs / ours), "x; ",
                      excess.text()));
    return theirs / ours;
}

} // namespace

void paths() {
    double logarithms = 0;
    const auto maps = public_maps();
    for (const auto& path : maps) {
        const Navigator navigator(map_of(or_throw(read_moving_ai_map(path))));
        const std::vector<Query> all =
            or_throw(read_moving_ai_queries(path.string() + ".scen", navigator.map().size()));
        std::vector<Query> queries;
        for (std::size_t i = 0; i < all.size(); i += 1 + (all.size() - 1) / most_queries) {
            if (navigator.reachable(all[i].from, {all[i].to}, Way::colonist)) {
                queries.push_back(all[i]);
            }
        }
        logarithms += std::log(race(path.stem(), navigator, queries));
    }
    if (maps.empty()) {
        note("skipped the public maps", "set CROFT_MAPS to a folder of Moving AI .map and .map.scen files");
    } else {
        at_least("faster than Boost.Graph, geometric mean", std::exp(logarithms / static_cast<double>(maps.size())),
                 120, "x");
    }
    const Navigator land(generated_land(1024));
    at_least("with mixed costs", race("generated land, long queries", land, long_queries(land, 200)), 20, "x");
}

} // namespace croft::bench
