#include "connection.hpp"

#include <croft/world/setup.hpp>

#include <support/colony.hpp>
#include <world/random_colony.hpp>

namespace croft {
namespace {

using Depth = Viewer::Depth;
using ByThing = std::map<std::uint64_t, std::string>;

std::string line_of(KindId kind, Cell cell, int count, int health, ThingId holder, const std::vector<Detail>& details) {
    std::string line = concat(kind.index, " ", cell, " ", count, " ", health, " ", holder.number());
    for (const Detail& detail : details) {
        line += concat(" ", detail.name, "=", std::llround(detail.value * 1000), detail.text);
    }
    return line;
}

ByThing truth_in(const World& world, Area area) {
    const Things& things = world.things();
    const auto acting = world.acting_for(first_faction);
    ByThing lines;
    things.each([&](ThingId thing) {
        const ThingId holder = things.holder(thing);
        const Form form = things.kind(thing).form;
        const bool is_rivals = !may_use(first_faction, things.owner(holder ? holder : thing));
        const bool hidden = is_rivals && (form == Form::item || form == Form::site) && !things.is_worn(thing);
        // What a large thing holds is sent with it, on the first of its cells that is in view.
        const Area in_view = things.area(holder ? holder : thing).clipped(area);
        if (!hidden && !in_view.empty()) {
            lines[thing.number()] =
                line_of(things.kind_id(thing), holder ? in_view.min : things.cell(thing), things.count(thing),
                        things.health(thing), things.holder(thing),
                        form == Form::creature || (holder && is_rivals) ? std::vector<Detail>{} : world.details(thing));
        }
    });
    return lines;
}

ByThing seen_in(const Scene& scene, const World& world) {
    const auto acting = world.acting_for(first_faction);
    ByThing lines;
    const auto add = [&](const SeenThing& thing, Cell cell) {
        if (thing.footprint) {
            cell = thing.footprint->area.min;
        }
        std::vector<Detail> details;
        for (const Gauge& gauge : thing.gauges) {
            details.push_back({gauge.name, scene.value(gauge), gauge.is_flag, gauge.text});
        }
        lines[thing.id.number()] = line_of(thing.kind, cell, thing.count, thing.health, thing.holder, details);
    };
    scene.area().each([&](Cell cell) {
        const SeenCell& seen = *scene.at(cell);
        EXPECT_TRUE(seen.terrain == world.map().terrain(cell) && seen.barrier == world.map().cover(cell).barrier &&
                    seen.marks == world.marks(cell) &&
                    seen.indoors == (world.rooms().climate(cell) == Climate::indoors))
            << to_text(cell);
        std::ranges::for_each(seen.things, [&](const SeenThing& thing) { add(thing, cell); });
    });
    for (const SeenCreature& creature : scene.creatures()) {
        add({creature.id, creature.kind, 1, creature.doing.health}, creature.cell);
        std::ranges::for_each(creature.load, [&](const SeenThing& item) { add(item, creature.cell); });
    }
    return lines;
}

Look random_look(const World& world, const Scene& scene, Random& random) {
    const auto cell = [&] {
        const int x = random.between(-4, 55);
        return Cell{x, random.between(-4, 27)};
    };
    const Keys overlays = scene.is_ready() ? scene.overlay_names : Keys{""};
    const Cell corner = cell();
    return {.area = random.chance(50) ? world.size().area() : Area::between(corner, cell()),
            .overview_side = random.below(60),
            .selected = world.things().from_key(random.below(static_cast<int>(world.things().capacity()))),
            .cursor = cell(),
            .overlay = overlays[random.below(static_cast<int>(overlays.size()))],
            .preview = concat(R"({ do = "build", kind = "wall", at = )", cell(), " }"),
            .people = 5};
}

void watch_random_play(std::uint64_t seed, Tick ticks) {
    const std::array worlds{small_world(seed), small_world(seed)};
    World& world = *worlds[0];
    std::ranges::for_each(worlds, [](const auto& each) { populate(*each); });
    ViewSource source(world);
    std::optional<ViewConnection> connection;
    Random looks(seed, 1);
    for (Random random(seed); world.tick() < ticks && !testing::Test::HasFailure();) {
        for (const Command& command : random_orders(world, random)) {
            std::ranges::for_each(worlds, [&](const auto& each) { std::ignore = each->apply(command); });
        }
        std::ranges::for_each(worlds, &World::step);
        if (!connection || looks.below(150) == 0) {
            connection.emplace(source).viewer.look({.area = world.size().area()});
        } else if (looks.chance(4)) {
            connection->viewer.look(random_look(world, connection->scene, looks));
        }
        if (looks.chance(12)) {
            SCOPED_TRACE(concat("seed ", seed, ", tick ", world.tick()));
            source.review();
            connection->update(Depth::exact);
            const ByThing seen = seen_in(connection->scene, world);
            const ByThing truth = truth_in(world, connection->viewer.look().area);
            const auto [left, right] = std::ranges::mismatch(seen, truth);
            ASSERT_EQ(left != seen.end() ? left->second : "", right != truth.end() ? right->second : "");
        } else if (looks.chance(50)) {
            connection->update(looks.chance(20) ? Depth::panels : Depth::motion);
        }
    }
    EXPECT_EQ(world.hash(), worlds[1]->hash()) << "looking changed the world";
}

TEST(Views, EqualTheWorldUnderRandomPlayLookingAndReconnecting) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        watch_random_play(seed, 600);
    }
}

