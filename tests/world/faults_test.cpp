// What a rule's author can get wrong, and what the world makes of it.
#include "random_colony.hpp"

#include <croft/world/archive.hpp>
#include <croft/world/setup.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

std::unique_ptr<World> world_with(const std::function<void(croft::Setup&)>& install) {
    Rules rules{basics_rule(), sandbox_rule(), carrying_rule(), hauling_rule(), {.name = "mine", .install = install}};
    auto world = or_throw(World::create({.rules = rules, .layout = {{8, 8}}}));
    or_throw(world->apply(Spawn{.kind = world->kind("colonist"), .at = Cell{0, 0}, .name = Label{"Ann"}}));
    return world;
}

/// Too long to be kept inside a string, so that a view of it would be of freed memory.
std::string made_up(std::string_view what) {
    return concat(what, ", in words that were put together while the program ran");
}

void reuse_freed_memory() {
    const Keys filler(50, std::string(made_up("an obstacle").size(), '?'));
    ASSERT_EQ(filler.back()[0], '?');
}

struct Ponder {
    static constexpr std::string_view verb = "ponder";
    Area area;

    void fields(auto& visit) { visit("area", area); }
};

TEST(CallersText, TheReasonOfAFailureIsKept) {
    ActionId action;
    const auto world = world_with([&](croft::Setup& setup) {
        const auto fail = [](const Turn&) {
            Outcome outcome = Outcome::failed(made_up("a failure"));
            reuse_freed_memory();
            return outcome;
        };
        action = setup.world().work().add_action({"fail", fail, [](const Step&) { return "fail"; }});
    });
    const ThingId ann = world->things().named("Ann");
    world->work().assign(ann, {.steps = {{.action = action}}});
    world->step();
    EXPECT_TRUE(mentions(world->why(ann), made_up("a failure")));
}

TEST(CallersText, ACauseIsKeptUntilItIsReactedTo) {
    Keys causes;
    const auto world = world_with([&](croft::Setup& setup) {
        setup.on_change([&](const Change& change) { causes.emplace_back(change.cause); });
    });
    causes.clear();
    const ThingId log = world->things().create(world->kind("log"), {3, 3}, 1, made_up("a beginning"));
    world->things().destroy(log, made_up("an end"));
    reuse_freed_memory();
    world->settle();
    EXPECT_EQ(causes, (Keys{made_up("a beginning"), made_up("an end")}));
}

TEST(CallersText, ObstaclesPreviewsAndDetailsAreKept) {
    const auto world = world_with([&](croft::Setup& setup) {
        setup.world().work().add_work({.name = "ponder",
                                       .offers = {[](Cell, std::vector<Topic>& topics) { topics.push_back(0); }},
                                       .obstacle = [](Topic, ZoneId) { return made_up("an obstacle"); },
                                       .plan = [](const Offer&) { return Job{}; }});
        setup.order<Ponder>([](const Ponder&) { return Result<>{}; });
        setup.preview<Ponder>([](const Ponder&, Cell, std::vector<Amount>&) { return made_up("an objection"); });
        setup.details([](ThingId, std::vector<Detail>& details) { details.push_back({made_up("a name"), 1, true}); });
    });
    const ThingId ann = world->things().named("Ann");
    const auto details = world->details(ann);
    reuse_freed_memory();
    EXPECT_EQ(details.back().shown(), made_up("a name"));
    EXPECT_TRUE(mentions(world->why(ann), made_up("an obstacle")));
    EXPECT_EQ(world->preview(Command::of(Ponder{})).objection, made_up("an objection"));
}

TEST(CallersText, ARulesContentIsKept) {
    const Rules rules{basics_rule(),
                      {.name = "mine", .content = concat("thing.pebble.stack = ", 7, " # ", made_up(""))}};
    reuse_freed_memory();
    const Content content = or_throw(content_for(rules));
    EXPECT_EQ(content[content.find("pebble")].stack, 7);
}

