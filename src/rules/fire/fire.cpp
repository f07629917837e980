#include "danger.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/fire.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/weather.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/work/chore.hpp>

#include <utility>

namespace croft {
namespace {

/// The next four are degrees, and the rates are for a round.
constexpr int ambient = 20;
constexpr int heating = 40;      ///< from one burning neighbour
constexpr int more_heating = 10; ///< from each further one
constexpr int cooling = 10;
/// A doused cell starts this far below the ambient temperature, and those around it are cooled.
constexpr int soaked = -600;
constexpr int rain_percent = 20;
constexpr int dousing_ticks = 8;

struct Burn {
    int ignites_at = 0;
    int ticks = 0;
};

class Fire {
public:
    explicit Fire(Setup& setup)
        : world_(setup.world()), things_(world_.things()), weather_(setup.find_state<Weather>()),
          random_(setup.random("rain on fire")), fuel_(setup.component<Units>("fuel")),
          burns_(things_.content().read_each<Burn>("burn", read_burn)), hearths_(KindSet::flagged(things_, "hearth")),
          timer_(world_.clocks().add(timer())), douse_(world_.work(), world_.map(), dousing()),
          fires_(setup.part<Flames>(world_.size())), danger_(setup, fires_) {
        setup.order<Ignite>([this](const Ignite& order) {
            order.area.each([&](Cell cell) { ignite(cell, INT32_MAX); });
            return Result<>{};
        });
        setup.system(Phase::late, [this] {
            danger_.watch_steps();
            if (world_.tick() % fire_round == fire_round - 1) {
                danger_.hurt();
                spread();
                danger_.warn();
            }
        });
        setup.on_change([this](const Change& change) { follow(change); });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (timer_.running(thing)) {
                details.push_back({"burning", 1, true});
            }
        });
        setup.explain_thing([this](ThingId thing) {
            if (!timer_.running(thing)) {
                return std::string();
            }
            const std::string dousing = douse_.why(things_.cell(thing));
            return "burning: " + (dousing.empty() ? "there is no safe place beside it to douse it from" : dousing);
        });
        setup.overlay("heat", [this](Cell cell, Sketch& sketch) {
            const int heat = fires_.contains(cell) ? flame_degrees : 0;
            if (const int degrees = heat == 0 && heat_.contains(cell) ? heat_.at(cell) : heat; degrees != 0) {
                sketch.tint(cell, degrees > 0 ? 6 : 1, 20 + std::abs(degrees) * 70 / flame_degrees);
            }
        });
        setup.audit([this](Violations& violations) {
            things_.each([&](ThingId thing) {
                if (timer_.running(thing) && (things_.holder(thing) || !fires_.contains(things_.cell(thing)))) {
                    violations.push_back(things_.describe(thing) + " burns, but is not on the list of fires");
                }
            });
        });
        Uses::add(setup, 1, [this](ThingId, const Use& order) { return douse_.job_at(order.aim); });
    }

    void fields(Visitor& visit) {
        visit("fires", fires_);
        visit("hearths", awake_hearths_);
        visit("heat", heat_);
        if (visit.loading()) {
            danger_.loaded();
        }
    }

private:
    static Burn read_burn(const Value& value, const Kind& kind) {
        if (kind.form == Form::creature) {
            value.fail(concat("\"burn\" is not for creatures, which ", in_quotes(kind.name), " is"));
        }
        return {value.allow({"ignites_at", "ticks"}).at("ignites_at").number(1, hottest_ignition),
                value.at("ticks").number(1, max_ticks)};
    }

    TimerDef timer() {
        TimerDef def{.name = "burning",
                     .starts = [](KindId) { return false; },
                     .expire = [this](ThingId thing) { things_.destroy(thing, "burnt"); }};
        for (const auto& burn : burns_) {
            def.by_kind.push_back({burn ? burn->ticks : 0});
        }
        return def;
    }

