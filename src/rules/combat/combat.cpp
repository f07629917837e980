#include "groups.hpp"
#include "standoffs.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/hands.hpp>

namespace croft {
namespace {

constexpr int ticks_per_blow = 10;
/// In cells: how far a fighter looks for its next enemy, and how close an attacker comes before it is noticed.
constexpr int fighting_sight = 20;
constexpr int noticed_within = 6;
/// How many times it looks, close behind a target that it has not touched, before it gives up.
constexpr int longest_chase = 150;

/// A thing's name has gone by the time that the change log tells of its end.
class Obituaries final : public Watcher {
public:
    Obituaries(Setup& setup, const Combat& combat) : things_(setup.world().things()), combat_(combat) {
        setup.world().things().watch(
            *this, {.name = "combat", .kinds = [this](KindId kind) { return things_.content()[kind].works; }});
        const auto announce = [this, &world = setup.world()](const Change& change) {
            if (const auto death = deaths_.extract(change.thing)) {
                const auto& [name, by] = death.mapped();
                world.announce_to(change.owner, "death", concat(name, " has died (", change.cause, by, ")"),
                                  change.cell);
            }
        };
        setup.on_change({.kinds = KindSet::workers(things_), .what = {Change::What::ended}}, announce);
    }

private:
    struct Death {
        std::string name;
        std::string by; ///< such as " by a wolf"; empty if nobody struck it
    };

    void ending(ThingId worker) override {
        Death& death = deaths_[worker] = {things_.describe(worker)};
        if (const ThingId killer = combat_.striker()) {
            death.by =
                things_.name(killer).empty() ? " by a " + things_.kind(killer).name : " by " + things_.describe(killer);
        }
    }

