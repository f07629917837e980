#include "raiders.hpp"

#include <croft/rules/arrivals.hpp>
#include <croft/rules/defence.hpp>
#include <croft/work/by_walk.hpp>

namespace croft {
namespace {

/// In cells.
constexpr int raider_sight = 16;
constexpr int door_range = 10;
/// In ticks. Raiders set out over the first, so as not to ask for all their routes at once.
constexpr int mustering = 120;
constexpr int raises_alarm_every = 40;
constexpr int waits_if_foiled = 200;
constexpr int crushed_after = 25;
/// One that is leaving has this long to break out, beside twice the time of its walk. It then slips away.
constexpr int breaks_out_within = 2000;
/// Of a unit that is worth stealing.
constexpr int least_loot = 2;
/// Killing one of the fallen is slow, so that help can come. Each blow takes this percentage of their whole health.
constexpr int slaying_blow = 3;
constexpr int ticks_per_slaying_blow = 40;

struct Raiding {
    enum class Aim : std::uint8_t { everything, goods, walls };

    int lasts = 0;
    int flees_at = 0; ///< a percentage of its health
    Aim after = Aim::everything;
    /// A beast breaks nothing, and its coming is no raid.
    bool is_beast = false;
    /// The percentage of them that kill one of the fallen, if nobody is left standing in sight.
    int slays = 0;

    static Raiding read(const Value& keys) {
        const Value* after = keys.allow({"lasts", "flees_at", "after", "beast", "slays"}).find("after");
        return {keys.at("lasts").number(1, max_ticks), keys.number_or("flees_at", 0, 0, 100),
                static_cast<Aim>(after != nullptr ? after->choice("aim", {"everything", "goods", "walls"}) : 0),
                keys.flag("beast"), keys.number_or("slays", 0, 0, 100)};
    }
};

struct Raider {
    ThingId barrier; ///< that it is breaking
    std::optional<Cell> exit;
    Tick next_alarm = 0;
    Cell cell;
    Tick came_at = 0; ///< to that cell
    Tick gone_by = 0; ///< 0 until it turns to leave

    void fields(auto& visit) {
        visit("barrier", barrier);
        visit("exit", exit);
        visit("next_alarm", next_alarm);
        visit("cell", cell);
        visit("came_at", came_at);
        visit("gone_by", gone_by);
    }
};

class Raiders {
public:
    explicit Raiders(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), combat_(setup.needed<Combat>()),
          raiding_(things_.content().read_each<Raiding>("raids", Form::creature, Raiding::read)),
          kinds_(things_, "raids"), loot_(things_,
                                          [](const Kind& kind) {
                                              return kind.form == Form::item && kind.key("worth") != nullptr &&
                                                     kind.key("worth")->number(0, 1'000'000) >= least_loot;
                                          }),
          doors_(things_, [](const Kind& kind) { return kind.cover.barrier == Barrier::door && kind.health > 0; }),
          barriers_(things_, [](const Kind& kind) { return kind.cover.barrier != Barrier::none && kind.health > 0; }),
          weapons_(setup.needed<Weapons>()), defence_(setup.needed<Defence>()),
          raiders_(setup.component<Raider>("raiders")), router_(world_.navigator()) {
        raiders_.allow_late_snapshots();
        time_ = &world_.clocks().add(
            {.name = "raid", .by_kind = durations(raiding_, &Raiding::lasts), .expire = [](ThingId) {}});
        action_ = work_.add_action({.name = "raid",
                                    .perform = [this](const Turn& turn) { return take_turn(turn); },
                                    .describe = [](const Step&) { return "raid"; },
                                    .looks_every = Combat::looks_every});
        work_.add_impulse({[](const Kind& kind) { return kind.key("raids") != nullptr; },
                           [this](ThingId raider, Router&) {
                               return Job{.steps = {{.action = action_, .place = {things_.cell(raider), true}}}};
                           }});
        setup.on_change({.kinds = kinds_}, [this](const Change& change) { follow(change); });
        setup.explain_thing([this](ThingId thing) { return explain(thing); });
        setup.alerts([this](std::vector<ActiveAlert>& alerts) {
            for (const KindId kind : kinds_.kinds()) {
                things_.each_cell_of(kind, [&](Cell cell) {
                    alerts.push_back({raiding_[kind.index]->is_beast ? "beasts" : "raid", cell});
                });
            }
        });
    }

private:
    void follow(const Change& change) {
        if (kinds_.any_on_map() == weapons_.is_called_for()) {
            return;
        }
        weapons_.call_for(kinds_.any_on_map());
        if (raiding_[change.kind.index]->is_beast) {
            return;
        }
        if (kinds_.any_on_map()) {
            const bool are_alike = things_.ledger().balance(change.kind) == kinds_.units();
            const std::string noun = are_alike ? things_.content()[change.kind].name : "raider";
            world_.announce("raid", concat("A raid: ", counted(kinds_.units(), noun), " at ", change.cell),
                            change.cell);
        } else {
            world_.announce("peace", "The raid is over", change.cell);
        }
    }

