#include "random_colony.hpp"
#include "support/colony.hpp"

#include <croft/rule.hpp>
#include <croft/world/archive.hpp>

namespace croft {
namespace {

/// It has a field of every type that an order can have.
struct Survey {
    static constexpr std::string_view verb = "survey";
    static constexpr Button button{.hint = "Look about", .key = 'Y', .sandbox = true};
    Area area{};
    Cell from{};
    KindId kind{};
    std::vector<KindId> skips{};
    std::string who{};
    Keys helpers{};
    std::optional<Label> title{};
    int depth = 4;
    bool quick = false;
    std::optional<int> limit{};

    static Keys pawns() { return {"who", "helpers"}; }
    std::optional<Objection> check(const Content& /*content*/) const { return outside("depth", depth, 1, 8); }
    void fields(auto& visit) {
        visit("area", area);
        visit("from", from);
        visit("kind", kind);
        visit("skips", skips);
        visit("who", who);
        visit("helpers", helpers);
        visit("title", title);
        visit("depth", depth);
        visit("quick", quick);
        visit("limit", limit);
    }
};

struct Findings {
    int total = 100;
    Tick when = 0;
    ThingId by{};
    std::optional<Cell> last{};

    void fields(auto& visit) {
        visit("total", total);
        visit("when", when);
        visit("by", by);
        visit("last", last);
    }
};

OrderSchema survey_schema() {
    using enum FieldType;
    return {.verb = "survey",
            .fields = {{.name = "area", .type = area},
                       {.name = "from", .type = cell},
                       {.name = "kind", .type = kind},
                       {.name = "skips", .type = kinds},
                       {.name = "who", .type = name},
                       {.name = "helpers", .type = names, .is_pawn = true},
                       {.name = "title", .type = label, .optional = true},
                       {.name = "depth", .usual = 4, .least = 1, .most = 8},
                       {.name = "quick", .type = flag},
                       {.name = "limit", .optional = true}},
            .hint = "Look about",
            .key = 'Y',
            .sandbox = true};
}

void install_typed_survey(Setup& setup) {
    Pool<Findings>& all = setup.component<Findings>("findings");
    setup.order<Survey>([&all, &world = setup.world()](const Survey& order) {
        if (const ThingId pawn = world.things().named(order.who)) {
            all[pawn] = {all[pawn].total + order.depth + order.limit.value_or(0), world.tick(), pawn, order.from};
        }
        return Result<>{};
    });
}

void install_run_time_survey(Setup& setup) {
    SchemaPool& all = setup.component("findings", {{{.name = "total", .usual = 100},
                                                    {.name = "when", .type = FieldType::tick},
                                                    {.name = "by", .type = FieldType::thing},
                                                    {.name = "last", .type = FieldType::cell, .optional = true}}});
    setup.order(survey_schema(), [&all, &world = setup.world()](const SchemaRecord& order) {
        if (const ThingId pawn = world.things().named(order.get<std::string>("who"))) {
            const int more = order.get<int>("depth") + (order.has("limit") ? order.get<int>("limit") : 0);
            SchemaRecord& found = all[pawn];
            found.set("total", found.get<int>("total") + more).set("when", world.tick()).set("by", pawn);
            found.set("last", order["from"]);
        }
        return Result<>{};
    });
}

Rules survey_rules(std::function<void(Setup&)> install) {
    return {basics_rule(), sandbox_rule(), {.name = "surveys", .install = std::move(install)}};
}

Value table_of(std::string_view toml) {
    return or_throw(Value::parse(toml, "test"));
}

/// p0 and p1 are the colony's, p2 is a rival's, and p3 is wild.
std::unique_ptr<World> survey_world(std::function<void(Setup&)> install) {
    const Rules rules = survey_rules(std::move(install));
    const auto content = content_from(rules, R"(faction.rivals = {}
        thing.rival = { ticks_per_cell = 4, works = true, faction = "rivals" })");
    auto world = or_throw(World::create({.rules = rules, .content = or_throw(content), .layout = {{12, 12}}}));
    for (int i = 0; const char* kind : {"colonist", "colonist", "rival", "deer"}) {
        or_throw(world->apply(Spawn{.kind = world->kind(kind), .at = Cell{i, 0}, .name = Label{concat("p", i)}}));
        ++i;
    }
    return world;
}

Result<Command> read_survey(const World& world, std::string_view rest) {
    return catch_bad_input([&] {
        return world.read_order(table_of(concat("do = 'survey'\nat = [1, 1]\nfrom = [2, 3]\nkind = 'log'\n", rest)));
    });
}

std::string survey_fault(const World& world, std::string_view rest) {
    const auto command = read_survey(world, rest);
    return command ? "" : command.error().text();
}

TEST(Schema, ARunTimeOrderReadsAsItsTypedTwinDoes) {
    const auto typed = survey_world(install_typed_survey);
    const auto run_time = survey_world(install_run_time_survey);
    const Survey expected{.area = Area::of({1, 1}),
                          .from = {2, 3},
                          .kind = typed->kind("log"),
                          .skips = {typed->kind("tree")},
                          .who = "p0",
                          .helpers = {"p1"},
                          .title = Label{"North Field"},
                          .quick = true};
    for (const World* world : {typed.get(), run_time.get()}) {
        const auto command =
            read_survey(*world, "skips='tree'\nwho=' P0'\nhelpers=['p1']\ntitle='North Field'\nquick=true");
        EXPECT_EQ(or_throw(command).arguments, Command::of(expected).arguments);
        EXPECT_EQ(survey_fault(*world, "who = 'p0'\ndepth = 9"), R"(test:6: "depth" must be from 1 to 8, not 9)");
        EXPECT_TRUE(mentions(survey_fault(*world, ""), R"(needs the key "who")"));
        EXPECT_TRUE(mentions(survey_fault(*world, "who = 'p0'\ndeph = 2"), R"("depth")"));
        EXPECT_TRUE(mentions(survey_fault(*world, "who = 'p0'\narea = [0, 0, 1, 1]"), "not both"));
    }
}

TEST(Schema, ARunTimeOrderHasTheFormOfItsTypedTwin) {
    auto typed = survey_world(install_typed_survey)->forms();
    auto run_time = survey_world(install_run_time_survey)->forms();
    EXPECT_EQ(write_state([&](Visitor& visit) { visit("forms", typed); }),
              write_state([&](Visitor& visit) { visit("forms", run_time); }));
    const OrderForm& form = *std::ranges::find(run_time, "survey", &OrderForm::verb);
    Keys pawns;
    for (const OrderForm::Blank& blank : form.blanks) {
        if (blank.is_pawn) {
            pawns.push_back(blank.name);
        }
    }
    EXPECT_EQ(pawns, (Keys{"who", "helpers"}));
    EXPECT_EQ(form.blanks.at(7).usual, 4);
    EXPECT_TRUE(form.blanks.at(9).optional);
    EXPECT_TRUE(std::ranges::contains(form.blanks.at(2).choices, "log"));
}

TEST(Schema, TwinsStayAlikeThroughRandomOrdersAndEachOthersSaves) {
    auto typed = survey_world(install_typed_survey);
    auto run_time = survey_world(install_run_time_survey);
    Random typed_dice(1, 1);
    Random run_time_dice(1, 1);
    for (int tick = 1; tick <= 120; ++tick) {
        give_random_orders(*typed, typed_dice);
        give_random_orders(*run_time, run_time_dice);
        if (tick % 40 == 0) {
            const Bytes saved = archive(*typed);
            ASSERT_EQ(saved, archive(*run_time));
            run_time = or_throw(unarchive(saved, survey_rules(install_run_time_survey))).world;
            auto cold = survey_world(install_run_time_survey);
            cold->restore(typed->snapshot());
            EXPECT_EQ(cold->hash(), typed->hash());
        }
        typed->step();
        run_time->step();
        ASSERT_EQ(typed->hash(), run_time->hash());
    }
    EXPECT_GT(run_time->state<SchemaPool>()->size(), 0U);
    run_time->state<SchemaPool>()->each([&](ThingId pawn, const SchemaRecord& found) {
        EXPECT_EQ(run_time->components(pawn), typed->components(pawn));
        EXPECT_EQ(run_time->components(pawn), Keys{"findings: " + found.shown()});
    });
}

TEST(Schema, ACommandOfTheFirstReleaseStillReads) {
    // Its cells have no level, and it lacks the fields that came later.
    const Bytes arguments = write_named([](Visitor& visit) {
        int place = 5;
        KindId kind{0};
        std::string who = "p0";
        visit.group("from", [&] {
            visit("x", place);
            visit("y", place);
        });
        visit("kind", kind);
        visit("who", who);
    });
    for (const auto install : {install_typed_survey, install_run_time_survey}) {
        const auto world = survey_world(install);
        or_throw(world->apply(Command{"survey", arguments}));
        EXPECT_TRUE(mentions(world->components(world->things().named("p0")).at(0), "total 104"));
        EXPECT_TRUE(mentions(world->components(world->things().named("p0")).at(0), "last.x 5, last.y 5"));
    }
}

TEST(Schema, ChoicesAreOfferedAndHeldTo) {
    const OrderSchema schema{
        .verb = "paint",
        .fields = {{.name = "shade", .type = FieldType::name, .usual = "red", .choices = {"red", "Blue"}},
                   {.name = "kind", .type = FieldType::kind, .choices = {"wall", "door"}}}};
    const auto world =
        survey_world([&](croft::Setup& setup) { setup.order(schema, [](const SchemaRecord&) { return Result<>{}; }); });
    const auto forms = world->forms();
    const OrderForm& form = *std::ranges::find(forms, "paint", &OrderForm::verb);
    EXPECT_EQ(form.blanks[0].choices, (Keys{"red", "blue"}));
    EXPECT_EQ(form.blanks[1].choices, (Keys{"door", "wall"}));
    SchemaRecord order = schema.blank().set("kind", world->kind("wall"));
    EXPECT_EQ(world->read_order(table_of("do = 'paint'\nkind = 'wall'")).arguments, schema.command(order).arguments);
    EXPECT_TRUE(world->check(schema.command(order)));
    EXPECT_FALSE(world->check(schema.command(SchemaRecord(order).set("shade", "green"))));
    EXPECT_FALSE(world->check(schema.command(SchemaRecord(order).set("kind", world->kind("log")))));
    EXPECT_THROW(order.set("shade", 3), std::logic_error);
    EXPECT_THROW(order.set("shade", {}), std::logic_error);
}

TEST(Schema, OneThatContradictsItselfIsRefused) {
    const auto fault = [](const std::vector<SchemaField>& fields) {
        const auto install = [&](croft::Setup& setup) {
            setup.order({.verb = "odd", .fields = fields}, [](const SchemaRecord&) { return Result<>{}; });
        };
        const auto world = World::create({.rules = survey_rules(install), .layout = {{1, 1}}});
        return world ? "" : world.error().cause;
    };
    EXPECT_EQ(fault({{.name = "a"}, {.name = "a"}}), R"(the field "a" is listed twice)");
    EXPECT_TRUE(mentions(fault({{.name = "a", .usual = "text"}}), "a default of another type"));
    EXPECT_TRUE(mentions(fault({{.name = "a", .least = 2, .most = 1}}), "limits"));
    EXPECT_TRUE(mentions(fault({{.name = "a", .is_pawn = true}}), "must be a name"));
    EXPECT_TRUE(mentions(fault({{.name = "a", .type = FieldType::thing}}), "a number or a name instead"));
}

TEST(OrderFaction, IsTheOneNamedOrElseThatOfTheFirstPawn) {
    const auto world = survey_world(install_run_time_survey);
    const auto giver = [&](std::string_view rest) {
        const auto faction = world->faction_for(or_throw(read_survey(*world, rest)));
        return faction ? world->content()[*faction].name : faction.error().cause;
    };
    EXPECT_EQ(giver("who = 'p0'"), "colony");
    EXPECT_EQ(giver("who = 'p2'"), "rivals");
    EXPECT_EQ(giver("who = 'nobody'"), "colony");
    EXPECT_EQ(giver("who = 'p3'\nhelpers = ['p2']"), "rivals");
    EXPECT_EQ(giver("who = 'p3'\nfaction = ' Rivals'"), "rivals");
    EXPECT_EQ(giver("who = 'p2'\nhelpers = ['p1']\nfaction = 'rivals'"), R"(p1 belongs to "colony", not "rivals")");
    EXPECT_TRUE(mentions(survey_fault(*world, "who = 'p0'\nfaction = 'rival'"), R"(test:6: unknown faction "rival")"));

    Command forged = or_throw(read_survey(*world, "who = 'p0'"));
    forged.faction = FactionId{20};
    EXPECT_FALSE(world->order(forged));
    EXPECT_FALSE(world->apply(forged));
}

TEST(OrderFaction, LeavesTheKeyToAnOrderThatHasItsOwn) {
    const OrderSchema schema{.verb = "greet", .fields = {{.name = "faction", .type = FieldType::name}}};
    const auto world =
        survey_world([&](croft::Setup& setup) { setup.order(schema, [](const SchemaRecord&) { return Result<>{}; }); });
    const Command command = world->read_order(table_of("do = 'greet'\nfaction = 'elves'"));
    EXPECT_FALSE(command.faction);
    EXPECT_EQ(command.arguments, schema.command(schema.blank().set("faction", "elves")).arguments);
}

} // namespace
} // namespace croft
