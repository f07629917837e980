// Parts from which the rules about creatures are made. Yours can use them too.
#pragma once

#include <croft/rules/weather.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

inline constexpr Tick ticks_per_year = 4 * ticks_per_season;

/// A store that runs down by itself, for the creatures that have the key `NAME = { lasts = ticks, endures = ticks }`.
/// A full one lasts for the first. The creature then wants more, and after the second it has run out.
class Need {
public:
    /// One that is not read from a key of the creatures.
    struct Def {
        std::string name{};              ///< of its detail
        std::string timer{};             ///< the name of its first timer. The second has " endured" after that
        std::vector<Duration> lasts{};   ///< by kind
        std::vector<Duration> endures{}; ///< for the same kinds
    };

    /// `changed` is told when a creature comes to want it, runs out, or is given some.
    Need(Setup& setup, const std::string& name, std::function<void(ThingId)> changed);
    Need(Setup& setup, const Def& def, std::function<void(ThingId)> changed);
    Need(const Need&) = delete;
    Need& operator=(const Need&) = delete;

    bool applies(KindId kind) const { return lasting_->applies(kind); }
    bool wants(ThingId creature) const { return applies(things_.kind_id(creature)) && !lasting_->running(creature); }
    bool has_run_out(ThingId creature) const { return wants(creature) && !enduring_->running(creature); }

    // The rest are in ticks, and for a creature that it applies to.

    Tick lasts(ThingId creature) const { return lasting_->span(creature) / units_per_tick; }
    Tick lacks(ThingId creature) const;
    /// What is beyond full, or below empty, is lost.
    void add(ThingId creature, Tick ticks);

private:
    Tick endures(ThingId creature) const { return enduring_->span(creature) / units_per_tick; }

    const Things& things_;
    std::string name_;
    std::function<void(ThingId)> changed_;
    Timer* lasting_ = nullptr;
    Timer* enduring_ = nullptr;
};

/// Creatures with the key `life = { ticks, adult, spread }` grow up, and die of old age. Any that was not `born` comes
/// as a young adult.
class Ageing {
public:
    static constexpr Cause born = "born";

    /// It is for those that work, or else for all the rest.
    Ageing(Setup& setup, bool workers);
    Ageing(const Ageing&) = delete;
    Ageing& operator=(const Ageing&) = delete;

    Tick age(ThingId creature) const { return (timer_->span(creature) - timer_->left(creature)) / units_per_tick; }
    bool has_age(ThingId creature) const { return timer_->running(creature); }
    /// It must have an age, and has at least a tenth of its life still to come.
    void add_to_age(ThingId creature, Tick ticks) {
        const Units least = std::min(timer_->left(creature), timer_->span(creature) / 10);
        timer_->start(creature, std::max(timer_->left(creature) - ticks * units_per_tick, least));
    }
    /// While setting up: how fast they age, up to 400.
    void set_pace(int percent) { timer_->set_steady_rate(units_per_tick * percent / 100); }
    bool is_adult(ThingId creature) const {
        return !timer_->running(creature) || age(creature) >= adult_[things_.kind_id(creature).index];
    }

private:
    const Things& things_;
    std::vector<int> adult_;
    Timer* timer_ = nullptr;
};

/// Walking for its own sake. A creature whose way is barred gives up.
class Roaming {
public:
    /// `describe` goes before the cell, as in "wander to".
    Roaming(World& world, const std::string& name, const std::string& describe);

    /// To somewhere within `radius` of `centre` that it can walk straight to. It lingers there for a tick or more.
    std::optional<Job> plan(ThingId creature, Cell centre, int radius, Random& dice, int lingers = 0) const;
    Job plan(Cell cell, int lingers) const {
        return {.steps = {{.action = action_, .place = {cell}, .amount = {.count = lingers}}}};
    }
    ActionId action() const { return action_; }

private:
    const World& world_;
    ActionId action_;
};

/// Taking time over something that a pawn has helped itself to, such as a meal. The pawn holds no claim meanwhile, and
/// does not come back if it is pushed away. So those who have been served make room, and a crowd does not jam at a
/// pile.
class Sitting {
public:
    Sitting(World& world, const std::string& name, int ticks, std::function<std::string(const Step&)> describe);

    /// To follow the step that takes the thing.
    Step after(const Step& taking) const {
        return {.action = action_, .place = taking.place, .thing = taking.thing, .amount = taking.amount};
    }

private:
    ActionId action_;
};

/// Whether a creature on its way is held up by one that will not make room.
inline bool is_barred(const World& world, ThingId creature) {
    return world.work().is_barred(creature);
}

/// Gives the `remains` that have this key the name of whose they were, and makes them an alert while they lie about.
void name_bodies(Setup& setup, const std::string& key);

/// Adds a work, such as "butcher", on the items that have the key `NAME = { labour = ticks, into = { ... } }`.
/// Colonists do it unasked, a unit at a time, where the item lies.
void add_disposal(Setup& setup, const std::string& name, int priority, const std::string& skill);

} // namespace croft
