// How walkers get past each other within one tick.
#include "stepper.hpp"

#include <algorithm>

namespace croft {
namespace {

/// How far down a queue a turn is lent.
constexpr int longest_chain = 200;
/// A turn moves walkers up to two rows away, so it is lent to none that is farther outside the lane than this.
constexpr int lending_reach = Lanes::reach - 2;

} // namespace

void Stepper::advance(Walker& walker, int depth) {
    if (!can_step(walker) || walker.tried == now_) {
        return;
    }
    walker.tried = now_;
    if (!keeps_route(walker) || waits_for_hazard(walker)) {
        return;
    }
    if (lane_ != no_lane && leaves_lane(walker)) {
        put_off(walker);
        return;
    }
    const WalkerId other = occupant_[walker.next_cell(map_)];
    if (!other) {
        step_to(walker, walker.ahead.next());
        return;
    }
    if (get_past(walker, walkers_[other.index], depth)) {
        return;
    }
    // Making room for an idler beside it may have moved the one in its way.
    if (!occupant_[walker.next_cell(map_)]) {
        step_to(walker, walker.ahead.next());
        return;
    }
    hold_up(walker);
}

/// Whether its turn needs more than the lane has: it or the one in its way is at a link, or that one is out of reach
/// and about to move on. A queue that is held up anyway loses little by being cut short, and so stays in its lanes.
bool Stepper::leaves_lane(const Walker& walker) const {
    if (walker.is_at_link()) {
        return true;
    }
    const WalkerId ahead = occupant_[walker.next_neighbour()];
    if (!ahead || peek(ahead.index).status != Status::walking) {
        return false;
    }
    const Walker& other = peek(ahead.index);
    return other.is_at_link() || (!is_within(other.cell, lending_reach) && other.held_since < 0 && can_step(other));
}

void Stepper::put_off(Walker& walker) {
    walker.put_off = true;
    own_.left_over.push_back({walker.since, walker.id.index});
}

void Stepper::hold_up(Walker& walker) {
    if (walker.held_since < 0) {
        walker.held_since = now_;
    }
    schedule(walker.id, walker);
    const Walker& obstacle = peek(occupant_[walker.next_cell(map_)].index);
    walker.barred = !may_move(walker, obstacle) || !can_step_back(walker, walker.ahead.next(), obstacle);
    constexpr int standoff_every = Crowd::strangers_wait / 2;
    if (walker.barred && (now_ - walker.held_since) % standoff_every == standoff_every - 1 &&
        !crowd_.make_way(walker.gait, obstacle.gait)) {
        own_.standoffs.push_back(walker.id);
    }
    if (walker.barred ? now_ > walker.held_since && now_ >= walker.next_detour : tires_of_queuing(walker)) {
        own_.detours.push_back(walker.id.index);
    }
}

/// Says whether its turn is over.
bool Stepper::get_past(Walker& walker, Walker& other, int depth) {
    const bool friends = crowd_.make_way(walker.gait, other.gait);
    if (friends && other.status == Status::walking && other.is_at_link()) {
        // Where its next step leads is not known until its route is checked.
        keeps_route(other);
    }
    const bool walking = other.status == Status::walking;
    if (friends && walking && can_step(other) && other.next_cell(map_) == walker.cell &&
        swap(walker, walker.ahead.next(), other)) {
        return true;
    }
    if (friends && walking && depth < longest_chain && is_within(other.cell, lending_reach)) {
        const Cell wanted = other.cell;
        advance(other, depth + 1);
        if (walker.moved == now_) {
            return true;
        }
        if (!occupant_[wanted]) {
            step_to(walker, walker.ahead.next());
            return true;
        }
        if (other.cell != wanted) {
            return false;
        }
        if (other.put_off) {
            put_off(walker);
            return true;
        }
    }
    if (step_round(walker, Round::vacant_cells)) {
        return true;
    }
    if (may_move(walker, other)) {
        if (other.status != Status::walking && can_step(other) && nudge(other, walker, walker.ahead.next())) {
            return true;
        }
        if (may_swap(walker, other) && swap(walker, walker.ahead.next(), other)) {
            return true;
        }
    }
    return step_round(walker, Round::idlers) || (friends ? slip_out_of_throng(walker) : squeeze_past(walker, other));
}

bool Stepper::squeeze_past(Walker& walker, Walker& stranger) {
    if (walker.held_since < 0 || now_ - walker.held_since < Crowd::strangers_wait || stranger.pinned ||
        stranger.held_since < 0 || !can_step(stranger) || !keeps_route(stranger)) {
        return false;
    }
    const bool has_right_of_way = stranger.next_cell(map_) == walker.cell ||
                                  std::pair(walker.since, walker.id) < std::pair(stranger.since, stranger.id);
    return has_right_of_way && swap(walker, walker.ahead.next(), stranger);
}

/// Whether it is barred, other than by a stranger that it will squeeze past. Friends that pushed in front of one that
/// waits for that would start the wait again.
bool Stepper::is_stuck(const Walker& walker) const {
    if (!walker.barred) {
        return false;
    }
    const Cell next = walker.next_cell(map_);
    if (!is_within(next, Lanes::reach)) {
        return false;
    }
    const WalkerId ahead = occupant_[next];
    if (!ahead) {
        return true;
    }
    const Walker& obstacle = peek(ahead.index);
    return obstacle.pinned || obstacle.status != Status::walking || crowd_.make_way(walker.gait, obstacle.gait) ||
           !can_step_back(walker, walker.ahead.next(), obstacle);
}

/// Whether the walker is on its way out of a throng that the other is on its way into. A swap then takes both the way
/// that they want, and the sooner it is out, the sooner others are served.
bool Stepper::is_leaving_throng(const Walker& walker, const Walker& other) const {
    if (other.status != Status::walking || other.moved == now_ || walker.is_at_link() || other.is_at_link() ||
        walker.goal.cell == other.goal.cell) {
        return false;
    }
    const Cell wanted = other.goal.cell;
    return octile(walker.cell, wanted) < octile(other.cell, wanted) &&
           (shortcut(other, walker.cell, 1) || shortcut(other, walker.cell, 2));
}

/// Swaps with one who is coming in, to the side of its route. Those who leave a throng would otherwise file out behind
/// each other, and keep the next from its middle meanwhile.
bool Stepper::slip_out_of_throng(Walker& walker) {
    if (walker.is_at_link()) {
        return false;
    }
    for (const int turn : {1, -1, 2, -2}) {
        const Direction d = turned(walker.ahead.next(), turn);
        const Cell cell = walker.cell + offsets[d];
        if (map_.step_cost(walker.cell, d, walker.gait.way) == 0 || !occupant_[cell] || crowd_.is_hazard(cell)) {
            continue;
        }
        const Walker& other = peek(occupant_[cell].index);
        if (may_move(walker, other) && is_leaving_throng(walker, other) && shortcut(walker, cell, 2) &&
            swap(walker, d, walkers_[other.id.index])) {
            return true;
        }
    }
    return false;
}

/// Whether to swap with a friend in the way who has not made room.
bool Stepper::may_swap(const Walker& walker, const Walker& other) const {
    if (is_leaving_throng(walker, other)) {
        return true;
    }
    const Tick held = walker.held_since < 0 ? 0 : now_ - walker.held_since;
    const bool yields = other.status != Status::walking || is_stuck(other) ||
                        std::pair(walker.since, walker.id) < std::pair(other.since, other.id);
    if (!can_step(other) || other.status != Status::walking) {
        // Hurrying someone who is about to move on only holds up the queue.
        return held >= 2 * Crowd::patience(walker.gait) && yields && other.moved != now_;
    }
    const bool out_of_patience = held >= Crowd::patience(walker.gait) && yields;
    if (walker.is_at_link() || other.is_at_link()) {
        return out_of_patience;
    }
    const bool oncoming = ((other.ahead.next() - walker.ahead.next() + 1) & 7) > 2;
    return shortcut(other, walker.cell, 2) || (oncoming && shortcut(other, walker.cell, 1)) || out_of_patience;
}

/// Takes another cell from which the step after next can still be made. On a diagonal there is none, and the walker
/// takes one side of the diagonal instead, which opens a second lane.
bool Stepper::step_round(Walker& walker, Round by) {
    if (walker.is_at_link()) {
        return false;
    }
    const bool through_idlers = by == Round::idlers;
    const Way way = walker.gait.way;
    const int dearest = 2 * map_.cost(walker.next_neighbour(), way);
    const auto try_turn = [&](int turn, std::size_t steps) {
        const Direction d = turned(walker.ahead.next(), turn);
        const Cell cell = walker.cell + offsets[d];
        if (map_.step_cost(walker.cell, d, way) == 0 || map_.cost(cell, way) > dearest || crowd_.is_hazard(cell) ||
            static_cast<bool>(occupant_[cell]) != through_idlers || !shortcut(walker, cell, steps)) {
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
    const bool splits = is_diagonal(walker.ahead.next()) && walker.ahead.size() > 2 && walker.held_since >= 0;
    return splits && (try_turn(1, 1) || try_turn(-1, 1));
}

/// Moves an idler to a free cell or to the mover's own: best of all, one that keeps it at its post and off the route.
bool Stepper::nudge(Walker& idler, Walker& mover, Direction heading) {
    const Cell onward = cell_ahead(mover, std::min<std::size_t>(2, mover.ahead.size()));
    constexpr int off_the_route = 2;
    int best = -1;
    Direction chosen = 0;
    // A link has no direction, so any will do to count the turns from.
    const Direction ahead = is_link(heading) ? Direction{0} : heading;
    for (const int turn : {2, -2, 3, -3, 4, 1, -1, 0}) {
        const Direction d = turned(ahead, turn);
        const Cell cell = idler.cell + offsets[d];
        if (map_.step_cost(idler.cell, d, idler.gait.way) == 0 || crowd_.is_hazard(cell) ||
            (occupant_[cell] && cell != mover.cell)) {
            continue;
        }
        const bool at_post = idler.posted && idler.goal.met_at(cell, map_, idler.gait.way);
        if (const int merit = (cell != onward ? off_the_route : 0) + (at_post ? 1 : 0); merit > best) {
            best = merit;
            chosen = d;
        }
    }
    if (is_link(heading) && best < off_the_route && swap(mover, heading, idler)) {
        return true;
    }
    if (best < 0) {
        make_room_for(idler, mover);
        return false;
    }
    if (idler.cell + offsets[chosen] == mover.cell) {
        return swap(mover, heading, idler);
    }
    step_to(idler, chosen);
    step_to(mover, heading);
    return true;
}

/// For an idler that is hemmed in and cannot take the mover's cell, as a fish cannot take a bank. The nearest vacant
/// cell that it could get to through other idlers comes one cell nearer.
void Stepper::make_room_for(const Walker& idler, const Walker& mover) {
    constexpr std::size_t most_idlers = 64;
    std::vector<Cell> held{idler.cell};
    for (std::size_t next = 0; next < std::min(held.size(), most_idlers); ++next) {
        const WalkerId who = occupant_[held[next]];
        for (Direction d = 0; d < 8; ++d) {
            const Cell cell = held[next] + offsets[d];
            if (map_.step_cost(held[next], d, peek(who.index).gait.way) == 0 || crowd_.is_hazard(cell) ||
                !is_within(cell, Lanes::reach)) {
                continue;
            }
            if (!occupant_[cell]) {
                if (can_step(peek(who.index))) {
                    step_to(walkers_[who.index], d);
                }
                return;
            }
            const Walker& other = peek(occupant_[cell].index);
            if (other.status != Status::walking && may_move(mover, other) && !std::ranges::contains(held, cell)) {
                held.push_back(cell);
            }
        }
    }
}

} // namespace croft
