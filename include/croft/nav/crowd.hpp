// Creatures walking, one to a cell. Routes ignore creatures; who goes where is settled a step at a time.
//
// A walker steps at once, and then waits out the step's cost, carrying fractions of a tick over. The oldest trip goes
// first, and lends its turn to whoever is in its way. A walker that is held up steps round, nudges an idler aside, or
// swaps with a friend whom that suits; out of patience, it swaps with any friend on a younger trip. So the oldest trip
// always advances. Pinned walkers and other teams are never moved: the rest go round them, or wait.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/core/detail/agenda.hpp>
#include <croft/nav/route_queue.hpp>

namespace croft {

using WalkerId = Id<struct WalkerTag>;

struct Gait {
    Way way = Way::colonist; ///< with the faction whose doors open to it: see `way_for`
    std::uint8_t team = 0;
    std::uint16_t ticks_per_cell = 1; ///< for a straight step on bare ground
    /// Two walkers make way for each other if they are of one team, and their factions are not enemies.
    FactionId faction = first_faction;

    friend bool operator==(Gait, Gait) = default;

    void fields(auto& visit) {
        visit("way", way);
        visit("team", team);
        visit("ticks_per_cell", ticks_per_cell);
        visit("faction", faction);
    }
};

/// Two lines of memory.
struct alignas(64) Walker {
    enum class Phase : std::uint8_t { gone, idle, routing, walking };

    Cell cell;
    Gait gait;
    Phase phase = Phase::gone;
    bool pinned = false;
    bool posted = false; ///< idle at its goal, and would rather stay in touch with it
    bool barred = false; ///< held up by someone who cannot be moved
    Route ahead;         ///< the next step last
    Cost ready = 0;      ///< when it may step again, in ticks times `cell_cost`
    Goal goal;
    Tick since = 0; ///< when the trip began
    Tick held_since = -1;
    std::int64_t checked = 0; ///< the barrier revision at which the route was last known to be clear
    Tick next_detour = 0;
    std::uint8_t detours = 0;
    bool queued = false;

    // These matter only within a tick, and are not state.
    Cell last_cell; ///< once it has `moved`
    Tick moved = -1;
    Tick tried = -1;

    /// Of one that is walking.
    Cell next_cell() const { return cell + offsets[ahead.back()]; }

    void fields(auto& visit) {
        visit("cell", cell);
        visit("gait", gait);
        visit("phase", phase);
        visit("pinned", pinned);
        visit("posted", posted);
        visit("barred", barred);
        visit("ahead", ahead);
        visit("ready", ready);
        visit("goal", goal);
        visit("since", since);
        visit("held_since", held_since);
        visit("checked", checked);
        visit("next_detour", next_detour);
        visit("detours", detours);
        visit("queued", queued);
    }
};

class Crowd {
public:
    struct Ending {
        WalkerId who;
        bool arrived = false; ///< or else there is no way to the goal
    };

    struct Move {
        WalkerId who;
        Cell from;
        Cell to;
        bool pushed = false;     ///< it was not walking
        bool at_barrier = false; ///< one of the cells has a door or a wall
    };

    explicit Crowd(const Navigator& navigator);

    /// The cell must be open to it, and vacant. The id of a removed walker is given out again.
    WalkerId add(Cell cell, Gait gait);
    void remove(WalkerId who);
    /// Moves it there at once, as when its own cell is built on. The cell must be open to it, and vacant.
    void place(WalkerId who, Cell cell);

    /// With another way of moving, a trip is routed again. If its own cell is closed to it, the caller must `place` it
    /// elsewhere.
    void set_gait(WalkerId who, Gait gait);

    /// Starts a trip, unless the walker is already there, in which case it says so.
    bool send(WalkerId who, Goal goal);
    void halt(WalkerId who);
    void pin(WalkerId who, bool pinned);

    /// One tick. The navigator must be up to date.
    void step(Threads& threads);
    /// Who changed cell, and whose trip ended, in the last step.
    std::span<const Move> moved() const { return moved_; }
    std::span<const Ending> endings() const { return endings_; }

