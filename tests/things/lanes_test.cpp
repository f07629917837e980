// Things that are changed in lanes, against the same changes made one by one.
#include <croft/core/detail/tape.hpp>
#include <croft/core/named_state.hpp>
#include <croft/core/text.hpp>
#include <croft/rule.hpp>

#include <gtest/gtest.h>

#include <future>
#include <numeric>

namespace croft {
namespace {

constexpr Size lanes_map{70, 200};

constexpr std::string_view yard_content = R"(
    terrain.ground = { letter = ".", colour = "#000000" }
    [thing]
    mule = { ticks_per_cell = 2, health = 50 }
    fig = { stack = 6, health = 9 }
    pulp = { stack = 4 }
    nail = { stack = 1 }
    shrub = { move_cost = 2, health = 20, drops = { fig = 8, nail = 1 } }
    fence = { blocks = true, health = 20, drops = { nail = 2 } }
    gate = { door = true, health = 20 }
    shed = { size = [3, 2], move_cost = 2, health = 30 }
)";

/// A world with a component, a grid and a timer, and random work for it.
class Yard {
public:
    explicit Yard(int threads, Scope timer_scope = Scope::local) {
        const Rules rules{{.name = "yard", .install = [&](croft::Setup& setup) { install(setup, timer_scope); }}};
        world_ = or_throw(World::create({.rules = rules,
                                         .content = or_throw(content_from(rules, yard_content)),
                                         .layout = {lanes_map},
                                         .threads = threads}));
        world_->observe([this](Cell cell, bool) { noticed.insert(cell); });
    }

    World& world() { return *world_; }
    Things& things() { return world_->things(); }
    KindId kind(std::string_view name) const { return world_->content().find(name); }

    void in_lanes(const std::vector<Cell>& cells, const std::function<void(std::uint32_t)>& work) {
        const auto rest = things().lanes().run(
            world_->threads(), cells.size(), [&](std::uint32_t item) { return cells[item]; },
            [&](std::span<const std::uint32_t> items) { std::ranges::for_each(items, work); });
        ASSERT_TRUE(rest.empty());
    }

    void act(Cell cell, Random random) {
        const Things::Acting acting(things(), random.chance(50) ? first_faction : FactionId{});
        ++visits_->edit(cell);
        for (int turn = 0; turn < 6; ++turn) {
            const Cell near = nearby(cell, random);
            const std::vector<ThingId> there = things().all_at(near);
            if (there.empty() || random.chance(30)) {
                make(near, random);
            } else if (const ThingId thing = there[random.below(static_cast<int>(there.size()))];
                       things().kind(thing).form == Form::item) {
                handle(thing, nearby(cell, random), random);
            } else {
                strike(thing, nearby(cell, random), random);
            }
        }
    }

    /// Everything but ids.
    std::multiset<std::string> census() {
        std::multiset<std::string> lines;
        things().each([&](ThingId thing) {
            const int* mark = marks_->find(thing);
            lines.insert(concat(things().describe(thing), " ", things().cell(thing), " ", things().health(thing), " ",
                                things().variant(thing).quality, " ", int{things().owner(thing).index}, " ",
                                things().holder(thing) ? "held " : "", ripening_->left(thing), " ",
                                mark != nullptr ? *mark : 0));
        });
        for (std::size_t each = 0; each < world_->content().kinds().size(); ++each) {
            for (const auto& [cause, line] : things().ledger().page(KindId::at(each))) {
                lines.insert(concat(each, " ", cause, " ", line.made, " ", line.ended));
            }
        }
        visits_->each([&](Cell cell, int visits) { lines.insert(concat(cell, " ", visits)); });
        return lines;
    }

