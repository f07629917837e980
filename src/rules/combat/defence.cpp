#include <croft/rules/defence.hpp>

namespace croft {
namespace {

/// In cells, by the walk.
constexpr int alarm_range = 14;
/// How far a pawn goes for a weapon while a friend is under attack, and while it is itself.
constexpr int arms_to_help_within = 12;
constexpr int arms_under_attack_within = 3;

} // namespace

Defence::Defence(Setup& setup, Combat& combat)
    : things_(setup.world().things()), work_(setup.world().work()), combat_(combat), alarm_(Alarm::shared(setup)),
      weapons_(setup.find_state<Weapons>()), router_(setup.world().navigator()) {
    combat.on_threat(
        [this](ThingId attacker, ThingId target, bool struck) { follow_threat(attacker, target, struck); });
    combat.on_siege([this](ThingId attacker, ThingId building) {
        // Raiders do no work, and raise their own alarm.
        if (things_.kind(attacker).works &&
            things_.content().are_enemies(things_.owner(attacker), things_.owner(building))) {
            raise_alarm(attacker, things_.cell(building));
        }
    });
}

Job Defence::armed_for(ThingId pawn, const Step& step, int range, Router& router) const {
    Job job = weapons_ != nullptr ? weapons_->plan_before(pawn, step.place.cell, range, router) : Job{};
    job.steps.push_back(step);
    return job;
}

/// An enemy, or a beast that can be hurt.
bool Defence::is_foe(ThingId pawn, ThingId attacker) const {
    const Kind& kind = things_.kind(attacker);
    return combat_.is_enemy(pawn, attacker) || (!kind.works && kind.health > 0);
}

bool Defence::can_answer(ThingId pawn, ThingId foe) const {
    const Job* job = work_.job(pawn);
    const bool is_after_it = job != nullptr && job->steps.back().thing == foe;
    return things_.kind(pawn).works && !work_.is_controlled(pawn) && combat_.fitness().can_fight(pawn) &&
           !is_after_it && !combat_.is_fighting(pawn) && combat_.can_reach(pawn, foe);
}

/// One that is struck drops even another fight, unless that is at arm's length or its weapon is a few steps off.
bool Defence::should_turn_on(ThingId pawn, ThingId attacker) const {
    const Job* job = work_.job(pawn);
    if (job == nullptr || (!combat_.is_fighting(pawn) && job->steps.back().thing != attacker)) {
        return true;
    }
    const int steps_to_go = steps_between(things_.cell(pawn), job->heading.cell);
    if (job->steps_left().size() > 1) {
        return steps_to_go > arms_under_attack_within;
    }
    const bool is_at_blows = steps_to_go <= 1 && things_.at(job->heading.cell, Form::creature);
    return job->steps.back().thing != attacker && !is_at_blows;
}

void Defence::defend(ThingId pawn, ThingId foe, int weapon_range) {
    const bool is_beast_at_hand =
        !combat_.is_enemy(pawn, foe) && steps_between(things_.cell(pawn), things_.cell(foe)) <= 1;
    if (left_alone_ && work_.is_doing(pawn, left_alone_) && !is_beast_at_hand) {
        return;
    }
    // First, so that a weapon that it was carrying or had claimed is free to be chosen.
    work_.abort(pawn, "there was an attack");
    const Step step = combat_.is_enemy(pawn, foe) ? combat_.fight(foe) : combat_.attack(foe);
    work_.assign(pawn, armed_for(pawn, step, weapon_range, router_));
}

void Defence::set_against(ThingId pawn, ThingId foe) {
    if (can_answer(pawn, foe)) {
        defend(pawn, foe, arms_under_attack_within);
    }
}

void Defence::follow_threat(ThingId attacker, ThingId target, bool struck) {
    if (!things_.kind(target).works || !is_foe(target, attacker)) {
        return;
    }
    // An enemy that comes near may only be passing, or be a raider, which raises its own alarm.
    if (!struck && combat_.is_enemy(target, attacker)) {
        return;
    }
    if (!struck) {
        set_against(target, attacker);
    } else if (!work_.is_controlled(target) && combat_.fitness().can_fight(target) &&
               should_turn_on(target, attacker)) {
        defend(target, attacker, arms_under_attack_within);
    }
    const auto would_help = [&](ThingId pawn) {
        return pawn != target && things_.content().are_friends(things_.owner(pawn), things_.owner(target)) &&
               !combat_.is_enemy(pawn, target) && is_foe(pawn, attacker) && can_answer(pawn, attacker);
    };
    for (const ThingId pawn :
         alarm_.call({.cell = things_.cell(target), .range = alarm_range, .concerns = would_help})) {
        defend(pawn, attacker, arms_to_help_within);
    }
}

void Defence::raise_alarm(ThingId intruder, Cell cell) {
    const auto would_come = [&](ThingId pawn) {
        return combat_.is_enemy(intruder, pawn) && can_answer(pawn, intruder);
    };
    for (const ThingId pawn : alarm_.call({.cell = cell, .range = alarm_range, .concerns = would_come})) {
        defend(pawn, intruder, arms_within);
    }
    // Those who cannot get at it yet get up and arm.
    const auto is_shut_in = [&](ThingId pawn) {
        return combat_.is_enemy(intruder, pawn) && !combat_.can_reach(pawn, intruder);
    };
    alarm_.raise({.cell = cell, .range = alarm_range, .concerns = is_shut_in}, {});
}

} // namespace croft
