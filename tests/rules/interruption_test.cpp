// A pawn is killed, taken over or told to stop on each tick of each kind of job. Another must finish it.
#include <support/colony.hpp>

namespace croft {
namespace {

struct Task {
    const char* work;
    const char* scenario;
    const char* group;
    const char* kind;
    int units;
};

void PrintTo(const Task& task, std::ostream* out) {
    *out << task.work;
}

class Interruption : public testing::TestWithParam<Task> {
protected:
    static std::unique_ptr<Colony> start() {
        auto colony =
            std::make_unique<Colony>(quiet(concat("thing.colonist.ticks_per_cell = 1\n", GetParam().scenario)));
        colony->order(R"(do = "spawn", kind = "colonist", at = [0, 0], name = "Ann")");
        return colony;
    }
    static bool finished(Colony& colony) {
        return colony.figure(GetParam().group, GetParam().kind) == GetParam().units;
    }

    static void interrupt(Colony& colony, int how) {
        const Cell cell = colony.things().cell(colony.named("Ann"));
        if (how == 0) {
            colony.things().damage(colony.named("Ann"), 1000);
            colony.world().settle();
        } else if (how == 1) {
            colony.order(concat(R"(do = "move", who = "Ann", to = )", cell == Cell{0, 0} ? Cell{0, 1} : Cell{0, 0}));
        } else {
            for (const std::string& work : colony.world().work().work_names()) {
                colony.order(concat(R"(do = "prioritise", who = "Ann", priority = 0, work = ")", work, "\""));
            }
        }
    }
};

TEST_P(Interruption, LosesNothingAndAnotherFinishes) {
    const auto whole = start();
    ASSERT_TRUE(whole->run_until([&] { return finished(*whole); }, 300));
    for (Tick tick = 1; tick < whole->world().tick(); ++tick) {
        for (int how = 0; how < 3; ++how) {
            SCOPED_TRACE(concat("tick ", tick, ", way ", how));
            const auto colony = start();
            colony->run(tick);
            interrupt(*colony, how);
            ASSERT_EQ(colony->claims(), 0U);
            colony->order(R"(do = "spawn", kind = "colonist", around = [1, 2])");
            ASSERT_TRUE(colony->run_until([&] { return finished(*colony); }, 400));
        }
    }
}

/// Jobs that a pawn does for itself are not finished by another, but they too must let go of everything.
TEST(Interruptions, OfPersonalJobsFreeTheirClaimsAndLoseNothing) {
    for (const char* job : {"eat", "sleep", "chat", "arm", "bury", "fight", "guard"}) {
        for (int turn = 0; turn < 8; ++turn) {
            SCOPED_TRACE(concat(job, ", turn ", turn));
            Colony colony(with_only("needs raids disease", R"(map.size = [12, 3]
                thing.colonist = { hunger = { lasts = 500, endures = 9000 }, tiredness = { lasts = 700, endures = 9000 }, loneliness = { lasts = 250, endures = 9000 }, ticks_per_cell = 1 }
                thing.corpse.bury = { labour = 20 }
                thing.raider.weapon = 1
                spawn = [{ kind = "colonist", at = [0, 0], name = "Ann" }, { kind = "meal", count = 3, at = [9, 0] }, { kind = "bed", at = [1, 2] },
                         { kind = "corpse", at = [6, 2] }, { kind = "spear", at = [9, 2] }, { tick = 60, kind = "raider", at = [11, 1] }]
                order = [{ tick = 1100, do = "send", who = "Ann", to = [11, 2] }])"));
            colony.audit_every(20);
            const ThingId ann = colony.named("Ann");
            const Workforce& work = colony.world().work();
            ASSERT_TRUE(colony.run_until(
                [&] { return work.job(ann) != nullptr && work.name_of(*work.job(ann)) == job; }, 1500));
            colony.run(turn / 2 * 4);
            const std::int64_t goods = colony.count("meal") + colony.count("spear");
            if (turn % 2 == 0) {
                colony.things().kill(ann, "killed");
                colony.world().settle();
            } else {
                colony.order(R"(do = "move", who = "Ann", to = [0, 1])");
            }
            EXPECT_EQ(colony.claims(), 0U);
            EXPECT_EQ(colony.count("meal") + colony.count("spear"), goods);
            EXPECT_EQ(colony.world().audit(), Violations{});
        }
    }
}

INSTANTIATE_TEST_SUITE_P(EachJob, Interruption,
                         testing::Values(Task{"chop", R"(map.rows = ["......T", ".......", "......."]
                        thing.tree.health = 5
                        order = [{ do = "chop", at = [6, 0] }])",
                                              "counts", "log", 1},
                                         Task{"mine", R"(map.rows = ["......R", ".......", "......."]
                        terrain.rock.health = 5
                        order = [{ do = "mine", at = [6, 0] }])",
                                              "counts", "chipped_rock", 2},
                                         Task{"haul", R"(map.size = [12, 3]
                        thing.log.stack = 5
                        spawn = [{ kind = "log", count = 4, at = [3, 0] }, { kind = "log", count = 4, at = [6, 2] }]
                        order = [{ do = "stockpile", area = [11, 0, 11, 1] }])",
                                              "stocked", "log", 8},
                                         Task{"build", R"(map.size = [8, 3]
                        thing.wall.build = { items = { log = 2 }, labour = 4 }
                        spawn = [{ kind = "log", count = 4, at = [2, 0] }, { kind = "stick", at = [7, 0] }]
                        order = [{ do = "build", kind = "wall", area = [6, 0, 7, 0] }])",
                                              "counts", "wall", 2},
                                         Task{"deconstruct", R"(map.rows = ["....#", ".....", "....."]
                        thing.wall.build = { items = { log = 2 }, labour = 8 }
                        order = [{ do = "deconstruct", at = [4, 0] }])",
                                              "counts", "log", 2},
                                         Task{"farm", R"(map.rows = ["....~", ".....", "....."]
                        thing.wheat_plant = { grow = { ticks = 90, yields = { wheat = 3 } }, wet = { dries_in = 80 } }
                        order = [{ do = "farm", kind = "wheat_plant", at = [3, 1] }])",
                                              "counts", "wheat", 3},
                                         Task{"craft", R"(map.size = [6, 3]
                        recipe.spear.labour = 6
                        spawn = [{ kind = "workbench", at = [5, 0] }, { kind = "stick", at = [2, 0] }, { kind = "chipped_rock", at = [2, 1] }]
                        order = [{ do = "craft", at = [5, 0], recipe = "spear" }, { do = "stockpile", at = [0, 2], accepts = "spear" }])",
                                              "stocked", "spear", 1},
                                         Task{"cook", R"(map.size = [7, 3]
                        thing.wheat.cook = { ticks = 6, into = { meal = 1 } }
                        spawn = [{ kind = "campfire", at = [6, 0] }, { kind = "wheat", count = 2, at = [2, 0] }]
                        order = [{ do = "craft", at = [6, 0], recipe = "meal", count = 2 }, { do = "stockpile", at = [0, 2], accepts = "meal" }])",
                                              "stocked", "meal", 2},
                                         Task{"hunt", R"(map.size = [7, 3]
                        thing.deer.health = 10
                        thing.carcass.butcher = { labour = 5, into = { meat = 6 } }
                        spawn = [{ kind = "deer", at = [6, 0] }]
                        order = [{ do = "hunt", at = [6, 0] }])",
                                              "counts", "meat", 6},
                                         Task{"fish", R"(map.rows = ["....~", "....~", "....~"]
                        hunting.fishing = 6
                        spawn = [{ kind = "fish", count = 3, around = [4, 0] }]
                        order = [{ do = "fish", at = [4, 0] }])",
                                              "counts", "meat", 1}),
                         testing::PrintToStringParamName());

} // namespace
} // namespace croft