    const Raiding& raiding(ThingId pawn) const { return *raiding_[things_.kind_id(pawn).index]; }

    /// One that has no way out fights on until its time is up.
    bool is_leaving(ThingId pawn, const Raider& raider) const {
        const Kind& kind = things_.kind(pawn);
        const bool is_laden = kind.carries > 0 && things_.units_held(pawn) >= kind.carries;
        const bool is_hurt =
            std::int64_t{things_.health(pawn)} * 100 < std::int64_t{kind.health} * raiding(pawn).flees_at;
        return raider.gone_by > 0 || !time_->running(pawn) || (raider.exit && (is_laden || is_hurt));
    }

    /// The nearest that it can walk to, or else that it could break through to.
    std::optional<Cell> find_exit(ThingId raider) const {
        const Cell from = things_.cell(raider);
        const Way way = things_.way(raider);
        const auto nearest_by = [&](Way by) {
            return edge_cell(world_.size(), from, [&](Cell cell) {
                return world_.map().open(cell, way) && world_.navigator().reachable(from, {cell}, by);
            });
        };
        return nearest_by(way).or_else([&] { return nearest_by(Way::breacher); });
    }

    void turn_to_leave(ThingId pawn, Raider& raider) {
        raider.barrier = {};
        raider.came_at = world_.tick();
        raider.exit = find_exit(pawn);
        const Cell from = things_.cell(pawn);
        const Cell exit = raider.exit.value_or(from);
        const Distance walk =
            ByWalk(world_.navigator(), router_, from, things_.way(pawn)).length_to(exit).value_or(octile(from, exit));
        raider.gone_by =
            world_.tick() + breaks_out_within + 2 * walk / straight_length * things_.kind(pawn).ticks_per_cell;
    }

    void raise_alarm(ThingId pawn, Raider& raider) {
        raider.next_alarm = world_.tick() + raises_alarm_every;
        const bool is_breaking = is_in_reach(pawn, raider.barrier);
        defence_.raise_alarm(pawn, things_.cell(pawn));
        if (is_breaking) {
            defence_.raise_alarm(pawn, goal_at(world_, pawn, raider.barrier).cell);
        }
    }

    Outcome take_turn(const Turn& turn) {
        const bool first = raiders_.find(turn.pawn) == nullptr;
        Raider& raider = raiders_[turn.pawn];
        if (first) {
            raider.exit = find_exit(turn.pawn);
            return Outcome::working(1 + world_.dice(turn.pawn, 9).below(mustering));
        }
        const bool leaves = is_leaving(turn.pawn, raider);
        if (leaves && raider.gone_by == 0) {
            turn_to_leave(turn.pawn, raider);
        }
        if (leaves && (!raider.exit || world_.tick() >= raider.gone_by)) {
            // It gets away with nothing.
            things_.spill(turn.pawn);
            things_.destroy(turn.pawn, "fled");
            return Outcome::done();
        }
        if (!leaves && world_.tick() >= raider.next_alarm) {
            raise_alarm(turn.pawn, raider);
        }
        const auto press_on = [&] { return leaves ? leave(turn, raider) : attack(turn); };
        Outcome outcome = is_at_barrier(turn, raider) ? combat_.engage(turn, raider.barrier) : press_on();
        // Whatever came of that, the raid goes on.
        if (outcome.is_done() || outcome.status == Outcome::Status::failed) {
            turn.progress = 0;
            return Outcome::working(Combat::looks_every);
        }
        return outcome;
    }

    bool is_in_reach(ThingId raider, ThingId barrier) const {
        return things_.alive(barrier) &&
               world_.map().reaches(things_.cell(raider), goal_at(world_, raider, barrier).cell, things_.way(raider));
    }

