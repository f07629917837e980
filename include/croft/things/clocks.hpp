// Things that change by themselves, at no cost while they wait.
//
// A timer, such as "rot", has a clock for each climate, whose rate the weather may change on any tick. A thing stores
// only the reading at which its time is up. Changing climate is exact, a split stack keeps its time, and merged stacks
// take the mean, rounded down. The results equal those of updating every thing on every tick.
#pragma once

#include <croft/things/detail/deadlines.hpp>
#include <croft/things/rooms.hpp>
#include <croft/things/things.hpp>

#include <deque>

namespace croft {

/// A stretch of a clock. At the usual rate, `units_per_tick` pass in a tick.
using Units = std::int64_t;
inline constexpr int units_per_tick = 64;

struct Duration {
    int ticks = 0;  ///< 0 if the kind has no such timer
    int spread = 0; ///< each thing's own is up to this percentage longer or shorter
};

/// What `of(value)` gives for each kind that has a value, as `Content::read_each` gives them.
template <class T>
std::vector<Duration> durations(const std::vector<std::optional<T>>& by_kind, auto of) {
    std::vector<Duration> all;
    for (const auto& value : by_kind) {
        all.push_back(value ? Duration{std::invoke(of, *value)} : Duration{});
    }
    return all;
}

struct TimerDef {
    std::string name{};
    std::vector<Duration> by_kind{};
    /// Whether a new thing's timer starts by itself. If not given, it does. Lanes may ask it.
    std::function<bool(KindId)> starts{};
    /// Units a tick, up to four times the usual. If not given, the usual, and every thing counts as outdoors.
    std::function<int(Climate)> rate{};
    /// The timer has stopped by then. It may change the world.
    std::function<void(ThingId)> expire{};
    /// Of `expire`. A local one runs in the lane of its thing's cell, unless that is a creature.
    Scope scope = Scope::serial;
};

class Timer {
public:
    /// One of its clocks, at some tick.
    struct Reading {
        Units reading = 0;
        Units refills = 0;
        Units refilled_at = 0;
        int rate = 0; ///< on the last tick, which is not state

        Reading after(Tick ticks) const { return {reading + ticks * rate, refills, refilled_at, rate}; }
        friend bool operator==(Reading, Reading) = default;
        void fields(auto& visit) {
            visit("reading", reading);
            visit("refills", refills);
            visit("refilled_at", refilled_at);
            visit("rate", rate);
        }
    };

    /// With its clock's reading, this is all that it takes to tell what is left of a thing's time.
    struct Stamp {
        std::uint32_t clock = 0; ///< the timer's place, times two, plus the climate
        Units deadline = 0;
        Units span = 0;

        Units left(const Reading& now) const {
            const bool refilled = (deadline & refill_mask) != now.refills;
            return std::max<Units>((refilled ? now.refilled_at + span : deadline >> refill_bits) - now.reading, 0);
        }
        void fields(auto& visit) {
            visit("clock", clock);
            visit("deadline", deadline);
            visit("span", span);
        }
    };

    Timer(TimerDef def, std::uint32_t place, const Things& things, const Rooms& rooms, std::uint64_t seed);

    const std::string& name() const { return def_.name; }
    bool applies(KindId kind) const { return def_.by_kind[kind.index].ticks > 0; }
    /// The whole of a thing's duration.
    Units span(ThingId thing) const;
    bool running(ThingId thing) const { return clock_of(thing.index) != nullptr; }
    /// 0 if it is not running.
    Units left(ThingId thing) const;
    /// At the usual rate, rounded up.
    int ticks_left(ThingId thing) const {
        return static_cast<int>((left(thing) + units_per_tick - 1) / units_per_tick);
    }
    static double percent_passed(Units left, Units span) {
        return 100 - 100 * static_cast<double>(left) / static_cast<double>(span);
    }
    double percent_passed(ThingId thing) const { return percent_passed(left(thing), span(thing)); }
    /// None if it is not running.
    std::optional<Stamp> stamp(ThingId thing) const;
    const Reading& reading(Climate climate) const { return clocks_[std::to_underlying(climate)]; }

    /// It must apply to the thing's kind.
    void start(ThingId thing, Units left);
    void start(ThingId thing) { start(thing, span(thing)); }
    /// For this many ticks at the usual rate, or its whole duration if that is less.
    void start_for(ThingId thing, Tick ticks) { start(thing, std::min(ticks * units_per_tick, span(thing))); }
    void stop(ThingId thing);
    /// Starts afresh every running timer in a climate, in no time, as rain does for crops.
    void refill(Climate climate);
    /// While setting up, for one that has no `rate`: the units in a tick, up to four times the usual.
    void set_steady_rate(int rate);

private:
    friend class Clocks;
    /// A deadline is a reading, above the number of refills that there had been when it was set.
    static constexpr int refill_bits = 22;
    static constexpr Units refill_mask = (Units{1} << refill_bits) - 1;

    struct Clock : Reading {
        Deadlines deadlines;

        /// The highest deadline that has come.
        Units latest_due() const { return reading << refill_bits | refill_mask; }
        bool may_have_due() const { return deadlines.may_be_due(latest_due()); }
    };

    Climate climate_of(ThingId thing) const {
        return def_.rate && rooms_.any() ? rooms_.climate(things_.cell(thing)) : Climate::outdoors;
    }
    const Clock* clock_of(std::uint32_t key) const;

    TimerDef def_;
    std::uint32_t place_;
    const Things& things_;
    const Rooms& rooms_;
    std::uint64_t seed_;
    int steady_rate_ = units_per_tick;
    std::array<Clock, 2> clocks_; ///< by climate
};

class Clocks final : public Watcher {
public:
    Clocks(Things& things, const Rooms& rooms, std::uint64_t seed);
    Clocks(const Clocks&) = delete;
    Clocks& operator=(const Clocks&) = delete;

    /// Before there are any things.
    Timer& add(TimerDef def);
    /// Null if no rule has added it.
    Timer* find(std::string_view name);
    const Timer* find(std::string_view name) const { return const_cast<Clocks*>(this)->find(name); }
    const std::deque<Timer>& timers() const { return timers_; }
    /// The timers that apply to a kind.
    std::span<Timer* const> of(KindId kind) const { return by_kind_[kind.index]; }

    // The world calls these.

    /// Moves every clock on by a tick, and deals with what is due: by timer, and then in the order of ids, or
    /// of lanes and then ids if it is local.
    void advance(Threads& threads, const std::function<void()>& settle);
    void follow(const Crowd& crowd);
    /// The climate of these cells has changed.
    void follow(std::span<const Cell> cells);
    void audit(Violations& violations) const;
    void fields(Visitor& visit);
    /// After loading, once the rooms are known. It starts any timer that the saved world did not have.
    void rebuild();

private:
    void created(ThingId thing, ThingId source) override;
    void merging(ThingId from, int count, ThingId into) override;
    void placed(ThingId thing) override;
    void ending(ThingId thing) override;
    void expire_due(Timer& timer, Threads& threads, const std::function<void()>& settle);
    void expire_in_lanes(Timer& timer, Threads& threads, std::span<const std::uint32_t> keys);
    void expire_each(Timer& timer, std::span<const std::uint32_t> keys);
    void expire(Timer& timer, std::uint32_t key);

    Things& things_;
    const Rooms& rooms_;
    std::uint64_t seed_;
    std::deque<Timer> timers_;
    std::vector<Timer*> in_order_; ///< quicker to go through
    std::vector<std::vector<Timer*>> by_kind_;
    std::vector<std::uint32_t> due_;
    std::vector<Timer*> unsaved_;
};

} // namespace croft