    const Things& things_;
    const Combat& combat_;
    std::map<ThingId, Death> deaths_; ///< empty once the world has settled
};

} // namespace

Combat::Combat(Setup& setup)
    : world_(setup.world()), things_(world_.things()),
      weapons_(things_.content().read_each<int>(
          "weapon", [](const Value& value, const Kind&) { return value.number(1, max_ticks); })),
      fighters_(things_,
                [](const Kind& kind) {
                    return kind.form == Form::creature && kind.health > 0 &&
                           (kind.works || kind.team != 0 || kind.faction);
                }),
      next_blow_(setup.component<Tick>("next blow")), fitness_(Fitness::shared(setup)), router_(world_.navigator()) {
    next_blow_.allow_late_snapshots();
    attack_ = world_.work().add_action({
        .name = "attack",
        .perform = [this](const Turn& turn) { return engage(turn, turn.step.thing); },
        .describe = [this](const Step& step) { return describe("attack", step); },
        .looks_every = looks_every,
    });
    fight_ = world_.work().add_action({.name = "fight",
                                       .perform = [this](const Turn& turn) { return fight_on(turn); },
                                       .describe = [](const Step&) { return "fight the nearest enemy"; },
                                       .looks_every = looks_every});
    Uses::add(setup, 2, [this](ThingId pawn, const Use& order) -> std::optional<Job> {
        const ThingId target = things_.at(order.aim, Form::creature);
        if (!target || target == pawn || things_.kind(target).way == Way::swimmer || !may_attack(pawn, target)) {
            return std::nullopt;
        }
        return Job{.steps = {attack(target)}};
    });
}

std::string Combat::describe(std::string_view verb, const Step& step) const {
    return concat(verb, " ", things_.alive(step.thing) ? things_.describe(step.thing) : "what has gone");
}

bool Combat::is_enemy(ThingId pawn, ThingId other) const {
    const Content& content = things_.content();
    const FactionId own = things_.owner(pawn);
    const FactionId theirs = things_.owner(other);
    if (!fighters_.contains(other) || (own != theirs && content.are_friends(own, theirs)) ||
        !fitness_.can_fight(other)) {
        return false;
    }
    return content.are_enemies(own, theirs) || things_.kind(pawn).team != things_.kind(other).team;
}

bool Combat::may_be_enemy(ThingId pawn, KindId kind) const {
    const Content& content = things_.content();
    bool any = content[kind].team != things_.kind(pawn).team;
    for (FactionId other{0}; !any && other.index < content.factions().size(); ++other.index) {
        any = content.are_enemies(things_.owner(pawn), other) && things_.units(kind, other) > 0;
    }
    return any;
}

KindSet Combat::enemies_of(ThingId pawn) const {
    return fighters_.those([&](KindId kind) { return may_be_enemy(pawn, kind); });
}

bool Combat::may_have_enemies(ThingId pawn) const {
    return std::ranges::any_of(fighters_.kinds(),
                               [&](KindId kind) { return things_.any_on_map(kind) && may_be_enemy(pawn, kind); });
}

ThingId Combat::nearest_enemy(ThingId pawn, int range) const {
    if (!may_have_enemies(pawn)) {
        return {};
    }
    const KindSet enemies = enemies_of(pawn);
    const ThingId on_foot =
        nearest_on_foot(world_, router_, pawn, enemies, range, [&](ThingId other) { return is_enemy(pawn, other); });
    if (on_foot || !shooting_) {
        return on_foot;
    }
    return enemies.nearest(things_.cell(pawn), shooting_->range(pawn),
                           [&](ThingId other) { return is_enemy(pawn, other) && can_shoot(pawn, other); });
}

bool Combat::is_beside(ThingId pawn, ThingId target) const {
    return goal_at(world_, pawn, target).met_at(things_.cell(pawn), world_.map(), things_.way(pawn));
}

bool Combat::can_shoot(ThingId pawn, ThingId target) const {
    if (!shooting_ || things_.kind(target).form != Form::creature) {
        return false;
    }
    const Cell from = things_.cell(pawn);
    const Cell to = things_.cell(target);
    return octile(from, to) <= shooting_->range(pawn) * straight_length && shooting_->is_in_sight(from, to);
}

bool Combat::can_strike(ThingId pawn, ThingId target) const {
    return is_beside(pawn, target) || can_shoot(pawn, target);
}

/// The enemy that it was called against may be a long walk off, as one that is breaking a wall is.
Outcome Combat::fight_on(const Turn& turn) {
    ThingId enemy = nearest_enemy(turn.pawn, fighting_sight);
    if (!enemy && things_.alive(turn.step.thing) && !fitness_.is_down(turn.step.thing) &&
        steps_between(things_.cell(turn.step.thing), turn.cell()) <= noticed_within) {
        enemy = turn.step.thing;
    }
    if (!enemy) {
        return Outcome::done();
    }
    const Outcome outcome = engage(turn, enemy);
    return outcome.is_done() ? Outcome::working() : outcome;
}

bool Combat::may_attack(ThingId pawn, ThingId target) const {
    const FactionId own = things_.owner(pawn);
    const FactionId theirs = things_.owner(target);
    const bool is_fair_game =
        !things_.kind(target).works && (may_use(own, theirs) || things_.content().are_enemies(own, theirs));
    return things_.kind(target).health > 0 && (is_fair_game || is_enemy(pawn, target));
}

bool Combat::is_fighting(ThingId pawn) const {
    const Job* job = world_.work().job(pawn);
    return job != nullptr && (job->steps.back().action == fight_ || job->steps.back().action == attack_);
}

Outcome Combat::engage(const Turn& turn, ThingId target) {
    if (!things_.alive(target) || fitness_.is_down(target)) {
        return Outcome::done();
    }
    const Cell from = things_.cell(turn.pawn);
    const Goal goal = goal_at(world_, turn.pawn, target);
    if (goal.met_at(from, world_.map(), things_.way(turn.pawn))) {
        turn.progress = 0;
        const Outcome outcome = strike({.striker = turn.pawn, .target = target});
        return turn.there || outcome.is_done() ? outcome : Outcome::go(goal);
    }
    if (can_shoot(turn.pawn, target)) {
        turn.progress = 0;
        const Outcome outcome = strike({.striker = turn.pawn, .target = target, .is_shot = true});
        return turn.there || outcome.is_done() ? outcome : Outcome::go({from});
    }
    if (!can_reach(turn.pawn, target)) {
        return Outcome::failed("it could no longer reach its target");
    }
    if (steps_between(from, goal.cell) <= fighting_sight && ++turn.progress > longest_chase) {
        return Outcome::failed("it could not get at its target");
    }
    if (steps_between(from, goal.cell) <= noticed_within && things_.kind(target).form == Form::creature) {
        std::ranges::for_each(threats_, [&](const auto& react) { react(turn.pawn, target, false); });
    }
    return approach(turn, goal);
}

Outcome Combat::strike(Blow blow) {
    const ThingId pawn = blow.striker;
    const ThingId target = blow.target;
    Tick& next_blow = next_blow_[pawn];
    if (next_blow > world_.tick()) {
        return Outcome::working(static_cast<int>(next_blow - world_.tick()));
    }
    const int ticks = blow.is_shot ? shooting_->ticks_per_shot : ticks_per_blow;
    next_blow = world_.tick() + ticks;
    blow.harm = weapons_[things_.kind_id(pawn).index].value_or(Weapons::bare_hands);
    for (const ThingId item : things_.held_by(pawn)) {
        blow.harm = std::max(blow.harm, weapons_[things_.kind_id(item).index].value_or(0));
    }
    for (const auto& adjust : adjustments_) {
        adjust(blow);
    }
    const bool creature = things_.kind(target).form == Form::creature;
    striker_ = pawn;
    const bool is_gone = things_.damage(target, blow.harm, creature ? "killed" : "destroyed");
    striker_ = {};
    if (is_gone) {
        return Outcome::done();
    }
    if (creature) {
        std::ranges::for_each(threats_, [&](const auto& react) { react(pawn, target, true); });
    } else {
        std::ranges::for_each(sieges_, [&](const auto& react) { react(pawn, target); });
    }
    return Outcome::working(ticks);
}

Rule combat_rule() {
    return {.name = "combat",
            .keys = {.thing = {"weapon"}},
            .content = built_in_content("combat"),
            .install =
                [](Setup& setup) {
                    Combat& combat = setup.part<Combat>(setup);
                    if (setup.find_state<Carrying>() != nullptr) {
                        setup.state<Weapons>("weapons", setup);
                    }
                    Defence& defence = setup.part<Defence>(setup, combat);
                    install_groups(setup, combat, defence);
                    install_standoffs(setup, combat, defence);
                    setup.part<Obituaries>(setup, combat);
                    setup.alert_about_workers("wounded", [&things = setup.world().things()](ThingId pawn) {
                        return things.health(pawn) < things.kind(pawn).health / 2;
                    });
                },
            .after = {"carrying", "hands"},
            .gives_way = {.verbs = {"hold"}}};
}

} // namespace croft