    ChoreDef dousing() {
        const auto on_fire = [this](Cell cell) { return fires_.contains(cell); };
        const auto douse = [this](const Turn& turn) {
            if (Outcome going_on = turn.labour_for(dousing_ticks); !going_on.is_done()) {
                return going_on;
            }
            put_out(turn.cell());
            return Outcome::done();
        };
        return {.name = "douse",
                .priority = 1,
                .dormant = [this] { return fires_.empty(); },
                .ordered = [this](Cell cell) { return fires_.contains(cell) && has_safe_side(cell); },
                .possible = on_fire,
                .perform = douse,
                .describe = [](Cell cell) { return concat("douse the fire at ", cell); }};
    }

    /// A fire is fought from its edge inwards.
    bool has_safe_side(Cell cell) const {
        return std::ranges::any_of(sides, [&](Cell side) {
            return !fires_.contains(cell + side) && world_.map().open(cell + side, any_walker);
        });
    }

    void touch_with_fires_beside(Cell cell) {
        world_.work().touch(cell);
        for (const Cell side : sides) {
            if (fires_.contains(cell + side)) {
                world_.work().touch(cell + side);
            }
        }
    }

    void add_fire(Cell cell) {
        fires_.insert(cell);
        touch_with_fires_beside(cell);
    }

    bool rains_on(Cell cell) const { return weather_ != nullptr && weather_->rains_on(world_.rooms().climate(cell)); }
    bool can_ignite(ThingId thing, int temperature) const {
        const auto& burn = burns_[things_.kind_id(thing).index];
        return burn && burn->ignites_at <= temperature && !timer_.running(thing);
    }

    /// What cannot be carried off is proof against hearths once it has been put out. It would otherwise be lit and
    /// doused over and over, until nothing was left of it.
    bool hearth_can_light(ThingId thing) const {
        return burns_[things_.kind_id(thing).index] &&
               (things_.kind(thing).form == Form::item || std::as_const(fuel_).find(thing) == nullptr);
    }

    void ignite(Cell cell, int temperature) {
        things_.each_near(cell, 0, [&](ThingId thing) {
            if (can_ignite(thing, temperature)) {
                const Units* left = fuel_.find(thing);
                timer_.start(thing, left != nullptr ? *left : timer_.span(thing));
                if (fires_.empty()) {
                    world_.announce("fire", concat("Fire: ", things_.describe(thing), " is alight"), thing);
                }
                things_.area(thing).each([&](Cell burning) { add_fire(burning); });
            }
        });
    }

    void put_out(ThingId thing) {
        if (timer_.running(thing)) {
            fuel_[thing] = timer_.left(thing);
            timer_.stop(thing);
        }
    }

    void put_out(Cell cell) {
        // A large thing goes out whole, and with it whatever lies on it.
        Area area = Area::of(cell);
        things_.each_in(Area::of(cell), [&](ThingId thing) {
            if (timer_.running(thing) && things_.area(thing).cell_count() > area.cell_count()) {
                area = things_.area(thing);
            }
        });
        things_.each_in(area, [&](ThingId thing) {
            put_out(thing);
            forget_dead_fires(things_.area(thing));
        });
        forget_dead_fires(area);
        area.grown(1).each([&](Cell splashed) {
            if (const auto heat = heat_.find(splashed); heat != heat_.end()) {
                heat->second = std::min(heat->second, 0);
            }
        });
        area.each([&](Cell doused) { heat_[doused] = soaked; });
        world_.work().touch(cell);
    }

    void forget_dead_fires(Area area) {
        area.each([&](Cell cell) {
            if (fires_.contains(cell) && !any_at(cell, 0, [&](ThingId thing) { return timer_.running(thing); })) {
                fires_.erase(cell);
                touch_with_fires_beside(cell);
            }
        });
    }

    void wake_hearth(Area area) {
        area.each([&](Cell cell) { awake_hearths_[cell] = true; });
    }

