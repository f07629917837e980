// What a crowd keeps for one lane of the map: who is due to step there, and what came of this tick's steps.
#pragma once

#include <croft/core/lanes.hpp>
#include <croft/nav/crowd.hpp>

#include <array>
#include <atomic>
#include <vector>

namespace croft {

/// When and where a walker is next to be looked at. It is only a hint, as an entry of an `Agenda` is: it may come up
/// early, or after the walker has stopped or has gone elsewhere.
struct Booking {
    /// A lane has a list for each of so many ticks, and then one of those who are held up, who come up on every tick.
    static constexpr std::uint8_t spokes = 16;
    static constexpr std::uint8_t held = spokes;

    std::uint32_t walker = 0;
    std::uint8_t lane = 0;
    std::uint8_t list = 0;

    static std::uint8_t list_for(Tick tick) { return static_cast<std::uint8_t>(tick & (spokes - 1)); }

    /// For the next step of one that is walking. It marks the walker as being of that lane.
    static Booking make(WalkerId who, detail::Walker& walker, Tick earliest) {
        static_assert(max_map_side / Lanes::rows <= UINT8_MAX + 1);
        const auto lane = static_cast<std::uint8_t>(Lanes::of(walker.cell));
        std::atomic_ref(walker.lane).store(lane, std::memory_order_relaxed);
        return {who.index, lane,
                walker.held_since >= 0 ? held : list_for(std::max(earliest, walker.ready / cell_cost))};
    }

    /// Whether a walker that has come up in a lane is walking there. If it is not, another thread may be moving it, so
    /// nothing else of it may be read.
    static bool holds(const detail::Walker& walker, int lane) {
        return std::atomic_ref(const_cast<std::uint8_t&>(walker.lane)).load(std::memory_order_relaxed) == lane &&
               walker.status == detail::Walker::Status::walking;
    }
};

/// A walker's place among those who take turns: the oldest trip is first.
struct TurnToStep {
    Tick since = 0;
    std::uint32_t walker = 0;

    friend auto operator<=>(TurnToStep, TurnToStep) = default;
};

struct alignas(64) TrafficLane {
    std::array<std::vector<std::uint32_t>, Booking::spokes + 1> lists;
    std::vector<TurnToStep> turns;

    // These are emptied at the end of each tick.
    std::vector<Crowd::Move> moves;
    std::vector<Crowd::Move> pushed_moves;
    std::vector<Crowd::Move> barrier_moves;
    std::vector<Crowd::Ending> endings;
    std::vector<WalkerId> standoffs;
    std::vector<Booking> bookings;      ///< for other lanes
    std::vector<TurnToStep> left_over;  ///< turns that reach beyond the lane
    std::vector<std::uint32_t> detours; ///< who is to look for one
};

} // namespace croft
