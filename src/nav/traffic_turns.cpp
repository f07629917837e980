// How walkers get past each other within one tick.
#include "traffic.hpp"

#include <ranges>

namespace croft {
namespace {

/// How far down a queue a turn is lent.
constexpr int longest_chain = 200;
/// After the ground changes, a walker checks its whole route within this many steps.
constexpr std::size_t check_every = 8;
/// A detour may add 8 cells at first, and twice as many with each try up to this one.
constexpr int last_detour = 6;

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
    const bool whole = length % check_every == 0 || walker.held_since >= 0 || walker.is_at_link();
    if (!is_clear(walker, whole && may_be_blocked(walker) ? length : 1)) {
        return false;
    }
    if (whole) {
        walker.checked = navigator_.barrier_revision();
    }
    return true;
}

/// False only if nothing has closed on its route since that was checked.
bool Traffic::may_be_blocked(const Walker& walker) const {
    // A route that takes no link stays within half its length of the middle between its ends.
    const Cell middle{(walker.cell.x + walker.goal.cell.x) / 2, (walker.cell.y + walker.goal.cell.y) / 2,
                      walker.cell.z};
    const Area around = Area::of(middle).grown(static_cast<int>(walker.ahead.size() / 2) + 2);
    return navigator_.may_have_closed(around, walker.checked) || takes_links(walker.ahead);
}

/// Whether its next `steps` are allowed and, if they are all that is left, end at its goal.
bool Traffic::is_clear(const Walker& walker, std::size_t steps) const {
    const Way way = walker.gait.way;
    CostView ground = map_.costs(way, walker.cell.z);
    const std::size_t unchecked = walker.ahead.size() - steps;
    Cell cell = walker.cell;
    for (std::size_t left = walker.ahead.size(); left > unchecked; --left) {
        const Direction step = walker.ahead[left - 1];
        if (is_link(step)) [[unlikely]] {
            const CellLink* link = map_.links().taken_by(cell, step);
            if (link == nullptr || !map_.can_take(*link, way)) {
                return false;
            }
            cell = link->to;
            ground = map_.costs(way, cell.z);
            continue;
        }
        const bool touch = left == 1 && walker.goal.touch;
        if (touch ? !ground.clears_corners(cell, step) : ground.step_cost(cell, step) == 0) {
            return false;
        }
        cell = cell + offsets[step];
    }
    return unchecked > 0 || cell == walker.goal.cell;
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

/// The cell that is `steps` along a route, or the last before a link that has gone.
Cell Traffic::cell_ahead(const Walker& walker, std::size_t steps) const {
    Cell cell = walker.cell;
    for (const Direction step : std::views::reverse(std::span(walker.ahead).last(steps))) {
        const std::optional<Cell> next = cell_after(map_, cell, step);
        if (!next) {
            break;
        }
        cell = *next;
    }
    return cell;
}

/// The one step to a neighbour, if there is one, from a cell to where the walker would be after `steps` steps, none of
/// them a link.
std::optional<Direction> Traffic::shortcut(const Walker& walker, Cell from, std::size_t steps) const {
    if (steps > walker.ahead.size() || from.z != walker.cell.z) {
        return std::nullopt;
    }
    Cell to = walker.cell;
    for (const Direction step : std::span(walker.ahead).last(steps)) {
        if (is_link(step)) {
            return std::nullopt;
        }
        to = to + offsets[step];
    }
    const Direction d = direction_of(to - from);
    const bool touch = steps == walker.ahead.size() && walker.goal.touch;
    const bool legal = steps_between(from, to) == 1 && map_.clears_corners(from, d, walker.gait.way) &&
                       (touch || map_.open(to, walker.gait.way));
    return legal ? std::optional(d) : std::nullopt;
}

/// The step that undoes the step `d` from a cell.
Direction Traffic::step_back(Cell from, Direction d) const {
    if (is_link(d)) {
        return map_.links().step_along(map_.links().taken_by(from, d)->reversed());
    }
    return opposite(d);
}

/// Whether `other`, who is where the walker's step `d` leads, is allowed the same step the other way.
bool Traffic::can_step_back(const Walker& walker, Direction d, const Walker& other) const {
    return cost_of_step(map_, other.gait.way, other.cell, step_back(walker.cell, d)) != 0;
}

void Traffic::advance(Walker& walker, int depth) {
    if (!can_step(walker) || walker.tried == now_) {
        return;
    }
    walker.tried = now_;
    if (!keeps_route(walker) || waits_for_hazard(walker)) {
        return;
    }
    const WalkerId other = occupant_[walker.next_cell(map_)];
    if (!other) {
        step_to(walker, walker.ahead.back());
        return;
    }
    if (get_past(walker, walkers_[other.index], depth)) {
        return;
    }
    // Making room for an idler beside it may have moved the one in its way.
    if (!occupant_[walker.next_cell(map_)]) {
        step_to(walker, walker.ahead.back());
        return;
    }
    if (walker.held_since < 0) {
        walker.held_since = now_;
    }
    schedule(walker, now_ + 1);
    const Walker& obstacle = peek(occupant_[walker.next_cell(map_)].index);
    walker.barred = !may_move(walker, obstacle) || !can_step_back(walker, walker.ahead.back(), obstacle);
    constexpr int standoff_every = Crowd::strangers_wait / 2;
    if (walker.barred && (now_ - walker.held_since) % standoff_every == standoff_every - 1 &&
        !crowd_.make_way(walker.gait, obstacle.gait)) {
        crowd_.standoffs_.push_back(walker.id);
    }
    if (walker.barred && now_ > walker.held_since && now_ >= walker.next_detour) {
        look_for_detour(walker);
    }
}

bool Traffic::get_past(Walker& walker, Walker& other, int depth) {
    const bool friends = crowd_.make_way(walker.gait, other.gait);
    if (friends && other.status == Status::walking && other.is_at_link()) {
        // Where its next step leads is not known until its route is checked.
        keeps_route(other);
    }
    const bool walking = other.status == Status::walking;
    if (friends && walking && can_step(other) && other.next_cell(map_) == walker.cell &&
        swap(walker, walker.ahead.back(), other)) {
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
        if (may_swap(walker, other) && swap(walker, walker.ahead.back(), other)) {
            return true;
        }
    }
    return step_round(walker, Round::idlers) || (!friends && squeeze_past(walker, other));
}

bool Traffic::squeeze_past(Walker& walker, Walker& stranger) {
    if (walker.held_since < 0 || now_ - walker.held_since < Crowd::strangers_wait || stranger.pinned ||
        stranger.held_since < 0 || !can_step(stranger) || !keeps_route(stranger)) {
        return false;
    }
    const bool has_right_of_way = stranger.next_cell(map_) == walker.cell ||
                                  std::pair(walker.since, walker.id) < std::pair(stranger.since, stranger.id);
    return has_right_of_way && swap(walker, walker.ahead.back(), stranger);
}

/// Whether it is barred, other than by a stranger that it will squeeze past. Friends that pushed in front of one that
/// waits for that would start the wait again.
bool Traffic::is_stuck(const Walker& walker) const {
    if (!walker.barred) {
        return false;
    }
    const WalkerId ahead = occupant_[walker.next_cell(map_)];
    if (!ahead) {
        return true;
    }
    const Walker& obstacle = peek(ahead.index);
    return obstacle.pinned || obstacle.status != Status::walking || crowd_.make_way(walker.gait, obstacle.gait) ||
           !can_step_back(walker, walker.ahead.back(), obstacle);
}

/// Whether to swap with a friend in the way who has not made room.
bool Traffic::may_swap(const Walker& walker, const Walker& other) const {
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
    const bool oncoming = ((other.ahead.back() - walker.ahead.back() + 1) & 7) > 2;
    return shortcut(other, walker.cell, 2) || (oncoming && shortcut(other, walker.cell, 1)) || out_of_patience;
}

/// Takes another cell from which the step after next can still be made. On a diagonal there is none, and the walker
/// takes one side of the diagonal instead, which opens a second lane.
bool Traffic::step_round(Walker& walker, Round by) {
    if (walker.is_at_link()) {
        return false;
    }
    const bool through_idlers = by == Round::idlers;
    const Way way = walker.gait.way;
    const int dearest = 2 * map_.cost(walker.next_neighbour(), way);
    const auto try_turn = [&](int turn, std::size_t steps) {
        const Direction d = turned(walker.ahead.back(), turn);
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
    const bool splits = is_diagonal(walker.ahead.back()) && walker.ahead.size() > 2 && walker.held_since >= 0;
    return splits && (try_turn(1, 1) || try_turn(-1, 1));
}

/// Moves an idler to a free cell or to the mover's own: best of all, one that keeps it at its post and off the route.
bool Traffic::nudge(Walker& idler, Walker& mover, Direction heading) {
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

/// The walker's step `d` leads to the other's cell.
/// For an idler that is hemmed in and cannot take the mover's cell, as a fish cannot take a bank. The nearest vacant
/// cell that it could get to through other idlers comes one cell nearer.
void Traffic::make_room_for(const Walker& idler, const Walker& mover) {
    constexpr std::size_t most_idlers = 64;
    std::vector<Cell> held{idler.cell};
    for (std::size_t next = 0; next < std::min(held.size(), most_idlers); ++next) {
        const WalkerId who = occupant_[held[next]];
        for (Direction d = 0; d < 8; ++d) {
            const Cell cell = held[next] + offsets[d];
            if (map_.step_cost(held[next], d, peek(who.index).gait.way) == 0 || crowd_.is_hazard(cell)) {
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

bool Traffic::swap(Walker& walker, Direction d, Walker& other) {
    if (!can_step_back(walker, d, other)) {
        return false;
    }
    const Direction back = step_back(walker.cell, d);
    shift(walker, d);
    shift(other, back);
    return true;
}

void Traffic::step_to(Walker& walker, Direction d) {
    occupant_.edit(walker.cell) = {};
    shift(walker, d);
}

/// Takes a step, leaving the cell behind for the caller to see to.
void Traffic::shift(Walker& walker, Direction d) {
    if (is_link(d)) {
        move_along_link(walker, d, crowd_.moved_.emplace_back());
    } else {
        move_to_neighbour(walker, d, crowd_.moved_.emplace_back());
    }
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
void Traffic::move_to_neighbour(Walker& walker, Direction d, Move& move) const {
    const Cell to = walker.cell + offsets[d];
    const Cost pace =
        Cost{walker.gait.ticks_per_cell} * (map_.cost(walker.cell, walker.gait.way) + map_.cost(to, walker.gait.way));
    const Cost cost = pace * (is_diagonal(d) ? diagonal_length : straight_length);
    move_on(walker, {d, to, cost, pace * straight_length}, move);
}

void Traffic::move_along_link(Walker& walker, Direction d, Move& move) {
    const CellLink& link = *map_.links().taken_by(walker.cell, d);
    const Cost cost = walker.gait.ticks_per_cell * link.step_cost();
    crowd_.link_starts_.resize(walkers_.size());
    crowd_.link_starts_[walker.id.index] = walker.cell;
    move_on(walker, {d, link.to, cost, cost}, move);
}

[[gnu::always_inline]] inline void Traffic::move_on(Walker& walker, const Leg& leg, Move& move) const {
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
        if (d == walker.ahead.back()) [[likely]] {
            walker.ahead.pop_back();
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
    // A field at a time: building it on the stack and copying that stalls the processor.
    move.who = walker.id;
    move.from = from;
    move.to = to;
    move.pushed = walker.status != Status::walking;
    move.at_barrier = at_barrier;
}

/// Makes the route begin after the step `d`, which is not its next. It grows by one step at most.
void Traffic::mend_route(Walker& walker, Direction d) const {
    const Cell to = cell_after(map_, walker.cell, d).value_or(walker.cell);
    for (const std::size_t steps : {3, 2, 1}) {
        if (const auto onward = shortcut(walker, to, steps)) {
            walker.ahead.resize(walker.ahead.size() - steps);
            walker.ahead.push_back(*onward);
            return;
        }
    }
    walker.ahead.push_back(step_back(walker.cell, d));
}

void Traffic::look_for_detour(Walker& walker) {
    const int reach = 8 << walker.detours;
    walker.next_detour = now_ + reach / 2;
    walker.detours = static_cast<std::uint8_t>(std::min(walker.detours + 1, last_detour));
    const std::size_t steps = std::min<std::size_t>(reach, steps_on_foot(walker));
    const auto fixed = [&](Cell cell) {
        const WalkerId there = occupant_[cell];
        return there && (!may_move(walker, peek(there.index)) || cell == walker.next_cell(map_));
    };
    reroute(walker, steps, fixed, reach * cell_cost);
}

/// Those of its route, but for a last one that only touches a blocked goal.
std::size_t Traffic::steps_on_foot(const Walker& walker) const {
    return walker.ahead.size() - (map_.open(walker.goal.cell, walker.gait.way) ? 0 : 1);
}

/// Replaces its next `steps` with the cheapest walk to the same cell, if each cell to `avoid` costs `toll` more.
void Traffic::reroute(Walker& walker, std::size_t steps, const std::function<bool(Cell)>& avoid, Cost toll) {
    const Cell rejoin = cell_ahead(walker, steps);
    Route detour;
    if (steps > 1 && router_.find_around(walker.cell, rejoin, walker.gait.way, avoid, toll, detour) == Found::yes &&
        !detour.empty()) {
        walker.ahead.resize(walker.ahead.size() - steps);
        walker.ahead.insert(walker.ahead.end(), detour.rbegin(), detour.rend());
    }
}

} // namespace croft
