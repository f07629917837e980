// Blows, chases, and sending a group to a place or against a target.
//
// A creature's enemies are the fighters of factions that are hostile to its own, and those of other teams unless their
// factions are friends. Workers fight, and so does any kind that has a team or a faction of its own. A blow does the
// harm of the best weapon that the striker holds, or of its own kind's.
#pragma once

#include <croft/rules/fitness.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/world/pursuit.hpp>
#include <croft/world/setup.hpp>

namespace croft {

/// Colonists by their names, and those who stand in an area. Those under direct control are left out.
struct Group {
    Keys who{};
    std::optional<Area> from{};

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("who", who);
        visit("from", from);
    }
};

/// Those of a group who are the acting faction's and can fight, each once, in the order of their ids.
std::vector<ThingId> fighters_of(const World& world, const Fitness& fitness, const Group& group);

/// The group stands guard about a cell for some hours, and fights any enemy that comes near.
struct Send : Group {
    static constexpr std::string_view verb = "send";
    static constexpr Button button{"Send the selected people to stand guard at a place", 'G'};
    Cell to{};

    void fields(auto& visit) {
        Group::fields(visit);
        visit("to", to);
    }
};

/// The group stays about a cell, or else where it stands, until it is dismissed. It strikes only what comes next to it,
/// and leaves only to eat.
struct HoldPosition : Group {
    static constexpr std::string_view verb = "hold";
    static constexpr Button button{"Have the selected people stay where they are until they are dismissed"};
    std::optional<Cell> to{};

    void fields(auto& visit) {
        Group::fields(visit);
        visit("to", to);
    }
};

/// The group goes after the creature or the building that is on a cell now, until it is gone.
struct Attack : Group {
    static constexpr std::string_view verb = "attack";
    static constexpr Button button{"Send the selected people against a creature or a building"};
    Cell aim{};

    void fields(auto& visit) {
        Group::fields(visit);
        visit("aim", aim);
    }
};

/// The group goes back to work.
struct Dismiss : Group {
    static constexpr std::string_view verb = "dismiss";
    static constexpr Button button{"Send the selected people back to work"};
};

/// One that is about to land. Its harm may be changed, and 0 is a miss.
struct Blow {
    ThingId striker{};
    ThingId target{};
    int harm = 0;
    bool is_shot = false;
};

/// Striking from a distance. Both callbacks change nothing.
struct Shooting {
    int ticks_per_shot = 1;
    /// In cells; 0 for one that cannot shoot.
    std::function<int(ThingId shooter)> range{};
    std::function<bool(Cell from, Cell to)> is_in_sight{};
};

class Combat {
public:
    /// For any action that calls `approach` or `engage`.
    static constexpr int looks_every = pursuit_looks_every;

    explicit Combat(Setup& setup);

    /// Whoever is landing a blow at this moment; or none.
    ThingId striker() const { return striker_; }
    /// `react` is told when an attacker is close to a living creature, and after each blow that it lives through.
    void on_threat(std::function<void(ThingId attacker, ThingId target, bool struck)> react) {
        threats_.push_back(std::move(react));
    }
    /// `react` is told after each blow that a building stands up to.
    void on_siege(std::function<void(ThingId attacker, ThingId building)> react) {
        sieges_.push_back(std::move(react));
    }

    /// `adjust` is called for each blow and shot, in the order of the rules.
    void on_blow(std::function<void(Blow&)> adjust) { adjustments_.push_back(std::move(adjust)); }
    void allow_shooting(Shooting shooting) { shooting_ = std::move(shooting); }

    const Fitness& fitness() const { return fitness_; }
    /// Whether it could strike or shoot from where it stands.
    bool can_strike(ThingId pawn, ThingId target) const;
    bool can_reach(ThingId pawn, ThingId target) const { return croft::can_reach(world_, pawn, target); }
    bool is_enemy(ThingId pawn, ThingId other) const;
    /// The kinds of which some may be its enemies.
    KindSet enemies_of(ThingId pawn) const;
    /// Whether any of those is on the map. It makes no search.
    bool may_have_enemies(ThingId pawn) const;
    /// The nearest that it can reach, as the crow flies; or none.
    ThingId nearest(ThingId pawn, const KindSet& kinds, int radius) const {
        return nearest_reachable(world_, pawn, kinds, radius);
    }
    /// By the walk, and within a walk of `range` cells; or none. Failing that, it is the nearest
    /// that it could shoot. It is not for plans, which run on several threads.
    ThingId nearest_enemy(ThingId pawn, int range) const;
    /// Whether it may be told to attack something: an enemy, or what is not a person and is its own, nobody's or an
    /// enemy faction's.
    bool may_attack(ThingId pawn, ThingId target) const;
    /// Whether its job ends in one of the next two steps.
    bool is_fighting(ThingId pawn) const;

    /// Goes after one target, which must have health.
    Step attack(ThingId target) const { return {attack_, {things_.cell(target), true}, target}; }
    /// The same, for a target that may be large.
    Step attack(ThingId pawn, ThingId target) const { return {attack_, goal_at(world_, pawn, target), target}; }
    /// Goes after an enemy, and then any other that is near.
    Step fight(ThingId enemy) const { return {fight_, {things_.cell(enemy), true}, enemy}; }

    /// One turn of going to a goal that may move.
    Outcome approach(const Turn& turn, Goal goal) const { return croft::approach(world_, turn, goal); }
    /// One turn of chasing and striking. It is done when the target is gone, and fails if that cannot be reached.
    Outcome engage(const Turn& turn, ThingId target);

private:
    bool may_be_enemy(ThingId pawn, KindId kind) const;
    Outcome fight_on(const Turn& turn);
    bool is_beside(ThingId pawn, ThingId target) const;
    bool can_shoot(ThingId pawn, ThingId target) const;
    Outcome strike(Blow blow);
    std::string describe(std::string_view verb, const Step& step) const;

    World& world_;
    Things& things_;
    std::vector<std::optional<int>> weapons_;
    KindSet fighters_;
    Pool<Tick>& next_blow_;
    std::vector<std::function<void(ThingId, ThingId, bool)>> threats_;
    std::vector<std::function<void(ThingId, ThingId)>> sieges_;
    const Fitness& fitness_;
    std::vector<std::function<void(Blow&)>> adjustments_;
    std::optional<Shooting> shooting_;
    ThingId striker_;
    ActionId attack_;
    ActionId fight_;
    mutable Router router_;
};

Rule combat_rule();

} // namespace croft
