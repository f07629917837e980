#include <croft/core/visitor.hpp>
#include <croft/nav/detail/route_queue.hpp>

namespace croft {

std::span<const RouteQueue::Trip> RouteQueue::serve(std::size_t most, Threads& threads,
                                                    const std::function<std::optional<Trip>(std::uint32_t)>& ask) {
    trips_.clear();
    for (; trips_.size() < most && !waiting_.empty(); waiting_.pop_front()) {
        if (const auto trip = ask(waiting_.front())) {
            trips_.push_back(*trip);
        }
    }
    if (trips_.empty()) {
        return {};
    }
    routers_.for_each(trips_.size(), threads, [this](std::size_t i, Router& router) {
        Trip& trip = trips_[i];
        trip.found = router.find(trip.from, trip.goal, trip.way, *trip.route);
    });
    for (const Trip& trip : trips_) {
        if (trip.found != Found::unreachable) {
            ++counts_.searches;
        }
        if (trip.found == Found::lost) {
            ++counts_.failed;
        }
    }
    return trips_;
}

void RouteQueue::fields(Visitor& visit) {
    visit("waiting", waiting_);
    visit("counts", counts_);
}

} // namespace croft
