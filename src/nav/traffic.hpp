// What a crowd does in a tick: it serves routes, and settles who steps where.
//
// A walker comes up on an agenda only when it may step again, so the rest cost nothing. Those who were held up go
// first, one at a time and oldest trip first. Then all whose next cell is vacant bid for it and step, on every thread.
// Whoever lost a bid, or has someone in the way, again takes a turn by the age of its trip.
//
// In its turn, a walker lends the turn to a friend in its way, and so on down a queue. Failing that, it steps round,
// nudges an idler aside, or swaps with a friend whom that suits. Out of patience, it swaps with any friend on a younger
// trip. Nobody can do that to the oldest trip, which therefore always advances; and every trip becomes the oldest in
// time. That is why friends never jam, with no reservations and no planning around each other.
//
// Strangers are never nudged, and lend no turns. When two are both held up, and no detour has helped, they swap: either
// may if they meet head on, and otherwise only the older trip.
//
// A link is a step like any other, but with no way round it. Editing links renumbers link steps, so a route is checked
// in whole before one is taken, and nothing else trusts what lies beyond one.
#pragma once

#include <croft/core/detail/agenda.hpp>
#include <croft/nav/crowd.hpp>

namespace croft {

/// It has no state of its own: the agendas follow from the walkers.
class Traffic {
public:
    explicit Traffic(Crowd& crowd);

    void step(Threads& threads);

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
    struct Bid {
        WalkerId who;
        WalkerId* occupant = nullptr; ///< of the cell that it wants
    };
    /// What comes of the free steps of some walkers, which one thread sees to.
    struct Run {
        std::vector<Bid> bids;
        std::vector<Move> moves;
        std::vector<WalkerId> onto_new_ground;
        std::vector<std::pair<Tick, std::uint32_t>> turns;
        std::vector<std::pair<Tick, std::uint32_t>> next_steps;
        std::vector<WalkerId> arrivals;
    };

    /// For reading. A walker that is taken from `walkers_` is copied aside, if a snapshot is under way.
    const Walker& peek(std::uint32_t index) const { return std::as_const(walkers_)[index]; }
    static Tick next_step_of(const Walker& walker, Tick earliest) {
        return std::max(earliest, walker.ready / cell_cost);
    }
    bool can_step(const Walker& walker) const { return walker.moved != now_ && walker.ready < (now_ + 1) * cell_cost; }
    bool has_arrived(const Walker& walker) const {
        return steps_between(walker.cell, walker.goal.cell) <= 1 &&
               walker.goal.met_at(walker.cell, map_, walker.gait.way);
    }
    bool may_move(const Walker& mover, const Walker& other) const {
        return !other.pinned && crowd_.make_way(mover.gait, other.gait);
    }

    // In traffic.cpp.
    void serve_routes(Threads& threads);
    void end_trip(Walker& walker, Found found);
    void schedule(const Walker& walker, Tick earliest);
    void take_turns();

    // In traffic_free_steps.cpp.
    void take_free_steps(Threads& threads);
    void sort_out(std::span<const std::uint32_t> due, Run& run);
    void bid(const Walker& walker, Run& run);
    void take_won_steps(Run& run);

    // In traffic_hazards.cpp.
    bool waits_for_hazard(Walker& walker);
    void go_round_hazards(Walker& walker);

    // In traffic_turns.cpp.
    bool check_route(Walker& walker) const;
    bool may_be_blocked(const Walker& walker) const;
    bool is_clear(const Walker& walker, std::size_t steps) const;
    bool keeps_route(Walker& walker);
    Cell cell_ahead(const Walker& walker, std::size_t steps) const;
    std::optional<Direction> shortcut(const Walker& walker, Cell from, std::size_t steps) const;
    Direction step_back(Cell from, Direction d) const;
    bool can_step_back(const Walker& walker, Direction d, const Walker& other) const;
    void advance(Walker& walker, int depth);
    bool get_past(Walker& walker, Walker& other, int depth);
    bool may_swap(const Walker& walker, const Walker& other) const;
    bool is_stuck(const Walker& walker) const;
    bool squeeze_past(Walker& walker, Walker& stranger);
    bool step_round(Walker& walker, Round by);
    bool nudge(Walker& idler, Walker& mover, Direction heading);
    void make_room_for(const Walker& idler, const Walker& mover);
    bool swap(Walker& walker, Direction d, Walker& other);
    void step_to(Walker& walker, Direction d);
    void shift(Walker& walker, Direction d);
    void move_to_neighbour(Walker& walker, Direction d, Move& move) const;
    void move_along_link(Walker& walker, Direction d, Move& move);
    void move_on(Walker& walker, const Leg& leg, Move& move) const;
    void mend_route(Walker& walker, Direction d) const;
    void look_for_detour(Walker& walker);
    std::size_t steps_on_foot(const Walker& walker) const;
    void reroute(Walker& walker, std::size_t steps, const std::function<bool(Cell)>& avoid, Cost toll);

    Crowd& crowd_;
    const Navigator& navigator_;
    const Map& map_;
    Column<Walker>& walkers_;
    CellGrid<WalkerId>& occupant_;
    Tick now_;
    bool one_thread_ = true;

    BatchRouter routers_;
    Router router_;
    Agenda agenda_;
    Agenda held_agenda_;
    std::vector<std::uint32_t> due_;
    std::vector<std::pair<Tick, std::uint32_t>> turns_;
    std::vector<Run> runs_;
};

} // namespace croft
