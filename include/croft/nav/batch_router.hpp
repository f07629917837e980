// Answers many queries at once, on all threads. Each answer is the one that a Router gives alone.
#pragma once

#include <croft/core/threads.hpp>
#include <croft/nav/router.hpp>

namespace croft {

struct RouteQuery {
    Cell from{};
    Goal goal{};
    Way way = Way::colonist;
};

struct RouteAnswer {
    Found found = Found::unreachable;
    Route route{};

    friend bool operator==(const RouteAnswer&, const RouteAnswer&) = default;
};

/// Like a Router, it is only working memory.
class BatchRouter {
public:
    explicit BatchRouter(const Navigator& navigator) : navigator_(navigator) {}

    /// Gives `answers` one for each query, in order. Passing the same list again reuses the memory of its routes.
    void find(std::span<const RouteQuery> queries, Threads& threads, std::vector<RouteAnswer>& answers);
    /// The `Router::distance` of each query, in order.
    std::vector<std::optional<Cost>> distances(std::span<const RouteQuery> queries, Threads& threads);
    /// Calls `ask(item, router)` for each item below `items`, with a router that no other thread is using.
    void for_each(std::size_t items, Threads& threads, const std::function<void(std::size_t, Router&)>& ask);

private:
    const Navigator& navigator_;
    std::vector<Router> routers_; ///< by thread
};

} // namespace croft
