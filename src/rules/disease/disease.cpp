#include <croft/rules/built_in_content.hpp>
#include <croft/rules/disease.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/rot.hpp>

namespace croft {
namespace {

/// Sickness and foul air act in rounds of this many ticks.
constexpr int sick_round = 250;
constexpr int foul_rounds = 8;
constexpr int foul_range = 3;
constexpr int contagion_range = 2;

struct Illness {
    int course = 0; ///< what is left: a round takes off 1, or 2 lying on the ground, or 3 in bed
    int harm = 0;   ///< the most in a round

    void fields(auto& visit) {
        visit("course", course);
        visit("harm", harm);
    }
};

class Disease final : public Watcher {
public:
    explicit Disease(Setup& setup)
        : world_(setup.world()), things_(world_.things()), resting_(setup.needed<Resting>()),
          random_(setup.random("infection")), prone_(KindSet::flagged(things_, "sickens")),
          foul_(KindSet::flagged(things_, "infects")), food_(things_, "food"),
          illnesses_(setup.component<Illness>("illnesses")), tainted_(setup.component<bool>("tainted")) {
        const Value& keys =
            world_.content().section("disease").allow({"course", "harm", "immunity", "by_air", "by_touch", "by_food"});
        course_ = keys.at("course").number(1, max_ticks);
        harm_ = keys.at("harm").number(1, 1'000'000);
        by_air_ = keys.at("by_air").number(0, 100);
        by_touch_ = keys.at("by_touch").number(0, 100);
        const auto never = [](KindId) { return false; };
        rounds_ = &world_.clocks().add(
            {"sickness", prone_.durations({sick_round}), never, {}, [this](ThingId sick) { suffer(sick); }});
        immunity_ = &world_.clocks().add(
            {"immunity", prone_.durations({keys.at("immunity").number(1, max_ticks)}), never, {}, [](ThingId) {}});
        illnesses_.allow_late_snapshots();
        tainted_.allow_late_snapshots();
        things_.watch(*this, {.name = "disease", .scope = Scope::local, .kinds = [this](KindId kind) {
                                  return food_.contains(kind);
                              }});
        setup.on_change({.kinds = foul_,
                         .what = {Change::What::ended},
                         .when = [](const Change& change) { return change.cause == rotted; }},
                        [this](const Change& change) { foul(change.cell); });
        setup.system(Phase::late, [this] { foul_the_air(); });
        setup.order<Infect>([this](const Infect& order) {
            order.area.each([&](Cell cell) { sicken(prone_.at(cell)); });
            return Result<>{};
        });
        const int by_food = keys.at("by_food").number(0, 100);
        if (Eating* eating = setup.find_state<Eating>()) {
            const auto is_bad = [this, eating](ThingId food) {
                return eating->is_spoiled(food) || tainted_.find(food) != nullptr;
            };
            eating->shun(is_bad);
            eating->on_eat(
                [this, is_bad, by_food](ThingId pawn, ThingId food) { expose(pawn, is_bad(food) ? by_food : 0); });
        }
        add_effects(setup);
    }

    void fields(Visitor& visit) {
        visit("air", air_);
        visit("fouled", fouled_);
        visit("to_taint", to_taint_);
    }

private:
    void add_effects(Setup& setup) {
        const auto is_sick = [this](ThingId thing) { return std::as_const(illnesses_).find(thing) != nullptr; };
        const auto lie_sick = [is_sick](ThingId pawn, Resting::Posture) {
            return is_sick(pawn) ? Resting::Depth::light : Resting::Depth::enough;
        };
        resting_.add_reason({is_sick, lie_sick, Scope::local});
        resting_.hinder_healing(is_sick, Scope::local);
        resting_.mend_wounds();
        Thought::condition(setup, "sick", is_sick);
        setup.alert_about_workers("sick", is_sick);
        setup.overlay("disease", [this, is_sick](Cell cell, Sketch& sketch) {
            things_.each_near(cell, 0, [&](ThingId thing) {
                if (things_.is_open_to_view(things_.owner(thing)) &&
                    (is_sick(thing) || tainted_.find(thing) != nullptr || foul_.contains(thing))) {
                    sketch.box(cell, is_sick(thing) ? 3 : 5);
                }
            });
            if (fouled_.contains(cell)) {
                Area::of(cell).grown(foul_range).clipped(world_.size().area()).each([&](Cell near) {
                    sketch.tint(near, 3, 20);
                });
            }
        });
        setup.details([this, is_sick](ThingId thing, std::vector<Detail>& details) {
            if (is_sick(thing)) {
                details.push_back({"sick", 1, true});
            }
            if (tainted_.find(thing) != nullptr) {
                details.push_back({"tainted", 1, true});
            }
        });
    }

