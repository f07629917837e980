// All that a crowd keeps for one walker.
#pragma once

#include <croft/nav/gait.hpp>
#include <croft/nav/route.hpp>

namespace croft::detail {

/// Two cache lines.
struct alignas(64) Walker {
    enum class Status : std::uint8_t { gone, idle, routing, walking };

    Cell cell;
    Gait gait;
    Status status = Status::gone;
    bool pinned = false;
    bool posted = false; ///< idle at its goal, and would rather stay in touch with it
    bool barred = false; ///< held up by someone who cannot be moved
    Route ahead;         ///< the next step last
    Cost ready = 0;      ///< when it may step again, in ticks times `cell_cost`
    Goal goal;
    Tick since = 0; ///< when the trip began
    Tick held_since = -1;
    std::int64_t checked = 0; ///< the barrier revision at which the route was last known to be clear
    Tick next_detour = 0;
    std::uint8_t detours = 0;
    bool queued = false;

    // These are not state.
    Direction last_step = 0; ///< once it has `moved`
    WalkerId id;
    Tick moved = -1;
    Tick tried = -1;

    /// Of one that is walking.
    Cell next_cell() const { return cell + offsets[ahead.back()]; }

    /// Ends its trip, if it is on one.
    void halt() {
        status = Status::idle;
        ahead.clear();
        held_since = -1;
        barred = false;
        posted = false;
    }

    void fields(auto& visit) {
        visit("cell", cell);
        visit("gait", gait);
        visit("phase", status);
        visit("pinned", pinned);
        visit("posted", posted);
        visit("barred", barred);
        visit("ahead", ahead);
        visit("ready", ready);
        visit("goal", goal);
        visit("since", since);
        visit("held_since", held_since);
        visit("checked", checked);
        visit("next_detour", next_detour);
        visit("detours", detours);
        visit("queued", queued);
    }
};

} // namespace croft::detail
