// What it costs to prepare a map, and to keep its routes and zones up to date as it is edited.
#include "maps.hpp"
#include "peers/boost_astar.hpp"
#include "queries.hpp"

namespace croft::bench {
namespace {

constexpr Cover wall{Barrier::wall};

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
    const double still = cpu_seconds_of([&] { asker.ask_all(queries); });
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
    Navigator navigator(generated_land(side));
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

/// The 1024 maps: a generated one, and any that are public.
void each_large_map(const std::function<void(const std::string&, const Map&)>& use) {
    use("generated land", generated_land(1024));
    for (const auto& path : public_maps()) {
        if (Layout layout = or_throw(read_moving_ai_map(path)); layout.size == Size{1024, 1024}) {
            use(path.stem(), map_of(std::move(layout)));
        }
    }
}

} // namespace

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

} // namespace croft::bench
