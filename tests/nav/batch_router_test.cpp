#include "landscapes.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

TEST(BatchRouter, AnswersAsALoneRouterDoesOnAnyThreads) {
    Random random(1);
    const Map map = make_landscape(Landscape::mixed, {210, 150}, random);
    const Navigator lone_navigator(map);
    Router lone(lone_navigator);
    for (const int thread_count : {1, 3}) {
        const Navigator navigator(map);
        BatchRouter batch(navigator);
        Threads threads(thread_count);
        std::vector<RouteAnswer> answers;
        for (const int count : {200, 30, 0}) {
            std::vector<RouteQuery> queries = any_queries(random, map, count);
            std::vector<RouteAnswer> lone_answers;
            std::vector<std::optional<Cost>> lone_distances;
            for (RouteQuery& query : queries) {
                query.way = all_ways[random.below(static_cast<int>(all_ways.size()))];
                RouteAnswer& answer = lone_answers.emplace_back();
                answer.found = lone.find(query.from, query.goal, query.way, answer.route);
                lone_distances.push_back(lone.distance(query.from, query.goal, query.way));
            }
            batch.find(queries, threads, answers);
            EXPECT_TRUE(answers == lone_answers);
            EXPECT_EQ(batch.distances(queries, threads), lone_distances);
        }
    }
}

} // namespace
} // namespace croft