    void follow(const Change& change) {
        if (hearths_.contains(change.kind) && change.what == Change::What::arrived) {
            wake_hearth(change.area());
        }
        if (!burns_[change.kind.index]) {
            return;
        }
        if (things_.alive(change.thing) && timer_.running(change.thing)) {
            if (things_.holder(change.thing)) {
                put_out(change.thing);
            } else {
                things_.area(change.thing).each([&](Cell cell) { add_fire(cell); });
            }
        }
        forget_dead_fires(change.area());
        if (change.what == Change::What::arrived &&
            (things_.any_large() || hearths_.nearest(change.cell, 2, [](ThingId) { return true; }))) {
            things_.each_near(change.area(), 1, [&](ThingId thing) {
                if (hearths_.contains(thing)) {
                    wake_hearth(things_.area(thing));
                }
            });
        }
    }

    bool any_at(Cell cell, int radius, auto&& test) const {
        bool found = false;
        things_.each_near(cell, radius, [&](ThingId thing) { found = found || test(thing); });
        return found;
    }

    /// Appends each cell by a fire that has something to ignite. Heat does not cross water, even at a corner.
    void radiate(Cell source, std::vector<Cell>& heated, auto&& can_light) const {
        const auto is_water = [&](Cell cell) { return world_.map().open(cell, Way::swimmer); };
        const std::size_t before = heated.size();
        things_.each_near(source, 1, [&](ThingId thing) {
            if (!can_ignite(thing, flame_degrees) || !can_light(thing)) {
                return;
            }
            const Cell cell = things_.area(thing).clipped(Area::of(source).grown(1)).min;
            if ((heated.size() == before || heated.back() != cell) && !rains_on(cell) &&
                !(is_water({source.x, cell.y}) && is_water({cell.x, source.y}))) {
                heated.push_back(cell);
            }
        });
    }

    void spread() {
        std::vector<Cell> heated;
        std::vector<Cell> rained_out;
        fires_.each_in(world_.size().area(), [&](Cell cell) {
            if (rains_on(cell) && random_.chance(rain_percent)) {
                rained_out.push_back(cell);
            } else {
                radiate(cell, heated, [](ThingId) { return true; });
            }
        });
        for (const Cell cell : rained_out) {
            put_out(cell);
        }
        const auto is_kindling = [this](ThingId thing) { return hearth_can_light(thing); };
        // A hearth with nothing near it that could burn sleeps until something is put there.
        std::erase_if(awake_hearths_, [&](const auto& hearth) {
            return !any_at(hearth.first, 0, [&](ThingId thing) { return hearths_.contains(thing); }) ||
                   !any_at(hearth.first, 1, is_kindling);
        });
        for (const auto& [cell, awake] : awake_hearths_) {
            radiate(cell, heated, is_kindling);
        }
        for (auto entry = heat_.begin(); entry != heat_.end();) {
            entry->second -= std::clamp(entry->second, -cooling, cooling);
            entry = entry->second == 0 ? heat_.erase(entry) : std::next(entry);
        }
        std::ranges::sort(heated);
        for (auto first = heated.begin(), end = first; first != heated.end(); first = end) {
            const Cell cell = *first;
            end = std::upper_bound(first, heated.end(), cell);
            int& heat = heat_[cell];
            heat = std::min(heat + heating + more_heating * static_cast<int>(end - first - 1), flame_degrees - ambient);
            ignite(cell, ambient + heat);
        }
    }

    World& world_;
    Things& things_;
    const Weather* weather_;
    Random& random_;
    Pool<Units>& fuel_; ///< what is left of a thing that was put out
    std::vector<std::optional<Burn>> burns_;
    KindSet hearths_;
    Timer& timer_;
    Chore douse_;

    Flames& fires_;
    FireDanger danger_;
    std::map<Cell, bool> awake_hearths_;
    std::map<Cell, int> heat_; ///< above the ambient
};

} // namespace

Rule fire_rule() {
    return {.name = "fire",
            .keys = {.sections = {"fire"}, .thing = {"burn", "hearth"}},
            .content = built_in_content("fire"),
            .install = [](Setup& setup) { setup.state<Fire>("fire", setup); },
            .after = {"weather", "hands", "combat", "resting"},
            .gives_way = {.sections = {"fire"}}};
}

} // namespace croft
