// What a faction is sent of its rivals, and of things of several cells.
#include "connection.hpp"

#include <croft/view/figures_in.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

/// The colony has something of every sort that is secret, all to the right of x = 9. The reds have one worker.
constexpr std::string_view rivals = R"(map.size = [30, 12]
    faction.reds = {}
    spawn = [{ kind = "colonist", at = [1, 1], name = "Red", faction = "reds" },
             { kind = "colonist", at = [12, 1], name = "Ann" },
             { kind = "colonist", at = [13, 9], name = "Bo" },
             { kind = "iron", count = 7, holder = "Bo" },
             { kind = "meal", count = 23, at = [20, 5], name = "Hoard" },
             { kind = "workbench", at = [15, 8] },
             { kind = "tree", at = [28, 1], name = "Oak" }]
    order = [{ do = "move", who = "Bo", to = [13, 9] },
             { do = "stockpile", area = [20, 5, 21, 5] },
             { do = "chop", at = [28, 1] },
             { do = "build", kind = "wall", at = [18, 10] }])";

class Rivals : public testing::Test {
protected:
    Rivals() {
        colony.run(5);
        source.emplace(colony.world());
    }
    Scene seen_by(std::string_view faction, Look look = {}) {
        ViewConnection connection(*source, colony.world().content().find_faction(faction));
        look.area = colony.world().size().area();
        connection.viewer.look(look);
        connection.update(Viewer::Depth::exact);
        return std::move(connection.scene);
    }
    static Tally counts_in(const Scene& scene) {
        Tally counts;
        const auto add = [&](const SeenThing& thing, Cell) { counts[scene.content()[thing.kind].name] += thing.count; };
        scene.each_over(scene.area(), add);
        for (const SeenCreature& creature : scene.creatures()) {
            ++counts[scene.content()[creature.kind].name];
            for (const SeenThing& item : creature.load) {
                add(item, creature.cell);
            }
        }
        return counts;
    }

    Colony colony{quiet(rivals)};
    std::optional<ViewSource> source;
};

TEST_F(Rivals, SeeCreaturesAndBuildingsButNoItemsSitesOrMarks) {
    const Scene own = seen_by("colony");
    const Scene rival = seen_by("reds");
    EXPECT_EQ(counts_in(own),
              (Tally{{"blueprint", 1}, {"colonist", 3}, {"iron", 7}, {"meal", 23}, {"tree", 1}, {"workbench", 1}}));
    EXPECT_EQ(counts_in(rival), (Tally{{"colonist", 3}, {"tree", 1}, {"workbench", 1}}));
    for (const Cell cell : {Cell{20, 5}, Cell{28, 1}}) {
        EXPECT_NE(own.at(cell)->marks, 0U);
        EXPECT_EQ(rival.at(cell)->marks, 0U);
    }
    EXPECT_TRUE(rival.at({15, 8})->things.at(0).owner == first_faction);
    EXPECT_TRUE(own.creature(colony.named("Bo"))->doing.controlled);
    EXPECT_FALSE(rival.creature(colony.named("Bo"))->doing.controlled);
}

TEST_F(Rivals, HaveTheirOwnFiguresPeopleAndHome) {
    const Scene own = seen_by("colony", {.people = 9});
    const Scene rival = seen_by("reds", {.people = 9});
    EXPECT_EQ(own.figure("stocked meal"), 23);
    for (const char* name : {"stocked meal", "counts meal", "counts iron", "counts blueprint"}) {
        EXPECT_FALSE(rival.figures.contains(name)) << name;
    }
    EXPECT_EQ(own.figure(FigureNames::workers), 2);
    EXPECT_EQ(rival.figure(FigureNames::workers), 1);
    ASSERT_EQ(rival.people.size(), 1U);
    EXPECT_EQ(rival.people[0].name, "Red");
    EXPECT_EQ(rival.welcome().home, (Cell{1, 1}));
}

