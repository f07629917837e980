// The order of a crowd's tick, and the start and end of trips.
#include "traffic.hpp"

namespace croft {
namespace {

/// A walker has one request at most, so none waits for more than `Crowd::longest_route_wait` ticks.
std::size_t routes_in_a_tick(std::size_t walkers) {
    return 256 + walkers / Crowd::longest_route_wait;
}

} // namespace

Traffic::Traffic(Crowd& crowd)
    : crowd_(crowd), navigator_(crowd.navigator_), map_(crowd.map_), walkers_(crowd.walkers_),
      occupant_(crowd.occupant_), now_(crowd.now_) {
    for (std::uint32_t index = 0; index < walkers_.size(); ++index) {
        if (peek(index).status == Status::walking) {
            schedule(peek(index), now_);
        }
    }
}

void Traffic::step(Threads& threads) {
    now_ = crowd_.now_;
    one_thread_ = threads.count() == 1;
    serve_routes(threads);
    held_agenda_.take(now_, due_);
    for (const std::uint32_t index : due_) {
        const Walker& walker = peek(index);
        if (walker.held_since < 0) {
            continue;
        }
        if (can_step(walker)) {
            turns_.emplace_back(walker.since, index);
        } else {
            schedule(walker, now_ + 1);
        }
    }
    take_turns();
    agenda_.take(now_, due_);
    take_free_steps(threads);
    take_turns();
}

void Traffic::take_turns() {
    std::ranges::sort(turns_);
    for (const auto& [since, index] : turns_) {
        advance(walkers_[index], 0);
    }
    turns_.clear();
}

void Traffic::serve_routes(Threads& threads) {
    const auto ask = [&](std::uint32_t index) -> std::optional<RouteQueue::Trip> {
        Walker& walker = walkers_[index];
        walker.queued = false;
        if (walker.status == Status::routing && has_arrived(walker)) {
            end_trip(walker, Found::yes);
        }
        if (walker.status != Status::routing) {
            return std::nullopt;
        }
        return RouteQueue::Trip{index, walker.cell, walker.goal, walker.gait.way, &walker.ahead};
    };
    for (const RouteQueue::Trip& trip : crowd_.routes_.serve(routes_in_a_tick(walkers_.size()), threads, ask)) {
        Walker& walker = walkers_[trip.who];
        if (trip.found != Found::yes) {
            end_trip(walker, trip.found);
            continue;
        }
        std::ranges::reverse(walker.ahead);
        walker.status = Status::walking;
        walker.checked = navigator_.barrier_revision();
        walker.ready = std::max(walker.ready, now_ * cell_cost);
        schedule(walker, now_);
    }
}

/// It has arrived if its way was `found`.
void Traffic::end_trip(Walker& walker, Found found) {
    walker.halt();
    walker.posted = found == Found::yes;
    crowd_.endings_.push_back({walker.id, walker.posted});
}

void Traffic::schedule(const Walker& walker, Tick earliest) {
    Agenda& agenda = walker.held_since >= 0 ? held_agenda_ : agenda_;
    agenda.add(walker.id.index, next_step_of(walker, earliest));
}

} // namespace croft