    std::set<Cell> noticed;
    std::vector<std::string> changes;
    std::atomic<int> ripened_in_lanes = 0;

private:
    void install(croft::Setup& setup, Scope scope) {
        World& world = setup.world();
        marks_ = &setup.state<Pool<int>>("marks");
        world.things().watch_endings(*marks_, {.scope = Scope::local});
        visits_ = &setup.state<CellGrid<int>>("visits", world.size());
        const auto ripen = [this](ThingId fig) {
            ripened_in_lanes += Lanes::is_in_lane() ? 1 : 0;
            things().turn_into(fig, std::array{Amount{kind("pulp"), 1}}, "ripened");
        };
        std::vector<Duration> durations(world.content().kinds().size());
        durations[world.content().find("fig").index].ticks = 3;
        ripening_ = &world.clocks().add({.name = "ripening", .by_kind = durations, .expire = ripen, .scope = scope});
        setup.on_change([this](const Change& change) {
            changes.push_back(concat(int{std::to_underlying(change.what)}, " ", change.cell, " ", change.cause));
        });
    }

    static Cell nearby(Cell cell, Random& random) {
        // A shed reaches a little further.
        return {cell.x, std::clamp(cell.y + random.between(-10, 10), 0, lanes_map.height - 1)};
    }

    void make(Cell cell, Random& random) {
        constexpr std::array standing{"shrub", "fence", "gate", "shed"};
        if (random.chance(60)) {
            const Making making{.variant = {.quality = random.chance(20) ? random.below(60) : 0}};
            things().create_stacks(
                {kind("fig"), random.between(1, 14)}, cell, random.chance(50) ? "found" : "bought",
                [&](ThingId fig) { (*marks_)[fig] = random.below(100); }, making);
        } else if (const KindId what = kind(standing[random.below(4)]); things().is_free(what, cell)) {
            things().create(what, cell, 1, "built");
        }
    }

    void handle(ThingId item, Cell other, Random& random) {
        const int some = random.between(1, things().count(item));
        const int what = random.below(5);
        if (const ThingId holder = things().at(other, Form::fixture); holder && what <= 1) {
            things().hand_to(item, some, holder);
        } else if (const ThingId into = things().at(other, Form::item);
                   into && things().can_merge(item, into) && things().count(into) + some <= things().kind(into).stack) {
            things().merge(item, some, into);
        } else if (what <= 2) {
            things().put_down(item, some, other);
        } else if (what == 3) {
            things().use_up(item, some, "eaten");
        } else {
            things().damage(item, random.between(1, 9));
        }
    }

    void strike(ThingId thing, Cell other, Random& random) {
        const Kind& what = things().kind(thing);
        if (what.form == Form::creature) {
            things().create_held(kind("nail"), thing, 1, "found");
            things().spill(thing);
        } else if (random.chance(20)) {
            things().set_owner(thing, things().acting());
        } else if (what.name == "shrub" && random.chance(40)) {
            std::ignore = things().move_to(thing, other);
        } else if (things().damage(thing, random.between(5, 30)) && things().is_free(kind("gate"), other)) {
            things().create(kind("gate"), other, 1, "built");
        }
    }

