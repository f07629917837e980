// No expression here draws from the dice twice, as compilers differ in the order in which they work out arguments.
#include <croft/scenario/random_scenario.hpp>

namespace croft {
namespace {

using Names = std::initializer_list<std::string_view>;

class ColonyWriter {
public:
    explicit ColonyWriter(std::uint64_t seed) : seed_(seed), dice_(seed) {
        size_.width = dice_.between(20, 40);
        size_.height = dice_.between(16, 28);
        ticks_ = dice_.between(24, 48) * 1000;
        rows_.assign(size_.height, std::string(size_.width, '.'));
    }

    std::string write() {
        lay_land();
        place_buildings();
        place_items();
        place_creatures();
        for (int orders = dice_.between(4, 16); orders > 0; --orders) {
            order_work();
        }
        for (int troubles = dice_.below(4); troubles > 0; --troubles) {
            make_trouble();
        }
        std::string text = concat("# Random colony ", seed_, ".\nseed = ", seed_, "\nticks = ", ticks_, "\n");
        if (dice_.chance(25)) {
            text += concat("raid.first = ", dice_.between(1000, ticks_), "\n");
        }
        text += concat("spawn = [\n", spawns_, "]\norder = [\n", orders_, "]\nmap.rows = \"\"\"\n");
        for (const std::string& row : rows_) {
            text += row + "\n";
        }
        return text + "\"\"\"\n";
    }

private:
    std::string_view one_of(Names names) { return names.begin()[dice_.below(static_cast<int>(names.size()))]; }
    char& letter(Cell cell) { return rows_[cell.y][cell.x]; }
    Cell any_cell() {
        const int x = dice_.below(size_.width);
        return {x, dice_.below(size_.height)};
    }
    Area any_area(int least_side, int most_side) {
        const int width = dice_.between(least_side, most_side);
        const int height = dice_.between(least_side, most_side);
        const int x = dice_.below(size_.width - width + 1);
        const int y = dice_.below(size_.height - height + 1);
        return {{x, y}, {x + width - 1, y + height - 1}};
    }
    /// Bare soil that nothing has been put on.
    Cell free_cell() {
        Cell cell = any_cell();
        while (letter(cell) != '.' || !taken_.insert(cell).second) {
            cell = any_cell();
        }
        return cell;
    }
    static std::string area_key(Area area) {
        return concat("area = [", area.min.x, ", ", area.min.y, ", ", area.max.x, ", ", area.max.y, "]");
    }
    void spawn(std::string_view kind, const std::string& keys) {
        spawns_ += concat("    { kind = \"", kind, "\", ", keys, " },\n");
    }
    void order(int tick, std::string_view verb, const std::string& keys) {
        orders_ += concat("    { tick = ", tick, ", do = \"", verb, "\", ", keys, " },\n");
    }

    void lay_land() {
        for (int patches = dice_.below(5); patches > 0; --patches) {
            const char ground = one_of({"R", "R", "I", "~", "%", ","})[0];
            any_area(1, 4).each([&](Cell cell) { letter(cell) = ground; });
        }
        const int wooded = dice_.below(15);
        size_.area().each([&](Cell cell) {
            if (letter(cell) == '.' && dice_.chance(wooded)) {
                letter(cell) = one_of({"T", "T", "T", "B", "O"})[0];
            }
        });
        if (dice_.chance(50)) {
            lay_river();
        }
        for (int rooms = dice_.below(3); rooms > 0; --rooms) {
            const Area room = any_area(4, 7);
            room.each([&](Cell cell) { letter(cell) = room.grown(-1).contains(cell) ? '.' : '#'; });
            if (dice_.chance(85)) {
                letter({room.min.x + 1, room.max.y}) = '+';
            }
        }
    }

    /// From the top to the bottom, with a ford or without.
    void lay_river() {
        const int ford = dice_.below(2 * size_.height);
        int x = dice_.between(2, size_.width - 4);
        for (int y = 0; y < size_.height; ++y) {
            letter({x, y}) = letter({x + 1, y}) = y == ford ? ':' : '~';
            x = std::clamp(x + dice_.between(-1, 1), 0, size_.width - 2);
        }
        has_river_ = true;
    }

    void place_buildings() {
        for (int buildings = dice_.below(8); buildings > 0; --buildings) {
            const std::string_view kind =
                one_of({"bed", "bed", "campfire", "campfire", "workbench", "bloomery", "well"});
            const Cell cell = free_cell();
            spawn(kind, concat("at = ", cell));
            if (kind != "bed" && kind != "well") {
                workshops_.emplace_back(kind, cell);
            }
        }
    }

    void place_items() {
        const int most = dice_.chance(50) ? 4 : 40;
        for (int piles = dice_.between(3, 14); piles > 0; --piles) {
            const std::string_view kind = one_of({"log", "log", "stick", "stick", "chipped_rock", "iron_ore", "iron",
                                                  "wheat", "meat", "meal", "meal", "berry"});
            const int count = dice_.between(1, most);
            spawn(kind, concat("count = ", count, ", at = ", free_cell()));
        }
        for (int tools = dice_.below(3); tools > 0; --tools) {
            const std::string_view kind = one_of({"spear", "iron_spear", "iron_axe"});
            spawn(kind, concat("at = ", free_cell()));
        }
    }

