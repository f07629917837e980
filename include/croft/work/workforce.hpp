// The creatures' jobs: who takes which, doing them, and saying why.
//
// A pawn that has finished a job looks for the nearest open work, in the order of its priorities, and idles if there is
// none close by. Idlers cost nothing. When a board changes, the idlers nearest to its open work are called, no more of
// them than there are tasks, until no idler could be working.
#pragma once

#include <croft/core/detail/agenda.hpp>
#include <croft/work/board.hpp>
#include <croft/work/claims.hpp>

namespace croft {
namespace detail {
struct WorkParts;
class WorkUpkeep;
} // namespace detail

/// Work that is farther off than this is a trek, which a pawn makes only if it is needed there.
inline constexpr Distance commute = 128 * straight_length;

/// The place that a pawn has chosen, for a kind of work to make a job of.
struct Offer {
    ThingId pawn{};
    Cell cell{};
    const Shelf& shelf;
    Router& router;
    Way way{}; ///< the pawn's

    FactionId faction() const { return faction_of(way); }
};

/// A kind of work that pawns take by themselves. If a cell offers a topic that `obstacle` allows, `plan` must give any
/// able pawn in that zone a job whose claims can be taken, and which uses the offer up. `obstacle` and `plan` run on
/// several threads at once, and must change nothing.
struct Work {
    std::string name{};
    int priority = 5; ///< until a pawn is told otherwise: 1 is first, 9 last
    Offers offers{};
    /// Why a topic cannot be worked on in a zone, or empty if it can. Optional.
    WhyNot<Topic, ZoneId> obstacle{};
    /// What to call a topic when giving that reason, or empty if it is as good as done and not worth naming. Optional.
    std::function<std::string(Topic)> topic_name{};
    /// Which kinds of worker can do it. Optional.
    std::function<bool(const Kind&)> able{};
    std::function<Job(const Offer&)> plan{};
    /// Called for each touched cell that has a claim on it, while any pawn is at this work, to abort jobs that have
    /// lost their point. Optional.
    std::function<void(Cell)> review{};
    /// An urge, such as eating, comes before all else and has no priority to set. A pawn has it only after `set_needs`.
    bool urge = false;
    /// Optional: `review` is only for cells that are claimed in this space. It hears the touches that `offers` does.
    SpaceId review_space{};
    /// Optional: whether `review` has anything to do on such a cell. It runs on several threads, and changes nothing.
    std::function<bool(Cell)> needs_review{};
    /// Optional: another cell of the shelf that has a better right to what this one needs. This one is passed over
    /// while any of the faction are at work near that. It runs on several threads, and changes nothing.
    std::function<std::optional<Cell>(Cell, const Shelf&)> rival{};
    /// If false, nobody comes to it from over a `commute` away.
    bool worth_a_trek = true;
};

/// What a free creature does of its own accord, such as going to bed. It comes after urges and before work, and is
/// asked whenever the creature has finished a job or is roused. `plan` runs on several threads, as a work's does.
struct Impulse {
    std::function<bool(const Kind&)> able{};
    std::function<std::optional<Job>(ThingId, Router&)> plan{};
};

/// The cells that one pawn's work is kept to.
struct WorkBounds {
    Area box{}; ///< round them all
    std::function<bool(Cell)> contains{};
};

class Workforce {
public:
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

    /// Names a stretch of time in which no thing changes and no claim is given up. It is not state.
    struct Lull {
        std::uint64_t stirs = 0;
        std::int64_t aborted = 0;

        friend bool operator==(Lull, Lull) = default;
    };

    Workforce(Navigator& navigator, Crowd& crowd, Things& things);
    Workforce(const Workforce&) = delete;
    Workforce& operator=(const Workforce&) = delete;
    ~Workforce();

    // Setting up, before there are any things.

    ActionId add_action(Action action);
    WorkId add_work(Work work);
    SpaceId add_space(std::string name);
    /// They are asked in the order in which they were added.
    void add_impulse(Impulse impulse);
    /// `percent` says how fast a pawn labours at a job. All such are multiplied together. It runs on several threads,
    /// as a plan does.
    void add_pace(std::function<int(ThingId pawn, const Job&)> percent);
    /// `note` is told of each step that is done. It must change no job, and create or end no thing.
    void on_step_done(std::function<void(ThingId pawn, const Step&)> note, Scope scope = Scope::serial);
    /// A pawn for which `bounds_of` gives any takes only work whose every step is within them. It is never called to
    /// work, so the owner rouses it now and then, and whenever the answer changes. It runs on several threads.
    void confine(std::function<std::optional<WorkBounds>(ThingId pawn)> bounds_of);
    /// A board that no pawn takes work from, but that plans can look at.
    const Board& add_board(std::string name, Offers offers);
    /// Adds to what a board's `Offers` said under these names, for one that serves the rules that come after it.
    void widen(const Board& board, const std::optional<Interest>& depends_on, const std::optional<KindTest>& only_on);

