#include "random_colony.hpp"

#include <croft/rules/rules.hpp>
#include <croft/scenario/generator.hpp>

namespace croft {
namespace {

constexpr std::string_view quick_content = R"(
    terrain.rock.health = 6
    weather.rain = 40
    recipe.spear.labour = 9
    mood = { base = 35, review = 60, breakdown = 50 }
    disease = { course = 600, immunity = 100, by_air = 30, by_touch = 30 }
    raid = { first = 150, every = 400, most = 4 }
    newcomer = { every = 130, food = 0, mood = 0 }
    hunting.fishing = 9
    faction.red = { hostile = "colony" }
    faction.blue = { friends = "colony" }
    way.flying = { swims = true, doors = false }
    recipe.grind = { at = "mill", items = { wheat = 1 }, makes = { meal = 1 }, labour = 5 }
    [thing]
    drone = { ticks_per_cell = 2, works = true, carries = 3, health = 20, moves_as = "flying" }
    mill = { size = [2, 3], blocks = true, health = 30, build = { items = { log = 1 }, labour = 5 }, burn = { ignites_at = 200, ticks = 60 } }
    gate = { size = [2, 1], door = true, health = 30, build = { labour = 5 } }
    rug = { size = [3, 2], floor = true, move_cost = 0.8, health = 20, build = { labour = 5 } }
    oak = { size = [2, 2], health = 9, gather = "chop", drops = { log = 3 } }
    colonist.hunger = { lasts = 200, endures = 500 }
    colonist.tiredness = { lasts = 450, endures = 300 }
    colonist.loneliness = { lasts = 350, endures = 300 }
    raider.raids = { lasts = 250, flees_at = 30 }
    rot.rot = { after = 150 }
    carcass.butcher = { labour = 9, into = { meat = 3 } }
    corpse.bury = { labour = 9 }
    deer.animal = { whim = 30, eats = ["bush"], flees = "wolf" }
    deer.appetite = { lasts = 100, endures = 600 }
    deer.breeds = { every = 100, range = 20, crowd = 7 }
    wolf.animal = { whim = 30, eats = "carcass", hunts = ["deer"] }
    bush.seeds = { every = 100, range = 4, crowd = 2 }
    colonist.ticks_per_cell = 1
    tree.health = 5
    boulder.health = 7
    log.stack = 8
    porter = { ticks_per_cell = 3, works = true, carries = 4, health = 30 }
    wall.build = { items = { log = 1 }, labour = 5 }
    campfire.build = { items = { stick = 1, wheat = 1 }, labour = 3 }
    wheat.rot = { after = 300, into = { rot = 2 } }
    wheat.cook = { ticks = 20, into = { meal = 1 } }
    iron_axe.rot = { after = 400 }
    wheat_plant = { grow = { ticks = 60, yields = { wheat = 2 } }, wet = { dries_in = 90 } }
    bush.bears = { every = 50, items = { berry = 2 } }
)";

/// Loads an order with likely values, going by the names of its fields.
class Dice final : public Visitor {
public:
    Dice(const World& world, Random& random) : Visitor(true), world_(world), random_(random) {}

private:
    void open(std::string_view name) override {
        path_.push_back(name);
        if (name == "max") {
            const int reach = random_.chance(20) ? 14 : 3;
            cell_ = {std::min(cell_.x + random_.below(reach), world_.size().width - 1),
                     std::min(cell_.y + random_.below(reach), world_.size().height - 1)};
        } else {
            cell_ = {random_.below(world_.size().width), random_.below(world_.size().height)};
            // Often a cell with something on it.
            if (const auto sort =
                    static_cast<Index::Sort>(random_.below(static_cast<int>(world_.content().kinds().size())));
                random_.chance(60) && world_.things().index().has_any(sort)) {
                cell_ = world_.things().index().cell_of(world_.things().index().nearest(sort, cell_));
            }
        }
    }
    void close() override { path_.pop_back(); }

