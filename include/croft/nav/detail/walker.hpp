// All that a crowd keeps for one walker.
#pragma once

#include <croft/core/error.hpp>
#include <croft/nav/detail/steps_ahead.hpp>
#include <croft/nav/gait.hpp>

namespace croft::detail {

/// Two cache lines, of which most steps need only the first. What `fields` does not list is not state.
struct alignas(64) Walker {
    enum class Status : std::uint8_t { gone, idle, routing, walking };

    Cell cell{};
    Gait gait{};
    Status status = Status::gone;
    bool barred = false;     ///< held up by someone who cannot be moved
    Direction last_step = 0; ///< once it has `moved`
    std::uint8_t lane = 0;   ///< in which its next step is booked
    Cost ready = 0;          ///< when it may step again, in ticks times `cell_cost`
    Tick moved = -1;
    Tick held_since = -1;
    StepsAhead ahead{};

    Goal goal{};
    Tick since = 0;           ///< when the trip began
    std::int64_t checked = 0; ///< the barrier revision at which the route was last known to be clear
    Tick next_detour = 0;
    Tick tried = -1;
    WalkerId id{};
    bool pinned = false;
    bool posted = false; ///< idle at its goal, and would rather stay in touch with it
    std::uint8_t detours = 0;
    bool put_off = false; ///< its turn in this tick is left until the lanes have finished

    bool has_arrived(const Map& map) const {
        return steps_between(cell, goal.cell) <= 1 && goal.met_at(cell, map, gait.way);
    }

    // Of one that is walking.
    bool is_at_link() const { return is_link(ahead.next()); }
    /// Unless it `is_at_link`.
    Cell next_neighbour() const { return cell + offsets[ahead.next()]; }
    /// Its own cell, if its next step is a link that has gone.
    Cell next_cell(const Map& map) const { return cell_after(map, cell, ahead.next()).value_or(cell); }
    /// Where its route ends, allowed or not. None if it leaves the map, or takes a link that has gone.
    std::optional<Cell> end_of_route(const Map& map) const {
        std::optional<Cell> end = cell;
        for (std::size_t i = 0; i < ahead.size(); ++i) {
            end = cell_after(map, *end, ahead[i]);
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

    void arrive() {
        halt();
        posted = true;
    }

    /// They are saved as a list, with the next step last.
    void visit_steps(auto& visit) {
        Route steps(ahead.size());
        for (std::size_t i = 0; i < steps.size(); ++i) {
            steps[i] = ahead[steps.size() - 1 - i];
        }
        visit("ahead", steps);
        if (visit.loading()) {
            ahead.clear();
            for (const Direction step : steps) {
                require(step < first_link_step + max_links_at_a_cell,
                        "a route has a step that is no direction and no link");
                ahead.push(step);
            }
        }
    }

    void fields(auto& visit) {
        visit("cell", cell);
        visit("gait", gait);
        visit("phase", status);
        visit("pinned", pinned);
        visit("posted", posted);
        visit("barred", barred);
        visit_steps(visit);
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
