#include <croft/core/visitor.hpp>
#include <croft/nav/detail/route_queue.hpp>

namespace croft {
namespace {

constexpr int least_charge = 8;
/// A shared search has no goal to aim at, and costs about as much as this many that have.
constexpr int worth_sharing = 8;
constexpr int demand_lasts = 1024;
constexpr std::size_t most_shared_bytes = std::size_t{64} << 20;
/// The distance that is worth handing to another thread.
constexpr std::int64_t thread_charge = 1024;

} // namespace

std::span<const RouteQueue::Trip> RouteQueue::serve(Budget budget, Threads& threads,
                                                    const std::function<std::optional<Trip>(std::uint32_t)>& ask) {
    while (std::cmp_less(routers_.size(), threads.count())) {
        routers_.emplace_back(navigator_);
    }
    forget_stale_demand();
    trips_.clear();
    // In rounds, each of which is too small to overspend.
    for (const std::size_t enough = budget.long_searches / 4;
         budget.cells > 0 && budget.long_searches > enough && !waiting_.empty();) {
        alone_.clear();
        together_.clear();
        std::int64_t spent = 0;
        for (const std::size_t end = trips_.size() + budget.long_searches;
             spent < budget.cells && trips_.size() < end && !waiting_.empty(); waiting_.pop_front()) {
            if (const auto trip = ask(waiting_.front())) {
                spent += least_charge + steps_between(trip->from, trip->goal.cell);
                trips_.push_back(*trip);
                assign(trips_.size() - 1);
            }
        }
        budget.cells -= spent;
        if (spent > 0) {
            budget.long_searches -= std::min(answer(spent, threads), budget.long_searches);
        }
    }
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

/// Works out the routes that have been assigned. Gives the number of long searches that took.
std::size_t RouteQueue::answer(std::int64_t cells, Threads& threads) {
    const std::size_t before = long_searches(routers_);
    const std::size_t items = together_.size() + alone_.size();
    threads.for_each(items, 1 + items * thread_charge / cells, [&](std::size_t item, int thread) {
        if (item >= together_.size()) {
            Trip& trip = trips_[alone_[item - together_.size()]];
            trip.found = routers_[thread].find(trip.from, trip.goal, trip.way, *trip.route);
            return;
        }
        for (const std::size_t index : std::exchange(together_[item]->trips, {})) {
            Trip& trip = trips_[index];
            trip.found = routers_[thread].find_shared(trip.from, trip.goal.cell, *together_[item]->search, *trip.route);
        }
    });
    return long_searches(routers_) - before;
}

void RouteQueue::assign(std::size_t trip) {
    const Trip& asked = trips_[trip];
    const auto hub = SharedRoute::hub_for(navigator_.map(), asked.from, asked.goal.cell, asked.way);
    if (!hub || !navigator_.reachable(asked.from, asked.goal, asked.way) ||
        ++demand_[{*hub, asked.way}] < worth_sharing) {
        alone_.push_back(trip);
        return;
    }
    Share& share = shares_[{*hub, asked.way}];
    if (!share.search) {
        share.search = std::make_unique<SharedRoute>(navigator_, *hub, asked.way);
    }
    if (share.trips.empty()) {
        together_.push_back(&share);
    }
    share.trips.push_back(trip);
    ++counts_.shared;
}

void RouteQueue::forget_stale_demand() {
    ++demand_age_;
    if (demand_revision_ != navigator_.revision() || demand_age_ >= demand_lasts) {
        demand_revision_ = navigator_.revision();
        demand_age_ = 0;
        demand_.clear();
        shares_.clear();
    }
    if (!trips_.empty()) {
        std::size_t bytes = 0;
        std::erase_if(shares_, [&](const auto& entry) {
            bytes += entry.second.search->bytes();
            return bytes > most_shared_bytes;
        });
    }
}

void RouteQueue::fields(Visitor& visit) {
    visit("waiting", waiting_);
    visit("demand", demand_);
    visit("demand_revision", demand_revision_);
    visit("demand_age", demand_age_);
    visit("counts", counts_);
    if (visit.loading()) {
        shares_.clear();
    }
}

} // namespace croft