TEST(CallersText, ANameWithAControlCharacterIsRefused) {
    const auto world = world_with({});
    for (const char* name : {"Bo\x1b[2J", "Bo\xc2\x9b", "Ren\xe9"}) {
        const auto spawned = world->apply(Spawn{.kind = world->kind("log"), .at = Cell{}, .name = Label{name}});
        EXPECT_TRUE(mentions(spawned.error().cause, "UTF-8 with no control characters"));
    }
}

TEST(Faults, TheWorldIsWholeAfterAReactionOrASystemThrows) {
    for (const std::string_view culprit : {"change", "edit", "touch", "system"}) {
        bool armed = false;
        const auto fail_if = [&](std::string_view callback) {
            if (callback == culprit && std::exchange(armed, false)) {
                throw std::runtime_error("a rule's fault");
            }
        };
        const auto world = world_with([&](croft::Setup& setup) {
            setup.on_change([&](const Change&) { fail_if("change"); });
            setup.on_edit([&](Map::Edit) { fail_if("edit"); });
            setup.on_touch([&](Cell) { fail_if("touch"); });
            setup.system(Phase::late, [&] { fail_if("system"); });
        });
        or_throw(world->order(SetCell{{{7, 0}, {7, 7}}, "#"}));
        or_throw(world->order(Spawn{.kind = world->kind("log"), .count = 4, .around = Cell{4, 4}}));
        or_throw(world->order(Stockpile{.area = {{0, 6}, {1, 7}}}));
        armed = true;
        EXPECT_THROW(world->step(), std::runtime_error) << culprit;
        for (; world->tick() < 200; world->step()) {
            ASSERT_EQ(world->audit(), Violations{}) << culprit;
        }
        EXPECT_EQ(world->tallies()["stocked"]["log"], 4) << culprit;
    }
}

TEST(Faults, ABoardThatThrowsIsAskedAgain) {
    bool offered = false;
    bool armed = false;
    const auto world = world_with([&](croft::Setup& setup) {
        setup.world().work().add_board("fickle", {[&](Cell cell, std::vector<Topic>& topics) {
                                           require(!std::exchange(armed, false), "a rule's fault");
                                           if (offered && cell == Cell{2, 2}) {
                                               topics.push_back(0);
                                           }
                                       }});
    });
    offered = armed = true;
    world->work().touch({2, 2});
    EXPECT_THROW(world->settle(), std::logic_error);
    world->settle();
    EXPECT_EQ(world->audit(), Violations{});
}

TEST(Faults, AHalfDoneTickIsNeitherContinuedNorSaved) {
    ActionId action;
    const auto world = world_with([&](croft::Setup& setup) {
        const auto fail = [](const Turn&) -> Outcome { throw std::runtime_error("a rule's fault"); };
        action = setup.world().work().add_action({"fail", fail, [](const Step&) { return "fail"; }});
    });
    const Bytes before = world->snapshot();
    world->work().assign(world->things().named("Ann"), {.steps = {{.action = action}}});
    EXPECT_THROW(world->step(), std::runtime_error);
    EXPECT_THROW(world->step(), std::logic_error);
    EXPECT_THROW(archive(*world), std::logic_error);
    world->restore(before);
    world->step();
    EXPECT_EQ(world->audit(), Violations{});
}

TEST(Restoring, ASmallerStateLeavesNothingOfTheLargerOne) {
    const auto world = small_world(3);
    const auto unbroken = small_world(3);
    const Bytes empty = world->snapshot();
    populate(*world);
    for (Random random(3); world->tick() < 100; world->step()) {
        give_random_orders(*world, random);
    }
    world->restore(empty);
    EXPECT_TRUE(world->crowd().moved().empty());
    for (int tick = 0; tick < 130; ++tick) {
        world->step();
        unbroken->step();
    }
    EXPECT_EQ(world->hash(), unbroken->hash());
}

} // namespace
} // namespace croft
