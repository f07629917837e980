// The creatures' jobs: who takes which, doing them, and saying why.
//
// A pawn that has finished a job looks for the nearest open work, in the order of its priorities, and sleeps if there
// is none close by. Sleepers cost nothing. When a board changes, the sleepers nearest to its open work are woken, no
// more of them than there are tasks, until no sleeper could be working.
#pragma once

#include <croft/core/detail/agenda.hpp>
#include <croft/work/board.hpp>
#include <croft/work/claims.hpp>

#include <deque>

namespace croft {

/// The place that a pawn has chosen, for a kind of work to make a job of.
struct Offer {
    ThingId pawn;
    Cell cell;
    const Shelf& shelf;
    Router& router;
};

/// A kind of work that pawns take by themselves. If a cell offers a topic that `obstacle` allows, `plan` must give any
/// able pawn in that zone a job whose claims can be taken, and which uses the offer up. `obstacle` and `plan` run on
/// several threads at once, and must change nothing.
struct Work {
    std::string name;
    int priority = 5; ///< until a pawn is told otherwise: 1 is first, 9 last
    Offers offers;
    /// Why a topic cannot be worked on in a zone, or empty if it can. Optional.
    WhyNot<Topic, ZoneId> obstacle;
    /// What to call a topic when giving that reason, or empty if it is as good as done and not worth naming. Optional.
    std::function<std::string(Topic)> topic_name;
    /// Which kinds of worker can do it. Optional.
    std::function<bool(const Kind&)> able;
    std::function<Job(const Offer&)> plan;
    /// Called for each touched cell that has a claim on it, while any pawn is at this work, to abort jobs that have
    /// lost their point. Optional.
    std::function<void(Cell)> review;
    /// An urge, such as eating, comes before all else and has no priority to set. A pawn has it only after `set_needs`.
    bool urge = false;
};

/// What a free creature does of its own accord, such as going to bed. It comes after urges and before work, and is
/// asked whenever the creature has finished a job or is roused. `plan` runs on several threads, as a work's does.
struct Impulse {
    std::function<bool(const Kind&)> able;
    std::function<std::optional<Job>(ThingId, Router&)> plan;
};

class Workforce final : public Watcher {
public:
    static constexpr std::size_t max_works = 32;
    static constexpr int last_priority = 9;

    struct Counts {
        std::int64_t done = 0;
        std::int64_t aborted = 0;
        std::int64_t thoughts = 0; ///< times that a pawn looked for work

        void fields(auto& visit) {
            visit("done", done);
            visit("aborted", aborted);
            visit("thoughts", thoughts);
        }
    };

    Workforce(const Navigator& navigator, Crowd& crowd, Things& things);
    Workforce(const Workforce&) = delete;
    Workforce& operator=(const Workforce&) = delete;

    // Setting up, before there are any things.

    ActionId add_action(Action action);
    WorkId add_work(Work work);
    SpaceId add_space(std::string name);
    /// They are asked in the order in which they were added.
    void add_impulse(Impulse impulse);
    /// `percent` says how fast a pawn labours at a job. All such are multiplied together. It runs on several threads,
    /// as a plan does.
    void add_pace(std::function<int(ThingId pawn, const Job&)> percent) { paces_.push_back(std::move(percent)); }
    /// `note` is told of each step that is done. It must change no job, and create or end no thing.
    void on_step_done(std::function<void(ThingId pawn, const Step&)> note) { step_notes_.push_back(std::move(note)); }
    /// A board that no pawn takes work from, but that plans can look at.
    const Board& add_board(std::string name, Offers offers);

    // Looking.

