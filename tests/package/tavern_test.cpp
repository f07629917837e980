// What the example's rule gets with no code of its own.
#include "examples_0_1_0/tavern/tavern.hpp"

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>
#include <croft/ui/atlas.hpp>

#include <net/front_end.hpp>
#include <support/colony.hpp>

namespace croft {
namespace {

class TheTavern : public testing::Test {
protected:
    static Rules with_tavern() {
        Rules all = builtin_rules();
        all.push_back(tavern_rule());
        return all;
    }
    void run_to(Tick tick) {
        while (world.tick() < tick) {
            or_throw(evening.step());
            ASSERT_EQ(world.audit(), Violations{});
        }
    }

    Rules rules = with_tavern();
    Scenario evening =
        or_throw(Scenario::open(CROFT_SOURCE_DIR "/tests/package/examples_0_1_0/tavern/evening.toml", rules));
    World& world = evening.world();
    Scratch scratch;
};

TEST_F(TheTavern, HasClaimsAndReasons) {
    run_to(330);
    EXPECT_EQ(world.work().claims().size(), 2U);
    EXPECT_TRUE(mentions(world.why(world.things().named("Bo")), "working to have a pint"));
    EXPECT_TRUE(mentions(world.why(world.things().named("Ann")), "waiting for its turn"));
    run_to(500);
    EXPECT_EQ(evening.expectations_checked(), 3);
    EXPECT_TRUE(evening.unmet().empty());
}

TEST_F(TheTavern, IsSavedAndReplayed) {
    std::optional file = or_throw(WorldFile::create(scratch.path("inn.croft"), world));
    run_to(330);
    or_throw(file->save(world));
    run_to(360);
    or_throw(file->record(world, Command::of(Brew{{7, 2}, 5})));
    or_throw(world.apply(Brew{{7, 2}, 5}));
    file.reset();
    file = or_throw(WorldFile::open(scratch.path("inn.croft"), WorldFile::Access::read));
    EXPECT_EQ(or_throw(file->load(rules))->hash(), world.hash());
    Replay replay = or_throw(file->replay(rules));
    replay.run_to(360);
    EXPECT_EQ(replay.world().hash(), world.hash());
    EXPECT_TRUE(mentions(file->load(builtin_rules()).error().cause, R"(needs the rule "tavern")"));
}

TEST_F(TheTavern, HasCoOpAButtonASpriteAndTheInspectorOnAClientWithoutIt) {
    const ThingId cask = world.things().named("Cask");
    Host host(evening.take_world(), std::nullopt);
    const auto server = or_throw(Server::start(host, {.keys_file = scratch.path("keys"), .port = 0}));
    FrontEnd guest(Client::join(or_throw(Invite::parse(server->invite())), "Guest"));
    ASSERT_TRUE(guest.until([&] { return guest.scene.tick() > 0; }));
    ASSERT_EQ(guest.order(R"(do = "pause")"), "");
    ASSERT_EQ(guest.order(R"(do = "brew", at = [7, 2], pints = 9)"), "");
    guest.link->send({Look{.area = {{0, 0}, {9, 4}}, .selected = cask}});
    const Scene& scene = guest.scene;
    ASSERT_TRUE(guest.until([&] { return scene.inspection.id == cask && scene.at({7, 2}) != nullptr; }));
    EXPECT_EQ(scene.inspection.components, Keys{"ale: pints 9"});
    EXPECT_EQ(scene.ticks_left(*scene.at({7, 2})->things.at(0).gauge("matured")), 200);
    const OrderForm& form = *std::ranges::find(scene.welcome().forms, "brew", &OrderForm::verb);
    EXPECT_TRUE(form.key == 'L' && !form.hidden && form.blanks.size() == 2);
    EXPECT_TRUE(Atlas(scene.content()).of(scene.content().find("cask")).own);
}

} // namespace
} // namespace croft
