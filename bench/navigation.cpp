#include "bench.hpp"
#include "peers/boost_astar.hpp"

#include <croft/core/random.hpp>
#include <croft/rules/rules.hpp>
#include <croft/scenario/generator.hpp>
#include <croft/scenario/moving_ai.hpp>

#include <filesystem>

namespace croft::bench {
namespace {

/// Boost takes minutes over all the queries of the larger maps, so both sides take an even sample of this many.
constexpr std::size_t most_queries = 1000;
constexpr Cover wall{Barrier::wall};

Map map_of(Layout layout) {
    return or_throw(World::create({.rules = builtin_rules(), .layout = std::move(layout)}))->map();
}

std::vector<std::filesystem::path> public_maps() {
    const char* folder = std::getenv("CROFT_MAPS");
    std::vector<std::filesystem::path> maps;
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder != nullptr ? folder : CROFT_SOURCE_DIR "/../shared/maps", absent)) {
        if (entry.path().extension() == ".map") {
            maps.push_back(entry.path());
        }
    }
    std::ranges::sort(maps);
    return maps;
}

/// Pairs of joined cells that are at least half the map apart.
std::vector<Query> long_queries(const Navigator& navigator, std::size_t count) {
    const Size size = navigator.map().size();
    Random random(2);
    std::vector<Query> queries;
    while (queries.size() < count) {
        const Query query{{random.below(size.width), random.below(size.height)},
                          {random.below(size.width), random.below(size.height)}};
        if (steps_between(query.from, query.to) >= size.width / 2 &&
            navigator.reachable(query.from, {query.to}, Way::colonist)) {
            queries.push_back(query);
        }
    }
    return queries;
}

/// Answers queries as a pawn's are, and lists every cell.
class Asker {
public:
    explicit Asker(const Navigator& navigator) : router_(navigator) {}

    const Route& ask(const Query& query) {
        router_.find(query.from, {query.to}, Way::colonist, route_);
        list_cells(query.from, route_, cells_);
        return route_;
    }

private:
    Router router_;
    Route route_;
    std::vector<Cell> cells_;
};

/// Gives how many times faster than Boost the router is.
double race(const std::string& name, const Navigator& navigator, const std::vector<Query>& queries) {
    navigator.prepare(Way::colonist);
    Asker asker(navigator);
    const double ours =
        cpu_seconds_of([&] { std::ranges::for_each(queries, [&](const Query& query) { asker.ask(query); }); });
    BoostAStar peer(navigator.map());
    std::vector<Cell> cells;
    std::vector<Cost> least;
    const double theirs = cpu_seconds_of([&] {
        std::ranges::for_each(queries,
                              [&](const Query& query) { least.push_back(peer.find(query.from, query.to, cells)); });
    });
    double total = 0;
    double worst = 0;
    for (std::size_t i = 0; i < queries.size(); ++i) {
        const Cost cost = cost_of(navigator.map(), Way::colonist, queries[i].from, asker.ask(queries[i])).value();
        const double excess =
            100 * static_cast<double>(cost - least[i]) / static_cast<double>(std::max<Cost>(least[i], 1));
        total += excess;
        worst = std::max(worst, excess);
    }
    const auto count = static_cast<double>(queries.size());
    note(name, concat(duration(ours / count), " against ", duration(theirs / count), ": ", figure(theirs / ours), "x; ",
                      figure(total / count), "% longer, at worst ", figure(worst), "%"));
    return theirs / ours;
}

void prepare_all_ways(const std::string& name, const Map& map) {
    std::optional<Navigator> navigator;
    const double preparing = cpu_seconds_of([&] {
        navigator.emplace(map);
        std::ranges::for_each(all_ways, [&](Way way) { navigator->prepare(way); });
    });
    const std::vector<Query> queries = long_queries(*navigator, 100);
    BoostAStar peer(map);
    std::vector<Cell> cells;
    const double query =
        cpu_seconds_of(
            [&] { std::ranges::for_each(queries, [&](const Query& each) { peer.find(each.from, each.to, cells); }); }) /
        100;
    at_most(concat("preparing ", name, " (", duration(preparing), ")"), preparing / query, 50, " Boost queries");
    at_most("its memory, a cell",
            static_cast<double>(navigator->bytes()) / static_cast<double>(map.size().cell_count()), 24, " bytes");
}

