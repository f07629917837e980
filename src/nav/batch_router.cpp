#include <croft/nav/batch_router.hpp>

namespace croft {
namespace {

/// Fewer would take less time than handing them to another thread.
constexpr std::size_t queries_for_a_thread = 16;

} // namespace

void BatchRouter::for_each(std::size_t items, Threads& threads, const std::function<void(std::size_t, Router&)>& ask) {
    while (std::cmp_less(routers_.size(), threads.count())) {
        routers_.emplace_back(navigator_);
    }
    threads.for_each(items, queries_for_a_thread, [&](std::size_t item, int thread) { ask(item, routers_[thread]); });
}

void BatchRouter::find(std::span<const RouteQuery> queries, Threads& threads, std::vector<RouteAnswer>& answers) {
    answers.resize(queries.size());
    for_each(queries.size(), threads, [&](std::size_t i, Router& router) {
        answers[i].found = router.find(queries[i].from, queries[i].goal, queries[i].way, answers[i].route);
    });
}

std::vector<std::optional<Cost>> BatchRouter::distances(std::span<const RouteQuery> queries, Threads& threads) {
    std::vector<std::optional<Cost>> costs(queries.size());
    for_each(queries.size(), threads, [&](std::size_t i, Router& router) {
        costs[i] = router.distance(queries[i].from, queries[i].goal, queries[i].way);
    });
    return costs;
}

} // namespace croft
