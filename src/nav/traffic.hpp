// What a crowd does in a tick: it serves routes, and has its walkers step, on every thread.
//
// Steps are taken in the lanes of core/lanes.hpp: the even ones together, and then the odd ones. A walker comes up in
// its lane only when it may step again, so the rest cost nothing. Within a lane, those who were held up go first,
// oldest trip first. Then all whose next cell is vacant step, in the order of their ids. Those with someone in the way
// then take turns, again by the age of their trips. What a turn is, stepper.hpp says.
//
// Three things are done outside the lanes. The oldest trip of all that are held up goes before them, so that nobody can
// take its turn away. Turns that do not fit in a lane, such as those at links, go after them. Last come the searches
// for detours, which look far but change only the walker's own route, and so are shared among the threads too.
#pragma once

#include "stepper.hpp"

#include <functional>

namespace croft {

/// It has no state of its own: the bookings follow from the walkers.
class Traffic {
public:
    explicit Traffic(Crowd& crowd);

    void step(Threads& threads);

private:
    using Walker = detail::Walker;

    /// What came of a request for a route.
    struct Served {
        enum class Outcome : std::uint8_t { withdrawn, set_off, arrived, unreachable, lost };

        Outcome outcome = Outcome::withdrawn;
        Booking booking{};
    };

    void serve_routes(Threads& threads);
    Served serve(WalkerId who, Stepper::Scratch& scratch);
    void book(Booking booking) { lanes_[booking.lane].lists[booking.list].push_back(booking.walker); }
    void find_busy_lanes();
    void share(Threads& threads, std::span<const int> lanes, const std::function<void(int, int)>& work) const;
    void move_oldest_first(Threads& threads);
    void take_left_over_turns();
    void look_for_detours(Threads& threads);
    void report(Threads& threads);
    void take_in(TrafficLane& lane);

    Crowd& crowd_;
    std::vector<TrafficLane> lanes_;
    TrafficLane outside_; ///< for what is done in no lane

    // Working memory.
    std::vector<Stepper::Scratch> scratch_; ///< by thread
    std::vector<std::uint32_t> walkers_;
    std::vector<Served> served_;
    std::vector<int> busy_; ///< the lanes in which someone comes up in this tick
    std::vector<int> together_;
    std::size_t load_ = 0;                ///< how many come up
    std::vector<std::size_t> first_move_; ///< by lane
};

} // namespace croft
