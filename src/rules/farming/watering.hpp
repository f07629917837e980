// Fetching water from a river or a well, for crops that are running dry.
#pragma once

#include <croft/rules/growth.hpp>
#include <croft/rules/hands.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

class Watering {
public:
    /// `tended` gives the faction whose pawns water a cell's crop by themselves, if any.
    Watering(Setup& setup, std::function<FactionId(Cell)> tended);

    /// To be called when a cell's crop, or whether it is tended, may have changed. It may be called in a lane.
    void review(Cell cell);
    /// Whether that would do anything.
    bool needs_review(Cell cell) const;
    std::string why(Cell cell) const;
    void fields(Visitor& visit);

private:
    ThingId crop_at(Cell cell) const;
    TimerDef thirst_timer();
    void add_actions();
    Offers source_offers() const;
    bool may_have_source_near(Cell cell) const;
    void find_sources();
    /// The water or the well that can be reached from an open cell.
    std::optional<Cell> source_from(Cell cell, Way way) const;
    Step fill_step(ThingId pawn, Cell crop, Router& router) const;
    Step pour_step(Cell cell) const {
        return {.action = pour_, .place = {cell, true}, .claim = Claim::on(space_, cell)};
    }
    Job plan(const Offer& offer) const;
    std::optional<Job> plan_by_hand(ThingId pawn, Cell aim);
    void quench(ThingId crop);
    void start_thirst(ThingId crop);
    void forget_thirst(Cell cell);

    World& world_;
    Things& things_;
    Workforce& work_;
    Growth& growth_;
    std::function<FactionId(Cell)> tended_;
    KindSet wells_;
    Pool<int>& water_; ///< how many crops a pawn has water for
    Timer& thirst_;    ///< runs out a while before a tended crop would wither
    CellFlags thirsty_{world_.size()};
    bool sources_known_ = false;
    const Board& sources_;
    SpaceId space_;
    ActionId fill_;
    ActionId pour_;
    WorkId id_;
};

} // namespace croft