    /// How many steps there have been, and how many ids have been given out.
    Tick now() const { return now_; }
    std::size_t capacity() const { return walkers_.size(); }
    std::size_t size() const { return walkers_.size() - unused_.size(); }
    const Walker& operator[](WalkerId who) const {
        require(who.index < walkers_.size() && walkers_[who.index].phase != Walker::Phase::gone, "no such walker");
        return walkers_[who.index];
    }
    Cell cell(WalkerId who) const { return (*this)[who].cell; }
    Gait gait(WalkerId who) const { return (*this)[who].gait; }
    /// Whether it is on a trip: walking, or waiting for a route.
    bool is_under_way(WalkerId who) const { return (*this)[who].phase != Walker::Phase::idle; }
    bool is_walking(WalkerId who) const { return (*this)[who].phase == Walker::Phase::walking; }
    bool awaits_route(WalkerId who) const { return (*this)[who].phase == Walker::Phase::routing; }
    /// Whether it is held up by someone who cannot be moved.
    bool is_barred(WalkerId who) const { return (*this)[who].barred; }
    bool is_pinned(WalkerId who) const { return (*this)[who].pinned; }
    /// Whether these two push past and swap with each other, unless one is pinned.
    bool make_way(WalkerId a, WalkerId b) const { return make_way((*this)[a], (*this)[b]); }
    void prefetch(WalkerId who) const { __builtin_prefetch(&walkers_[who.index]); }
    WalkerId at(Cell cell) const { return map_.size().contains(cell) ? occupant_[cell] : WalkerId{}; }
    /// Who is holding this walker up, if anyone.
    WalkerId in_the_way_of(WalkerId who) const;
    /// The steps that it has yet to take, in order.
    Route route_of(WalkerId who) const;
    const RouteQueue::Counts& counts() const { return routes_.counts(); }

    /// How many ticks a walker waits for a friend on a younger trip before swapping with it; twice this if the friend
    /// is in mid-step.
    static constexpr Tick patience(Gait gait) { return 16 + Tick{8} * gait.ticks_per_cell; }

    /// Among friends, the oldest trip gains a step at least this often: two patiences, and two of the dearest steps.
    static Tick longest_wait(Gait gait, const Map& map) {
        return 2 * patience(gait) + Tick{3} * gait.ticks_per_cell * map.dearest(gait.way) / normal_cost + 2;
    }

    void audit(Violations& violations) const;
    void fields(Visitor& visit);

private:
    /// What comes of the free steps of some walkers, which one thread sees to.
    struct Run {
        std::vector<Move> moves;
        std::vector<Move> onto_new_ground;
        std::vector<std::pair<Tick, std::uint32_t>> turns;
        std::vector<std::pair<Tick, std::uint32_t>> next_steps;
        std::vector<WalkerId> arrivals;
    };

    Walker& edit(WalkerId who) { return const_cast<Walker&>((*this)[who]); }
    WalkerId id_of(const Walker& walker) const { return WalkerId::at(&walker - walkers_.data()); }
    bool make_way(const Walker& a, const Walker& b) const;
    bool may_move(const Walker& mover, const Walker& other) const { return !other.pinned && make_way(mover, other); }
    void admit(Gait gait) const;
    void check_loaded(const Walker& walker) const;
    void ask_for_route(Walker& walker);
    void end_trip(Walker& walker, bool arrived);
    void serve_routes(Threads& threads);
    void schedule(const Walker& walker, Tick earliest);

    static Tick next_step_of(const Walker& walker, Tick earliest) {
        return std::max(earliest, walker.ready / cell_cost);
    }

    // In crowd_free_steps.cpp.
    void take_free_steps(Threads& threads);
    void sort_out(std::span<const std::uint32_t> due, Run& run);
    void bid(const Move& move, Run& run);
    void take_won_steps(Run& run);

    // In crowd_steps.cpp.
    void take_steps(Threads& threads);
    void take_turns();
    bool can_step(const Walker& walker) const { return walker.moved != now_ && walker.ready < (now_ + 1) * cell_cost; }
    bool has_arrived(const Walker& walker) const {
        return steps_between(walker.cell, walker.goal.cell) <= 1 &&
               walker.goal.met_at(walker.cell, map_, walker.gait.way);
    }
    bool check_route(Walker& walker) const;
    bool keeps_route(Walker& walker);
    std::optional<Direction> link(const Walker& walker, Cell from, std::size_t steps) const;
    void advance(Walker& walker, int depth);
    bool get_past(Walker& walker, Walker& other, int depth);
    bool may_swap(const Walker& walker, const Walker& other) const;
    bool step_round(Walker& walker, bool through_idlers);
    bool nudge(Walker& idler, Walker& mover, Direction heading);
    bool swap(Walker& walker, Walker& other);
    void step_to(Walker& walker, Direction d);
    void shift(Walker& walker, Direction d);
    Move move_on(Walker& walker, Direction d) const;
    void mend_route(Walker& walker, Direction d) const;
    void look_for_detour(Walker& walker);

    const Navigator& navigator_;
    const Map& map_;
    Tick now_ = 0;
    std::vector<Walker> walkers_;
    std::vector<WalkerId> unused_;
    RouteQueue routes_;

    CellGrid<WalkerId> occupant_;
    Agenda agenda_;
    Agenda held_agenda_;
    std::vector<std::uint32_t> due_;
    std::vector<std::pair<Tick, std::uint32_t>> turns_;
    std::vector<Move> moved_;
    std::vector<Run> runs_;
    std::vector<Ending> endings_;
};

} // namespace croft
