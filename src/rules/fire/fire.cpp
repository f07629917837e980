#include "danger.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/detail/warm_cells.hpp>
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
constexpr std::size_t sources_worth_a_thread = 64;

struct Burn {
    int ignites_at = 0;
    int ticks = 0;
};

/// A cell that gives off heat.
struct HeatSource {
    Cell cell;
    bool is_hearth = false;
    std::uint16_t heats = 0; ///< a bit for each cell of its `reach_of`, in reading order
};

class Fire {
public:
    explicit Fire(Setup& setup)
        : world_(setup.world()), things_(world_.things()), weather_(setup.find_state<Weather>()),
          random_(setup.random("rain on fire")), fuel_(setup.component<Units>("fuel")),
          burns_(things_.content().read_each<Burn>("burn", read_burn)), burnable_(things_, "burn"),
          kindling_(burnable_.those([this](KindId kind) { return burns_[kind.index]->ignites_at <= flame_degrees; })),
          hearths_(KindSet::flagged(things_, "hearth")),
          walking_hearths_(
              hearths_.those([this](KindId kind) { return things_.content()[kind].form == Form::creature; })),
          timer_(world_.clocks().add(timer())), douse_(world_.work(), world_.map(), dousing()),
          fires_(setup.part<Flames>(world_.size())), danger_(setup, fires_) {
        setup.order<Ignite>([this](const Ignite& order) {
            order.area.each([&](Cell cell) { ignite(cell, INT32_MAX); });
            return Result<>{};
        });
        setup.system(Phase::late, [this] {
            if (world_.tick() % fire_round == fire_round - 1) {
                danger_.hurt();
                spread();
                danger_.warn();
            }
        });
        add_reactions(setup);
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
            if (const int degrees = degrees_shown(cell); degrees != 0) {
                sketch.tint(cell, degrees > 0 ? 6 : 1, 20 + std::abs(degrees) * 70 / flame_degrees);
            }
        });
        setup.alerts([this](std::vector<ActiveAlert>& alerts) {
            fires_.each_in(world_.size().area(), [&](Cell cell) { alerts.push_back({"fire", cell}); });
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
            warm_.add_round(Hearths(world_));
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

    /// Heat is kept only where something could catch, but a hearth is hot all round.
    int degrees_shown(Cell cell) const {
        if (fires_.contains(cell) || hearths_.at(cell)) {
            return flame_degrees;
        }
        bool is_by_a_source = false;
        reach_of(Area::of(cell)).each([&](Cell near) {
            is_by_a_source = is_by_a_source || fires_.contains(near) || hearths_.at(near);
        });
        const int heat = heat_.contains(cell) ? heat_.at(cell) : 0;
        return is_by_a_source && heat >= 0 ? std::max(heat, flame_degrees / 3) : heat;
    }

    TimerDef timer() {
        TimerDef def{.name = "burning",
                     .starts = [](KindId) { return false; },
                     .expire = [this](ThingId thing) { things_.destroy(thing, "burnt"); },
                     .scope = Scope::local};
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
            world_.serially([this, cell = turn.cell()] { put_out(cell); });
            return Outcome::done();
        };
        return {.name = "douse",
                .priority = 1,
                .dormant = [this] { return fires_.empty(); },
                .ordered = [this](Cell cell) { return fires_.contains(cell) && has_safe_side(cell); },
                .possible = on_fire,
                .perform = douse,
                .describe = [](Cell cell) { return concat("douse the fire at ", cell); },
                .scope = Scope::local,
                .depends_on = Interest{}};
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
        return things_.kind(thing).form == Form::item || std::as_const(fuel_).find(thing) == nullptr;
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
        std::vector<Area> areas{area};
        things_.each_in(area, [&](ThingId thing) {
            put_out(thing);
            if (things_.area(thing).cell_count() > 1) {
                areas.push_back(things_.area(thing));
            }
        });
        for (const Area each : areas) {
            each.each([this](Cell doused) { forget_if_dead(doused); });
        }
        area.grown(1).each([&](Cell splashed) {
            if (const auto heat = heat_.find(splashed); heat != heat_.end()) {
                heat->second = std::min(heat->second, 0);
            }
        });
        area.each([&](Cell doused) { heat_[doused] = soaked; });
        world_.work().touch(cell);
    }

    bool has_died(Cell cell) const {
        return fires_.contains(cell) && !burnable_.at(cell, [this](ThingId thing) { return timer_.running(thing); });
    }

    void forget_if_dead(Cell cell) {
        if (has_died(cell)) {
            fires_.erase(cell);
            touch_with_fires_beside(cell);
        }
    }

    void wake_hearth(Area area) {
        area.each([&](Cell cell) { awake_hearths_[cell] = true; });
    }

    void add_reactions(Setup& setup) {
        setup.on_change({.kinds = hearths_, .what = {Change::What::arrived}}, [this](const Change& change) {
            warm_.add_round(change.area());
            wake_hearth(change.area());
        });
        const auto may_be_by_a_hearth = [this](const Change& change) {
            return warm_.overlaps(change.area()) || walking_hearths_.any_on_map();
        };
        setup.on_change({.kinds = burnable_, .what = {Change::What::arrived}, .when = may_be_by_a_hearth},
                        [this](const Change& change) { wake_hearths_round(change.area()); });
        setup.on_change({.kinds = burnable_, .when = [this](const Change& change) { return is_alight(change.thing); }},
                        [this](const Change& change) { follow_flames(change.thing); });
        // A cell is touched once, however many stacks of a pile have changed.
        setup.on_touch(
            {.kinds = burnable_}, [this](Cell cell) { return has_died(cell); },
            [this](Cell cell) { forget_if_dead(cell); });
    }

    bool is_alight(ThingId thing) const { return timer_.running(thing) && things_.alive(thing); }

    /// What is picked up goes out, and what is moved otherwise takes its flames with it.
    void follow_flames(ThingId thing) {
        if (!is_alight(thing)) {
            return;
        }
        if (things_.holder(thing)) {
            put_out(thing);
        } else {
            things_.area(thing).each([&](Cell cell) { add_fire(cell); });
        }
    }

    Area reach_of(Area source) const { return source.grown(Hearths::reach).clipped(world_.size().area()); }

    void wake_hearths_round(Area area) {
        reach_of(area).each([&](Cell cell) {
            if (const ThingId hearth = hearths_.at(cell)) {
                wake_hearth(things_.area(hearth));
            }
        });
    }

    /// A hearth with nothing near it that could burn sleeps until something is put there.
    bool stays_awake(Cell hearth) const {
        bool found = false;
        reach_of(Area::of(hearth)).each([&](Cell cell) {
            found = found || burnable_.at(cell, [this](ThingId thing) { return hearth_can_light(thing); });
        });
        return found && hearths_.at(hearth);
    }

    /// Whether a cell by a source has something for it to ignite. A large thing is heated at one of its cells only.
    /// Heat does not cross water, even at a corner.
    bool is_heated_by(const HeatSource& source, Cell cell) const {
        const auto can_be_lit = [&](ThingId thing) {
            return !timer_.running(thing) && (!source.is_hearth || hearth_can_light(thing)) &&
                   things_.area(thing).clipped(reach_of(Area::of(source.cell))).min == cell;
        };
        const auto is_water = [&](Cell at) { return world_.map().open(at, Way::swimmer); };
        return kindling_.at(cell, can_be_lit) && !rains_on(cell) &&
               !(is_water({source.cell.x, cell.y}) && is_water({cell.x, source.cell.y}));
    }

    /// Each cell, once for each source that heats it, in order.
    std::vector<Cell> cells_heated_by(std::vector<HeatSource> sources) {
        world_.threads().for_each(sources.size(), sources_worth_a_thread, [&](std::size_t i, int) {
            int place = 0;
            reach_of(Area::of(sources[i].cell)).each([&](Cell cell) {
                if (is_heated_by(sources[i], cell)) {
                    sources[i].heats |= static_cast<std::uint16_t>(1U << place);
                }
                ++place;
            });
        });
        std::vector<Cell> heated;
        for (const HeatSource& source : sources) {
            int place = 0;
            reach_of(Area::of(source.cell)).each([&](Cell cell) {
                if ((source.heats >> place++ & 1) != 0) {
                    heated.push_back(cell);
                }
            });
        }
        std::ranges::sort(heated);
        return heated;
    }

    void spread() {
        if (fires_.empty() && awake_hearths_.empty() && heat_.empty()) {
            return;
        }
        std::vector<HeatSource> sources;
        std::vector<Cell> rained_out;
        fires_.each_in(world_.size().area(), [&](Cell cell) {
            if (rains_on(cell) && random_.chance(rain_percent)) {
                rained_out.push_back(cell);
            } else {
                sources.push_back({cell});
            }
        });
        for (const Cell cell : rained_out) {
            put_out(cell);
        }
        std::erase_if(awake_hearths_, [this](const auto& hearth) { return !stays_awake(hearth.first); });
        for (const auto& [cell, awake] : awake_hearths_) {
            sources.push_back({.cell = cell, .is_hearth = true});
        }
        const std::vector<Cell> heated = cells_heated_by(std::move(sources));

        for (auto entry = heat_.begin(); entry != heat_.end();) {
            entry->second -= std::clamp(entry->second, -cooling, cooling);
            entry = entry->second == 0 ? heat_.erase(entry) : std::next(entry);
        }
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
    KindSet burnable_;
    KindSet kindling_; ///< what flames are hot enough to light
    KindSet hearths_;
    KindSet walking_hearths_;
    detail::WarmCells warm_{world_};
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
