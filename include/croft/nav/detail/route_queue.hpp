// Spreads requests for routes over ticks, first come first served.
//
// A request is charged by its straight distance and by whether it needs the hierarchy, so which are served on a tick
// never depends on the clock, on threads or on caches. Once many have asked for one place, they share a search; the
// count of who asked is state.
#pragma once

#include <croft/core/threads.hpp>
#include <croft/nav/router.hpp>

#include <deque>
#include <map>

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
        std::int64_t shared = 0;   ///< those of them that could use a shared search
        std::int64_t failed = 0;   ///< those of them that found nothing

        void fields(auto& visit) {
            visit("searches", searches);
            visit("shared", shared);
            visit("failed", failed);
        }
    };

    struct Budget {
        std::int64_t cells = 0; ///< of straight distance
        std::size_t long_searches = 0;
    };

    explicit RouteQueue(const Navigator& navigator) : navigator_(navigator) {}

    void add(std::uint32_t who) { waiting_.push_back(who); }
    const std::deque<std::uint32_t>& waiting() const { return waiting_; }
    std::size_t size() const { return waiting_.size(); }
    const Counts& counts() const { return counts_; }

    /// Answers requests until either part of the budget is spent. `ask` gives each one's trip as it is now, or none
    /// if it is no longer wanted. The answers are valid until the next call.
    std::span<const Trip> serve(Budget budget, Threads& threads,
                                const std::function<std::optional<Trip>(std::uint32_t)>& ask);
    /// For searches made on the caller's thread.
    Router& router() { return routers_.front(); }

    void fields(Visitor& visit);

private:
    using Place = std::pair<Cell, Way>;
    /// Trips that one thread answers in turn.
    struct Share {
        std::unique_ptr<SharedRoute> search;
        std::vector<std::size_t> trips;
    };

    void forget_stale_demand();
    void assign(std::size_t trip);
    std::size_t answer(std::int64_t cells, Threads& threads);

    const Navigator& navigator_;
    std::deque<std::uint32_t> waiting_;
    std::map<Place, int> demand_;
    std::int64_t demand_revision_ = 0;
    int demand_age_ = 0;
    Counts counts_;

    std::map<Place, Share> shares_;
    std::vector<Router> routers_;
    std::vector<Trip> trips_;
    std::vector<std::size_t> alone_;
    std::vector<Share*> together_;
};

} // namespace croft
