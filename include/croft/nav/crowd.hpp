// Creatures walking, one to a cell. Routes ignore creatures; who goes where is settled a step at a time.
//
// A walker steps at once, and then waits out the step's cost, carrying fractions of a tick over. Friends, who are those
// that `make_way` for each other, never jam. Strangers that hold each other up squeeze past after a wait. A pinned
// walker, or a stranger that is standing, is never moved: the rest go round it, or wait.
#pragma once

#include <croft/core/cell_flags.hpp>
#include <croft/core/cell_grid.hpp>
#include <croft/core/column.hpp>
#include <croft/core/detail/agenda.hpp>
#include <croft/core/threads.hpp>
#include <croft/nav/detail/walker.hpp>
#include <croft/nav/gait.hpp>
#include <croft/nav/router.hpp>

namespace croft {

class Stepper;
class Traffic;

class Crowd {
public:
    struct Ending {
        WalkerId who{};
        bool arrived = false; ///< or else there is no way to the goal
    };

    struct Move {
        WalkerId who{};
        Cell from{};
        Cell to{};
        bool pushed = false;     ///< it was not walking
        bool at_barrier = false; ///< one of the cells has a door or a wall
    };

    /// For drawing a walker between two cells.
    struct Stride {
        Cell from{};    ///< the cell that it last stepped from, or its own
        float done = 1; ///< how much of the way it has come from there, from 0 to 1
    };

    struct Counts {
        std::int64_t searches = 0; ///< routes worked out, by any means
        std::int64_t failed = 0;   ///< those of them that found nothing

        void fields(auto& visit) {
            visit("searches", searches);
            visit("failed", failed);
        }
    };

    explicit Crowd(const Navigator& navigator);
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    ~Crowd();

    /// The cell must be open to it, and vacant. It puts the gait's way in use. The id of a removed walker is given out
    /// again.
    WalkerId add(Cell cell, Gait gait);
    void remove(WalkerId who);
    /// Moves it there at once, as when its own cell is built on. The cell must be open to it, and vacant.
    void place(WalkerId who, Cell cell);
    /// With another way of moving, a trip is routed again. If its own cell is closed to it, the caller must `place` it
    /// elsewhere.
    void set_gait(WalkerId who, Gait gait);

    /// Starts a trip, unless the walker is already there, in which case it says so. Its route is found in the next
    /// step. Threads may `send`, `halt` and `pin` different walkers at once.
    bool send(WalkerId who, Goal goal);
    void halt(WalkerId who) { edit(who).halt(); }
    void pin(WalkerId who, bool pinned) { edit(who).pinned = pinned; }

    /// Cells that walkers go round, or else wait at, and are never pushed onto, such as burning ones. They are the
    /// caller's state, and must outlive the crowd's steps.
    void avoid(const CellFlags& hazards) { hazards_ = &hazards; }
    bool is_hazard(Cell cell) const { return hazards_ != nullptr && hazards_->contains(cell); }

    /// One tick. The navigator must be up to date.
    void step(Threads& threads);
    /// Who changed cell, and whose trip ended, in the last step.
    std::span<const Move> moved() const { return {moves_.data(), move_count_}; }
    std::span<const Ending> endings() const { return endings_; }
    /// Those of the moves that are `pushed`, and those that are `at_barrier`.
    std::span<const Move> pushed_moves() const { return pushed_moves_; }
    std::span<const Move> barrier_moves() const { return barrier_moves_; }
    /// Who was held up by a stranger in the last step. Each is listed twice in every `strangers_wait`.
    std::span<const WalkerId> standoffs() const { return standoffs_; }

    /// How many steps there have been, and how many ids have been given out.
    Tick now() const { return now_; }
    std::size_t capacity() const { return walkers_.size(); }
    std::size_t size() const { return walkers_.size() - unused_.size(); }
    bool contains(WalkerId who) const {
        return who.index < walkers_.size() && walkers_[who.index].status != Status::gone;
    }
    WalkerId at(Cell cell) const { return map_.size().contains(cell) ? occupant_[cell] : WalkerId{}; }
    const Counts& counts() const { return counts_; }

