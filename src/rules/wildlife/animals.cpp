#include "offspring.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/growth.hpp>
#include <croft/rules/wildlife.hpp>

namespace croft {
namespace {

/// In cells.
constexpr int roaming_range = 6;
constexpr int foraging_range = 20;
constexpr int wary_within = 7;
constexpr int flight_length = 12;
constexpr int herd_within = 8;
/// After a flight, it is too winded for another for this many ticks.
constexpr int winded_for = 250;
constexpr int feeding_ticks = 60;
constexpr std::size_t decisions_worth_a_thread = 16;

struct Habits {
    int whim = 0;
    int senses = 0;
    KindSet eats;
    KindSet hunts;
    KindSet flees;
    KindSet kin;
};

/// What an animal has made up its mind to.
struct Whim {
    std::optional<Job> job{};
    std::optional<Tick> rested_at{}; ///< if it has tried to flee
};

class Animals {
public:
    explicit Animals(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), combat_(setup.needed<Combat>()),
          growth_(setup.needed<Growth>()), ageing_(setup.part<Ageing>(setup, false)),
          appetite_(setup, "appetite", [this](ThingId animal) { follow_appetite(animal); }),
          roaming_(world_, "roam", "roam to"), fleeing_(world_, "flee", "flee to"),
          rested_at_(setup.component<Tick>("winded")) {
        rested_at_.allow_late_snapshots();
        for (const Kind& kind : world_.content().kinds()) {
            const Value* keys = kind.key("animal");
            habits_.push_back(keys != nullptr ? std::optional(read_habits(*keys, kind)) : std::nullopt);
        }
        whims_ =
            &world_.clocks().add({.name = "whim",
                                  .by_kind = durations(habits_, [](const Habits& habits) { return 2 * habits.whim; }),
                                  .expire = [this](ThingId animal) { follow_whim(animal); }});
        setup.system(Phase::early, [this] { decide_together(); });
        feed_ = work_.add_action({.name = "feed",
                                  .perform = [this](const Turn& turn) { return feed(turn); },
                                  .describe = [](const Step& step) { return concat("feed at ", step.place.cell); },
                                  .looks_every = feeding_ticks,
                                  .scope = Scope::local});
        setup.on_change({.kinds = KindSet(things_, "animal"), .what = {Change::What::arrived}},
                        [this](const Change& change) { greet(change); });
        combat_.on_threat([this](ThingId attacker, ThingId target, bool struck) { react(attacker, target, struck); });
        work_.on_step_done(
            [this](ThingId animal, const Step& step) {
                if (step.thing && step.action != feed_ && whims_->running(animal)) {
                    whims_->start_for(animal, 1);
                }
            },
            Scope::local);
        install_offspring(setup,
                          [this](ThingId animal) { return ageing_.is_adult(animal) && !appetite_.wants(animal); });
    }

    void fields(Visitor& visit) { visit("deciding", deciding_); }

private:
    Habits read_habits(const Value& keys, const Kind& kind) const {
        Content::require_form(keys.allow({"whim", "senses", "eats", "hunts", "flees"}), kind, Form::creature);
        Habits habits{
            keys.at("whim").number(1, max_ticks / 2),    keys.number_or("senses", 16, 1, 256),
            KindSet::named(things_, keys.find("eats")),  KindSet::named(things_, keys.find("hunts")),
            KindSet::named(things_, keys.find("flees")), {things_, [&](const Kind& other) { return &other == &kind; }}};
        for (const KindId prey : habits.hunts.kinds()) {
            if (const Kind& what = world_.content()[prey]; what.form != Form::creature || what.health == 0) {
                keys.at("hunts").fail(
                    concat(in_quotes(what.name), " cannot be hunted: it is not a creature with health"));
            }
        }
        return habits;
    }

    const Habits& habits(ThingId animal) const { return *habits_[things_.kind_id(animal).index]; }

