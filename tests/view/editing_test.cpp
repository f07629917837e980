// Right-click choices, settings, undo and stamped plans, as a remote player has them.
#include "watched_colony.hpp"

#include <croft/view/gesture.hpp>
#include <croft/view/stamp.hpp>
#include <croft/view/undo.hpp>

#include <set>

namespace croft {
namespace {

Keys choices_at(WatchedColony& watched, Cell cell) {
    watched.look.asked = cell;
    const Scene& scene = watched.see();
    Keys all;
    for (const SeenChoice& choice : scene.choices.all) {
        all.push_back(words_for(scene.presentation(), choice));
    }
    return all;
}

TEST(RightClick, OffersWhatFitsWithDoingItNowFirst) {
    WatchedColony watched(quiet(R"(map.size = [12, 5]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "colonist", at = [9, 0], name = "Bo" },
                 { kind = "tree", at = [8, 3] }, { kind = "log", at = [3, 3] }, { kind = "wolf", at = [5, 4] }])"));
    EXPECT_EQ(choices_at(watched, {8, 3}), (Keys{"Bo: fell the tree now", "Mark it to be felled"}));
    EXPECT_EQ(choices_at(watched, {3, 3}), Keys{"Forbid"});
    EXPECT_EQ(choices_at(watched, {6, 1}), Keys{});
    watched.look.asker = watched.colony.named("Ann");
    EXPECT_EQ(choices_at(watched, {8, 3}).front(), "Ann: fell the tree now");
    EXPECT_EQ(choices_at(watched, {5, 4}).front(), "Attack the wolf");
    EXPECT_EQ(choices_at(watched, {6, 1}).front(), "Go here and hold the position");
}

TEST(RightClick, AnOrderForAGroupIsAimedAtTheCell) {
    WatchedColony watched(quiet(R"(map.size = [9, 1]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }])"));
    const ThingId ann = watched.colony.named("Ann");
    for (const auto& [verb, cell] : {std::pair{"send", Cell{7, 0}}, {"hold", Cell{3, 0}}}) {
        watched.colony.order(
            Gesture{.pawns = {ann}, .cell = cell}.as_order(*find_form(watched.see().welcome().forms, verb)));
        watched.colony.run(60);
        EXPECT_EQ(watched.colony.things().cell(ann), cell);
    }
}

TEST(ANewName, ReachesThoseWhoHaveItsCreatureInView) {
    WatchedColony watched(quiet(R"(map.size = [1, 1]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }])"));
    watched.see();
    watched.colony.order(R"(do = "rename", who = "Ann", to = "Bo")");
    EXPECT_EQ(watched.see().creatures().front().name, "Bo");
}

TEST(APeasantsCursor, SaysWhatAClickWouldDo) {
    WatchedColony watched(quiet(R"(map.size = [5, 1]
        spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "tree", at = [3, 0] }])"));
    watched.look.aim = R"({ do = "use", who = "Ann", aim = [3, 0] })";
    EXPECT_EQ(watched.see().text(FigureNames::aim), "chop the tree at [3, 0]");
}

TEST(Settings, OfOnePlaceCanBeGivenToAnother) {
    WatchedColony watched(quiet(R"(map.size = [12, 5]
        spawn = [{ kind = "campfire", at = [1, 4] }, { kind = "campfire", at = [9, 4] }]
        order = [{ do = "stockpile", area = [0, 0, 1, 1], accepts = ["log"], priority = 3 }, { do = "stockpile", area = [6, 0, 8, 0] },
                 { do = "craft", at = [1, 4], recipe = "meal", keep = 9 }, { do = "craft", at = [1, 4], recipe = "spear", count = 2 }])"));
    watched.colony.run(1);
    const auto orders_at = [&](Cell cell) {
        watched.look.place = cell;
        Keys all;
        for (const PlaceSettings::Row& row : watched.see().settings.rows) {
            if (!row.order.empty()) {
                all.push_back(row.order);
            }
        }
        return all;
    };
    for (const auto& [from, to, other] : {std::tuple{Cell{1, 1}, Cell{6, 0}, Cell{8, 0}}, {{1, 4}, {9, 4}, {9, 4}}}) {
        const Keys copied = orders_at(from);
        EXPECT_NE(orders_at(other), copied);
        for (const std::string& order : copied) {
            watched.colony.order(concat(order, ", at = ", to));
        }
        EXPECT_EQ(orders_at(other), copied);
    }
    watched.colony.order(R"(do = "set_bill", at = [9, 4], recipe = "spear", count = 2, sooner = true)");
    EXPECT_TRUE(mentions(orders_at({9, 4}).front(), "spear"));
    watched.colony.order(R"(do = "set_bill", at = [9, 4], recipe = "spear", count = 0)");
    EXPECT_EQ(orders_at({9, 4}).size(), 1U);
    watched.colony.order(R"(do = "edit_stockpile", at = [7, 0], remove = true)");
    EXPECT_EQ(orders_at({6, 0}), Keys{});
}

TEST(Settings, AFieldIsEditedAsAWhole) {
    WatchedColony watched(quiet("map.size = [9, 3]"));
    watched.colony.order(R"(do = "farm", kind = "wheat_plant", area = [0, 0, 2, 2])");
    watched.colony.order(R"(do = "farm", kind = "wheat_plant", area = [5, 0, 6, 2])");
    watched.colony.order(R"(do = "edit_field", at = [1, 1], kind = "wheat_plant", remove = true)");
    EXPECT_EQ(watched.colony.world().settings_at({2, 2}).sort, "");
    EXPECT_EQ(watched.colony.world().settings_at({5, 2}).sort, "field");
}

TEST(Undo, LeavesWhatWasOrderedEarlierAndWhatIsBegun) {
    WatchedColony watched(quiet(R"(map.size = [12, 5]
        spawn = [{ kind = "colonist", at = [0, 0] }, { kind = "log", at = [0, 1] }])"));
    Colony& colony = watched.colony;
    UndoList undo;
    const auto build = [&](Area area) {
        undo.remember(watched.see(), "build", std::array{area});
        colony.order(concat(R"(do = "build", kind = "wall", area = )", area));
    };
    build({{8, 2}, {9, 2}});
    build({{2, 2}, {10, 2}});
    colony.run(100);
    ASSERT_EQ(colony.count("blueprint"), 9);
    watched.order_all(undo.take_back(watched.see()));
    EXPECT_EQ(colony.count("blueprint"), 3);
    EXPECT_TRUE(colony.things().at({2, 2}, Form::site)) << "it has the log";
    watched.order_all(undo.take_back(watched.see()));
    EXPECT_EQ(colony.count("blueprint"), 1);
    EXPECT_TRUE(undo.empty());
}

TEST(Undo, TakesBackEveryToolThatSaysItCan) {
    for (const std::string verb : {"chop", "mine", "hunt", "fish", "deconstruct", "stockpile", "farm"}) {
        WatchedColony watched(quiet(R"(map.rows = ["T.O.#~", ".....~"]
            spawn = [{ kind = "deer", at = [1, 1] }])"));
        const World& world = watched.colony.world();
        const auto marked = [&] {
            int cells = 0;
            world.size().area().each([&](Cell cell) { cells += world.marks(cell) != 0 ? 1 : 0; });
            return cells;
        };
        UndoList undo;
        undo.remember(watched.see(), verb, std::array{world.size().area()});
        watched.colony.order(
            concat("do = '", verb, "', area = [0, 0, 5, 1]", verb == "farm" ? ", kind = 'wheat_plant'" : ""));
        EXPECT_GT(marked(), 0) << verb;
        watched.order_all(undo.take_back(watched.see()));
        EXPECT_EQ(marked(), 0) << verb;
    }
}

TEST(PlanStamps, AreTurnedClockwiseWithTheirLargeThings) {
    WatchedColony watched(
        quiet(R"(map.rows = ["##+.........", "#T..........", "............", "............", "............"]
        thing.table = { size = [2, 1], build = { labour = 5 } }
        order = [{ do = "build", kind = "table", at = [1, 2] }])"));
    watched.colony.run(1);
    PlanStamp plan(watched.see(), {{0, 0}, {4, 4}});
    plan.turn();
    watched.order_all(plan.orders(watched.see(), {6, 1}));
    Things& things = watched.colony.things();
    EXPECT_EQ(watched.colony.count("blueprint"), 6) << "the tree is no building";
    for (const Cell wall : {Cell{8, 1}, Cell{8, 2}, Cell{7, 1}}) {
        EXPECT_TRUE(mentions(watched.colony.world().why(wall), "wall")) << to_text(wall);
    }
    EXPECT_TRUE(mentions(watched.colony.world().why(Cell{8, 3}), "door"));
    EXPECT_TRUE(things.area(things.at({6, 2}, Form::site)) == (Area{{6, 2}, {6, 3}}));
}

TEST(AreasOfCells, CoverEachCellOnceAndNoOther) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::set<Cell> cells;
        for (int i = random.below(60); i > 0; --i) {
            cells.insert({random.below(7), random.below(7)});
        }
        std::multiset<Cell> covered;
        for (const Area area : areas_of({cells.begin(), cells.end()})) {
            area.each([&](Cell cell) { covered.insert(cell); });
        }
        EXPECT_TRUE(std::ranges::equal(covered, cells));
    }
}

} // namespace
} // namespace croft
