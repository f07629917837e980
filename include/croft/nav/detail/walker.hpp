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

    // These are not state.
    Direction last_step = 0; ///< once it has `moved`
    WalkerId id;
    Tick moved = -1;
    Tick tried = -1;

    // Of one that is walking.
    bool is_at_link() const { return is_link(ahead.back()); }
    /// Unless it `is_at_link`.
    Cell next_neighbour() const { return cell + offsets[ahead.back()]; }
    /// Its own cell, if its next step is a link that has gone.
    Cell next_cell(const Map& map) const { return cell_after(map, cell, ahead.back()).value_or(cell); }
    /// Where its route ends, allowed or not. None if it leaves the map, or takes a link that has gone.
    std::optional<Cell> end_of_route(const Map& map) const {
        std::optional<Cell> end = cell;
        for (auto step = ahead.rbegin(); step != ahead.rend(); ++step) {
            end = cell_after(map, *end, *step);
            if (!end || !map.size().contains(*end)) {
                return std::nullopt;
            }
        }
        return end;
    }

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
    }
};

} // namespace croft::detail
