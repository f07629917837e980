#include "random_colony.hpp"

#include <croft/world/archive.hpp>
#include <croft/world/setup.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

struct Cellar {
    int barrels = 0;

    void fields(auto& visit) { visit("barrels", barrels); }
};

Rules with_an_inn(const std::function<void(croft::Setup&)>& install) {
    return {basics_rule(), {.name = "inn", .install = install}};
}

Bytes world_with_barrels() {
    const Rules rules = with_an_inn([](croft::Setup& setup) { setup.state<Cellar>("cellar").barrels = 5; });
    return archive(*or_throw(World::create({.rules = rules, .layout = {{4, 4}}})));
}

/// This release's, and one more.
std::vector<EngineMigration> migrations_and(EngineMigration next) {
    std::vector all(std::from_range, engine_migrations());
    all.push_back(std::move(next));
    return all;
}

TEST(Migrations, AWorldOfThisReleaseIsReadWhole) {
    const auto world = small_world(1);
    populate(*world);
    for (Random random(1); world->tick() < 200; world->step()) {
        give_random_orders(*world, random);
    }
    const Unarchived loaded = or_throw(unarchive(archive(*world), builtin_rules()));
    EXPECT_EQ(loaded.unread, Keys{});
    EXPECT_FALSE(loaded.upgraded);
}

TEST(Migrations, AFieldThatIsGoneIsNamedUnlessItIsDropped) {
    const Bytes bytes = world_with_barrels();
    const Unarchived lossy = or_throw(unarchive(bytes, with_an_inn({})));
    EXPECT_EQ(lossy.unread, Keys{"rules.cellar.barrels"});
    EXPECT_TRUE(lossy.upgraded);

    const Rules dropping = with_an_inn([](croft::Setup& setup) { setup.drop_saved("cellar.barrels"); });
    EXPECT_EQ(or_throw(unarchive(bytes, dropping)).unread, Keys{});
    const auto migrations = migrations_and({[](NamedState& saved) { saved.drop("rules.cellar"); }});
    EXPECT_EQ(or_throw(unarchive(bytes, with_an_inn({}), 1, migrations)).unread, Keys{});
}

TEST(Migrations, TheEngineMovesAFieldBeforeLoadingAndConvertsAfter) {
    const Rules rules = with_an_inn([](croft::Setup& setup) { setup.state<Cellar>("vault"); });
    const auto reshape = [](NamedState& saved) { saved.move("rules.cellar.barrels", "rules.vault.barrels"); };
    const auto convert = [](World& world, const NamedState&) {
        world.things().create(world.kind("log"), {}, world.state<Cellar>()->barrels, "converted");
    };
    const Unarchived loaded = or_throw(unarchive(world_with_barrels(), rules, 1, migrations_and({reshape, convert})));
    EXPECT_EQ(loaded.world->tallies()["counts"]["log"], 5);
    EXPECT_EQ(loaded.unread, Keys{});
    EXPECT_TRUE(loaded.upgraded);
}

TEST(Migrations, ValuesLeftAtTheEndOfAColumnCountAsUnread) {
    std::array three{1, 2, 3};
    std::array two{0, 0};
    const Bytes bytes = write_named([&](Visitor& visit) { visit("list", three); });
    const NamedState state(bytes);
    state.read([&](Visitor& visit) { visit("list", two); });
    EXPECT_EQ(state.unread(), Keys{"list.item"});
    state.read([&](Visitor& visit) { visit("list", three); });
    EXPECT_EQ(state.unread(), Keys{});
}

} // namespace
} // namespace croft