TEST_F(Rivals, AreToldNoReasons) {
    const ThingId ann = colony.named("Ann");
    const Inspection own = seen_by("colony", {.selected = ann}).inspection;
    EXPECT_FALSE(own.why.empty() || own.steps.empty() || own.sketch.lines.empty());
    const Inspection rival = seen_by("reds", {.selected = ann}).inspection;
    EXPECT_TRUE(rival.id == ann);
    EXPECT_TRUE(rival.why.empty() && rival.steps.empty() && rival.components.empty() && rival.sketch.lines.empty() &&
                rival.things.at(0).gauges.empty());
    EXPECT_EQ(seen_by("reds", {.selected = colony.named("Bo")}).inspection.things.size(), 1U);
    EXPECT_FALSE(seen_by("reds", {.selected = colony.named("Hoard")}).inspection.id);
    EXPECT_FALSE(mentions(seen_by("reds", {.selected = colony.named("Oak")}).inspection.why, "Ann"));
    for (const Cell cell : {Cell{20, 5}, Cell{28, 1}}) {
        EXPECT_NE(seen_by("colony", {.cursor = cell}).text(FigureNames::cursor), "");
        EXPECT_EQ(seen_by("reds", {.cursor = cell}).text(FigureNames::cursor), "");
    }
}

TEST_F(Rivals, LearnNothingFromOverlaysOrPreviews) {
    const auto touches = [](const Sketch& sketch, Cell cell) {
        const auto is_there = [&](const Sketch::Mark& mark) { return mark.from == cell || mark.to == cell; };
        return std::ranges::any_of(sketch.lines, is_there) || std::ranges::any_of(sketch.boxes, is_there);
    };
    const Cell ann = colony.things().cell(colony.named("Ann"));
    for (const auto& [overlay, secret] : {std::pair{"paths", ann},
                                          {"claims", Cell{28, 1}},
                                          {"nearest", Cell{20, 5}},
                                          {"simulated things", Cell{20, 5}}}) {
        const Look look{.cursor = Cell{20, 6}, .overlay = overlay};
        EXPECT_TRUE(touches(seen_by("colony", look).overlay, secret)) << overlay;
        EXPECT_FALSE(touches(seen_by("reds", look).overlay, secret)) << overlay;
    }
    const Look reach{.preview = R"({ do = "grab", who = "Bo", aim = [13, 9], faction = "colony" })"};
    colony.order(R"(do = "spawn", kind = "iron", at = [14, 9])");
    EXPECT_TRUE(seen_by("colony", reach).preview.target);
    EXPECT_FALSE(seen_by("reds", reach).preview.target);
    EXPECT_TRUE(std::ranges::contains(seen_by("reds").overlay_names, "colonist zones"));
}

TEST_F(Rivals, HearOnlyTheirOwnEventsAndEveryones) {
    colony.order(R"(do = "damage", at = [13, 9], amount = 100)");
    EXPECT_TRUE(std::ranges::contains(seen_by("colony").events, "death", &Event::kind));
    EXPECT_FALSE(std::ranges::contains(seen_by("reds").events, "death", &Event::kind));
}

TEST(LargeThings, AreSentOnceWhereverTheViewCutsThem) {
    Colony colony(quiet(R"(map.size = [12, 12]
        thing.engine = { size = [2, 3], health = 50 }
        spawn = [{ kind = "engine", at = [4, 4], turn = 1 }])"));
    const Area whole{{4, 4}, {6, 5}};
    ViewSource source(colony.world());
    ViewConnection connection(source);
    const auto health_seen_over = [&](Area area) {
        std::vector<int> seen;
        connection.scene.each_over(area, [&](const SeenThing& thing, Cell) {
            EXPECT_TRUE(thing.footprint && thing.footprint->area == whole && thing.footprint->turn == 1);
            seen.push_back(thing.health);
        });
        return seen;
    };
    int health = 50;
    for (const Cell corner : {Cell{0, 0}, {5, 5}, {6, 4}, {5, 0}, {2, 5}, {0, 0}, {6, 5}}) {
        const Area view{corner, {11, 11}};
        connection.viewer.look({.area = view});
        connection.update(Viewer::Depth::motion);
        EXPECT_EQ(health_seen_over(view), std::vector{health}) << to_text(corner);
        colony.things().damage(colony.all("engine").at(0), 1);
        colony.world().settle();
        connection.update(Viewer::Depth::exact);
        EXPECT_EQ(health_seen_over(Area::of(whole.max)), std::vector{--health}) << to_text(corner);
        EXPECT_EQ(figures_in(colony.world(), view).size(), 1U);
    }
}

} // namespace
} // namespace croft
