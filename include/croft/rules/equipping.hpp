// Gear, such as tools or weapons. A colonist that has none takes up the best that is worth the walk, and keeps it.
#pragma once

#include <croft/rules/carrying.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

struct GearDef {
    std::string key{}; ///< the gear is the items that have it
    std::string work{};
    int priority = 5;
    bool called_for = false;
    /// In cells of walking. Of a creature's kind, it is what having no gear is worth.
    std::function<int(const Kind&)> worth{};
    /// Optional: whether a piece is kept when a better one is taken up.
    std::function<bool(const Kind&)> has_other_use{};
};

class Equipping {
public:
    Equipping(Setup& setup, GearDef def);
    Equipping(const Equipping&) = delete;
    Equipping& operator=(const Equipping&) = delete;

    /// The best that it wears; or none.
    ThingId worn_by(ThingId pawn) const;
    /// A job to take up something better than it has, on its way to a cell: the best for the steps that it adds to the
    /// trip, of those within a walk of `range` cells. If none is worth those steps, the job has no steps.
    Job plan_before(ThingId pawn, Cell bound_for, int range, Router& router) const;
    /// Colonists go for it unasked only while it is called for.
    void call_for(bool called_for);
    bool is_called_for() const { return called_for_; }

    void fields(Visitor& visit) { visit("called_for", called_for_); }

private:
    int worth(ThingId thing) const { return worth_[things_.kind_id(thing).index]; }
    ThingId spare_at(Cell cell, FactionId faction) const;
    ThingId nearest_spare(ThingId pawn, KindId kind, int range, Router& router) const;
    Job job_for(ThingId item) const;
    Job plan(const Offer& offer) const;
    void take_up(ThingId pawn);

    World& world_;
    Things& things_;
    const Carrying& carrying_;
    GearDef def_;
    KindSet gear_;
    KindSet kept_;           ///< those that have another use
    std::vector<int> worth_; ///< by kind
    bool called_for_;
    ActionId take_up_;
    WorkId id_;
};

} // namespace croft
