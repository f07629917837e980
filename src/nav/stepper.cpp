// The order of steps in a lane, and what a step does.
#include "stepper.hpp"

#include <algorithm>

namespace croft {
namespace {

/// A trip that only has to touch its goal may end with up to this many steps of its route left.
constexpr std::size_t last_steps = 3;
/// The memory of this many walkers is asked for at once.
constexpr std::size_t walkers_in_a_batch = 48;

} // namespace

void Stepper::line_up_held() {
    std::vector<std::uint32_t>& held = own_.lists[Booking::held];
    scratch_.due.clear();
    scratch_.due.swap(held);
    for (const std::uint32_t index : scratch_.due) {
        const Walker& walker = peek(index);
        if (!Booking::holds(walker, lane_) || walker.held_since < 0) {
            continue;
        }
        if (can_step(walker)) {
            own_.turns.push_back({walker.since, index});
        } else {
            held.push_back(index);
        }
    }
    std::ranges::sort(own_.turns);
}

void Stepper::step_lane() {
    take_turns();
    take_free_steps();
    take_turns();
}

void Stepper::take_turns() {
    if (!std::ranges::is_sorted(own_.turns)) {
        std::ranges::sort(own_.turns);
    }
    for (const TurnToStep turn : own_.turns) {
        advance(walkers_[turn.walker], 0);
    }
    own_.turns.clear();
}

void Stepper::take_free_steps() {
    // The order of the bookings depends on history, which a save does not keep.
    std::vector<std::uint32_t>& booked = own_.lists[Booking::list_for(now_)];
    scratch_.sorter.add_all(booked);
    booked.clear();
    scratch_.sorter.take(scratch_.due);
    for (std::span<const std::uint32_t> rest = scratch_.due; !rest.empty();) {
        const std::span batch = rest.first(std::min(rest.size(), walkers_in_a_batch));
        prefetch(batch);
        for (const std::uint32_t index : batch) {
            step_if_free(WalkerId{index});
        }
        rest = rest.subspan(batch.size());
    }
}

/// In a great crowd the time goes in waiting for memory, so each is asked for well before its use.
void Stepper::prefetch(std::span<const std::uint32_t> due) const {
    for (const std::uint32_t index : due) {
        __builtin_prefetch(&peek(index), 1);
    }
    for (const std::uint32_t index : due) {
        const Walker& walker = peek(index);
        if (!Booking::holds(walker, lane_) || walker.is_at_link()) {
            continue;
        }
        const Cell next = walker.next_neighbour();
        if (walker.ahead.size() <= last_steps + 1 || walker.ahead.size() % check_every == 0) {
            __builtin_prefetch(&walker.goal, 1);
        }
        __builtin_prefetch(&occupant_[walker.cell], 1);
        __builtin_prefetch(&occupant_[next], 1);
        map_.prefetch(walker.cell);
        map_.prefetch(next);
    }
}

/// Most steps have nobody in their way, and are taken here. Any other is given a turn.
void Stepper::step_if_free(WalkerId who) {
    if (const Walker& seen = peek(who.index); !Booking::holds(seen, lane_) || seen.held_since >= 0) {
        return;
    }
    Walker& walker = walkers_[who.index];
    if (!can_step(walker)) {
        schedule(who, walker);
        return;
    }
    const Direction d = walker.ahead.next();
    const std::size_t left = walker.ahead.size();
    const bool checks_route = left == 1 || left % check_every == 0;
    if (is_link(d) || occupant_[walker.next_neighbour()] || crowd_.is_hazard(walker.next_neighbour()) ||
        map_.step_cost(walker.cell, d, walker.gait.way) == 0 || (checks_route && !check_route(walker))) {
        own_.turns.push_back({walker.since, who.index});
        return;
    }
    occupant_.edit(walker.cell) = {};
    move_on(who, walker, leg_to_neighbour(walker, d));
    if (walker.ahead.size() <= last_steps && walker.has_arrived(map_)) {
        arrive(walker);
    } else {
        schedule(who, walker);
    }
}

/// Books its next step, for a later tick.
void Stepper::schedule(WalkerId who, Walker& walker) {
    const Booking booking = Booking::make(who, walker, now_ + 1);
    if (booking.lane == lane_) {
        own_.lists[booking.list].push_back(who.index);
    } else {
        own_.bookings.push_back(booking);
    }
}

void Stepper::arrive(Walker& walker) {
    walker.arrive();
    own_.endings.push_back({walker.id, true});
}

/// The walker's step `d` leads to the other's cell.
bool Stepper::swap(Walker& walker, Direction d, Walker& other) {
    if (!can_step_back(walker, d, other)) {
        return false;
    }
    const Direction back = step_back(walker.cell, d);
    shift(walker, d);
    shift(other, back);
    return true;
}

void Stepper::step_to(Walker& walker, Direction d) {
    occupant_.edit(walker.cell) = {};
    shift(walker, d);
}

/// Takes a step, leaving the cell behind for the caller to see to.
void Stepper::shift(Walker& walker, Direction d) {
    move_on(walker.id, walker, is_link(d) ? leg_along_link(walker, d) : leg_to_neighbour(walker, d));
    if (walker.status == Status::walking) {
        if (walker.has_arrived(map_)) {
            arrive(walker);
        } else {
            schedule(walker.id, walker);
        }
    }
}

[[gnu::always_inline]] inline Stepper::Leg Stepper::leg_to_neighbour(const Walker& walker, Direction d) const {
    const Cell to = walker.cell + offsets[d];
    const Cost pace =
        Cost{walker.gait.ticks_per_cell} * (map_.cost(walker.cell, walker.gait.way) + map_.cost(to, walker.gait.way));
    const Cost cost = pace * (is_diagonal(d) ? diagonal_length : straight_length);
    return {d, to, cost, pace * straight_length};
}

/// It notes where the walker sets out from, so it is never called in a lane.
Stepper::Leg Stepper::leg_along_link(const Walker& walker, Direction d) {
    const CellLink& link = *map_.links().taken_by(walker.cell, d);
    const Cost cost = walker.gait.ticks_per_cell * link.step_cost();
    crowd_.link_starts_.resize(walkers_.size());
    crowd_.link_starts_[walker.id.index] = walker.cell;
    return {d, link.to, cost, cost};
}

[[gnu::always_inline]] inline void Stepper::move_on(WalkerId who, Walker& walker, const Leg& leg) {
    const Cell from = walker.cell;
    const auto& [d, to, cost, straight_cost] = leg;
    const bool at_barrier = map_.has_barrier(from) || map_.has_barrier(to);
    // Time already spent waiting pays for what a diagonal adds, so that a queue at a door closes up at full speed.
    // Whoever is moved before it is ready starts its wait again, and runs up no debt.
    const Cost now = now_ * cell_cost;
    walker.ready =
        can_step(walker) ? std::max(walker.ready + cost, now + straight_cost) : std::max(walker.ready, now + cost);
    if (walker.status == Status::walking) {
        const std::size_t steps_before = walker.ahead.size();
        if (d == walker.ahead.next()) [[likely]] {
            walker.ahead.pop();
        } else {
            mend_route(walker, d);
        }
        // A step that gains nothing does not end the wait.
        if (walker.ahead.size() < steps_before) {
            walker.held_since = -1;
        } else if (walker.held_since < 0) {
            walker.held_since = now_;
        }
    }
    walker.cell = to;
    walker.last_step = d;
    walker.moved = now_;
    walker.barred = false;
    occupant_.edit(to) = who;
    // A field at a time: building it on the stack and copying that stalls the processor.
    Move& move = own_.moves.emplace_back();
    move.who = who;
    move.from = from;
    move.to = to;
    move.pushed = walker.status != Status::walking;
    move.at_barrier = at_barrier;
    if (move.pushed) {
        own_.pushed_moves.push_back(move);
    }
    if (at_barrier) {
        own_.barrier_moves.push_back(move);
    }
}

} // namespace croft