    void created(ThingId thing, ThingId source) override { merging(source, 1, thing); }
    void merging(ThingId from, int /*count*/, ThingId into) override {
        if (from && tainted_.find(from) != nullptr) {
            tainted_[into] = true;
        }
    }

    void foul(Cell cell) {
        // Air that is foul already stays so for longer.
        const int rounds_left = std::exchange(fouled_[cell], foul_rounds);
        if (rounds_left == 0) {
            air_.emplace_back(world_.tick() + sick_round, cell);
        }
        breathe(cell, foul_range, by_air_);
        // However many stacks of a pile rot away in a round, the food beside it is gone through only at the first and
        // at the round's end.
        if (rounds_left == foul_rounds) {
            to_taint_[cell] = true;
        } else {
            taint_round(cell);
        }
    }

    void taint_round(Cell cell) {
        for (const ThingId food : food_.nearest_few(cell, 1, SIZE_MAX)) {
            tainted_[food] = true;
            things_.notice(food);
        }
    }

    void foul_the_air() {
        for (; !air_.empty() && air_.front().first <= world_.tick(); air_.pop_front()) {
            const Cell cell = air_.front().second;
            breathe(cell, foul_range, by_air_);
            if (to_taint_.erase(cell) > 0) {
                taint_round(cell);
            }
            if (--fouled_[cell] > 0) {
                air_.emplace_back(world_.tick() + sick_round, cell);
            } else {
                fouled_.erase(cell);
            }
        }
    }
    /// Walls keep it out.
    void breathe(Cell source, int range, int percent) {
        for (const ThingId creature : prone_.nearest_few(source, range, SIZE_MAX)) {
            const Way way = things_.way(creature);
            if (world_.map().open(source, way) &&
                walk_straight(world_.map(), way, source, things_.cell(creature), any_cost, nullptr)) {
                expose(creature, percent);
            }
        }
    }

    void expose(ThingId creature, int percent) {
        if (percent > 0 && prone_.contains(creature) && !immunity_->running(creature) && random_.chance(percent)) {
            sicken(creature);
        }
    }

    void sicken(ThingId creature) {
        if (!creature || illnesses_.find(creature) != nullptr) {
            return;
        }
        illnesses_[creature] = {course_ / sick_round + 1, random_.between(1, harm_)};
        rounds_->start(creature);
        world_.work().rouse(creature);
        if (things_.kind(creature).works) {
            world_.announce("sickness", things_.describe(creature) + " has fallen sick", creature);
        }
    }

    void suffer(ThingId sick) {
        breathe(things_.cell(sick), contagion_range, by_touch_);
        if (things_.damage(sick, random_.between(0, illnesses_[sick].harm), "sickness")) {
            return;
        }
        illnesses_[sick].course -= 1 + std::to_underlying(resting_.posture(sick));
        if (illnesses_[sick].course > 0) {
            rounds_->start(sick);
            return;
        }
        illnesses_.erase(sick);
        immunity_->start(sick);
        world_.work().rouse(sick);
    }

    World& world_;
    Things& things_;
    Resting& resting_;
    Random& random_;
    KindSet prone_;
    KindSet foul_;
    KindSet food_;
    Pool<Illness>& illnesses_;
    Pool<bool>& tainted_;
    int course_ = 0;
    int harm_ = 0;
    int by_air_ = 0;
    int by_touch_ = 0;
    Timer* rounds_ = nullptr;
    Timer* immunity_ = nullptr;
    std::deque<std::pair<Tick, Cell>> air_; ///< when each fouled cell next acts
    std::map<Cell, int> fouled_;            ///< rounds left
    std::map<Cell, bool> to_taint_;         ///< at their next round
};

void install_disease(Setup& setup) {
    Things& things = setup.world().things();
    setup.state<Disease>("disease", setup);
    const auto remains = things.content().read_each<std::vector<Amount>>(
        "remains", Form::creature, [&](const Value& value) { return things.content().amounts(value); });
    const auto leave_remains = [&things, remains](ThingId creature, std::vector<Amount>& drops) {
        drops.append_range(*remains[things.kind_id(creature).index]);
    };
    things.adjust_drops(leave_remains, {.name = "disease", .scope = Scope::local, .kinds = [&](KindId kind) {
                                            return remains[kind.index].has_value();
                                        }});
    name_bodies(setup, "bury");
    add_disposal(setup, "bury", 5, "");
}

} // namespace

Rule disease_rule() {
    return {.name = "disease",
            .needs = {"carrying", "resting"},
            .keys = {.sections = {"disease"},
                     .thing = {"sickens", "infects", "remains", "bury", "food"},
                     .mentions = {{"thing.*.remains"}, {"thing.*.bury.into"}}},
            .content = built_in_content("disease"),
            .install = install_disease,
            .after = {"hands", "moods", "needs"}};
}

} // namespace croft
