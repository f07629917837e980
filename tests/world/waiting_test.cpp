#include <support/colony.hpp>

namespace croft {
namespace {

TEST(Waiting, PawnsAreServedOneAtATimeInTheOrderOfTheirComing) {
    std::vector<std::pair<int, Tick>> served;
    Step step{.place = {{0, 1}, true}, .wait = {.timeout = 130}};
    const auto install = [&](croft::Setup& setup) {
        const auto serve = [&served, &world = setup.world()](const Turn& turn) {
            if (turn.progress++ > 0) {
                return Outcome::done();
            }
            served.emplace_back(turn.step.amount.count, world.tick());
            return Outcome::working(60);
        };
        step.action = setup.world().work().add_action({"drink", serve, [](const Step&) { return "drink"; }});
        step.claim = {.space = setup.world().work().add_space("bar"), .limit = 9};
    };
    const auto world =
        or_throw(World::create({.rules = {basics_rule(), {.name = "inn", .install = install}}, .layout = {{30, 3}}}));
    std::map<int, ThingId> pawns;
    for (const int x : {9, 3, 15, 6, 12}) {
        pawns[x] = world->things().create(world->content().find("colonist"), {x, 1}, 1, "spawned");
        step.amount.count = x;
        ASSERT_TRUE(world->work().assign(pawns[x], {.steps = {step}}));
    }
    for (; world->tick() < 400; world->step()) {
        ASSERT_EQ(world->audit(), Violations{});
        if (world->tick() == 50) {
            EXPECT_EQ(world->why(pawns[6]), "waiting for its turn, to drink");
            world->things().destroy(pawns[6], "killed");
            world->settle();
        }
    }
    ASSERT_EQ(served.size(), 3U);
    EXPECT_EQ((std::vector{served[0].first, served[1].first, served[2].first}), (std::vector{3, 9, 12}));
    EXPECT_NEAR(static_cast<int>(served[2].second - served[1].second), 61, 8);
    EXPECT_TRUE(mentions(world->why(pawns[15]), "it waited too long"));
    EXPECT_EQ(world->work().claims().size(), 0U);
}

} // namespace
} // namespace croft