    Tick now() const { return now_; }
    const Claims& claims() const { return claims_; }
    const Counts& counts() const { return counts_; }
    /// Of the works that have priorities.
    Keys work_names() const;
    /// None if it is not one of those.
    WorkId work_named(std::string_view name) const;
    /// 0 for never.
    int priority(ThingId pawn, WorkId work) const;
    std::span<const Action> actions() const { return actions_; }
    bool is_doing(ThingId pawn, ActionId action) const {
        const Job* current = job(pawn);
        return current != nullptr && current->steps[current->done].action == action;
    }
    /// Whether it has an urge that it could act on.
    bool has_open_urge(ThingId pawn) const;
    const Board& board(WorkId work) const { return *work_boards_.at(work.index); }
    /// Null if it has none, or is no creature.
    const Job* job(ThingId pawn) const;
    /// The name of its work, or else of its current action.
    std::string_view name_of(const Job& job) const;
    bool is_controlled(ThingId pawn) const;
    /// Whether a cell offers work that could be done now, or is claimed, or has something claimed on it.
    bool has_work_at(Cell cell) const;
    /// What a creature is doing, or why it does nothing.
    std::string why(ThingId pawn) const;
    /// Who has claimed this, as "Ann is ...", or empty.
    std::string why_claimed(SpaceId space, std::uint64_t key) const;
    /// Why nobody has taken this offer.
    std::string why_waiting(WorkId work, Goal place, Topic topic) const;

    // Changing.

    /// Replaces whatever job it has. Fails, leaving it without one, if the claims cannot be taken.
    bool assign(ThingId pawn, Job job);
    void abort(ThingId pawn, std::string_view reason);
    void abort_claimants(SpaceId space, std::uint64_t key, std::string_view reason);
    /// A controlled pawn takes no work by itself, and is never pushed.
    void set_controlled(ThingId pawn, bool controlled);
    /// Has a creature that has no job think again, as when it has come to have an impulse.
    void rouse(ThingId pawn);
    /// 0 means never.
    void set_priority(ThingId pawn, WorkId work, int priority);
    /// Whether it has a use for a kind of work just now, whatever its priority: one with a tool needs no other.
    void set_needs(ThingId pawn, WorkId work, bool needs);
    /// Says that what this cell offers may have changed. Things, claims and the map touch their cells themselves.
    void touch(Cell cell) {
        if (touched_.empty() || touched_.back() != cell) {
            touched_.push_back(cell);
        }
    }
    /// Says that an `obstacle` may have gone, for a reason that no board shows.
    void reconsider() { unsettled_ = true; }

    // The world calls these.

    void follow_zones();
    void follow(const Change& change);
    bool has_touches() const { return !touched_.empty(); }
    /// Calls `first` on each touched cell, and then asks every board about it.
    void refresh_touched(Threads& threads, const std::function<void(Cell)>& first);
    /// Follows the crowd's step, and does a tick of every job.
    void act();
    /// Gives out work. `settle` must bring the boards up to date.
    void think(Threads& threads, const std::function<void()>& settle);

    void audit(Violations& violations) const;
    void fields(Visitor& visit);
    /// After loading, once every rule has its state back.
    void rebuild(Threads& threads);

private:
    enum class State : std::uint8_t { idle, thinking, asleep, walking, acting };

    struct Worker {
        ThingId thing;
        State state = State::idle;
        bool controlled = false;
        bool queued = false;
        Tick next_act = 0;
        Job job;
        std::vector<std::uint8_t> priorities; ///< by work; empty if it takes none
        Topic needless = 0;                   ///< the works that it has no use for, a bit each
        std::string setback;                  ///< why its last job was aborted
        bool performing = false;              ///< only while its action runs, so not state

        bool has_job() const { return state == State::walking || state == State::acting; }
        /// The works that it would take, a bit each.
        Topic works() const {
            Topic bits = 0;
            for (std::size_t work = 0; work < priorities.size(); ++work) {
                bits |= priorities[work] != 0 ? 1U << work : 0;
            }
            return bits & ~needless;
        }
        void fields(auto& visit) {
            visit("thing", thing);
            visit("state", state);
            visit("controlled", controlled);
            visit("queued", queued);
            visit("next_act", next_act);
            visit("job", job);
            visit("priorities", priorities);
            visit("needless", needless);
            visit("setback", setback);
        }
    };