    void place_creatures() {
        const int most = dice_.chance(50) ? 4 : 12;
        colonists_ = dice_.between(1, most);
        for (int number = 1; number <= colonists_; ++number) {
            spawn("colonist", concat("name = \"P", number, "\", at = ", free_cell()));
        }
        for (int deer = dice_.between(-3, 6); deer > 0; --deer) {
            spawn("deer", concat("at = ", free_cell()));
        }
        if (dice_.chance(15)) {
            spawn("wolf", concat("at = ", free_cell()));
        }
        int fish = has_river_ ? dice_.below(8) : 0;
        size_.area().each([&](Cell cell) {
            if (letter(cell) == '~' && fish-- > 0) {
                spawn("fish", concat("at = ", cell));
            }
        });
    }

    void order_work() {
        const int tick = dice_.chance(50) ? 0 : dice_.below(ticks_ * 3 / 4);
        const std::string_view verb = one_of({"build", "build", "build", "craft", "craft", "craft", "stockpile",
                                              "stockpile", "farm", "chop", "mine", "hunt", "fish", "deconstruct"});
        if (verb == "craft") {
            order_bill(tick);
        } else if (verb == "build") {
            const std::string_view kind =
                one_of({"wall", "wall", "door", "floor", "bed", "campfire", "workbench", "bloomery", "well"});
            const int most_side = kind == "wall" || kind == "floor" ? 4 : 2;
            order(tick, verb, concat("kind = \"", kind, "\", ", area_key(any_area(1, most_side))));
        } else if (verb == "farm") {
            order(tick, verb, "kind = \"wheat_plant\", " + area_key(any_area(2, 5)));
        } else if (verb == "stockpile") {
            const int priority = dice_.below(3);
            order(tick, verb, concat("priority = ", priority, ", ", area_key(any_area(1, 4))));
        } else if (verb == "fish" || (verb == "hunt" && dice_.chance(50))) {
            order(tick, verb, concat("keep = ", dice_.between(1, 20), ", ", area_key(size_.area())));
        } else {
            order(tick, verb, area_key(any_area(4, 12)));
        }
    }

    void order_bill(int tick) {
        if (workshops_.empty()) {
            return;
        }
        const auto [kind, cell] = workshops_[dice_.below(static_cast<int>(workshops_.size()))];
        std::string_view recipe = one_of({"spear", "iron_spear", "iron_axe"});
        if (kind == "campfire") {
            recipe = one_of({"meal", "roast", "spear"});
        } else if (kind == "bloomery") {
            recipe = one_of({"iron", "iron_spear", "iron_axe"});
        }
        const std::string_view how_many = one_of({"count", "keep"});
        order(tick, "craft",
              concat("at = ", cell, ", recipe = \"", recipe, "\", ", how_many, " = ", dice_.between(1, 12)));
    }

    void make_trouble() {
        const int tick = dice_.below(ticks_ * 3 / 4);
        const std::string_view verb = one_of(
            {"cancel", "cancel", "ignite", "ignite", "damage", "lock", "remove_stockpile", "grab", "grab", "use"});
        if (verb != "grab" && verb != "use") {
            order(tick, verb, area_key(any_area(1, 8)));
            return;
        }
        const std::string who = concat("who = \"P", dice_.between(1, colonists_), "\"");
        // Things have been put on these cells, so there may be something to take.
        const Cell aim = *std::next(taken_.begin(), dice_.below(static_cast<int>(taken_.size())));
        order(tick, "move", concat(who, ", to = ", aim));
        order(tick + 200, verb, concat(who, ", aim = ", aim));
        order(tick + dice_.between(220, 2000), "release", who);
    }

    std::uint64_t seed_;
    Random dice_;
    Size size_;
    int ticks_ = 0;
    int colonists_ = 0;
    bool has_river_ = false;
    std::vector<std::string> rows_;
    std::set<Cell> taken_;
    std::vector<std::pair<std::string_view, Cell>> workshops_;
    std::string spawns_;
    std::string orders_;
};

} // namespace

std::string random_scenario(std::uint64_t seed) {
    return ColonyWriter(seed).write();
}

Result<std::vector<Nonsense>> nonsense_in(std::string_view toml, const Rules& rules) {
    return catch_bad_input([&] {
        Scenario scenario = or_throw(Scenario::from(or_throw(Value::parse(toml, "scenario")), rules));
        Sense sense(scenario.world());
        sense.watch();
        while (scenario.world().tick() < scenario.ticks()) {
            or_throw(scenario.step());
            sense.watch();
        }
        return std::vector(std::from_range, sense.found());
    });
}

} // namespace croft