    /// Newcomers are put out of step with each other. A hunter that comes from elsewhere comes hungry.
    void greet(const Change& change) {
        const ThingId animal = change.thing;
        if (!change.cause.empty() && things_.alive(animal)) {
            Random dice = world_.dice(animal, 5);
            whims_->start_for(animal, 1 + dice.below(habits(animal).whim));
            if (appetite_.applies(change.kind) && appetite_.lacks(animal) == 0 && change.cause != Ageing::born) {
                const auto lasts = static_cast<int>(appetite_.lasts(animal));
                appetite_.add(animal, habits(animal).hunts.kinds().empty() ? -dice.below(lasts) : -lasts);
            }
        }
    }

    void follow_appetite(ThingId animal) {
        if (appetite_.has_run_out(animal)) {
            things_.kill(animal, "starved");
        }
    }

    /// A hungry hunter cannot wait for the next tick, as a butcher would by then have claimed its kill.
    void follow_whim(ThingId animal) {
        if (appetite_.wants(animal) && !habits(animal).hunts.kinds().empty()) {
            await_next_whim(animal);
            act_on(animal, decide(animal));
        } else {
            deciding_.push_back(animal);
        }
    }

    void await_next_whim(ThingId animal) {
        const int usual = habits(animal).whim;
        whims_->start_for(animal, 1 + usual / 2 + world_.dice(animal, 10).below(usual));
    }

    /// Those whose time came on the last tick make up their minds on the world's threads, before anyone moves.
    void decide_together() {
        if (deciding_.empty()) {
            return;
        }
        std::erase_if(deciding_, [this](ThingId animal) {
            return !things_.alive(animal) || !habits_[things_.kind_id(animal).index];
        });
        std::vector<Whim> whims(deciding_.size());
        world_.threads().for_each(whims.size(), decisions_worth_a_thread,
                                  [&](std::size_t i, int) { whims[i] = decide(deciding_[i]); });
        for (std::size_t i = 0; i < whims.size(); ++i) {
            const ThingId animal = deciding_[i];
            await_next_whim(animal);
            // Another may have claimed its food meanwhile.
            if (!act_on(animal, std::move(whims[i]))) {
                act_on(animal, decide(animal));
            }
        }
        deciding_.clear();
    }

    Whim decide(ThingId animal) const {
        if (work_.job(animal) != nullptr || work_.is_controlled(animal)) {
            return {};
        }
        const ThingId threat = combat_.nearest(animal, habits(animal).flees, wary_within);
        Whim whim = threat ? plan_flight(animal, threat) : Whim{};
        const bool is_hungry = appetite_.wants(animal);
        if (!whim.job && is_hungry) {
            whim.job = plan_meal(animal);
        }
        if (!whim.job) {
            Random dice = world_.dice(animal, 6);
            whim.job = roaming_.plan(animal, drawn_to(animal, dice), is_hungry ? foraging_range : roaming_range, dice);
        }
        return whim;
    }

    /// False if it has a job that cannot be started.
    bool act_on(ThingId animal, Whim whim) {
        if (whim.rested_at) {
            rested_at_[animal] = *whim.rested_at;
        }
        return !whim.job || work_.assign(animal, std::move(*whim.job));
    }

    /// Now and then, one that is fed and alone makes for its own kind.
    Cell drawn_to(ThingId animal, Random& dice) const {
        const Cell from = things_.cell(animal);
        const ThingId kin = !appetite_.wants(animal) && dice.chance(20)
                                ? combat_.nearest(animal, habits(animal).kin, 2 * habits(animal).senses)
                                : ThingId{};
        const int apart = kin ? steps_between(from, things_.cell(kin)) : 0;
        return apart > herd_within ? along(from, things_.cell(kin) - from, herd_within) : from;
    }

    static Cell along(Cell from, Cell heading, int cells) {
        const int length = std::max(steps_between({}, heading), 1);
        return from + Cell{heading.x * cells / length, heading.y * cells / length};
    }

