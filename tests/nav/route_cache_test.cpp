// An answer depends on the map and the query alone.
#include "../../src/nav/vectors.hpp"
#include "landscapes.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

/// Wider than a top block, and no whole number of chunks.
constexpr Size wide_map{531, 75};
constexpr Size large_map{563, 537};

/// All that a router says of one query.
struct Reply {
    RouteAnswer answer;
    std::optional<Cost> distance;
    std::optional<Cell> nearest;
    std::size_t long_searches = 0;
};

Reply reply_to(const RouteQuery& query, const Navigator& navigator, Router& router) {
    Reply reply;
    const std::size_t searches_before = router.long_searches();
    reply.answer.found = router.find(query.from, query.goal, query.way, reply.answer.route);
    reply.distance = router.distance(query.from, query.goal, query.way);
    SomeCells targets;
    Random random(pack(query.goal.cell));
    for (int tried = 0; tried < 4; ++tried) {
        const Cell cell = any_land_cell(random, navigator.map());
        if (navigator.reachable(query.from, {cell}, query.way)) {
            targets.cells.insert(cell);
        }
    }
    if (!targets.cells.empty()) {
        reply.nearest = router.nearest(query.from, query.way, targets);
    }
    reply.long_searches = router.long_searches() - searches_before;
    return reply;
}

std::vector<Reply> replies_to(std::span<const RouteQuery> queries, const Navigator& navigator, int thread_count = 1) {
    std::vector<Reply> replies(queries.size());
    Threads threads(thread_count);
    BatchRouter(navigator).for_each(queries.size(), threads, [&](std::size_t i, Router& router) {
        replies[i] = reply_to(queries[i], navigator, router);
    });
    return replies;
}

std::vector<Reply> prepared_replies_to(std::span<const RouteQuery> queries, const Map& map) {
    const Navigator navigator(map);
    navigator.prepare(Way::colonist);
    return replies_to(queries, navigator);
}

void expect_same_replies(std::span<const Reply> replies, std::span<const Reply> expected) {
    EXPECT_GT(std::ranges::count_if(expected, [](const Reply& reply) { return reply.long_searches > 0; }), 0);
    for (std::size_t i = 0; i < replies.size(); ++i) {
        SCOPED_TRACE(testing::Message() << "query " << i);
        ASSERT_EQ(replies[i].answer.found, expected[i].answer.found);
        ASSERT_EQ(replies[i].answer.route, expected[i].answer.route);
        ASSERT_EQ(replies[i].distance, expected[i].distance);
        ASSERT_EQ(replies[i].nearest, expected[i].nearest);
        ASSERT_EQ(replies[i].long_searches, expected[i].long_searches);
    }
}

void compare_cold_and_warm(Landscape landscape, Size size) {
    Random random(1);
    const Navigator navigator(make_landscape(landscape, size, random));
    const auto queries = any_queries(random, navigator.map(), 30);
    const auto expected = prepared_replies_to(queries, navigator.map());
    for (int round = 0; round < 4; ++round) {
        SCOPED_TRACE(testing::Message() << "round " << round);
        expect_same_replies(replies_to(queries, navigator), expected);
        replies_to(any_queries(random, navigator.map(), 40), navigator);
    }
}

void compare_after_edits(Landscape landscape, Size size) {
    Random random(2);
    Navigator navigator(make_landscape(landscape, size, random));
    Map& map = navigator.map();
    navigator.prepare(Way::colonist);
    for (int round = 0; round < 3; ++round) {
        SCOPED_TRACE(testing::Message() << "round " << round);
        for (int edit = 0; edit < 12; ++edit) {
            edit_at_random(map, random, round > 0);
            if (!map.links().empty()) {
                edit_link_at_random(map, random);
            }
        }
        navigator.update();
        const auto queries = any_queries(random, map, 30);
        expect_same_replies(replies_to(queries, navigator), prepared_replies_to(queries, map));
    }
}

void compare_on_threads(Landscape landscape, Size size) {
    Random random(3);
    const Navigator navigator(make_landscape(landscape, size, random));
    const auto queries = any_queries(random, navigator.map(), 120);
    expect_same_replies(replies_to(queries, navigator, 4), prepared_replies_to(queries, navigator.map()));
}

using RouteCache = testing::TestWithParam<Landscape>;
using LongRouteCache = testing::TestWithParam<Landscape>;

TEST_P(RouteCache, ChangesNoAnswerAsItWarms) {
    compare_cold_and_warm(GetParam(), wide_map);
}

TEST_P(LongRouteCache, ChangesNoAnswerAsItWarms) {
    compare_cold_and_warm(GetParam(), large_map);
}

TEST_P(RouteCache, ChangesNoAnswerWhenEditsOutdatePartOfIt) {
    compare_after_edits(GetParam(), wide_map);
}

TEST_P(LongRouteCache, ChangesNoAnswerWhenEditsOutdatePartOfIt) {
    compare_after_edits(GetParam(), large_map);
}

TEST_P(RouteCache, ChangesNoAnswerWhenThreadsFillItAtOnce) {
    compare_on_threads(GetParam(), wide_map);
}

TEST_P(LongRouteCache, ChangesNoAnswerWhenThreadsFillItAtOnce) {
    compare_on_threads(GetParam(), large_map);
}

TEST_P(RouteCache, GivesTheSameAnswersWithNarrowVectors) {
    Random random(4);
    const Map map = make_landscape(GetParam(), wide_map, random);
    const auto queries = any_queries(random, map, 100);
    const auto expected = prepared_replies_to(queries, map);
    wide_vectors_allowed = false;
    const auto narrow = prepared_replies_to(queries, map);
    wide_vectors_allowed = true;
    expect_same_replies(narrow, expected);
}

INSTANTIATE_TEST_SUITE_P(, RouteCache, testing::ValuesIn(all_landscapes), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, LongRouteCache, testing::ValuesIn(all_landscapes), testing::PrintToStringParamName());

} // namespace
} // namespace croft