    /// A way that is choked with others is no open way: one that is stuck in the crush sets about the wall beside it.
    /// One that has begun on a wall finishes it, unless an enemy is upon it.
    bool is_at_barrier(const Turn& turn, Raider& raider) {
        const Cell cell = things_.cell(turn.pawn);
        const auto in_reach = [&](ThingId barrier) { return is_in_reach(turn.pawn, barrier); };
        if (std::exchange(raider.cell, cell) != cell || turn.there) {
            raider.came_at = world_.tick();
        } else if (world_.tick() - raider.came_at >= crushed_after && !raiding(turn.pawn).is_beast &&
                   !in_reach(raider.barrier)) {
            if (const ThingId beside = barriers_.nearest(cell, 1, in_reach)) {
                raider.barrier = beside;
            }
        }
        return in_reach(raider.barrier) && !combat_.nearest_enemy(turn.pawn, 2);
    }

    bool could_break_to(ThingId raider, Cell cell) const {
        return world_.navigator().reachable(things_.cell(raider), {cell}, Way::breacher);
    }

    /// The nearest enemy's wall or door in sight, or the one that it has begun on.
    ThingId wall_to_break(ThingId raider) {
        ThingId& barrier = raiders_[raider].barrier;
        if (!things_.alive(barrier) || !combat_.can_reach(raider, barrier)) {
            barrier = nearest_reachable(world_, raider, barriers_, raider_sight, [&](ThingId wall) {
                return things_.content().are_enemies(things_.owner(raider), things_.owner(wall));
            });
        }
        return barrier;
    }

    ThingId fallen_to_slay(ThingId raider) {
        if (Random(world_.seed(), raider.number()).below(100) >= raiding(raider).slays) {
            return {};
        }
        return nearest_on_foot(world_, router_, raider, combat_.enemies_of(raider), raider_sight, [&](ThingId other) {
            return combat_.fitness().is_down(other) &&
                   !things_.content().are_friends(things_.owner(raider), things_.owner(other));
        });
    }

    /// One death is enough for it, and it then leaves.
    Outcome slay(const Turn& turn, ThingId fallen) {
        const Goal goal{things_.cell(fallen), true};
        if (!goal.met_at(things_.cell(turn.pawn), world_.map(), things_.way(turn.pawn))) {
            return combat_.approach(turn, goal);
        }
        const std::int64_t harm = std::int64_t{things_.kind(fallen).health} * slaying_blow / 100;
        if (things_.damage(fallen, std::max(static_cast<int>(harm), 1), "killed")) {
            time_->stop(turn.pawn);
        }
        return Outcome::working(ticks_per_slaying_blow);
    }

    Outcome attack(const Turn& turn) {
        const ThingId raider = turn.pawn;
        const Raiding::Aim aim = raiding(raider).after;
        if (const ThingId wall = aim == Raiding::Aim::walls ? wall_to_break(raider) : ThingId{}) {
            return combat_.engage(turn, wall);
        }
        // One that has come for goods fights only those who are upon it.
        if (const ThingId enemy = combat_.nearest_enemy(raider, aim == Raiding::Aim::goods ? 2 : raider_sight)) {
            return combat_.engage(turn, enemy);
        }
        if (const ThingId fallen = fallen_to_slay(raider)) {
            return slay(turn, fallen);
        }
        const int room = things_.kind(raider).carries - things_.units_held(raider);
        const auto is_loot = [&](ThingId item) {
            return !things_.content().are_friends(things_.owner(raider), things_.owner(item));
        };
        if (const ThingId loot =
                room > 0 ? nearest_on_foot(world_, router_, raider, loot_, raider_sight, is_loot) : ThingId{}) {
            const Goal goal{things_.cell(loot), true};
            if (!goal.met_at(things_.cell(raider), world_.map(), things_.way(raider))) {
                return combat_.approach(turn, goal);
            }
            things_.hand_to(loot, std::min(room, things_.count(loot)), raider);
            return Outcome::done();
        }
        const auto within_means = [&](Cell cell) { return could_break_to(raider, cell); };
        const auto is_enemy = [&](ThingId other) { return combat_.is_enemy(raider, other); };
        ThingId prize;
        if (aim != Raiding::Aim::goods) {
            prize = combat_.enemies_of(raider).nearest(things_.cell(raider), 2 * max_map_side, is_enemy, within_means);
        }
        if (!prize && room > 0) {
            prize = loot_.nearest(things_.cell(raider), 2 * max_map_side, is_loot, within_means);
        }
        if (!prize) {
            // With nothing left to come for it leaves, or if it is shut in, waits for its time.
            if (!raiders_[raider].exit) {
                return Outcome::working(waits_if_foiled);
            }
            time_->stop(raider);
            return Outcome::working();
        }
        return advance(turn, {things_.cell(prize), true});
    }

