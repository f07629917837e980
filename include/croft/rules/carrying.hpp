// What every job that moves items is made of: finding supplies, picking up and putting down.
#pragma once

#include <croft/rules/rot.hpp>
#include <croft/rules/spare_stacks.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

namespace croft {

class Deliveries;

/// Food that has less `freshness` than this is spoiled.
inline constexpr int spoiled_below = wholly_fresh / 5;

/// Passes cells that no step goes to yet, and that are not round the far side of a wall.
struct NewAndNear {
    const Map& map;
    const std::vector<Step>& steps;
    Cell from{};
    Way way{};

    bool operator()(Cell cell) const {
        return std::ranges::none_of(steps, [&](const Step& step) { return step.place.cell == cell; }) &&
               walk_straight(map, way, from, cell, any_cost, nullptr);
    }
};

class Carrying {
public:
    /// How far a pawn goes from one stop of a job for the next, and how many stops of one sort it makes.
    static constexpr Distance next_stop = 8 * straight_length;
    static constexpr std::size_t most_stops = 32;

    explicit Carrying(Setup& setup);

    /// It claims the units.
    Step pick_up(ThingId item, int units) const;
    /// All the cargo.
    Step put_down(Cell cell) const { return {.action = put_down_, .place = {cell, true}}; }
    /// Whether some of a stack is unclaimed.
    bool is_spare(ThingId item) const {
        return things_.kind(item).form == Form::item && work_.claims().unclaimed(things_, item) > 0;
    }

    /// Whether it is that, and the faction's own or nobody's.
    bool is_spare_for(ThingId item, FactionId faction) const {
        return may_use(faction, things_.owner(item)) && is_spare(item);
    }
    /// Nobody goes unasked to haul or butcher what is nobody's where `is_wild` holds. Its owner touches a cell when
    /// that changes. It runs on several threads.
    void leave_the_wild_alone(std::function<bool(Cell)> is_wild) { is_wild_ = std::move(is_wild); }
    bool is_left_in_the_wild(ThingId item, Cell cell) const {
        return is_wild_ && !things_.owner(item) && is_wild_(cell);
    }
    const SpareStacks& spare() const { return spare_; }
    /// Adds steps that pick up as much as they can of an amount, from `first` and the shelf's cells near it, taking
    /// only `wanted` stacks that the way's faction may use. Gives the units.
    int plan_pick_ups(const Shelf& shelf, Cell first, Amount most, const std::function<bool(ThingId, Cell)>& wanted,
                      std::vector<Step>& steps, Way way = {}) const;

    /// From now on, keeps track of where a kind lies unclaimed. The next three know only of such kinds.
    void track(KindId kind);
    const Shelf* supply(KindId kind, ZoneId zone) const { return supplies_.shelf(zone, kind.index); }
    bool in_supply(KindId kind, ZoneId zone) const { return supply(kind, zone) != nullptr; }
    /// Whether a faction's workers could bring any to a cell. It must be tracked.
    bool can_be_brought(KindId kind, Cell cell, FactionId faction) const;
    /// Adds steps that fetch a kind that is in supply, from where the trip on to the offer's cell is shortest. Of food,
    /// the oldest that is not spoiled is worth a little more. Gives the units.
    int plan_fetch(const Offer& offer, Amount most, std::vector<Step>& steps) const;

    /// Gives whatever awaits deliveries on a cell what it needs of a pawn's cargo. Says whether that was anything.
    bool hand_over(ThingId pawn, Cell cell);

    void fields(Visitor& visit) { visit("tracked", tracked_); }

private:
    friend class Deliveries;
    int worth_of_using_up(ThingId item) const;
    ThingId first_to_use_up(Cell cell, KindId kind, FactionId faction) const;
    void offer_supplies(Cell cell, Way way, std::vector<Topic>& topics) const;

    const World& world_;
    const Map& map_;
    Things& things_;
    Workforce& work_;
    std::vector<KindId> tracked_; ///< sorted
    KindSet edible_;
    SpareStacks spare_{work_};
    const Board& supplies_;
    ActionId pick_up_;
    ActionId put_down_;
    std::vector<Deliveries*> deliveries_;
    std::function<bool(Cell)> is_wild_;
};

/// Such as "5 log at [3, 4]".
std::string describe_load(const Content& content, const Step& step);

Rule carrying_rule();

} // namespace croft
