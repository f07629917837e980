// How walkers get past each other within one tick.
#include "traffic.hpp"

namespace croft {
namespace {

/// How far down a queue a turn is lent.
constexpr int longest_chain = 200;
/// After the ground changes, a walker checks its whole route within this many steps.
constexpr std::size_t check_every = 8;
/// A detour may add 8 cells at first, and twice as many with each try up to this one.
constexpr int last_detour = 6;

/// The cell that is `steps` along a route.
Cell cell_ahead(const detail::Walker& walker, std::size_t steps) {
    Cell cell = walker.cell;
    for (const Direction step : std::span(walker.ahead).last(steps)) {
        cell = cell + offsets[step];
    }
    return cell;
}

} // namespace

/// False if the ground has changed so as to end its trip, or to block its route.
bool Traffic::check_route(Walker& walker) const {
    if (walker.checked == navigator_.barrier_revision()) {
        return true;
    }
    if (has_arrived(walker)) {
        return false;
    }
    const std::size_t length = walker.ahead.size();
    const bool whole = length % check_every == 0 || walker.held_since >= 0;
    const Cell middle{(walker.cell.x + walker.goal.cell.x) / 2, (walker.cell.y + walker.goal.cell.y) / 2,
                      walker.cell.z};
    const bool scans =
        whole && navigator_.may_have_closed(Area::of(middle).grown(static_cast<int>(length / 2) + 2), walker.checked);
    const CostView ground = map_.costs(walker.gait.way, walker.cell.z);
    const std::size_t unchecked = scans ? 0 : length - 1;
    Cell cell = walker.cell;
    for (std::size_t left = length; left > unchecked; --left) {
        const Direction step = walker.ahead[left - 1];
        const bool touch = left == 1 && walker.goal.touch;
        if (touch ? !ground.clears_corners(cell, step) : ground.step_cost(cell, step) == 0) {
            return false;
        }
        cell = cell + offsets[step];
    }
    if (whole) {
        walker.checked = navigator_.barrier_revision();
    }
    return true;
}

/// Whether it is walking and its next step is still open. If not, it asks for another route.
bool Traffic::keeps_route(Walker& walker) {
    if (walker.status == Status::walking && !check_route(walker)) {
        if (has_arrived(walker)) {
            end_trip(walker, Found::yes);
        } else {
            crowd_.ask_for_route(walker);
        }
    }
    return walker.status == Status::walking;
}

/// The one step, if there is one, from a cell to where the walker would be after `steps` steps.
std::optional<Direction> Traffic::link(const Walker& walker, Cell from, std::size_t steps) const {
    if (steps > walker.ahead.size()) {
        return std::nullopt;
    }
    const Cell to = cell_ahead(walker, steps);
    const Direction d = direction_of(to - from);
    const bool touch = steps == walker.ahead.size() && walker.goal.touch;
    const bool legal = steps_between(from, to) == 1 && map_.clears_corners(from, d, walker.gait.way) &&
                       (touch || map_.open(to, walker.gait.way));
    return legal ? std::optional(d) : std::nullopt;
}

void Traffic::advance(Walker& walker, int depth) {
    if (!can_step(walker) || walker.tried == now_) {
        return;
    }
    walker.tried = now_;
    if (!keeps_route(walker)) {
        return;
    }
    const WalkerId other = occupant_[walker.next_cell()];
    if (!other) {
        step_to(walker, walker.ahead.back());
        return;
    }
    if (get_past(walker, walkers_[other.index], depth)) {
        return;
    }
    if (walker.held_since < 0) {
        walker.held_since = now_;
    }
    schedule(walker, now_ + 1);
    const Walker& obstacle = peek(occupant_[walker.next_cell()].index);
    walker.barred = !may_move(walker, obstacle) ||
                    map_.step_cost(obstacle.cell, opposite(walker.ahead.back()), obstacle.gait.way) == 0;
    if (walker.barred && now_ > walker.held_since && now_ >= walker.next_detour) {
        look_for_detour(walker);
    }
}

bool Traffic::get_past(Walker& walker, Walker& other, int depth) {
    const bool friends = crowd_.make_way(walker.gait, other.gait);
    const bool walking = other.status == Status::walking;
    if (friends && walking && can_step(other) && other.next_cell() == walker.cell && swap(walker, other)) {
        return true;
    }
    if (friends && walking && depth < longest_chain) {
        const Cell wanted = other.cell;
        advance(other, depth + 1);
        if (walker.moved == now_) {
            return true;
        }
        if (!occupant_[wanted]) {
            step_to(walker, walker.ahead.back());
            return true;
        }
        if (other.cell != wanted) {
            return false;
        }
    }
    if (step_round(walker, Round::vacant_cells)) {
        return true;
    }
    if (may_move(walker, other)) {
        if (other.status != Status::walking && can_step(other) && nudge(other, walker, walker.ahead.back())) {
            return true;
        }
        if (may_swap(walker, other) && swap(walker, other)) {
            return true;
        }
    }
    return step_round(walker, Round::idlers);
}

/// Whether to swap with a friend in the way who has not made room.
bool Traffic::may_swap(const Walker& walker, const Walker& other) const {
    const Tick held = walker.held_since < 0 ? 0 : now_ - walker.held_since;
    const bool yields = other.status != Status::walking || other.barred ||
                        std::pair(walker.since, walker.id) < std::pair(other.since, other.id);
    if (!can_step(other) || other.status != Status::walking) {
        // Hurrying someone who is about to move on only holds up the queue.
        return held >= 2 * Crowd::patience(walker.gait) && yields && other.moved != now_;
    }
    const bool oncoming = ((other.ahead.back() - walker.ahead.back() + 1) & 7) > 2;
    return link(other, walker.cell, 2) || (oncoming && link(other, walker.cell, 1)) ||
           (held >= Crowd::patience(walker.gait) && yields);
}

/// Takes another cell from which the step after next can still be made. On a diagonal there is none, and the walker
/// takes one side of the diagonal instead, which opens a second lane.
bool Traffic::step_round(Walker& walker, Round by) {
    const bool through_idlers = by == Round::idlers;
    const Way way = walker.gait.way;
    const int dearest = 2 * map_.cost(walker.next_cell(), way);
    const auto try_turn = [&](int turn, std::size_t steps) {
        const Direction d = turned(walker.ahead.back(), turn);
        const Cell cell = walker.cell + offsets[d];
        if (map_.step_cost(walker.cell, d, way) == 0 || map_.cost(cell, way) > dearest ||
            static_cast<bool>(occupant_[cell]) != through_idlers || !link(walker, cell, steps)) {
            return false;
        }
        if (!through_idlers) {
            step_to(walker, d);
            return true;
        }
        Walker& other = walkers_[occupant_[cell].index];
        return other.status != Status::walking && may_move(walker, other) && can_step(other) && nudge(other, walker, d);
    };
    if (try_turn(1, 2) || try_turn(-1, 2) || try_turn(2, 2) || try_turn(-2, 2)) {
        return true;
    }
    const bool splits = is_diagonal(walker.ahead.back()) && walker.ahead.size() > 2 && walker.held_since >= 0;
    return splits && (try_turn(1, 1) || try_turn(-1, 1));
}

/// Moves an idler to a free cell or to the mover's own: best of all, one that keeps it at its post and off the route.
bool Traffic::nudge(Walker& idler, Walker& mover, Direction heading) {
    const Cell onward = cell_ahead(mover, std::min<std::size_t>(2, mover.ahead.size()));
    int best = -1;
    Direction chosen = 0;
    for (const int turn : {2, -2, 3, -3, 4, 1, -1, 0}) {
        const Direction d = turned(heading, turn);
        const Cell cell = idler.cell + offsets[d];
        if (map_.step_cost(idler.cell, d, idler.gait.way) == 0 || (occupant_[cell] && cell != mover.cell)) {
            continue;
        }
        const bool at_post = idler.posted && idler.goal.met_at(cell, map_, idler.gait.way);
        if (const int merit = (cell != onward ? 2 : 0) + (at_post ? 1 : 0); merit > best) {
            best = merit;
            chosen = d;
        }
    }
    if (best < 0) {
        return false;
    }
    if (chosen == opposite(heading)) {
        return swap(mover, idler);
    }
    step_to(idler, chosen);
    step_to(mover, heading);
    return true;
}

bool Traffic::swap(Walker& walker, Walker& other) {
    const Direction d = direction_of(other.cell - walker.cell);
    if (map_.step_cost(other.cell, opposite(d), other.gait.way) == 0) {
        return false;
    }
    shift(walker, d);
    shift(other, opposite(d));
    return true;
}

void Traffic::step_to(Walker& walker, Direction d) {
    occupant_.edit(walker.cell) = {};
    shift(walker, d);
}

/// Takes a step, leaving the cell behind for the caller to see to.
void Traffic::shift(Walker& walker, Direction d) {
    move_on(walker, d, crowd_.moved_.emplace_back());
    occupant_.edit(walker.cell) = walker.id;
    if (walker.status == Status::walking) {
        if (has_arrived(walker)) {
            end_trip(walker, Found::yes);
        } else {
            schedule(walker, now_ + 1);
        }
    }
}

/// Changes only the walker itself, and says what it did in `move`.
void Traffic::move_on(Walker& walker, Direction d, Move& move) const {
    const Cell from = walker.cell;
    const Cell to = from + offsets[d];
    const bool at_barrier = map_.has_barrier(from) || map_.has_barrier(to);
    const Cost pace =
        Cost{walker.gait.ticks_per_cell} * (map_.cost(from, walker.gait.way) + map_.cost(to, walker.gait.way));
    const Cost cost = pace * (is_diagonal(d) ? diagonal_length : straight_length);
    // Time already spent waiting pays for what a diagonal adds, so that a queue at a door closes up at full speed.
    // Whoever is moved before it is ready starts its wait again, and runs up no debt.
    const Cost now = now_ * cell_cost;
    walker.ready = can_step(walker) ? std::max(walker.ready + cost, now + pace * straight_length)
                                    : std::max(walker.ready, now + cost);
    if (walker.status == Status::walking) {
        const std::size_t steps_before = walker.ahead.size();
        mend_route(walker, d);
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
    // A field at a time: building it on the stack and copying that stalls the processor.
    move.who = walker.id;
    move.from = from;
    move.to = to;
    move.pushed = walker.status != Status::walking;
    move.at_barrier = at_barrier;
}

/// Makes the route begin after the step `d`. It grows by one step at most.
void Traffic::mend_route(Walker& walker, Direction d) const {
    if (d == walker.ahead.back()) [[likely]] {
        walker.ahead.pop_back();
        return;
    }
    for (const std::size_t steps : {3, 2, 1}) {
        if (const auto onward = link(walker, walker.cell + offsets[d], steps)) {
            walker.ahead.resize(walker.ahead.size() - steps);
            walker.ahead.push_back(*onward);
            return;
        }
    }
    walker.ahead.push_back(opposite(d));
}

void Traffic::look_for_detour(Walker& walker) {
    const Way way = walker.gait.way;
    const int reach = 8 << walker.detours;
    walker.next_detour = now_ + reach / 2;
    walker.detours = static_cast<std::uint8_t>(std::min(walker.detours + 1, last_detour));
    const std::size_t walked = walker.ahead.size() - (map_.open(walker.goal.cell, way) ? 0 : 1);
    const std::size_t steps = std::min<std::size_t>(reach, walked);
    const auto fixed = [&](Cell cell) {
        const WalkerId there = occupant_[cell];
        return there && (!may_move(walker, peek(there.index)) || cell == walker.next_cell());
    };
    const Cell rejoin = cell_ahead(walker, steps);
    Route detour;
    if (steps > 1 &&
        crowd_.routes_.router().find_around(walker.cell, rejoin, way, fixed, reach * cell_cost, detour) == Found::yes &&
        !detour.empty()) {
        walker.ahead.resize(walker.ahead.size() - steps);
        walker.ahead.insert(walker.ahead.end(), detour.rbegin(), detour.rend());
    }
}

} // namespace croft