    struct NamedBoard {
        std::string name;
        Board board;
    };

    void created(ThingId thing, ThingId source) override;
    void ending(ThingId thing) override;

    const Worker* find(ThingId pawn) const;
    Worker& worker(ThingId pawn);
    WalkerId legs(const Worker& worker) const { return WalkerId::at(&worker - workers_.data()); }

    void refresh_boards(Threads& threads, std::span<const Cell> cells);

    // In jobs.cpp.
    void prepare(ThingId pawn, Job& job) const;
    bool start(Worker& worker, Job job);
    void go(Worker& worker);
    void head_for(Worker& worker, Goal goal);
    void act_at(Worker& worker, Tick tick);
    void prefetch_after(std::size_t turn) const;
    void perform(Worker& worker);
    void finish_step(Worker& worker, const Step& step);
    void wait(Worker& worker, const Step& step);
    void let_in(const Step& step);
    void release(const Worker& worker, const Step& step);
    void end_job(Worker& worker);
    void abort(Worker& worker, std::string_view reason);
    void set_state(Worker& worker, State state);
    void free_up(Worker& worker);

    // In thinking.cpp.
    bool is_open(std::size_t work, const Shelf& shelf) const;
    void add_open(std::size_t work, ZoneId zone, Shelves& open) const;
    Shelves sleepers_for(std::size_t work, ZoneId zone) const;
    std::optional<Job> plan(const Worker& worker, Router& router, bool woken) const;
    std::optional<Job> plan_work(const Worker& worker, Router& router, bool woken, bool urges) const;
    bool think_for(std::span<const std::uint32_t> pawns, Threads& threads, const std::function<void()>& settle);
    std::vector<std::uint32_t> pick_sleepers(std::size_t most) const;

    // In work_state.cpp.
    struct Renumbering;
    void adopt(Worker& worker, const Renumbering& places);
    bool adopt(Job& job, const Renumbering& places) const;
    void set_usual_priorities(Worker& worker) const;

    // In reasons.cpp.
    std::string why_idle(const Worker& worker) const;
    std::string why_busy(const Worker& worker) const;

    const Navigator& navigator_;
    Crowd& crowd_;
    Things& things_;
    std::vector<Action> actions_;
    std::vector<Work> works_;
    Topic urges_ = 0; ///< a bit for each work that is one
    std::vector<Impulse> impulses_;
    std::vector<std::vector<std::size_t>> impulses_by_kind_;
    std::vector<std::function<int(ThingId, const Job&)>> paces_;
    std::vector<std::function<void(ThingId, const Step&)>> step_notes_;
    std::vector<std::size_t> by_priority_;
    std::vector<const Board*> work_boards_;
    Postings postings_;
    std::deque<NamedBoard> boards_; ///< the first is of sleepers, whose topic is their `works`
    Keys spaces_{"things"};

    Tick now_ = 0;
    std::vector<Worker> workers_; ///< by walker
    std::deque<std::uint32_t> thinkers_;
    Counts counts_;

    Claims claims_;
    std::array<std::uint32_t, max_works> jobs_by_work_{};
    Agenda agenda_;
    Distance horizon_ = any_distance; ///< worked out for each batch of plans
    bool unsettled_ = true;           ///< whether some sleeper might have work
    std::vector<Cell> touched_;
    std::vector<Cell> refreshing_;
    std::vector<Board*> live_boards_;
    std::vector<std::vector<std::pair<Board*, Cell>>> stale_; ///< for each run of cells
    std::vector<const Work*> reviewers_;
    std::vector<std::uint32_t> due_;
    std::vector<Router> routers_;
    /// The `works` of everyone in each zone, gathered when a reason first needs them, so that asking about every item
    /// does not take items times pawns. Empty when out of date.
    mutable std::map<ZoneId, Topic> staff_;
};

} // namespace croft
