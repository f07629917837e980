// Keeping walkers off hazards. Routes know nothing of them, so a hazard that spreads spoils no route and no cache: a
// walker looks for a way round only when its next step would be onto one.
#include "stepper.hpp"

namespace croft {
namespace {

/// How many cells a walker goes out of its way for each hazard that it would otherwise cross.
constexpr int hazard_toll = 100;
/// How far along its route it looks for a cell to go round to.
constexpr std::size_t rejoin_after = 48;
/// One that has found no way round does not search again for this many ticks.
constexpr Tick hazard_search_every = 16;

} // namespace

/// Whether it stays where it is for this tick, as its trip ends on a hazard or has no way round one. If it does not, it
/// may have a new route. Only one that is pinned, or is on a hazard already, steps onto one.
bool Stepper::waits_for_hazard(Walker& walker) {
    const Cell next = walker.next_cell(map_);
    if (!crowd_.is_hazard(next)) [[likely]] {
        return false;
    }
    const bool may_cross = walker.pinned || crowd_.is_hazard(walker.cell);
    if (now_ >= walker.next_detour && (may_cross || next != walker.goal.cell)) {
        go_round_hazards(walker);
    }
    if (may_cross || !crowd_.is_hazard(walker.next_cell(map_))) {
        return false;
    }
    if (walker.held_since < 0) {
        walker.held_since = now_;
    }
    walker.barred = true;
    schedule(walker.id, walker);
    return true;
}

void Stepper::go_round_hazards(Walker& walker) {
    const std::size_t walked = steps_on_foot(walker);
    std::size_t steps = std::min(rejoin_after, walked);
    while (steps < walked && crowd_.is_hazard(cell_ahead(walker, steps))) {
        steps = std::min(2 * steps, walked);
    }
    const Cell rejoin = cell_ahead(walker, steps);
    const auto avoided = [&](Cell cell) { return cell != rejoin && crowd_.is_hazard(cell); };
    reroute(walker, steps, avoided, hazard_toll * cell_cost);
    if (crowd_.is_hazard(walker.next_cell(map_))) {
        walker.next_detour = now_ + hazard_search_every;
    }
}

} // namespace croft