    /// One that is cornered fights.
    Outcome leave(const Turn& turn, Raider& raider) {
        const Cell at = things_.cell(turn.pawn);
        if (!world_.size().area().grown(-1).contains(at)) {
            for (const ThingId item : things_.cargo(turn.pawn)) {
                things_.destroy(item, "stolen");
            }
            things_.destroy(turn.pawn, "fled");
            return Outcome::done();
        }
        if (const ThingId enemy = work_.is_barred(turn.pawn) ? combat_.nearest_enemy(turn.pawn, 2) : ThingId{}) {
            return combat_.engage(turn, enemy);
        }
        // If its way has been shut, there may be another.
        if ((!things_.alive(raider.barrier) || !could_break_to(turn.pawn, raider.exit.value_or(at))) &&
            !world_.navigator().reachable(at, {raider.exit.value_or(at)}, things_.way(turn.pawn))) {
            raider.exit = find_exit(turn.pawn);
        }
        return raider.exit ? advance(turn, {*raider.exit}) : Outcome::done();
    }

    Outcome advance(const Turn& turn, Goal goal) {
        if (world_.navigator().reachable(things_.cell(turn.pawn), goal, things_.way(turn.pawn))) {
            return combat_.approach(turn, goal);
        }
        if (raiding(turn.pawn).is_beast) {
            return Outcome::working(waits_if_foiled);
        }
        ThingId& barrier = raiders_[turn.pawn].barrier;
        if (!things_.alive(barrier) || !combat_.can_reach(turn.pawn, barrier)) {
            // No route can be found between an edit of the map and the end of the tick.
            if (!world_.map().edits().empty()) {
                return Outcome::working();
            }
            barrier = choose_barrier(turn.pawn, goal.cell);
        }
        return barrier ? combat_.engage(turn, barrier) : Outcome::working(waits_if_foiled);
    }

    /// The last that stands between its own zone and the goal, on the straight way there if there is one.
    ThingId choose_barrier(ThingId raider, Cell goal) {
        const Map& map = world_.map();
        const Cell from = things_.cell(raider);
        route_.clear();
        if (!walk_straight(map, Way::breacher, from, goal, any_cost, &route_)) {
            router_.find(from, {goal}, Way::breacher, route_);
        }
        list_cells(map, from, route_, cells_);
        const Way way = things_.way(raider);
        const auto inside = std::find_if(cells_.rbegin(), cells_.rend(),
                                         [&](Cell cell) { return world_.navigator().reachable(from, {cell}, way); });
        if (inside == cells_.rbegin() || inside == cells_.rend()) {
            return {};
        }
        const Cell here = *inside;
        const Cell beyond = *std::prev(inside);
        const auto leads_in = [&](ThingId door) {
            return combat_.can_reach(raider, door) && std::ranges::any_of(sides, [&](Cell side) {
                       return world_.navigator().reachable(goal, {things_.cell(door) + side}, way);
                   });
        };
        if (const ThingId door = doors_.nearest(here, door_range, leads_in)) {
            return door;
        }
        for (const Cell cell : {Cell{beyond.x, here.y}, Cell{here.x, beyond.y}, beyond}) {
            if (const ThingId wall = things_.at(cell, Form::fixture); barriers_.contains(wall)) {
                return wall;
            }
        }
        return {};
    }

    std::string explain(ThingId thing) const {
        const Raider* raider = raiders_.find(thing);
        if (raider == nullptr) {
            return "";
        }
        const std::string breaking =
            things_.alive(raider->barrier) && work_.job(thing) != nullptr &&
                    work_.job(thing)->heading.cell == things_.cell(raider->barrier)
                ? concat(", and breaking ", things_.describe(raider->barrier), " as there is no open way")
                : "";
        return concat(raider->exit && is_leaving(thing, *raider) ? concat("it is making off by ", *raider->exit)
                                                                 : "it is after colonists and their goods",
                      breaking);
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Combat& combat_;
    std::vector<std::optional<Raiding>> raiding_;
    KindSet kinds_;
    KindSet loot_;
    KindSet doors_;
    KindSet barriers_;
    Weapons& weapons_;
    Defence& defence_;
    Pool<Raider>& raiders_;
    Timer* time_ = nullptr;
    ActionId action_;

    Router router_;
    Route route_;
    std::vector<Cell> cells_;
};

} // namespace

void install_raiders(Setup& setup) {
    setup.part<Raiders>(setup);
}

} // namespace croft
