// The hurt are slow. The beaten fall, and lie until they have healed or have bled to death.
//
// Anything may give a creature a job, so one who is down is put back to lying at the start of each tick, before anyone
// moves. Only those who are hurt cost anything.
#pragma once

#include <croft/rules/combat.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/story/characters.hpp>
#include <croft/world/creature_work.hpp>

#include <set>

namespace croft {

class Wounded {
public:
    explicit Wounded(Setup& setup);
    void fields(Visitor& visit) { visit("down", down_); }

private:
    struct Hurt {
        bool is_down = false;
        bool is_in_bed = false;
        bool was_tended = false; ///< since the fall
        bool wants_tending = false;
        bool wants_food = false;
        Tick bleeds_until = 0;
        Tick tended_until = 0;

        void fields(auto& visit) {
            visit("is_down", is_down);
            visit("is_in_bed", is_in_bed);
            visit("was_tended", was_tended);
            visit("wants_tending", wants_tending);
            visit("wants_food", wants_food);
            visit("bleeds_until", bleeds_until);
            visit("tended_until", tended_until);
        }
    };
    /// Those that are not ticks are percentages.
    struct Numbers {
        int falls_at = 0;
        int rises_at = 0;
        int tended_below = 0;
        int bleeds = 0;
        int scars = 0;
        int scars_untended = 0;
        int tending_heals = 0;
        int tending_lasts = 0;
        int mends_in = 0;
    };

    // In wounds.cpp.
    void show(Setup& setup);
    Hurt hurt(ThingId creature) const;
    int percent_of_health(ThingId person) const;
    bool is_bleeding(ThingId person) const { return hurt(person).bleeds_until > world_.tick(); }
    bool may_mend(ThingId person) const;
    void include_slowness(ThingId person, Modifiers& all) const;
    void follow_blow(ThingId attacker, ThingId person);
    void rise(ThingId person);
    void review(ThingId person);
    void keep_down();
    void lay_down(ThingId person);
    Outcome lie(const Turn& turn);

    // In nursing.cpp.
    void add_nursing(Setup& setup);
    CreatureWorkDef rescuing();
    CreatureWorkDef tending();
    CreatureWorkDef feeding();
    void track_supplies();
    void move_aside(Cell cell);
    void tuck_in(ThingId patient, Cell bed);
    Outcome tend(const Turn& turn, ThingId patient);
    Outcome feed(const Turn& turn, ThingId patient);

    World& world_;
    Things& things_;
    Workforce& work_;
    Lives& lives_;
    Characters* characters_;
    const Skills& skills_;
    Resting& resting_;
    Eating& eating_;
    Carrying& carrying_;
    Pool<Hurt>& hurts_;
    Numbers numbers_;
    Feeling was_tended_;
    Timer* reviews_ = nullptr;
    ActionId lie_;
    ActionId settle_in_;
    const CreatureWork* rescue_ = nullptr;
    std::vector<std::optional<int>> remedy_;  ///< by kind of item
    std::vector<std::optional<int>> nursing_; ///< by kind of bed
    std::vector<KindId> remedies_;            ///< the best first, as are the foods
    std::vector<KindId> foods_;
    std::set<ThingId> down_;
};

} // namespace croft