void edit_then_ask(const std::string& name, const Map& map) {
    Navigator navigator(map);
    navigator.prepare(Way::colonist);
    const std::vector<Query> queries = long_queries(navigator, 2000);
    Asker asker(navigator);
    // Each wall goes up on the middle of the route that is asked for next, so that the repair cannot be put off.
    std::vector<Cell> walls;
    for (std::vector<Cell> cells; const Query& query : queries) {
        list_cells(query.from, asker.ask(query), cells);
        walls.push_back(cells[cells.size() / 2]);
    }
    const double still =
        cpu_seconds_of([&] { std::ranges::for_each(queries, [&](const Query& query) { asker.ask(query); }); });
    const double changing = cpu_seconds_of([&] {
        for (std::size_t i = 0; i < queries.size(); ++i) {
            const Cover before = navigator.map().cover(walls[i]);
            navigator.map().set_cover(walls[i], wall);
            navigator.update();
            asker.ask(queries[i]);
            navigator.map().set_cover(walls[i], before);
        }
    });
    at_most(concat(name, ": ", duration(changing / 2000), " against ", duration(still / 2000)), changing / still, 3,
            "x");
}

/// Labels every joined part of a map, breadth first, on flat arrays with a blocked border.
class FloodFill {
public:
    explicit FloodFill(const Map& map)
        : across_(map.size().width + 2), blank_(static_cast<std::size_t>(across_) * (map.size().height + 2), -1),
          queue_(blank_.size()) {
        map.size().area().each(
            [&](Cell cell) { blank_[(cell.y + 1) * across_ + cell.x + 1] = map.open(cell, Way::colonist) ? 0 : -1; });
    }

    int run() {
        labels_ = blank_;
        int parts = 0;
        for (int first = 0; first < std::ssize(labels_); ++first) {
            if (labels_[first] != 0) {
                continue;
            }
            labels_[first] = ++parts;
            queue_[0] = first;
            for (int head = 0, tail = 1; head < tail; ++head) {
                for (const int next :
                     {queue_[head] - 1, queue_[head] + 1, queue_[head] - across_, queue_[head] + across_}) {
                    if (labels_[next] == 0) {
                        labels_[next] = parts;
                        queue_[tail++] = next;
                    }
                }
            }
        }
        return parts;
    }

private:
    int across_;
    std::vector<int> blank_;
    std::vector<int> labels_;
    std::vector<int> queue_;
};

void toggle_walls(int side, double target) {
    Navigator navigator(map_of(generate({{side, side}}, 1)));
    navigator.prepare(Way::colonist);
    // Walls go up along lines, as players draw them, so that they close rooms; and then they all come down.
    Random random(3);
    std::vector<Cell> cells;
    CellSet taken({side, side});
    while (std::ssize(cells) < side * side / 8) {
        Cell cell{random.below(side), random.below(side)};
        const Cell step = sides[random.below(4)];
        for (int left = random.between(4, 30); left > 0 && navigator.map().open(cell, Way::colonist);
             --left, cell = cell + step) {
            if (taken.insert(cell)) {
                cells.push_back(cell);
            }
        }
    }
    const auto lay = [&](Cover cover) {
        return cpu_seconds_of([&] {
            for (const Cell cell : cells) {
                navigator.map().set_cover(cell, cover);
                navigator.update();
            }
        });
    };
    double ours = lay(wall);
    FloodFill flood(navigator.map());
    ours = (ours + lay({})) / static_cast<double>(2 * cells.size());
    int parts = flood.run();
    const double theirs = cpu_seconds_of([&] {
                              for (int round = 0; round < 20; ++round) {
                                  parts = std::min(parts, flood.run());
                              }
                          }) /
                          20;
    at_least(concat(side, " a side, ", parts, " zones: ", duration(ours), " against ", duration(theirs)), theirs / ours,
             target, "x");
}