    // Questions about a walker that it `contains`.

    Cell cell(WalkerId who) const { return (*this)[who].cell; }
    Gait gait(WalkerId who) const { return (*this)[who].gait; }
    /// Whether it is on a trip: walking, or waiting for a route.
    bool is_under_way(WalkerId who) const { return (*this)[who].status != Status::idle; }
    bool is_walking(WalkerId who) const { return (*this)[who].status == Status::walking; }
    bool awaits_route(WalkerId who) const { return (*this)[who].status == Status::routing; }
    /// Whether it is held up by someone who cannot be moved.
    bool is_barred(WalkerId who) const { return (*this)[who].barred; }
    bool waits_at_hazard(WalkerId who) const { return is_barred(who) && is_hazard((*this)[who].next_cell(map_)); }
    bool is_pinned(WalkerId who) const { return (*this)[who].pinned; }
    /// Whether these two push past and swap with each other, unless one is pinned.
    bool make_way(WalkerId a, WalkerId b) const { return make_way(gait(a), gait(b)); }
    /// Who is holding this walker up, if anyone.
    WalkerId in_the_way_of(WalkerId who) const;
    /// The steps that it has yet to take, in order. If edits to links have spoilt them, only those before the first
    /// link.
    Route route_of(WalkerId who) const;
    /// `between` is how much of a tick has passed since the last step of the crowd, from 0 to 1.
    Stride stride(WalkerId who, float between = 0) const;
    void prefetch(WalkerId who) const { __builtin_prefetch(&walkers_[who.index]); }
    void prefetch(Cell cell) const { __builtin_prefetch(&occupant_[cell]); }
    /// The crowd's own record, which may change in any release.
    const detail::Walker& operator[](WalkerId who) const {
        require(contains(who), "no such walker");
        return walkers_[who.index];
    }

    /// How many ticks a walker waits for a friend on a younger trip before swapping with it; twice this if the friend
    /// is in mid-step.
    static constexpr Tick patience(Gait gait) { return 16 + Tick{8} * gait.ticks_per_cell; }

    /// How many ticks a walker waits for a stranger that is held up too, before they squeeze past each other.
    static constexpr int strangers_wait = 16;

    /// No walker waits more ticks than this for a route, however many ask at once.
    static constexpr std::size_t longest_route_wait = 1;

    /// Among friends, the oldest trip gains a step at least this often: two patiences, and three of the dearest steps.
    /// On a map with links, those are the dearest of any link or level.
    static Tick longest_wait(Gait gait, const Map& map, int level = 0);

    void audit(Violations& violations) const;
    void fields(Visitor& visit);

private:
    friend class Stepper;
    friend class Traffic;
    using Status = detail::Walker::Status;

    detail::Walker& edit(WalkerId who) {
        require(contains(who), "no such walker");
        return walkers_[who.index];
    }
    bool make_way(Gait a, Gait b) const;
    void use(Gait gait) const;
    void require_room(Cell cell, Way way) const;
    void ask_for_route(detail::Walker& walker);
    bool may_have_stale_links(const detail::Walker& walker) const;
    void doubt_loaded_route(detail::Walker& walker) const;
    void forget_last_step();
    void rebuild();

    const Navigator& navigator_;
    const Map& map_;
    Tick now_ = 0;
    Column<detail::Walker> walkers_;
    std::vector<WalkerId> unused_;
    Counts counts_;

    IndexSet requests_; ///< has every walker that awaits a route
    const CellFlags* hazards_ = nullptr;
    CellGrid<WalkerId> occupant_;
    std::vector<Cell> link_starts_; ///< by walker: where it last took a link. It may be short
    std::vector<Move> moves_;       ///< it never shrinks, as growing it again would be work for one thread
    std::size_t move_count_ = 0;
    std::vector<Move> pushed_moves_;
    std::vector<Move> barrier_moves_;
    std::vector<Ending> endings_;
    std::vector<WalkerId> standoffs_;
    std::unique_ptr<Traffic> traffic_;
};

} // namespace croft
