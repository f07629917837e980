#include "front_end.hpp"

#include <croft/net/host.hpp>

#include <support/colony.hpp>

#include <filesystem>

namespace croft {
namespace {

std::unique_ptr<World> world_of(const std::string& toml) {
    return or_throw(Scenario::from(or_throw(Value::parse(toml, "test")), builtin_rules())).take_world();
}

std::vector<Cell> places_in(const World& world) {
    std::vector<Cell> cells;
    world.things().each([&](ThingId thing) { cells.push_back(world.things().cell(thing)); });
    return cells;
}

TEST(TheRecentPast, IsRunAgainExactlyWithItsOrders) {
    const auto world = or_throw(Scenario::open("village", builtin_rules())).take_world();
    RecentPast past;
    past.follow(*world);
    std::map<Tick, std::uint64_t> hashes;
    std::map<Tick, std::vector<Cell>> places;
    Random random(1);
    while (world->tick() < 40'000) {
        if (world->tick() % 1500 == 0) {
            const Command command =
                Command::of(Chop{.area = Area::of({10 + random.below(60), 10 + random.below(60)}).grown(3)});
            past.note(*world, command);
            std::ignore = world->apply(command);
        }
        if (world->tick() % 500 == 0) {
            hashes[world->tick()] = world->hash();
            places[world->tick()] = places_in(*world);
        }
        world->step();
        past.follow(*world);
    }
    EXPECT_LE(past.first_tick().value(), 40'000 - 24'000 - RecentPast::lead_in);
    EXPECT_GT(past.first_tick().value(), 0);
    for (const Tick from : {15'000, 17'500, 18'000, 35'500}) {
        EXPECT_EQ(past.moment_for(from, from + 1).value().world_at(from)->hash(), hashes.at(from));
        // Orders that are queued get tickets, which are in the hash.
        const auto again = past.moment_for(from, from + 3500).value().world_at(from);
        while (again->tick() < from + 3500) {
            again->step();
        }
        EXPECT_EQ(places_in(*again), places.at(from + 3500)) << from;
    }
}

TEST(HostThreads, ARaidPausesALonePlayerOnItsTickAtTopSpeed) {
    Host host(world_of(with_only("raids", R"(map.size = [30, 30]
        spawn = [{ kind = "colonist", at = [1, 1] }, { kind = "raider", at = [28, 28], tick = 3000 }])")),
              std::nullopt);
    FrontEnd player(host.join({.admin = true}));
    player.link->send({.look = Look{.pauses = true}});
    ASSERT_EQ(player.order(concat(R"(do = "speed", to = )", Host::top_speed)), "");
    ASSERT_TRUE(
        player.until([&] { return player.scene.tick() >= 3000 && player.scene.figure(FigureNames::speed) == 0; }));
    or_throw(host.stop());
    EXPECT_EQ(host.world().tick(), 3001);
}

TEST(HostThreads, AWorldThatIsOnlyLookedAtGetsNoFileUntilItsFirstOrder) {
    const Scratch scratch;
    std::string path = scratch.path("looked.croft");
    std::optional<Host> host(std::in_place, world_of(quiet(R"(map.rows = ["T."])")), std::nullopt);
    or_throw(host->save_from_first_order([&] { return path; }));
    FrontEnd player(host->join({.admin = true}));
    ASSERT_EQ(player.order(R"(do = "speed", to = 3)"), "");
    or_throw(host->save_copy(scratch.path("copy.croft")));
    EXPECT_FALSE(std::filesystem::exists(path));
    ASSERT_EQ(player.order(R"(do = "chop", at = [0, 0])"), "");
    or_throw(host->stop());
    player.link.reset();
    host.reset();
    const auto marks_in = [](const std::string& file) {
        return or_throw(or_throw(WorldFile::open(file, WorldFile::Access::read)).load(builtin_rules()))->marks({0, 0});
    };
    EXPECT_NE(marks_in(path), 0U);
    EXPECT_EQ(marks_in(scratch.path("copy.croft")), 0U);
}

} // namespace
} // namespace croft
