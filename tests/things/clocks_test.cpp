// The clocks against an eager update of every thing on every tick.
#include <croft/rules/rules.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

/// Whether a cell is in a room, by a plain flood from it.
bool plainly_indoors(const Map& map, Cell first) {
    std::vector<Cell> cells{first};
    for (std::size_t i = 0; i < cells.size() && map.open(first, Way::animal); ++i) {
        for (const Cell side : sides) {
            const Cell next = cells[i] + side;
            if (!map.size().contains(next) || (!map.open(next, Way::animal) && map.open(next, Way::swimmer))) {
                return false;
            }
            if (map.open(next, Way::animal) && !std::ranges::contains(cells, next)) {
                cells.push_back(next);
            }
        }
    }
    return map.open(first, Way::animal);
}

/// Keeps every thing's time left for one timer, and takes the rate off each on every tick.
class Eager final : public Watcher {
public:
    Eager(World& world, const std::string& timer, int (*rate)(const Weather&, Climate))
        : world_(world), timer_(*world.clocks().find(timer)), rate_(rate) {
        world.things().watch(*this);
    }

    /// Called last in a tick, just before the clocks move.
    void tick(const std::map<Cell, bool>& indoors) {
        const Weather& weather = *world_.state<Weather>();
        for (auto& [thing, left] : left_) {
            const Climate climate = indoors.at(world_.things().cell(thing)) ? Climate::indoors : Climate::outdoors;
            left = timer_.name() == "wetness" && weather.rains_on(climate) ? timer_.span(thing)
                                                                           : left - rate_(weather, climate);
        }
    }

    void compare() {
        for (auto entry = left_.begin(); entry != left_.end();) {
            ASSERT_EQ(timer_.left(entry->first), std::max<Units>(entry->second, 0))
                << timer_.name() << " at tick " << world_.tick();
            ASSERT_EQ(timer_.running(entry->first), entry->second > 0);
            expired += entry->second <= 0 ? 1 : 0;
            entry = entry->second <= 0 ? left_.erase(entry) : std::next(entry);
        }
    }

    int expired = 0;

private:
    void created(ThingId thing, ThingId source) override {
        if (timer_.applies(world_.things().kind_id(thing))) {
            left_[thing] = source ? left_.at(source) : timer_.span(thing);
        }
    }
    void merging(ThingId from, int count, ThingId into) override {
        if (left_.contains(into)) {
            left_[into] = (left_.at(from) * count + left_[into] * world_.things().count(into)) /
                          (count + world_.things().count(into));
        }
    }
    void ending(ThingId thing) override {
        const auto entry = left_.extract(thing);
        expired += entry && entry.mapped() <= 0 ? 1 : 0;
        // Cheese does not stack, so it has no other way to end.
        EXPECT_TRUE(!entry || entry.mapped() <= 0 || world_.things().kind(thing).name != "cheese");
    }

    World& world_;
    const Timer& timer_;
    int (*rate_)(const Weather&, Climate);
    std::map<ThingId, Units> left_;
};

constexpr std::string_view lively_content = R"(
    weather = { seasons = [20, 8, 0, 9], swing = 14, rain = 40 }
    [thing]
    colonist.ticks_per_cell = 1
    fig = { stack = 20, rot = { after = 150, into = { pulp = 2 } } }
    pulp = { stack = 20, rot = { after = 90 } }
    cheese = { stack = 1, rot = { after = 300 } }
    sprout = { grow = { ticks = 200, spread = 30 }, wet = { dries_in = 400, spread = 30 } }
)";

void stir(World& world, Random& random) {
    const auto kind = [&](const char* name) { return world.content().find(name); };
    const Cell cell{random.between(1, 10), random.between(1, 6)};
    const int what = random.below(40);
    // An order may find no room.
    if (what < 6) {
        std::ignore = world.apply(
            Spawn{.kind = kind(what < 4 ? "fig" : "cheese"), .count = random.between(1, what < 4 ? 9 : 1), .at = cell});
    } else if (what < 8) {
        std::ignore = world.apply(Spawn{.kind = kind("sprout"), .at = cell});
    } else if (what == 8) {
        or_throw(world.apply(SetCell{Area::of({random.between(1, 4), 7}), random.chance(85) ? "#" : "."}));
    } else if (what == 9) {
        or_throw(world.apply(Stockpile{Area::of(cell), {}, random.below(9)}));
    }
}

