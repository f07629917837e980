// Settles who steps where, in one lane or outside them all.
//
// In its turn, a walker lends the turn to a friend in its way, and so on down a queue. Failing that, it steps round,
// nudges an idler aside, or swaps with a friend whom that suits. Out of patience, it swaps with any friend on a younger
// trip. Nobody can do that to the oldest trip, which therefore always advances; and every trip becomes the oldest in
// time. That is why friends never jam, with no reservations and no planning around each other. A narrow place passes
// only so many, though, so one who is long held up in a queue looks now and then for a way round it.
//
// Strangers are never nudged, and lend no turns. When two are both held up, and no detour has helped, they swap: either
// may if they meet head on, and otherwise only the older trip.
//
// A link is a step like any other, but with no way round it. Editing links renumbers link steps, so a route is checked
// in whole before one is taken, and nothing else trusts what lies beyond one.
//
// In a lane, nobody is looked at or moved who is more than `Lanes::reach` rows outside it. A turn that needs more is
// put off until the lanes have finished, as are the turns that were lent to it.
#pragma once

#include "traffic_lane.hpp"

#include <croft/nav/router.hpp>

#include <functional>
#include <optional>

namespace croft {

/// It is made for one piece of work in one tick.
class Stepper {
public:
    /// The working memory of one thread.
    struct alignas(64) Scratch {
        explicit Scratch(const Navigator& navigator) : router(navigator) {}

        Router router;
        Route route;
        IndexSet sorter;
        std::vector<std::uint32_t> due;
    };

    static constexpr int no_lane = -1;

    /// `own` is that of the lane, and takes all that comes of the steps.
    Stepper(Crowd& crowd, TrafficLane& own, int lane, Scratch& scratch)
        : crowd_(crowd), navigator_(crowd.navigator_), map_(crowd.map_), walkers_(crowd.walkers_),
          occupant_(crowd.occupant_), now_(crowd.now_), own_(own), lane_(lane), scratch_(scratch) {}

    /// Lists the turns of the lane's walkers that are held up, in order. It moves nobody.
    void line_up_held();
    /// Takes those turns, and then the steps of the rest.
    void step_lane();
    void take_turns();
    /// Threads may call it for different walkers at once, while nobody steps.
    void look_for_detour(WalkerId who);

private:
    using Walker = detail::Walker;
    using Status = Walker::Status;
    using Move = Crowd::Move;
    /// Which cells a walker may step round by.
    enum class Round : std::uint8_t { vacant_cells, idlers };

    /// A step that a walker is about to take.
    struct Leg {
        Direction step = 0;
        Cell to;
        Cost cost = 0;          ///< in ticks times `cell_cost`
        Cost straight_cost = 0; ///< the same, less what a diagonal adds
    };

    /// After the ground changes, a walker checks its whole route within this many steps.
    static constexpr std::size_t check_every = 8;

    /// For reading. A walker that is taken from `walkers_` is copied aside, if a snapshot is under way.
    const Walker& peek(std::uint32_t index) const { return std::as_const(walkers_)[index]; }
    bool can_step(const Walker& walker) const { return walker.moved != now_ && walker.ready < (now_ + 1) * cell_cost; }
    bool may_move(const Walker& mover, const Walker& other) const {
        return !other.pinned && crowd_.make_way(mover.gait, other.gait);
    }
    /// Whether a cell is at most so many rows outside the lane.
    bool is_within(Cell cell, int rows) const {
        return lane_ == no_lane || (cell.y >= lane_ * Lanes::rows - rows && cell.y < (lane_ + 1) * Lanes::rows + rows);
    }

    // In stepper.cpp.
    void take_free_steps();
    void prefetch(std::span<const std::uint32_t> due) const;
    void step_if_free(WalkerId who);
    void schedule(WalkerId who, Walker& walker);
    void arrive(Walker& walker);
    bool swap(Walker& walker, Direction d, Walker& other);
    void step_to(Walker& walker, Direction d);
    void shift(Walker& walker, Direction d);
    Leg leg_to_neighbour(const Walker& walker, Direction d) const;
    Leg leg_along_link(const Walker& walker, Direction d);
    void move_on(WalkerId who, Walker& walker, const Leg& leg);

    // In stepper_routes.cpp.
    bool check_route(Walker& walker) const;
    bool may_be_blocked(const Walker& walker) const;
    bool is_clear(const Walker& walker, std::size_t steps) const;
    bool keeps_route(Walker& walker);
    Cell cell_ahead(const Walker& walker, std::size_t steps) const;
    std::optional<Direction> shortcut(const Walker& walker, Cell from, std::size_t steps) const;
    Direction step_back(Cell from, Direction d) const;
    bool can_step_back(const Walker& walker, Direction d, const Walker& other) const;
    void mend_route(Walker& walker, Direction d) const;
    bool tires_of_queuing(const Walker& walker) const;
    void go_round_the_queue(Walker& walker);
    std::size_t steps_on_foot(const Walker& walker) const;
    void reroute(Walker& walker, std::size_t steps, const std::function<bool(Cell)>& avoid, Cost toll);

    // In stepper_hazards.cpp.
    bool waits_for_hazard(Walker& walker);
    void go_round_hazards(Walker& walker);

    // In stepper_turns.cpp.
    void advance(Walker& walker, int depth);
    bool leaves_lane(const Walker& walker) const;
    void put_off(Walker& walker);
    void hold_up(Walker& walker);
    bool get_past(Walker& walker, Walker& other, int depth);
    bool is_leaving_throng(const Walker& walker, const Walker& other) const;
    bool slip_out_of_throng(Walker& walker);
    bool may_swap(const Walker& walker, const Walker& other) const;
    bool is_stuck(const Walker& walker) const;
    bool squeeze_past(Walker& walker, Walker& stranger);
    bool step_round(Walker& walker, Round by);
    bool nudge(Walker& idler, Walker& mover, Direction heading);
    void make_room_for(const Walker& idler, const Walker& mover);

    Crowd& crowd_;
    const Navigator& navigator_;
    const Map& map_;
    Column<Walker>& walkers_;
    CellGrid<WalkerId>& occupant_;
    Tick now_;
    TrafficLane& own_;
    int lane_;
    Scratch& scratch_;
};

} // namespace croft
