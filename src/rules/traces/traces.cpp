#include <croft/rules/built_in_content.hpp>
#include <croft/rules/traces.hpp>
#include <croft/rules/weather.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {
namespace {

/// Every trace fades by one in this many ticks, in which the next two are counted.
constexpr Tick fading_ticks = ticks_per_day / 2;
constexpr std::uint8_t scorch_lasts = 16;
constexpr std::uint8_t blood_lasts = 4;
/// A band of the map has its turn at fading this often.
constexpr Tick fading_round = 20;
/// The steps of one tick in this many, by chance, are counted, among up to this many creatures.
constexpr Tick steps_counted_every = 5;
constexpr std::size_t most_creatures = 5000;
constexpr std::uint8_t wear_of_a_path = 4;
constexpr std::uint8_t most_wear = 24;

struct Trace {
    std::uint8_t scorch = 0;
    std::uint8_t blood = 0;
    std::uint8_t wear = 0;

    friend bool operator==(Trace, Trace) = default;
    std::array<bool, 3> shown() const { return {scorch > 0, blood > 0, wear >= wear_of_a_path}; }
    void fields(auto& visit) {
        visit("scorch", scorch);
        visit("blood", blood);
        visit("wear", wear);
    }
};

class Traces {
public:
    explicit Traces(Setup& setup) : world_(setup.world()), traces_(world_.size()) {
        if (setup.find_state<Weather>() == nullptr) {
            return;
        }
        for (std::size_t which = 0; const char* name : {"scorch", "blood", "worn"}) {
            setup.mark(name, [this, which](Cell cell) { return traces_[cell].shown().at(which); });
            ++which;
        }
        const auto is_burnt = [](const Change& change) { return change.cause == "burnt"; };
        setup.on_change({.what = {Change::What::ended}, .when = is_burnt}, [this](const Change& change) {
            change.area().each([this](Cell cell) { set(cell, {scorch_lasts, 0, traces_[cell].wear}); });
        });
        const auto bleeds = [this](const Change& change) {
            return change.cause == "killed" ||
                   (change.what == Change::What::wounded && world_.things().alive(change.thing) && is_beset(change));
        };
        setup.on_change({.kinds = Form::creature, .what = {Change::What::wounded, Change::What::ended}, .when = bleeds},
                        [this](const Change& change) {
                            set(change.cell, {traces_[change.cell].scorch, blood_lasts, traces_[change.cell].wear});
                        });
        setup.system(Phase::late, [this] {
            if (scramble(world_.tick()) % steps_counted_every == 0 && world_.crowd().size() <= most_creatures) {
                count_steps();
            }
            if (world_.tick() % fading_round == 0) {
                fade(band_of(world_.size(), world_.tick() / fading_round, fading_ticks / fading_round));
            }
        });
    }

    void fields(Visitor& visit) { visit("traces", traces_); }

private:
    /// Whether it has just been hurt with another beside it, and so by a blow and not by hunger or sickness.
    bool is_beset(const Change& change) const {
        int creatures = 0;
        Area::of(change.cell).grown(1).clipped(world_.size().area()).each([&](Cell cell) {
            creatures += world_.things().at(cell, Form::creature) ? 1 : 0;
        });
        return world_.things().is_wounded(change.thing) && creatures > 1;
    }

    void set(Cell cell, Trace trace) {
        if (std::exchange(traces_.edit(cell), trace).shown() != trace.shown()) {
            world_.work().touch(cell);
        }
    }

    void count_steps() {
        const Things& things = world_.things();
        for (const Crowd::Move& move : world_.crowd().moved()) {
            const ThingId walker = things.from_walker(move.who);
            Trace trace = traces_[move.to];
            if (walker && things.kind(walker).works && trace.wear < most_wear &&
                !world_.map().open(move.to, Way::swimmer)) {
                ++trace.wear;
                set(move.to, trace);
            }
        }
    }

    void fade(Area rows) {
        const auto less = [](std::uint8_t left) { return static_cast<std::uint8_t>(std::max(left - 1, 0)); };
        for (int x = rows.min.x; !rows.empty() && x <= rows.max.x; x += chunk_side) {
            for (int y = rows.min.y; y <= rows.max.y; ++y) {
                if (!traces_.used_near({x, y})) {
                    continue;
                }
                Area{{x, y}, {std::min(x + chunk_side - 1, rows.max.x), y}}.each([&](Cell cell) {
                    if (const Trace trace = traces_[cell]; trace != Trace{}) {
                        set(cell, {less(trace.scorch), less(trace.blood), less(trace.wear)});
                    }
                });
            }
        }
    }

    World& world_;
    CellGrid<Trace> traces_;
};

} // namespace

Rule traces_rule() {
    return {.name = "traces",
            .content = built_in_content("traces"),
            .install = [](Setup& setup) { setup.state<Traces>("traces", setup); },
            .after = {"weather"},
            .gives_way = {.name = true, .states = {"traces"}}};
}

} // namespace croft