/// The last cell of a wall from edge to edge goes up, and comes down again.
void halve_the_map() {
    constexpr int side = 4096;
    Navigator navigator(map_of(generate({.size = {side, side}, .clearing = 8}, 1)));
    const Cell gap{side / 2, side / 2};
    for (int y = 0; y < side; ++y) {
        navigator.map().set_cover({gap.x, y}, y == gap.y ? Cover{} : wall);
    }
    navigator.update();
    FloodFill flood(navigator.map());
    double ours = 0;
    double theirs = 0;
    constexpr int rounds = 10;
    for (int round = 0; round < rounds; ++round) {
        theirs += cpu_seconds_of([&] { require(flood.run() > 0, "the map has no open ground"); }) / rounds;
        ours += cpu_seconds_of([&] {
                    navigator.map().set_cover(gap, wall);
                    navigator.update();
                }) /
                rounds;
        for (const Cell half : {gap + sides[0], gap + sides[2]}) {
            const std::int64_t cells = navigator.zones().cells_in(navigator.zones().zone(half, Way::colonist));
            require(cells > side * side / 4 && cells < side * side / 2, "the map was not cut in two");
        }
        navigator.map().set_cover(gap, {});
        navigator.update();
    }
    at_least(concat("one that halves 4096 a side: ", duration(ours), " against ", duration(theirs)), theirs / ours, 200,
             "x");
}

/// Gives the rate through the door, as a percentage of one walker every step.
double through_door(int from_west, int from_east) {
    constexpr Size size{81, 41};
    constexpr int ticks_per_cell = 4;
    Map map(size, {Terrain{}});
    for (int y = 0; y < size.height; ++y) {
        map.set_cover({40, y}, {y == 20 ? Barrier::door : Barrier::wall});
    }
    const Navigator navigator(map);
    Crowd crowd(navigator);
    std::vector<bool> eastward;
    for (int i = 0; i < from_west + from_east; ++i) {
        const int place = i < from_west ? i : i - from_west;
        const Cell west{30 - place / 25, 8 + place % 25};
        const Cell east{size.width - 1 - west.x, west.y};
        eastward.push_back(i < from_west);
        crowd.send(crowd.add(eastward.back() ? west : east, {.ticks_per_cell = ticks_per_cell}),
                   {eastward.back() ? east : west});
    }
    Threads threads;
    std::vector<bool> through(eastward.size());
    std::vector<Tick> crossings;
    for (Tick tick = 0; crossings.size() < through.size(); ++tick) {
        crowd.step(threads);
        for (const Crowd::Move& move : crowd.moved()) {
            const WalkerId who = move.who;
            if (!through[who.index] && (eastward[who.index] ? move.to.x > 41 : move.to.x < 39)) {
                through[who.index] = true;
                crossings.push_back(tick);
            }
        }
    }
    return 100.0 * ticks_per_cell * static_cast<double>(crossings.size() - 1) /
           static_cast<double>(crossings.back() - crossings.front());
}

/// The 1024 maps: a generated one, and any that are public.
void each_large_map(const std::function<void(const std::string&, const Map&)>& use) {
    use("generated land", map_of(generate({{1024, 1024}}, 1)));
    for (const auto& path : public_maps()) {
        if (Layout layout = or_throw(read_moving_ai_map(path)); layout.size == Size{1024, 1024}) {
            use(path.stem(), map_of(std::move(layout)));
        }
    }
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
        at_least("faster than Boost.Graph, geometric mean", std::exp(logarithms / static_cast<double>(maps.size())), 70,
                 "x");
    }
    const Navigator land(map_of(generate({{1024, 1024}}, 1)));
    at_least("with mixed costs", race("generated land, long queries", land, long_queries(land, 200)), 20, "x");
}

void edits() {
    each_large_map(prepare_all_ways);
    at_most("the memory of bare ground, 8192 a side",
            static_cast<double>(Navigator(Map({8192, 8192}, {Terrain{}})).bytes()) / 1e6, 10, " MB");
    note("an edit and a long query, against the query alone:", "");
    each_large_map(edit_then_ask);
}

void walls() {
    note("a wall built or removed, against a flood fill:", "");
    toggle_walls(200, 50);
    toggle_walls(1024, 1000);
    halve_the_map();
}

void door() {
    at_least("500 one way, of one every step", through_door(500, 0), 80, "%");
    at_least("250 each way", through_door(250, 250), 50, "%");
}

} // namespace croft::bench
