// The village's year on ten seeds: whether it lives, whether anyone behaves stupidly, and a plot of its populations.
#include "bench.hpp"
#include "scenarios.hpp"

#include <fstream>

namespace croft::bench {
namespace {

constexpr int seeds = 10;
constexpr Tick sample_every = 2000;

struct Series {
    const char* kind;
    const char* colour;
    int scale; ///< units to a line's height of 1
};
constexpr std::array<Series, 6> plotted{{{"colonist", "#000000", 1},
                                         {"deer", "#e69f00", 4},
                                         {"wolf", "#0072b2", 1},
                                         {"fish", "#56b4e9", 4},
                                         {"meal", "#cc79a7", 2},
                                         {"raider", "#d55e00", 1}}};

/// Watches each colonist for the signs of a fault.
class Observer {
public:
    explicit Observer(const World& world) : world_(world) {}

    void look() {
        for (const ThingId pawn : workers_.nearest_few({}, max_map_side, SIZE_MAX)) {
            Record& record = records_[pawn];
            const Job* job = world_.work().job(pawn);
            const Cell cell = world_.things().cell(pawn);
            const bool under_way = job != nullptr && !job->heading.met_at(cell, world_.map(), Way::colonist);
            record.stuck = under_way && cell == record.cell ? record.stuck + 1 : 0;
            record.cell = cell;
            const bool starves =
                world_.state<Eating>()->hunger().has_run_out(pawn) && world_.work().has_open_urge(pawn);
            record.starving = starves ? record.starving + 1 : 0;
            expect(record.stuck != 50, pawn, "has stood stuck for 500 ticks");
            expect(record.starving != 200, pawn, "has starved for 2,000 ticks with food in reach");
        }
        if (world_.tick() % 1000 == 0) {
            const std::int64_t aborted = world_.work().counts().aborted;
            if (aborted - std::exchange(aborted_, aborted) > 40) {
                faults.push_back(concat("tick ", world_.tick(), ": more than 40 jobs were dropped in an hour"));
            }
        }
    }

    Keys faults;

private:
    struct Record {
        Cell cell;
        int stuck = 0;
        int starving = 0;
    };

    void expect(bool holds, ThingId pawn, std::string_view fault) {
        if (!holds) {
            faults.push_back(concat("tick ", world_.tick(), ": ", world_.things().describe(pawn), " ", fault, ": ",
                                    world_.why(pawn)));
        }
    }

    const World& world_;
    KindSet workers_ = KindSet::workers(world_.things());
    std::map<ThingId, Record> records_;
    std::int64_t aborted_ = 0;
};

using History = std::array<std::vector<std::int64_t>, plotted.size()>;

std::string panel(int seed, const History& history) {
    std::string svg = concat("<g transform='translate(", 20 + (seed - 1) % 2 * 500, " ", 50 + (seed - 1) / 2 * 170,
                             ")'><rect width='480' height='150' fill='none' stroke='#999'/><text x='6' y='16'>seed ",
                             seed, "</text>");
    for (std::size_t i = 0; i < plotted.size(); ++i) {
        svg += concat("<polyline fill='none' stroke='", plotted[i].colour, "' points='");
        for (std::size_t sample = 0; sample < history[i].size(); ++sample) {
            svg += concat(2 * sample, ",", 150 - std::min<std::int64_t>(history[i][sample] * 4 / plotted[i].scale, 150),
                          " ");
        }
        svg += "'/>";
    }
    return svg + "</g>\n";
}

std::string story(const World& world) {
    Tally events;
    for (const Event& event : world.events()) {
        ++events[event.kind == "death" ? event.text.substr(event.text.rfind("died")) : event.kind];
    }
    std::string text;
    for (const auto& [kind, count] : events) {
        text += concat(text.empty() ? "" : ", ", kind, " ", count);
    }
    return text;
}

} // namespace

void ten_villages() {
    std::string svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='1020' height='900' font-family='sans-serif' font-size='13'>"
        "<rect width='1020' height='900' fill='white'/>\n";
    for (std::size_t i = 0; i < plotted.size(); ++i) {
        svg += concat("<text x='", 20 + 165 * i, "' y='30' fill='", plotted[i].colour, "'>", plotted[i].kind, ", 0 to ",
                      150 * plotted[i].scale / 4, "</text>");
    }
    int living = 0;
    std::size_t faults = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        Scenario scenario = or_throw(Scenario::open("village", builtin_rules(), {.seed = seed}));
        const World& world = scenario.world();
        Observer observer(world);
        History history;
        for (; world.tick() < ticks_per_year; or_throw(scenario.step())) {
            if (world.tick() % 10 == 0) {
                observer.look();
            }
            for (std::size_t i = 0; i < plotted.size() && world.tick() % sample_every == 0; ++i) {
                history[i].push_back(world.things().ledger().balance(world.content().find(plotted[i].kind)));
            }
        }
        for (const std::size_t i : {1, 2}) {
            if (std::ranges::min(history[i]) == 0 || std::ranges::max(history[i]) > 400) {
                observer.faults.push_back(concat("the ", plotted[i].kind, " died out or filled the map"));
            }
        }
        note(concat("seed ", seed, ": ", history[0].back(), " colonists, ", history[1].back(), " deer, ",
                    history[2].back(), " wolves"),
             story(world));
        std::ranges::for_each(observer.faults, [](const std::string& fault) { note("  FAULT", fault); });
        living += history[0].back() >= 4 ? 1 : 0;
        faults += observer.faults.size();
        svg += panel(seed, history);
    }
    std::ofstream("build/villages.svg") << svg << "</svg>\n";
    note("the plot", "build/villages.svg");
    at_least("villages that kept half their people", living, 8, "");
    at_most("faults", static_cast<double>(faults), 0, "");
    require(living >= 8 && faults == 0, "the villages did not live as they should");
}

} // namespace croft::bench
