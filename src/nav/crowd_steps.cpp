// How walkers get past each other within one tick.
#include <croft/nav/crowd.hpp>

namespace croft {
namespace {

using Phase = Walker::Phase;

/// How far down a queue a turn is lent.
constexpr int longest_chain = 200;
/// After the ground changes, a walker checks its whole route within this many steps.
constexpr std::size_t check_every = 8;
/// A detour may add 8 cells at first, and twice as many with each try up to this one.
constexpr int last_detour = 6;

/// The cell that is `steps` along a route.
Cell cell_ahead(const Walker& walker, std::size_t steps) {
    Cell cell = walker.cell;
    for (const Direction step : std::span(walker.ahead).last(steps)) {
        cell = cell + offsets[step];
    }
    return cell;
}

} // namespace

void Crowd::take_steps(Threads& threads) {
    held_agenda_.take(now_, due_);
    for (const std::uint32_t index : due_) {
        if (const Walker& walker = walkers_[index]; walker.held_since >= 0) {
            can_step(walker) ? void(turns_.emplace_back(walker.since, index)) : schedule(walker, now_ + 1);
        }
    }
    take_turns();
    agenda_.take(now_, due_);
    take_free_steps(threads);
    take_turns();
}
void Crowd::take_turns() {
    std::ranges::sort(turns_);
    for (const auto& [since, index] : turns_) {
        advance(walkers_[index], 0);
    }
    turns_.clear();
}

/// False if the ground has changed so as to end its trip, or to block its route.
bool Crowd::check_route(Walker& walker) const {
    if (walker.checked == navigator_.barrier_revision()) {
        return true;
    }
    if (has_arrived(walker)) {
        return false;
    }
    const std::size_t length = walker.ahead.size();
    const bool whole = length % check_every == 0 || walker.held_since >= 0;
    const Cell middle{(walker.cell.x + walker.goal.cell.x) / 2, (walker.cell.y + walker.goal.cell.y) / 2};
    const bool scans =
        whole && navigator_.may_have_closed(Area::of(middle).grown(static_cast<int>(length / 2) + 2), walker.checked);
    Cell cell = walker.cell;
    for (std::size_t left = length; left > (scans ? 0 : length - 1); --left) {
        const Direction step = walker.ahead[left - 1];
        const bool touch = left == 1 && walker.goal.touch;
        if (!map_.clears_corners(cell, step, walker.gait.way) ||
            (!touch && !map_.open(cell + offsets[step], walker.gait.way))) {
            return false;
        }
        cell = cell + offsets[step];
    }
    walker.checked = whole ? navigator_.barrier_revision() : walker.checked;
    return true;
}

/// Whether it is walking and its next step is still open. If not, it asks for another route.
bool Crowd::keeps_route(Walker& walker) {
    if (walker.phase == Phase::walking && !check_route(walker)) {
        has_arrived(walker) ? end_trip(walker, true) : ask_for_route(walker);
    }
    return walker.phase == Phase::walking;
}
/// The one step, if there is one, from a cell to where the walker would be after `steps` steps.
std::optional<Direction> Crowd::link(const Walker& walker, Cell from, std::size_t steps) const {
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

void Crowd::advance(Walker& walker, int depth) {
    if (!can_step(walker) || std::exchange(walker.tried, now_) == now_ || !keeps_route(walker)) {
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
    walker.held_since = walker.held_since < 0 ? now_ : walker.held_since;
    schedule(walker, now_ + 1);
    const Walker& obstacle = walkers_[occupant_[walker.next_cell()].index];
    walker.barred = !may_move(walker, obstacle) ||
                    map_.step_cost(obstacle.cell, opposite(walker.ahead.back()), obstacle.gait.way) == 0;
    if (walker.barred && now_ > walker.held_since && now_ >= walker.next_detour) {
        look_for_detour(walker);
    }
}

bool Crowd::get_past(Walker& walker, Walker& other, int depth) {
    const bool friends = make_way(walker, other);
    const bool walking = other.phase == Phase::walking;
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
    const bool movable = may_move(walker, other);
    if (step_round(walker, false) ||
        (movable && other.phase != Phase::walking && can_step(other) && nudge(other, walker, walker.ahead.back()))) {
        return true;
    }
    return (movable && may_swap(walker, other) && swap(walker, other)) || step_round(walker, true);
}

/// Whether to swap with a friend in the way who has not made room.
bool Crowd::may_swap(const Walker& walker, const Walker& other) const {
    const Tick held = walker.held_since < 0 ? 0 : now_ - walker.held_since;
    const bool yields = other.phase != Phase::walking || other.barred ||
                        std::pair(walker.since, &walker) < std::pair(other.since, &other);
    if (!can_step(other) || other.phase != Phase::walking) {
        // Hurrying someone who is about to move on only holds up the queue.
        return held >= 2 * patience(walker.gait) && yields && other.moved != now_;
    }
    const bool oncoming = ((other.ahead.back() - walker.ahead.back() + 1) & 7) > 2;
    return link(other, walker.cell, 2) || (oncoming && link(other, walker.cell, 1)) ||
           (held >= patience(walker.gait) && yields);
}

/// Takes another cell from which the step after next can still be made. On a diagonal there is none, and the walker
/// takes one side of the diagonal instead, which opens a second lane.
bool Crowd::step_round(Walker& walker, bool through_idlers) {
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
        return other.phase != Phase::walking && may_move(walker, other) && can_step(other) && nudge(other, walker, d);
    };
    if (try_turn(1, 2) || try_turn(-1, 2) || try_turn(2, 2) || try_turn(-2, 2)) {
        return true;
    }
    const bool splits = is_diagonal(walker.ahead.back()) && walker.ahead.size() > 2 && walker.held_since >= 0;
    return splits && (try_turn(1, 1) || try_turn(-1, 1));
}

/// Moves an idler to a free cell or to the mover's own: best of all, one that keeps it at its post and off the route.
bool Crowd::nudge(Walker& idler, Walker& mover, Direction heading) {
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

bool Crowd::swap(Walker& walker, Walker& other) {
    const Direction d = direction_of(other.cell - walker.cell);
    if (map_.step_cost(other.cell, opposite(d), other.gait.way) == 0) {
        return false;
    }
    shift(walker, d);
    shift(other, opposite(d));
    return true;
}

void Crowd::step_to(Walker& walker, Direction d) {
    occupant_.edit(walker.cell) = {};
    shift(walker, d);
}

/// Takes a step, leaving the cell behind for the caller to see to.
void Crowd::shift(Walker& walker, Direction d) {
    moved_.push_back(move_on(walker, d));
    occupant_.edit(walker.cell) = id_of(walker);
    if (walker.phase == Phase::walking) {
        has_arrived(walker) ? end_trip(walker, true) : schedule(walker, now_ + 1);
    }
}

/// Changes only the walker itself.
Crowd::Move Crowd::move_on(Walker& walker, Direction d) const {
    const Cell to = walker.cell + offsets[d];
    const Cost pace =
        Cost{walker.gait.ticks_per_cell} * (map_.cost(walker.cell, walker.gait.way) + map_.cost(to, walker.gait.way));
    const Cost cost = pace * (is_diagonal(d) ? diagonal_length : straight_length);
    // Time already spent waiting pays for what a diagonal adds, so that a queue at a door closes up at full speed.
    // Whoever is moved before it is ready starts its wait again, and runs up no debt.
    const Cost now = now_ * cell_cost;
    walker.ready = can_step(walker) ? std::max(walker.ready + cost, now + pace * straight_length)
                                    : std::max(walker.ready, now + cost);
    if (walker.phase == Phase::walking) {
        const std::size_t steps_before = walker.ahead.size();
        mend_route(walker, d);
        // A step that gains nothing does not end the wait.
        const Tick since = walker.held_since < 0 ? now_ : walker.held_since;
        walker.held_since = walker.ahead.size() < steps_before ? -1 : since;
    }
    walker.last_cell = std::exchange(walker.cell, to);
    walker.moved = now_;
    walker.barred = false;
    return {id_of(walker), walker.last_cell, to, walker.phase != Phase::walking,
            map_.has_barrier(walker.last_cell) || map_.has_barrier(to)};
}
/// Makes the route begin after the step `d`. It grows by one step at most.
void Crowd::mend_route(Walker& walker, Direction d) const {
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

void Crowd::look_for_detour(Walker& walker) {
    const Way way = walker.gait.way;
    const int reach = 8 << walker.detours;
    walker.next_detour = now_ + reach / 2;
    walker.detours = static_cast<std::uint8_t>(std::min(walker.detours + 1, last_detour));
    const std::size_t walked = walker.ahead.size() - (map_.open(walker.goal.cell, way) ? 0 : 1);
    const std::size_t steps = std::min<std::size_t>(reach, walked);
    const auto fixed = [&](Cell cell) {
        const WalkerId there = occupant_[cell];
        return there && (!may_move(walker, walkers_[there.index]) || cell == walker.next_cell());
    };
    const Cell rejoin = cell_ahead(walker, steps);
    Route detour;
    if (steps > 1 &&
        routes_.router().find_around(walker.cell, rejoin, way, fixed, reach * cell_cost, detour) == Found::yes &&
        !detour.empty()) {
        walker.ahead.resize(walker.ahead.size() - steps);
        walker.ahead.insert(walker.ahead.end(), detour.rbegin(), detour.rend());
    }
}

} // namespace croft
