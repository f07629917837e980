// A walker's route on its way: checking it when the ground changes, and changing it to get round others.
#include "stepper.hpp"

#include <algorithm>

namespace croft {
namespace {

/// A detour may add 8 cells at first, and twice as many with each try up to this one.
constexpr int last_detour = 6;
/// Once in this many ticks, a walker that is in a jam looks for a way round.
constexpr Tick queue_weighed_every = 256;
/// In steps of its route: how far ahead it looks, and the least that must be left beyond the queue.
constexpr std::size_t sees_down_the_queue = 96;
constexpr std::size_t clear_beyond_the_queue = 8;
/// In cells: how much farther it would walk, for each one that it need not wait behind.
constexpr int worth_of_a_place = 4;

} // namespace

/// False if the ground has changed so as to end its trip, or to block its route.
bool Stepper::check_route(Walker& walker) const {
    if (walker.checked == navigator_.barrier_revision()) {
        return true;
    }
    if (walker.has_arrived(map_)) {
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
bool Stepper::may_be_blocked(const Walker& walker) const {
    // A route that takes no link stays within half its length of the middle between its ends.
    const Cell middle{(walker.cell.x + walker.goal.cell.x) / 2, (walker.cell.y + walker.goal.cell.y) / 2,
                      walker.cell.z};
    const Area around = Area::of(middle).grown(static_cast<int>(walker.ahead.size() / 2) + 2);
    return navigator_.may_have_closed(around, walker.checked) || walker.ahead.takes_links();
}

/// Whether its next `steps` are allowed and, if they are all that is left, end at its goal.
bool Stepper::is_clear(const Walker& walker, std::size_t steps) const {
    const Way way = walker.gait.way;
    CostView ground = map_.costs(way, walker.cell.z);
    Cell cell = walker.cell;
    for (std::size_t i = 0; i < steps; ++i) {
        const Direction step = walker.ahead[i];
        if (is_link(step)) [[unlikely]] {
            const CellLink* link = map_.links().taken_by(cell, step);
            if (link == nullptr || !map_.can_take(*link, way)) {
                return false;
            }
            cell = link->to;
            ground = map_.costs(way, cell.z);
            continue;
        }
        const bool touch = i + 1 == walker.ahead.size() && walker.goal.touch;
        if (touch ? !ground.clears_corners(cell, step) : ground.step_cost(cell, step) == 0) {
            return false;
        }
        cell = cell + offsets[step];
    }
    return steps < walker.ahead.size() || cell == walker.goal.cell;
}

/// Whether it is walking and its next step is still open. If not, it asks for another route.
bool Stepper::keeps_route(Walker& walker) {
    if (walker.status == Status::walking && !check_route(walker)) {
        if (walker.has_arrived(map_)) {
            arrive(walker);
        } else {
            crowd_.ask_for_route(walker);
        }
    }
    return walker.status == Status::walking;
}

/// The cell that is `steps` along a route, or the last before a link that has gone.
Cell Stepper::cell_ahead(const Walker& walker, std::size_t steps) const {
    Cell cell = walker.cell;
    for (std::size_t i = 0; i < steps; ++i) {
        const std::optional<Cell> next = cell_after(map_, cell, walker.ahead[i]);
        if (!next) {
            break;
        }
        cell = *next;
    }
    return cell;
}

/// The one step to a neighbour, if there is one, from a cell to where the walker would be after `steps` steps, none of
/// them a link.
std::optional<Direction> Stepper::shortcut(const Walker& walker, Cell from, std::size_t steps) const {
    if (steps > walker.ahead.size() || from.z != walker.cell.z) {
        return std::nullopt;
    }
    Cell to = walker.cell;
    for (std::size_t i = 0; i < steps; ++i) {
        const Direction step = walker.ahead[i];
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
Direction Stepper::step_back(Cell from, Direction d) const {
    if (is_link(d)) {
        return map_.links().step_along(map_.links().taken_by(from, d)->reversed());
    }
    return opposite(d);
}

/// Whether `other`, who is where the walker's step `d` leads, is allowed the same step the other way.
bool Stepper::can_step_back(const Walker& walker, Direction d, const Walker& other) const {
    return cost_of_step(map_, other.gait.way, other.cell, step_back(walker.cell, d)) != 0;
}

/// Makes the route begin after the step `d`, which is not its next. It grows by one step at most.
void Stepper::mend_route(Walker& walker, Direction d) const {
    const Cell to = cell_after(map_, walker.cell, d).value_or(walker.cell);
    for (const std::size_t steps : {3, 2, 1}) {
        if (const auto onward = shortcut(walker, to, steps)) {
            walker.ahead.pop(steps);
            walker.ahead.push(*onward);
            return;
        }
    }
    walker.ahead.push(step_back(walker.cell, d));
}

void Stepper::look_for_detour(WalkerId who) {
    Walker& walker = walkers_[who.index];
    // It may have been moved since its turn.
    if (!walker.barred) {
        if (tires_of_queuing(walker)) {
            go_round_the_queue(walker);
        }
        return;
    }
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

/// The oldest trip never waits so long, and so keeps its route and its promise to advance.
bool Stepper::tires_of_queuing(const Walker& walker) const {
    return (now_ + walker.id.index) % queue_weighed_every == 0 && walker.held_since >= 0 &&
           now_ - walker.held_since > Crowd::longest_wait(walker.gait, map_);
}

/// Routes are found with no thought of crowds, so thousands may take one narrow street while the next is empty.
void Stepper::go_round_the_queue(Walker& walker) {
    const auto is_queuing = [this](Cell cell) {
        const WalkerId there = occupant_[cell];
        return there && peek(there.index).held_since >= 0;
    };
    const std::size_t in_sight = std::min(sees_down_the_queue, steps_on_foot(walker));
    std::size_t end_of_queue = 0;
    Cell cell = walker.cell;
    for (std::size_t step = 0; step < in_sight && !is_link(walker.ahead[step]); ++step) {
        cell = cell + offsets[walker.ahead[step]];
        if (is_queuing(cell)) {
            end_of_queue = step + 1;
        }
    }
    // There is no way round a queue for its own goal.
    if (end_of_queue + clear_beyond_the_queue <= steps_on_foot(walker)) {
        reroute(walker, end_of_queue + clear_beyond_the_queue, is_queuing, worth_of_a_place * cell_cost);
    }
}

/// Those of its route, but for a last one that only touches a blocked goal.
std::size_t Stepper::steps_on_foot(const Walker& walker) const {
    return walker.ahead.size() - (map_.open(walker.goal.cell, walker.gait.way) ? 0 : 1);
}

/// Replaces its next `steps` with the cheapest walk to the same cell, if each cell to `avoid` costs `toll` more.
void Stepper::reroute(Walker& walker, std::size_t steps, const std::function<bool(Cell)>& avoid, Cost toll) {
    // A link that has gone, or been renumbered, no longer leads to where the rest of the route begins.
    if (walker.ahead.takes_links() && !is_clear(walker, walker.ahead.size())) {
        return;
    }
    const Cell rejoin = cell_ahead(walker, steps);
    Route& detour = scratch_.route;
    if (steps > 1 &&
        scratch_.router.find_around(walker.cell, rejoin, walker.gait.way, avoid, toll, detour) == Found::yes &&
        !detour.empty()) {
        walker.ahead.pop(steps);
        walker.ahead.push(detour);
    }
}

} // namespace croft
