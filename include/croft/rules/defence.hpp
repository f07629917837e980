// What workers do about an attack: they take up a weapon if there is time, hit back, and come to each other's aid.
#pragma once

#include <croft/rules/alarm.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/weapons.hpp>

namespace croft {

class Defence {
public:
    /// In cells: the farthest that a pawn goes for a weapon while nobody is being struck.
    static constexpr int arms_within = 30;

    Defence(Setup& setup, Combat& combat);

    /// Calls an intruder's enemies to fight it. The cell is its own, or that of what it is breaking.
    void raise_alarm(ThingId intruder, Cell cell);
    /// Has a worker go after an enemy or a beast, unless it is fighting already or under direct control.
    void set_against(ThingId pawn, ThingId foe);
    /// A job of one step, after those that fetch a better weapon if one within `range` cells is worth the walk.
    Job armed_for(ThingId pawn, const Step& step, int range, Router& router) const;
    /// Whoever is at this action sees to enemies by itself, and is called to no fight.
    void leave_alone(ActionId action) { left_alone_ = action; }

private:
    bool is_foe(ThingId pawn, ThingId attacker) const;
    bool can_answer(ThingId pawn, ThingId foe) const;
    bool should_turn_on(ThingId pawn, ThingId attacker) const;
    void defend(ThingId pawn, ThingId foe, int weapon_range);
    void follow_threat(ThingId attacker, ThingId target, bool struck);

    const Things& things_;
    Workforce& work_;
    Combat& combat_;
    Alarm& alarm_;
    const Weapons* weapons_; ///< null where nothing is carried
    Router router_;
    ActionId left_alone_;
};

} // namespace croft
