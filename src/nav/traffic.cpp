// The order of a crowd's tick, and the start and end of trips.
#include "traffic.hpp"

namespace croft {

Traffic::Traffic(Crowd& crowd)
    : crowd_(crowd), navigator_(crowd.navigator_), map_(crowd.map_), walkers_(crowd.walkers_),
      occupant_(crowd.occupant_), now_(crowd.now_), routers_(navigator_), router_(navigator_) {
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
    crowd_.requests_.take(due_);
    std::erase_if(due_, [&](std::uint32_t index) { return peek(index).status != Status::routing; });
    std::vector<Found> found(due_.size(), Found::yes);
    routers_.for_each(due_.size(), threads, [&](std::size_t i, Router& router) {
        Walker& walker = walkers_[due_[i]];
        if (!has_arrived(walker)) {
            found[i] = router.find(walker.cell, walker.goal, walker.gait.way, walker.ahead);
        }
    });
    for (std::size_t i = 0; i < due_.size(); ++i) {
        Walker& walker = walkers_[due_[i]];
        if (found[i] == Found::lost) {
            ++crowd_.counts_.failed;
        }
        if (found[i] != Found::unreachable) {
            ++crowd_.counts_.searches;
        }
        if (found[i] != Found::yes || walker.ahead.empty()) {
            end_trip(walker, found[i]);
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