    bool is_edible(ThingId food) const {
        if (things_.kind(food).form == Form::item) {
            return work_.claims().unclaimed(things_, food) > 0;
        }
        return growth_.is_ripe(food);
    }

    std::optional<Job> plan_meal(ThingId animal) const {
        const Habits& own = habits(animal);
        const Way way = things_.way(animal);
        const Cell from = things_.cell(animal);
        const ThingId food = own.eats.nearest(
            from, std::min(own.senses, foraging_range), [this](ThingId each) { return is_edible(each); },
            [&](Cell cell) { return world_.navigator().reachable(from, {cell}, way); });
        if (food) {
            const Claim claim = things_.kind(food).form == Form::item ? Claim::on(things_, food, 1) : Claim{};
            return Job{.steps = {{feed_, {things_.cell(food), true}, food, {}, claim}}};
        }
        const ThingId prey = combat_.nearest(animal, own.hunts, own.senses);
        return prey ? std::optional(Job{.steps = {combat_.attack(prey)}}) : std::nullopt;
    }

    /// A plant is cropped, and grows again.
    Outcome feed(const Turn& turn) {
        const ThingId food = turn.step.thing;
        // It is looked for on its cell, as it may have been moved out of this lane's reach.
        if (!habits(turn.pawn).eats.at(turn.cell(), [&](ThingId each) { return each == food; }) ||
            (things_.kind(food).form != Form::item && !is_edible(food)) || is_barred(world_, turn.pawn)) {
            return Outcome::done();
        }
        if (!turn.there || turn.progress++ == 0) {
            return Outcome::working(feeding_ticks);
        }
        if (things_.kind(food).form == Form::item) {
            things_.use_up(food, 1, "eaten");
        } else {
            growth_.crop(food);
        }
        appetite_.add(turn.pawn, appetite_.lacks(turn.pawn));
        return Outcome::done();
    }

    Whim plan_flight(ThingId animal, ThingId threat) const {
        if (const Tick* rested_at = std::as_const(rested_at_).find(animal);
            rested_at != nullptr && *rested_at > world_.tick()) {
            return {};
        }
        const Cell from = things_.cell(animal);
        Random dice = world_.dice(animal, 7);
        auto job =
            fleeing_.plan(animal, along(from, from - things_.cell(threat), flight_length), flight_length / 3, dice);
        const Tick rested_at = world_.tick() + (job ? winded_for : Combat::looks_every);
        return {std::move(job), rested_at};
    }

    /// A hunter turns on whoever strikes it. The rest run.
    void react(ThingId attacker, ThingId animal, bool struck) {
        if (!habits_[things_.kind_id(animal).index] || work_.is_controlled(animal)) {
            return;
        }
        if (habits(animal).hunts.kinds().empty()) {
            act_on(animal, plan_flight(animal, attacker));
        } else if (const Job* job = work_.job(animal); struck && things_.kind(attacker).health > 0 &&
                                                       (job == nullptr || job->steps.back().thing != attacker)) {
            work_.assign(animal, {.steps = {combat_.attack(attacker)}});
        }
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Combat& combat_;
    Growth& growth_;
    const Ageing& ageing_;
    Need appetite_;
    Roaming roaming_;
    Roaming fleeing_;
    Pool<Tick>& rested_at_;
    std::vector<std::optional<Habits>> habits_;
    Timer* whims_ = nullptr;
    std::vector<ThingId> deciding_;
    ActionId feed_;
};

} // namespace

Rule wildlife_rule() {
    return {.name = "wildlife",
            .needs = {"growth", "combat"},
            .keys = {.thing = {"animal", "appetite", "life", "breeds", "seeds"},
                     .terrain = {"fertile"},
                     .mentions = {{"thing.*.animal.eats"}, {"thing.*.animal.hunts"}, {"thing.*.animal.flees"}}},
            .content = built_in_content("wildlife"),
            .install = [](Setup& setup) { setup.state<Animals>("whims", setup); },
            .gives_way = {.states = {"whims"}}};
}

} // namespace croft