    std::unique_ptr<World> world_;
    Pool<int>* marks_ = nullptr;
    CellGrid<int>* visits_ = nullptr;
    Timer* ripening_ = nullptr;
};

/// In a few columns, so that they meet.
std::vector<Cell> cells_of_work(Random& random, int count) {
    std::vector<Cell> cells(count);
    std::ranges::generate(cells, [&] { return Cell{random.below(3) * 32, random.below(lanes_map.height)}; });
    return cells;
}

/// The order in which lanes would do it.
std::vector<std::uint32_t> one_by_one(const std::vector<Cell>& cells) {
    std::vector<std::uint32_t> items(cells.size());
    std::iota(items.begin(), items.end(), 0U);
    std::ranges::stable_sort(
        items, {}, [&](std::uint32_t item) { return std::pair(Lanes::of(cells[item]) % 2, Lanes::of(cells[item])); });
    return items;
}

void add_mules_and_names(Yard& yard) {
    for (int y = 0; y < lanes_map.height; y += 5) {
        yard.things().create(yard.kind("mule"), {0, y}, 1, "placed");
        yard.things().give_name(yard.things().create(yard.kind("fig"), {32, y}, 1, "placed"), concat("fig ", y));
    }
    yard.world().settle();
}

TEST(ThingsInLanes, EndAsTheyDoOneByOne) {
    Yard yard(2);
    Yard plain(1, Scope::serial);
    add_mules_and_names(yard);
    Random random(1);
    for (std::uint64_t round = 0; round < 8; ++round) {
        plain.world().restore(yard.world().snapshot());
        for (Yard* each : {&yard, &plain}) {
            each->changes.clear();
            each->noticed.clear();
        }
        const std::vector<Cell> cells = cells_of_work(random, 150);
        yard.in_lanes(cells, [&](std::uint32_t item) { yard.act(cells[item], Random(round, item)); });
        for (const std::uint32_t item : one_by_one(cells)) {
            plain.act(cells[item], Random(round, item));
        }
        yard.world().settle();
        plain.world().settle();
        ASSERT_EQ(yard.changes, plain.changes) << round;
        ASSERT_EQ(yard.noticed, plain.noticed) << round;
        yard.world().step();
        plain.world().step();
        ASSERT_EQ(yard.census(), plain.census()) << round;
        ASSERT_EQ(yard.world().audit(), Violations{}) << round;
    }
    EXPECT_GT(yard.ripened_in_lanes, 200);
    EXPECT_EQ(plain.ripened_in_lanes, 0);
    EXPECT_GT(yard.things().variant_count(), 20U);
}

TEST(ThingsInLanes, HaveOneHashOnAnyThreadsInAnyOrderAndAfterLoading) {
    std::array yards{Yard(1), Yard(2), Yard(5), Yard(1), Yard(3)};
    yards[3].world().threads().set_backwards(true);
    std::ranges::for_each(yards, add_mules_and_names);
    Random random(2);
    for (std::uint64_t round = 0; round < 8; ++round) {
        yards[4].world().restore(yards[0].world().snapshot());
        const std::vector<Cell> cells = cells_of_work(random, random.between(50, 250));
        for (Yard& yard : yards) {
            yard.in_lanes(cells, [&](std::uint32_t item) { yard.act(cells[item], Random(round, item)); });
            yard.world().step();
            ASSERT_EQ(yard.world().hash(), yards[0].world().hash()) << round;
        }
    }
    EXPECT_EQ(yards[2].world().audit(), Violations{});
}

TEST(ThingsInLanes, LeaveASnapshotAsItWasTaken) {
    Yard yard(3);
    Random random(3);
    const Visit all = [&](Visitor& visit) {
        yard.things().fields(visit);
        yard.world().clocks().fields(visit);
    };
    for (std::uint64_t round = 0; round < 4; ++round) {
        const Bytes expected = write_named(all);
        detail::Tape tape(all);
        const auto work = [&] {
            const std::vector<Cell> cells = cells_of_work(random, 100);
            yard.in_lanes(cells, [&](std::uint32_t item) { yard.act(cells[item], Random(round, item)); });
            yard.world().step();
        };
        work();
        auto late = std::async(std::launch::async,
                               [&] { return write_named([&](Visitor& visit) { std::move(tape).play(visit); }); });
        work();
        ASSERT_TRUE(late.get() == expected) << round;
    }
}

TEST(ThingsInLanes, GetIdsForABurstAndUseThemAgain) {
    std::array yards{Yard(1), Yard(4)};
    Random random(4);
    const std::vector<Cell> cells = cells_of_work(random, 60);
    for (Yard& yard : yards) {
        std::vector<std::size_t> capacities;
        for (int round = 0; round < 6; ++round) {
            yard.in_lanes(cells, [&](std::uint32_t item) {
                yard.things().create_stacks({yard.kind("nail"), item == 7 ? 1500 : 1}, cells[item], "made");
            });
            ASSERT_EQ(yard.things().size(), 1559);
            yard.in_lanes(cells, [&](std::uint32_t item) {
                for (const ThingId nail : yard.things().all_at(cells[item])) {
                    yard.things().destroy(nail, "lost");
                }
            });
            yard.world().settle();
            capacities.push_back(yard.things().capacity());
        }
        EXPECT_LT(capacities.back(), 1500U * 2 * yard.things().lanes().count());
        EXPECT_EQ(capacities.back(), capacities[2]);
        EXPECT_EQ(yard.world().audit(), Violations{});
    }
    EXPECT_EQ(yards[0].world().hash(), yards[1].world().hash());
}

TEST(ThingsInLanes, CanStandWhereAWallStoodAMomentAgo) {
    Yard yard(1);
    const ThingId fence = yard.things().create(yard.kind("fence"), {5, 30}, 1, "built");
    yard.world().settle();
    std::vector<Cell> cells(Lanes::worth_sharing, {5, 33});
    cells[0] = {5, 30};
    yard.in_lanes(cells, [&](std::uint32_t item) {
        if (item == 0) {
            yard.things().destroy(fence, "razed");
        } else if (item == 1) {
            yard.things().create(yard.kind("gate"), {5, 30}, 1, "built");
        }
    });
    EXPECT_EQ(yard.world().map().cover({5, 30}).barrier, Barrier::door);
}

TEST(ThingsInLanes, RefuseWhatIsNotLocal) {
    const std::vector<std::function<void(Yard&, ThingId, ThingId)>> faults{
        [](Yard& yard, ThingId, ThingId) { yard.things().create(yard.kind("fig"), {0, 47}, 1, "made"); },
        [](Yard& yard, ThingId, ThingId) { yard.things().create(yard.kind("shed"), {0, 46}, 1, "made"); },
        [](Yard& yard, ThingId, ThingId) { yard.things().create(yard.kind("mule"), {5, 5}, 1, "made"); },
        [](Yard& yard, ThingId mule, ThingId) { yard.things().kill(mule, "killed"); },
        [](Yard& yard, ThingId mule, ThingId) { std::ignore = yard.things().move_to(mule, {5, 5}); },
        [](Yard& yard, ThingId mule, ThingId) { yard.things().give_name(mule, "Ned"); },
        [](Yard& yard, ThingId mule, ThingId far) { yard.things().hand_to(far, 1, mule); },
        [](Yard& yard, ThingId, ThingId far) { yard.things().use_up(far, 1, "eaten"); },
        [](Yard& yard, ThingId, ThingId far) { yard.things().damage(far, 1); },
    };
    for (const auto& fault : faults) {
        Yard yard(1);
        const ThingId mule = yard.things().create(yard.kind("mule"), {0, 0}, 1, "placed");
        const ThingId far = yard.things().create(yard.kind("fig"), {0, 47}, 2, "placed");
        yard.in_lanes(std::vector<Cell>(Lanes::worth_sharing), [&](std::uint32_t item) {
            if (item == 0) {
                EXPECT_THROW(fault(yard, mule, far), std::logic_error);
            }
        });
        yard.world().settle();
        EXPECT_EQ(yard.world().audit(), Violations{});
    }
}

TEST(ThingsInLanes, AreForbiddenBySerialHooksExceptThoseForCreatures) {
    Yard yard(1);
    Things& things = yard.things();
    int asked = 0;
    const auto count = [&](ThingId, std::vector<Amount>&) { ++asked; };
    const auto only = [&](const char* name) {
        return [wanted = yard.kind(name)](KindId kind) { return kind == wanted; };
    };
    things.adjust_drops(count, {.name = "hides", .kinds = only("mule")});
    things.adjust_drops(count, {.name = "seeds", .scope = Scope::local, .kinds = only("shrub")});
    EXPECT_TRUE(things.allows_lanes());
    things.adjust_drops(count, {.name = "scrap", .kinds = only("fence")});
    EXPECT_FALSE(things.allows_lanes());
    EXPECT_EQ(std::vector(std::from_range, things.serial_hooks()), std::vector<std::string>{"scrap"});
    for (const char* name : {"mule", "shrub", "gate"}) {
        things.kill(things.create(yard.kind(name), {0, 0}, 1, "placed"), "killed");
    }
    EXPECT_EQ(asked, 2);
}

TEST(ThingsInLanes, AreForbiddenByAKindThatALaneCannotReachAcross) {
    const auto content = or_throw(content_from({}, concat(yard_content, "hall = { size = [2, 13] }")));
    const auto world = or_throw(World::create({.content = content, .layout = {lanes_map}}));
    EXPECT_EQ(std::vector(std::from_range, world->things().serial_hooks()),
              std::vector<std::string>{"the size of hall"});
}

} // namespace
} // namespace croft
