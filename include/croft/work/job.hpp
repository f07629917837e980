// A job is plain data: a short list of steps, each an action at a cell, with what it has claimed.
#pragma once

#include <croft/core/owned_text.hpp>
#include <croft/things/things.hpp>

namespace croft {

using ActionId = Id<struct ActionTag, std::uint16_t>;
using WorkId = Id<struct WorkTag, std::uint16_t>;
/// A family of things that can be claimed, such as the units of a stack or the room on a cell.
using SpaceId = Id<struct SpaceTag, std::uint16_t>;

/// The space whose keys are things. Its claimants lose their jobs when the thing moves, ends or runs short.
inline constexpr SpaceId thing_space{0};

struct Claim {
    SpaceId space{}; ///< none, if the step claims nothing
    std::uint64_t key = 0;
    int amount = 1;
    int limit = 1; ///< on all claims to the key together
    int tag = 0;   ///< claims to one key must agree on this

    static Claim on(SpaceId space, Cell cell) { return {space, pack(cell)}; }
    static Claim on(const Things& things, ThingId stack, int units) {
        return {thing_space, stack.index, units, things.count(stack)};
    }

    void fields(auto& visit) {
        visit("space", space);
        visit("key", key);
        visit("amount", amount);
        visit("limit", limit);
        visit("tag", tag);
    }
};

/// For a step that several pawns share through one claim, whose limit is then how many may come. Those who have come
/// to the place wait there, and are let in by the order of their coming.
struct Wait {
    int timeout = 0; ///< the ticks after which a pawn gives up; 0 if the step has no wait
    int company = 1; ///< nobody begins until this many have come
    int seats = 1;   ///< how many can be at it together

    void fields(auto& visit) {
        visit("timeout", timeout);
        visit("company", company);
        visit("seats", seats);
    }
};

struct Step {
    ActionId action{};
    Goal place{}; ///< where the pawn goes first, and where offers are looked at again when the claim comes or goes
    ThingId thing{};
    Amount amount{}; ///< `thing` and `amount` mean what the action wants them to
    Claim claim{};   ///< held from the start of the job to the end of this step
    Wait wait{};

    void fields(auto& visit) {
        visit("action", action);
        visit("place", place);
        visit("thing", thing);
        visit("amount", amount);
        visit("claim", claim);
        visit("wait", wait);
    }
};

struct Job {
    std::vector<Step> steps{};
    /// The pawn puts down what it holds when the job starts, and again however it ends.
    bool uses_hands = false;
    WorkId work{}; ///< none for a job that was assigned
    std::uint32_t done = 0;
    int progress = 0;      ///< of the current step
    int pace = 100;        ///< a percentage, fixed when the job starts
    Goal heading{};        ///< the current step's place, unless its action has sent the pawn on
    Tick waits_since = -1; ///< when it came to a step that has a wait
    bool let_in = false;
    /// Where its pawn counts as being at work: the cell that offered it. If not given, its first step's.
    std::optional<Cell> site{};

    std::span<const Step> steps_left() const { return std::span(steps).subspan(done); }

    void fields(auto& visit) {
        visit("steps", steps);
        visit("uses_hands", uses_hands);
        visit("work", work);
        visit("done", done);
        visit("progress", progress);
        visit("pace", pace);
        visit("heading", heading);
        visit("waits_since", waits_since);
        visit("let_in", let_in);
        visit("site", site);
    }
};

/// What an action says after a tick of work.
struct Outcome {
    enum class Status : std::uint8_t { working, going, done, failed, handed_over };

    Status status = Status::done;
    int ticks = 1; ///< until it is called again
    Text reason{}; ///< why it failed
    Goal goal{};

    bool is_done() const { return status == Status::done; }

    static Outcome done() { return {}; }
    static Outcome working(int ticks = 1) { return {Status::working, ticks}; }
    /// The step goes on at another place, as it does in a chase.
    static Outcome go(Goal goal) { return {.status = Status::going, .goal = goal}; }
    static Outcome failed(Text reason) { return {Status::failed, 1, std::move(reason)}; }
    /// Only from a lane: the action is called again in this tick, on the world's own thread, with the progress that it
    /// left.
    static Outcome serially() { return {.status = Status::handed_over}; }
};

/// The most labour that a pawn puts into one thing without a break.
inline constexpr int spell_of_labour = 4000;

/// One tick of a pawn's work at a step.
struct Turn {
    ThingId pawn{};
    const Step& step;
    int& progress; ///< starts at 0, and is kept if the pawn is pushed away
    int effort{};  ///< how many ticks of labour this one is worth: 1 at the usual pace, and perhaps 0

    int pace{};
    Goal heading{};
    bool there{};   ///< false only for an action that `looks_every`
    int stride = 1; ///< the most ticks of labour that `labour_on` books at once: more in a great colony
    Tick now = 0;

    Cell cell() const { return step.place.cell; }
    /// Labours until this step has had `ticks` of labour, and then says that it is done. It is called every few ticks.
    Outcome labour_for(int ticks) const {
        progress += effort;
        if (progress >= ticks) {
            return Outcome::done();
        }
        const int until_next = ticks_to_do(ticks - progress, 16);
        progress += effort_in_next(until_next - 1);
        return Outcome::working(until_next);
    }
    /// Labours on something that keeps its own progress, until that is `total`. It books each stride after that has
    /// passed, and is done on the same tick whatever the stride. The job ends after each spell of labour, so that
    /// nobody starves at a long one.
    Outcome labour_on(int& done, int total) const {
        const int before = done;
        done += progress > 0 ? progress : effort;
        progress = 0;
        if (done >= total) {
            return Outcome::done();
        }
        if (done / spell_of_labour > before / spell_of_labour) {
            return Outcome::failed("it stopped for a break");
        }
        const int ticks = ticks_to_do(total - done, stride);
        if (ticks > 1) {
            progress = effort_in_next(ticks);
        }
        return Outcome::working(ticks);
    }

    /// The sum of `effort` over the coming ticks. It is rounded by the world's tick, so no fraction is ever lost.
    int effort_in_next(int ticks) const { return static_cast<int>((now + ticks) * pace / 100 - now * pace / 100); }
    /// The fewest coming ticks that are worth this much labour, or `most` if that is less.
    int ticks_to_do(int labour, int most) const {
        const Tick end = ((now * pace / 100 + labour) * 100 + pace - 1) / pace;
        return static_cast<int>(std::min<Tick>(end - now, most));
    }
};

struct Action {
    std::string name{};
    /// Called while the pawn is at the step's place.
    std::function<Outcome(const Turn&)> perform{};
    /// Completes "it is going to ...": "fell the tree at [3, 4]".
    std::function<std::string(const Step& step)> describe{};
    /// Optional: the skill that it uses and trains.
    std::string skill{};
    /// If not 0, `perform` is also called on the way, this many ticks after setting out and then as it asks.
    int looks_every = 0;
    /// A local action runs in a lane when the pawn is at its place. See docs/callbacks.md for what it may do there.
    Scope scope = Scope::serial;
};

} // namespace croft