TEST(LongViews, EqualTheWorldUnderRandomPlayLookingAndReconnecting) {
    for (std::uint64_t seed = 10; seed < 25; ++seed) {
        watch_random_play(seed, 2000);
    }
}

TEST(Views, RotCostsNothingAfterItIsFirstSeen) {
    Colony colony(quiet(R"(map.size = [40, 40]
        thing.meat.rot = { after = 1000 }
        spawn = [{ kind = "meat", count = 1000, area = [0, 0, 39, 39] }])"));
    colony.world().step();
    ViewSource source(colony.world());
    ViewConnection connection(source);
    connection.viewer.look({.area = {{0, 0}, {39, 39}}});
    connection.update(Depth::exact);
    while (colony.world().tick() < 800) {
        colony.world().step();
        ASSERT_EQ(connection.update(Depth::motion), 0U);
    }
    EXPECT_LT(connection.update(Depth::totals), 40U);
    const SeenThing& meat = connection.scene.at(colony.things().cell(colony.all("meat")[0]))->things.at(0);
    EXPECT_EQ(connection.scene.value_or(meat, "rot", 0), 80);
    EXPECT_EQ(connection.scene.ticks_left(*meat.gauge("rot")), 200);
}

struct Brew {
    static constexpr std::string_view verb = "brew";
    Cell at;
    KindId grain;
    int strength = 4;

    std::optional<Objection> check(const Content& content) const {
        return content[grain].name != "wheat" ? std::optional(Objection{"grain", "no grain"}) : std::nullopt;
    }
    void fields(auto& visit) {
        visit("at", at);
        visit("grain", grain);
        visit("strength", strength);
    }
};

TEST(Views, AUsersRuleGetsItsFormFieldsAndSpriteWithNoCodeForThem) {
    const auto install = [](croft::Setup& setup) {
        Pool<Cell>& homes = setup.component<Cell>("cellar");
        setup.order<Brew>([&homes, &world = setup.world()](const Brew& order) {
            homes[world.things().create(world.content().find("ale"), order.at, order.strength, "brewed")] = order.at;
            return Result<>{};
        });
    };
    const auto world =
        or_throw(World::create({.rules = {basics_rule(),
                                          {.name = "inn",
                                           .content = "thing.ale = { stack = 9, sprite = ['disc 8 8 4 #c08020'] }",
                                           .install = install}},
                                .layout = {{4, 4}}}));
    or_throw(world->apply(Brew{{2, 3}, world->content().find("wheat")}));
    ViewSource source(*world);
    ViewConnection connection(source);
    connection.viewer.look({.selected = world->things().at({2, 3}, Form::item)});
    connection.update(Depth::panels);
    const Scene& scene = connection.scene;
    const OrderForm& form = scene.welcome().forms.at(0);
    EXPECT_EQ(form.verb, "brew");
    EXPECT_EQ(form.blanks.at(1).choices, Keys{"wheat"});
    EXPECT_EQ(form.blanks.at(2).usual, 4);
    EXPECT_EQ(scene.inspection.components, Keys{"cellar: x 2, y 3"});
    EXPECT_EQ(scene.content()[scene.content().find("ale")].sprite.at(0).colour, 0xc08020U);
}

TEST(Views, EveryTextFromAServerIsMadePrintable) {
    const auto world = or_throw(World::create({.rules = {basics_rule()}, .layout = {{4, 4}}}));
    ViewSource source(*world);
    Update update;
    Viewer(source, Viewer::Line::remote).update(Depth::totals, update);
    const std::string bad = "\x1b[2J\xc2\x9b\xe9";
    update.welcome->works = {bad};
    update.texts[bad] = bad;
    update.events = {{bad, bad}};
    update.players = std::vector<Player>{{1, bad}};
    update.inspection = Inspection{.title = bad, .things = {{.kind = KindId::at(0), .gauges = {{.text = bad}}}}};
    Scene scene;
    or_throw(scene.apply(update));
    const std::string safe = R"(\x1b[2J\xc2\x9b\xe9)";
    for (const std::string& text :
         {scene.welcome().works.at(0), scene.text(safe), scene.events.at(0).kind, scene.events.at(0).text,
          scene.players.at(0).name, scene.inspection.title, scene.inspection.things.at(0).gauges.at(0).text}) {
        EXPECT_EQ(text, safe);
    }
}

TEST(Views, HomeIsAmongTheColonistsAndNotWithAStray) {
    Colony colony(quiet(R"(map.size = [200, 200]
        spawn = [{ kind = "colonist", at = [100, 100] }, { kind = "colonist", count = 9, area = [20, 20, 29, 29] }])"));
    ViewSource source(colony.world());
    ViewConnection connection(source);
    connection.update(Depth::totals);
    EXPECT_TRUE((Area{{20, 20}, {29, 29}}.contains(connection.scene.welcome().home)));
}

TEST(Views, APreviewGivesTheCostAndTheReason) {
    Colony colony(quiet(R"(map.rows = ["..R"])"));
    const Preview preview = colony.world().preview(Command::of(Build{colony.kind("wall"), {{0, 0}, {2, 0}}}));
    EXPECT_EQ(preview.cells, 2);
    EXPECT_EQ(preview.passed, (std::vector{Cell{2, 0}}));
    EXPECT_TRUE(preview.cost == (std::vector{Amount{colony.kind("log"), 4}}));
    EXPECT_TRUE(mentions(preview.objection, "blocked"));
}

} // namespace
} // namespace croft
