// Spreads a burst of requests for routes over a few ticks, first come first served. Which are served on a tick never
// depends on the clock, on threads or on caches.
#pragma once

#include <croft/nav/batch_router.hpp>

#include <deque>

namespace croft {

class RouteQueue {
public:
    struct Trip {
        std::uint32_t who = 0;
        Cell from;
        Goal goal;
        Way way = Way::colonist;
        Route* route = nullptr; ///< where the answer goes
        Found found = Found::unreachable;
    };

    struct Counts {
        std::int64_t searches = 0; ///< routes worked out, by any means
        std::int64_t failed = 0;   ///< those of them that found nothing

        void fields(auto& visit) {
            visit("searches", searches);
            visit("failed", failed);
        }
    };

    explicit RouteQueue(const Navigator& navigator) : routers_(navigator), router_(navigator) {}

    void add(std::uint32_t who) { waiting_.push_back(who); }
    const std::deque<std::uint32_t>& waiting() const { return waiting_; }
    std::size_t size() const { return waiting_.size(); }
    const Counts& counts() const { return counts_; }

    /// Answers the first requests, up to `most`. `ask` gives each one's trip as it is now, or none if it is no longer
    /// wanted. The answers are valid until the next call.
    std::span<const Trip> serve(std::size_t most, Threads& threads,
                                const std::function<std::optional<Trip>(std::uint32_t)>& ask);
    /// For searches made on the caller's thread.
    Router& router() { return router_; }

    void fields(Visitor& visit);

private:
    std::deque<std::uint32_t> waiting_;
    Counts counts_;

    BatchRouter routers_;
    Router router_;
    std::vector<Trip> trips_;
};

} // namespace croft