TEST(Clocks, EqualAnEagerUpdateUnderWeatherMovesSplitsAndMerges) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        std::deque<Eager> eager;
        std::map<Cell, bool> indoors;
        const auto install = [&](croft::Setup& setup) {
            eager.emplace_back(setup.world(), "rot", rot_rate);
            eager.emplace_back(setup.world(), "growth", growth_rate);
            eager.emplace_back(setup.world(), "wetness", drying_rate);
            setup.system(Phase::late, [&] { std::ranges::for_each(eager, [&](Eager& each) { each.tick(indoors); }); });
        };
        Rules rules = builtin_rules();
        rules.push_back({.name = "eager", .install = install});
        const Value layer = or_throw(Value::parse(lively_content, "test"));
        const Layout layout{{12, 9},
                            "######......#....#......#....+......#....#......#....+......#....#......#....#......######"
                            ".................."};
        const auto world = or_throw(World::create(
            {rules, std::make_shared<const Content>(or_throw(content_for(rules, {&layer, 1}))), layout, seed}));
        or_throw(world->apply(Spawn{.kind = world->content().find("colonist"), .count = 4, .around = Cell{8, 4}}));
        std::int64_t surveyed = -1;
        int wet_ticks = 0;
        for (Random random(seed); world->tick() < 9000 && !HasFailure();) {
            stir(*world, random);
            if (std::exchange(surveyed, world->navigator().revision()) != world->navigator().revision()) {
                world->size().area().each([&](Cell cell) { indoors[cell] = plainly_indoors(world->map(), cell); });
            }
            world->step();
            std::ranges::for_each(eager, &Eager::compare);
            wet_ticks += world->state<Weather>()->rains_on(Climate::outdoors) ? 1 : 0;
        }
        EXPECT_TRUE(wet_ticks > 0 && wet_ticks < 9000);
        std::ranges::for_each(eager, [](const Eager& each) { EXPECT_GT(each.expired, 20); });
        EXPECT_GT(world->work().counts().done, 200);
    }
}

TEST(Deadlines, FindWhatAScanDoes) {
    Random random(1);
    Deadlines deadlines;
    std::map<std::uint32_t, Deadlines::Value> plain;
    for (Deadlines::Value now = 0; now < 1500; ++now) {
        for (int i = 0; i < 6; ++i) {
            const std::uint32_t key = random.chance(50) ? random.below(100) : random.below(30'000);
            deadlines.set(key, plain[key] = random.chance(20) ? Deadlines::never : now + random.below(100));
        }
        std::erase_if(plain, [](const auto& entry) { return entry.second == Deadlines::never; });
        std::vector<std::uint32_t> expected;
        for (const auto& [key, value] : plain) {
            if (value <= now) {
                expected.push_back(key);
            }
        }
        std::vector<std::uint32_t> due;
        deadlines.find_due(now, due);
        ASSERT_EQ(due, expected);
        for (const std::uint32_t key : due) {
            deadlines.set(key, plain[key] = random.chance(50) ? Deadlines::never : now + 1 + random.below(50));
        }
    }
    std::erase_if(plain, [](const auto& entry) { return entry.second == Deadlines::never; });
    std::map<std::uint32_t, Deadlines::Value> listed;
    deadlines.each([&](std::uint32_t key, Deadlines::Value value) { listed[key] = value; });
    EXPECT_EQ(listed, plain);
}

TEST(Rooms, IgnoreLinks) {
    Colony colony(quiet("map.size = [30, 30]"));
    World& world = colony.world();
    colony.order(R"(do = "set_cell", area = [1, 1, 9, 5], to = "#")");
    colony.order(R"(do = "set_cell", area = [2, 2, 4, 4], to = ".")");
    colony.order(R"(do = "set_cell", area = [6, 2, 8, 4], to = ".")");
    for (const Cell far_end : {Cell{7, 3}, {20, 20}}) {
        world.map().add_link({{3, 3}, far_end});
        colony.run(1);
        EXPECT_TRUE(world.navigator().reachable({2, 2}, {far_end}, Way::animal));
        EXPECT_EQ(world.rooms().cells(world.rooms().at({3, 3})).size(), 9U);
        EXPECT_EQ(world.rooms().climate({7, 3}), Climate::indoors);
        EXPECT_EQ(world.rooms().climate({20, 20}), Climate::outdoors);
    }
}

TEST(Rooms, AreEnclosedAndNoLargerThanTheLimit) {
    Colony colony(quiet("map.size = [30, 30]"));
    const auto indoors = [&] { return colony.world().rooms().climate({5, 5}) == Climate::indoors; };
    colony.order(R"(do = "set_cell", area = [1, 1, 23, 22], to = "#")");
    colony.order(R"(do = "set_cell", area = [2, 2, 21, 21], to = ".")");
    EXPECT_TRUE(indoors());
    for (const auto& [letter, expected] : {std::pair{".", false}, {"+", true}, {"~", false}, {"R", true}}) {
        colony.order(concat(R"(do = "set_cell", at = [22, 5], to = ")", letter, "\""));
        colony.run(1);
        EXPECT_EQ(indoors(), expected) << letter;
    }
}

} // namespace
} // namespace croft