    void number(std::string_view name, std::int64_t& value) override {
        if (name == "x" || name == "y") {
            value = name == "x" ? cell_.x : cell_.y;
        } else if (name == "z") {
            value = 0;
        } else if (name == "turn" || name == "quality") {
            value = random_.chance(30) ? random_.below(4) : 0;
        } else if (name == "index") {
            value = random_.below(static_cast<int>(world_.content().kinds().size()));
        } else if (name == "length") {
            const bool inner = path_.size() > 1 && (path_.back() == "value" || path_.back() == "item");
            text_ = word_for(path_[path_.size() - (inner ? 2 : 1)]);
            value = text_.empty() ? random_.below(3) : std::ssize(text_);
        } else if (name == "present") {
            value = random_.chance(35) ? 1 : 0;
        } else {
            value = random_.below(name == "amount" ? 150 : 10);
        }
    }

    void block(std::span<std::byte> bytes) override {
        text_.resize(bytes.size(), 'x');
        std::ranges::copy(std::as_bytes(std::span(text_)), bytes.begin());
    }

    std::string word_for(std::string_view field) {
        Keys words;
        if (field == "who" || field == "holder") {
            words = {"p0", "p1", "p2", "p3"};
        } else if (field == "to") {
            words = {".", ".", ".", "T", "T", "#", "+", "R", "~", "O", "%"};
        } else if (field == "name") {
            words = {"home", "a", "a", "b", "anywhere"};
        } else if (field == "hours") {
            words = {std::string(24, 'a'), std::string(24, 'w'), "ssssssrwrsrwrsaaaaaaaaaa",
                     "aaaaaasrwsrwaaaaaaaaaaaa"};
        } else if (field == "work") {
            words = world_.work().work_names();
        } else if (const std::string section(field);
                   std::ranges::contains(Content::section_names(content_keys(builtin_rules())), section)) {
            std::ranges::transform(world_.content().section(section).members(), std::back_inserter(words), &Value::key);
        }
        return words.empty() ? "" : words[random_.below(static_cast<int>(words.size()))];
    }

    const World& world_;
    Random& random_;
    std::vector<std::string_view> path_;
    Cell cell_;
    std::string text_;
};

} // namespace

std::unique_ptr<World> small_world(std::uint64_t seed, int threads) {
    const Rules rules = builtin_rules();

    return or_throw(World::create({.rules = rules,
                                   .content = or_throw(content_from(rules, quick_content)),
                                   .layout = generate({.size = {52, 24}, .rivers = static_cast<int>(seed % 2)}, seed),
                                   .seed = seed,
                                   .threads = threads}));
}

void populate(World& world) {
    const Area everywhere = world.size().area();
    for (int i = 0; i < 4; ++i) {
        or_throw(world.apply(Spawn{.kind = world.content().find(i < 3 ? "colonist" : "porter"),
                                   .count = 12,
                                   .area = everywhere,
                                   .name = Label{concat("p", i)}}));
    }
    for (const auto& [kind, faction] :
         {std::pair{"colonist", "red"}, {"colonist", "blue"}, {"drone", "blue"}, {"log", "red"}, {"meal", "blue"}}) {
        or_throw(world.apply(Spawn{.kind = world.kind(kind), .count = 5, .area = everywhere, .faction = faction}));
    }
    for (std::size_t kind = 0; kind < world.content().kinds().size(); ++kind) {
        const Kind& what = world.content().kinds()[kind];
        if (const Form form = what.form;
            form == Form::item || form == Form::fixture || (what.key("animal") != nullptr && what.way == Way::animal)) {
            or_throw(
                world.apply(Spawn{.kind = KindId::at(kind), .count = form == Form::item ? 12 : 4, .area = everywhere}));
        }
    }
}

std::vector<Command> random_orders(const World& world, Random& random) {
    std::vector<Command> commands;
    const Keys verbs = world.verbs();
    while (random.chance(45)) {
        const std::string& verb = verbs[random.below(static_cast<int>(verbs.size()))];
        // Most random orders make no sense, and are turned away at once.
        for (int attempt = 0; attempt < 100; ++attempt) {
            Dice dice(world, random);
            if (Command command = world.load_order(verb, dice); world.check(command)) {
                if (random.chance(40)) {
                    command.faction = FactionId::at(random.below(static_cast<int>(world.content().factions().size())));
                }
                commands.push_back(std::move(command));
                break;
            }
        }
    }
    return commands;
}

void give_random_orders(World& world, Random& random) {
    for (const Command& command : random_orders(world, random)) {
        or_throw(world.order(command));
    }
}

} // namespace croft