    // Looking.

    Tick now() const;
    const Things& things() const { return things_; }
    const Claims& claims() const { return claims_; }
    const Counts& counts() const;
    /// How many pawns have set off on a job so many ticks after coming free or being called, by that number of ticks.
    /// The last counts all longer waits too. It is not state: a loaded world starts with none.
    std::span<const std::int64_t> waits_to_set_off() const;
    /// Of the works that have priorities.
    Keys work_names() const;
    /// None if it is not one of those.
    WorkId work_named(std::string_view name) const;
    std::span<const Action> actions() const;
    const Board& board(WorkId work) const;
    /// It rises whenever the world settles after a touch. It is not state, so its value must not affect a result.
    std::uint64_t refreshes() const;
    /// For a cache to know how long it holds. None while jobs are being done, or a change has yet to be followed.
    std::optional<Lull> lull() const;
    /// The ways of moving, each with its faction, by whose zones the boards are shelved.
    std::span<const Way> crews() const;
    /// The name of its work, or else of its current action.
    std::string_view name_of(const Job& job) const;
    /// Whether a cell offers a zone's workers something that could be done now, or their faction has claimed it or
    /// something on it.
    bool has_work_at(Cell cell, ZoneId zone, FactionId faction) const;

    /// The job that a pawn would have if it took unclaimed work on a cell, whatever its priorities; or none.
    std::optional<Job> job_at(ThingId pawn, Cell cell, Router& router) const;

    /// Null if it has none, or is no creature.
    const Job* job(ThingId pawn) const;
    /// 0 for never.
    int priority(ThingId pawn, WorkId work) const;
    /// As `set_needs` last said. True for a creature that does not work.
    bool needs(ThingId pawn, WorkId work) const;
    /// The zone whose shelves it takes work from.
    ZoneId zone_of(ThingId pawn) const;
    bool is_doing(ThingId pawn, ActionId action) const {
        const Job* current = job(pawn);
        return current != nullptr && current->steps[current->done].action == action;
    }
    bool is_walking(ThingId pawn) const;
    /// Whether it is on its way, and held up by someone who will not make room.
    bool is_barred(ThingId pawn) const;
    bool is_controlled(ThingId pawn) const;
    /// Whether it has an urge that it could act on.
    bool has_open_urge(ThingId pawn) const;

    /// What a creature is doing, or why it does nothing.
    std::string why(ThingId pawn) const;
    /// Who has claimed this, as "claimed by Ann, to ...", or empty.
    std::string why_claimed(SpaceId space, std::uint64_t key) const;
    /// Why nobody has taken this offer: nobody of the acting faction, or if there is none, of any.
    std::string why_waiting(WorkId work, Goal place, Topic topic) const;
    /// False for an offer that is as good as done, such as to haul what is stored already.
    bool is_worth_naming(WorkId work, Topic topic) const;
    /// Whether any worker of the acting faction, or if there is none of any, has a way to the place.
    bool is_within_reach(Goal place) const;

    // Changing.

    /// Replaces whatever job it has. Fails, leaving it without one, if the claims cannot be taken.
    bool assign(ThingId pawn, Job job);
    void abort(ThingId pawn, std::string_view reason);
    void abort_claimants(SpaceId space, std::uint64_t key, std::string_view reason);
    /// No unit of a stack that is withheld counts as unclaimed, so no work is offered on it. Its owner frees it when it
    /// ends or is picked up.
    void set_withheld(ThingId stack, bool withheld);
    /// A controlled pawn takes no work by itself, and is never pushed.
    void set_controlled(ThingId pawn, bool controlled);
    /// Has a creature that has no job think again, as when it has come to have an impulse.
    void rouse(ThingId pawn);
    /// 0 means never.
    void set_priority(ThingId pawn, WorkId work, int priority);
    /// Whether it has a use for a kind of work just now, whatever its priority: one with a tool needs no other.
    void set_needs(ThingId pawn, WorkId work, bool needs);
    /// Says that what this cell offers may have changed. Things, claims and the map touch their cells themselves.
    void touch(Cell cell);
    /// The same, where that concerns only one board and its work's `review`. Whatever has no `Interest` hears it too.
    void touch(Cell cell, const Board& board);
    /// The same, for those that depend on a thing's kind, when it has changed in a way that no `Change` shows.
    void touch_for(ThingId thing);
    /// Says that an `obstacle` may have gone, for a reason that no board shows.
    void reconsider();

private:
    friend class detail::WorkUpkeep;

    const Things& things_;
    std::unique_ptr<detail::WorkParts> parts_;
    const Claims& claims_;
};

} // namespace croft
