#include <croft/scenario/moving_ai.hpp>

#include <support/colony.hpp>

#include <cmath>
#include <filesystem>

namespace croft {
namespace {

TEST(MovingAi, ReadsFilesAsTheyArePublished) {
    const Scratch scratch;
    const auto layout = or_throw(read_moving_ai_map(
        scratch.write("a.map", "\xef\xbb\xbftype octile\r\nheight 2\r\nWidth  3 \r\nmap\r\n.GS\r\n@OT\r\n\r\n")));
    EXPECT_EQ(layout.size, (Size{3, 2}));
    EXPECT_EQ(layout.letters, "...RRR");
    for (const char* text :
         {"version 1\n0\tmaps/a.map\t3\t2\t0\t1\t2\t0\t2.5\n\n", "Version 1.0\r\n0 old maps/b.map 3 2 0 1 2 0 2.50"}) {
        const auto queries = or_throw(read_moving_ai_queries(scratch.write("a.scen", text), layout.size));
        ASSERT_EQ(queries.size(), 1U);
        EXPECT_EQ(queries[0].from, (Cell{0, 1}));
        EXPECT_EQ(queries[0].to, (Cell{2, 0}));
        EXPECT_EQ(queries[0].published_length, 2.5);
    }
}

TEST(MovingAi, NamesTheLineAndCauseOfBadInput) {
    const Scratch scratch;
    const std::string head = "type octile\nheight 2\nwidth 3\nmap\n";
    for (const auto& [text, fault] :
         {std::pair{head + "...\n..\n", ":6: this row has 2 cells, but the width is 3"},
          {head + "...\n", ":5: the file ends after 1 row"},
          {head + "...\n...\n...", ":7: there are more rows"},
          {head + "...\n.x.", ":6: unknown letter \"x\" in column 2"},
          {"type octile\nheight 99999999999", ":2: the height must be from 1 to the limit of 8192"},
          {"", ":1: a map begins with"}}) {
        EXPECT_TRUE(mentions(read_moving_ai_map(scratch.write("a.map", text)).error().text(), fault));
    }
    for (const auto& [row, fault] : {std::pair{"0 a 3 2 0 0 1 1", ":3: a row is"},
                                     {"0 a 3 2 0 0 1 y 1", ":3: y1 must be a whole number from 0, not \"y\""},
                                     {"0 a 3 2 0 0 3 1 1", ":3: the cell [3, 1] is off the map"},
                                     {"0 a 3 2 0 0 1 1 inf", ":3: the length must be a number"},
                                     {"0 a 4 2 0 0 1 1 1", ":3: this row is for a map of 4 by 2"}}) {
        EXPECT_TRUE(mentions(
            read_moving_ai_queries(scratch.write("a.scen", concat("version 1\n\n", row)), Size{3, 2}).error().text(),
            fault));
    }
}

double length_of(const Route& route) {
    return static_cast<double>(route.size()) +
           static_cast<double>(std::ranges::count_if(route, is_diagonal)) * (std::sqrt(2) - 1);
}

void hold_to_published_lengths(const std::string& path, std::size_t route_every, std::size_t exact_every) {
    SCOPED_TRACE(path);
    const auto world =
        or_throw(World::create({.rules = {basics_rule()}, .layout = or_throw(read_moving_ai_map(path))}));
    const auto queries = or_throw(read_moving_ai_queries(path + ".scen", world->size()));
    Router router(world->navigator());
    Route route;
    std::vector<Cell> cells;
    double total = 0;
    int count = 0;
    for (std::size_t i = 0; i < queries.size(); i += route_every) {
        const auto [from, to, published, line] = queries[i];
        if (router.find(from, {to}, Way::colonist, route) != Found::yes || from == to) {
            ASSERT_EQ(published, 0) << "line " << line;
            continue;
        }
        list_cells(from, route, cells);
        ASSERT_TRUE(cost_of(world->map(), Way::colonist, from, route) && cells.back() == to) << i;
        ASSERT_LE(length_of(route), 1.1 * published) << i;
        total += length_of(route) / published;
        ++count;
        if (i % exact_every == 0) {
            router.find_exact(from, to, Way::colonist, route);
            ASSERT_NEAR(length_of(route), published, 0.0051 + 1e-5 * published) << i;
        }
    }
    EXPECT_LE(total / count, 1.02);
}

void hold_public_maps(std::size_t route_every, std::size_t exact_every) {
    const char* folder = std::getenv("CROFT_MAPS");
    std::error_code absent;
    const std::filesystem::directory_iterator files(folder != nullptr ? folder : CROFT_SOURCE_DIR "/../shared/maps",
                                                    absent);
    if (absent) {
        GTEST_SKIP() << "there are no public maps: set CROFT_MAPS to a folder of Moving AI .map and .map.scen files";
    }
    for (const auto& file : files) {
        if (file.path().extension() == ".map") {
            hold_to_published_lengths(file.path(), route_every, exact_every);
        }
    }
}

TEST(PublicMaps, ASampleOfQueriesHasThePublishedLengths) {
    hold_public_maps(10, 200);
}

TEST(LongPublicMaps, EveryRouteKeepsTheBoundsAndATenthAreFoundExactly) {
    hold_public_maps(1, 10);
}

} // namespace
} // namespace croft
