// Work that is aimed at a creature and not at a cell: tending, feeding, carrying, herding.
//
// The owner says which creatures want it, and touches a creature's cell when that may have changed. The offer then
// moves with the creature. One pawn claims it and goes after it, and a creature that is walking stops when the pawn is
// close. It has a priority and reasons as any work does. Nobody takes it while they want it themselves.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

struct CreatureWorkDef {
    std::string name{};
    int priority = 5;
    /// Optional: true while no creature wants it.
    std::function<bool()> dormant{};
    /// Whether a creature wants it. It is asked of each that takes a step, and on several threads.
    std::function<bool(ThingId creature)> wanted{};
    /// Optional: whether a faction does it for a creature. Without this, each does it for its own and for nobody's.
    std::function<bool(ThingId creature, FactionId)> is_for{};
    /// Called while the pawn is beside the creature, and that still wants it. Optional if there is a `destination`.
    std::function<Outcome(const Turn&, ThingId creature)> perform{};
    /// Optional: where the pawn then carries or drives the creature. It must be able to get there.
    std::function<Cell(const Offer&, ThingId creature)> destination{};
    /// Optional: told when the creature is there, or as near as there is room.
    std::function<void(ThingId pawn, ThingId creature)> delivered{};
    /// Optional: adds to the job, as by putting steps that fetch food before those that it has.
    std::function<void(const Offer&, ThingId creature, Job&)> extend{};
    /// Optional: why it cannot be done in a zone, such as for lack of that food.
    WhyNot<ZoneId> obstacle{};
    // Optional, and as for a work and an action.
    std::function<bool(const Kind&)> able{};
    std::string skill{};
    /// Optional, and as for `Offers`: of `wanted` and `is_for`. Creatures and its own claims need not be named.
    std::optional<Interest> depends_on{};
};

class CreatureWork {
public:
    CreatureWork(Setup& setup, CreatureWorkDef def);
    CreatureWork(const CreatureWork&) = delete;
    CreatureWork& operator=(const CreatureWork&) = delete;

    WorkId id() const { return id_; }
    /// Who has claimed a creature; or none.
    ThingId pawn_for(ThingId creature) const;

private:
    bool is_for(ThingId creature, FactionId faction) const;
    bool is_offered(Cell cell, Way way) const;
    void add_actions();
    Job plan(const Offer& offer) const;
    bool needs_review(Cell cell) const;
    void review(Cell cell);
    void hold_still(ThingId creature, ThingId pawn);
    Outcome attend(const Turn& turn);
    Outcome lead(const Turn& turn);
    void bring_beside(ThingId creature, ThingId pawn);
    std::string name_of(ThingId thing) const;
    std::string explain(ThingId thing) const;

    World& world_;
    Things& things_;
    Workforce& work_;
    CreatureWorkDef def_;
    SpaceId space_;
    ActionId attend_;
    ActionId lead_;
    ActionId wait_;
    WorkId id_;
};

} // namespace croft
