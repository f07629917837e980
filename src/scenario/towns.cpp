#include "towns.hpp"

#include "repeat.hpp"

#include <croft/world/order_form.hpp>

namespace croft {
namespace {

constexpr int most_weight = 1000;
constexpr std::size_t most_plans = 64;
constexpr std::uint64_t towns_stream = 0x746f776e;

// The bits of an orientation's number.
constexpr int mirrors_x = 1;
constexpr int mirrors_y = 2;
constexpr int swaps_axes = 4;

bool has_room_for(Area room, Size size) {
    return size.width <= room.width() && size.height <= room.height();
}

/// What is left of a room with a town in its top left corner. The cut leaves the larger rest as large as it can be.
std::array<Area, 2> rest_of(Area room, Size town) {
    Area right{room.min + Cell{town.width, 0}, room.max};
    Area below{room.min + Cell{0, town.height}, room.max};
    if (right.width() > below.height()) {
        below.max.x = right.min.x - 1;
    } else {
        right.max.y = below.min.y - 1;
    }
    return {below, right};
}

/// Checks the spawns and orders of one plan, and moves their cells as a copy of it lies.
class PlanEntries {
public:
    PlanEntries(const World& world, std::span<const OrderForm> forms, const Value& plan, Size size)
        : world_(world), forms_(forms), plan_(plan), size_(size) {}

    Value lying(Orientation orientation) const {
        Value plan = plan_;
        for (const char* list : {"spawn", "order"}) {
            // They are this copy's own to change.
            for (const Value& entry : each_of(plan, list)) {
                move_cells(const_cast<Value&>(entry), orientation);
            }
        }
        return plan;
    }

    /// Only the top left cell of a large thing is given, and its facing has no mirror image.
    void check_they_can_turn() const {
        for (const char* list : {"spawn", "order"}) {
            for (const Value& entry : each_of(plan_, list)) {
                const Value* name = entry.find("kind");
                const KindId kind = name != nullptr && name->is_text() ? world_.kind(name->name()) : KindId{};
                if (entry.find("turn") != nullptr || (kind && world_.content()[kind].is_large())) {
                    entry.fail(concat("the town ", in_quotes(plan_.key()),
                                      R"( has a "turn" or a thing of several cells, so it needs "fixed = true")"));
                }
            }
        }
    }

private:
    /// An unknown verb is left to be reported when the entry is read.
    void move_cells(Value& entry, Orientation orientation) const {
        if (const Value* name = entry.find("name")) {
            name->fail(R"(there may be many copies of a town, so nothing in one can have a "name")");
        }
        const std::string verb = entry.key() == "spawn" ? "spawn" : entry.at("do").name();
        const auto form = std::ranges::find(forms_, verb, &OrderForm::verb);
        if (form == forms_.end()) {
            return;
        }
        std::map<std::string, OrderForm::Blank::Type> types{{"at", OrderForm::Blank::Type::cell}};
        for (const OrderForm::Blank& blank : form->blanks) {
            types[blank.name] = blank.type;
        }
        for (const auto& [key, type] : types) {
            if (const Value* given = entry.find(key)) {
                if (const std::string text = moved(*given, type, orientation); !text.empty()) {
                    entry.put(key, or_throw(Value::parse("moved = " + text, given->error("").file)).at("moved"));
                }
            }
        }
    }

    /// As TOML; empty if it stays as it is.
    std::string moved(const Value& given, OrderForm::Blank::Type type, Orientation orientation) const {
        const bool is_cell = type == OrderForm::Blank::Type::cell;
        if (!is_cell && type != OrderForm::Blank::Type::area) {
            return "";
        }
        const Area area = is_cell ? Area::of(given.cell()) : given.area();
        if (!size_.contains(area.min) || !size_.contains(area.max)) {
            given.fail(concat(given.shown(), " is outside the town ", in_quotes(plan_.key()),
                              ", which runs from [0, 0] to ", size_.area().max));
        }
        if (area.empty()) {
            given.fail(concat("the area ", area, " is back to front: its top left corner comes first"));
        }
        if (orientation.number == 0) {
            return "";
        }
        const Area to = Area::between(orientation.applied_to(area.min, size_), orientation.applied_to(area.max, size_));
        return is_cell ? to_text(to.min) : to_text(to);
    }

    const World& world_;
    std::span<const OrderForm> forms_;
    const Value& plan_;
    Size size_;
};

} // namespace

Size Orientation::applied_to(Size size) const {
    return (number & swaps_axes) != 0 ? Size{size.height, size.width} : size;
}

Cell Orientation::applied_to(Cell cell, Size size) const {
    if ((number & mirrors_x) != 0) {
        cell.x = size.width - 1 - cell.x;
    }
    if ((number & mirrors_y) != 0) {
        cell.y = size.height - 1 - cell.y;
    }
    return (number & swaps_axes) != 0 ? Cell{cell.y, cell.x} : cell;
}

Towns::Towns(const Value* plans, Size map, const Content& content, std::uint64_t seed, const Locate& locate) {
    if (plans == nullptr) {
        return;
    }
    if (plans->members().size() > most_plans) {
        plans->fail(concat("the towns pass the limit of ", most_plans, " plans"));
    }
    for (const Value& table : plans->members()) {
        plans_.push_back(read_plan(table, content, seed, locate));
    }
    if (Random trial; !choose(map.area(), trial)) {
        plans->fail(concat("no town with a weight above 0 fits on a map of ", map.width, " by ", map.height));
    }
    cover(map, Random(seed, towns_stream), *plans);
}

Towns::Plan Towns::read_plan(const Value& table, const Content& content, std::uint64_t seed, const Locate& locate) {
    Plan plan{table, read_map_section(table, concat("the town ", in_quotes(table.key())),
                                      {"weight", "fixed", "spawn", "order"}, content, seed, locate)};
    plan.weight = table.number_or("weight", 1, 0, most_weight);
    plan.orientations = table.flag("fixed") ? 1 : Orientation::count;
    plan.entries = each_of(table, "spawn").size() + each_of(table, "order").size();
    return plan;
}

/// By weight among the plans that fit in some way, and then evenly among those ways.
std::optional<Towns::Choice> Towns::choose(Area room, Random& random) {
    std::optional<Choice> chosen;
    int weights = 0;
    for (Plan& plan : plans_) {
        std::array<Orientation, Orientation::count> fitting{};
        int ways = 0;
        for (Orientation each; each.number < plan.orientations; ++each.number) {
            if (has_room_for(room, each.applied_to(plan.ground.size))) {
                fitting[ways++] = each;
            }
        }
        if (ways == 0) {
            continue;
        }
        weights += plan.weight;
        if (random.below(weights) < plan.weight) {
            chosen = Choice{&plan, fitting[random.below(ways)]};
        }
    }
    return chosen;
}

/// Puts a town in the corner of the map, cuts the rest into two rectangles, and does the same in each of those, until
/// no plan fits anywhere.
void Towns::cover(Size map, Random random, const Value& where) {
    std::size_t entries = 0;
    for (std::vector rooms{map.area()}; !rooms.empty();) {
        const Area room = rooms.back();
        rooms.pop_back();
        const std::optional<Choice> choice = choose(room, random);
        if (!choice) {
            continue;
        }
        Plan& plan = *choice->plan;
        entries += std::max<std::size_t>(plan.entries, 1);
        if (entries > most_repeated_entries) {
            where.fail(concat("the towns pass the limit of ", most_repeated_entries, " spawns and orders"));
        }
        plan.origins[choice->orientation.number].push_back(room.min);
        rooms.append_range(rest_of(room, choice->orientation.applied_to(plan.ground.size)));
    }
}

void Towns::lay_ground(Layout& layout) const {
    for (const Plan& plan : plans_) {
        const Layout& ground = plan.ground;
        if (layout.letters.empty() && ground.letters.empty()) {
            continue;
        }
        layout.letters.resize(layout.size.cell_count(), '.');
        for (Orientation orientation; orientation.number < Orientation::count; ++orientation.number) {
            for (const Cell origin : plan.origins[orientation.number]) {
                ground.size.area().each([&](Cell cell) {
                    layout.letters[layout.size.index(origin + orientation.applied_to(cell, ground.size))] =
                        ground.letters.empty() ? '.' : ground.letters[ground.size.index(cell)];
                });
            }
        }
    }
}

std::vector<EntryGroup> Towns::groups(const World& world) const {
    std::vector<EntryGroup> all;
    if (plans_.empty()) {
        return all;
    }
    const std::vector<OrderForm> forms = world.forms();
    for (const Plan& plan : plans_) {
        const PlanEntries entries(world, forms, plan.table, plan.ground.size);
        if (plan.orientations > 1) {
            entries.check_they_can_turn();
        }
        // Every plan is checked, with or without copies, so that a slip shows whatever the seed.
        Value as_written = entries.lying({});
        if (has_room_for(world.size().area(), plan.ground.size)) {
            all.push_back({std::move(as_written), plan.origins[0]});
        }
        for (Orientation orientation{1}; orientation.number < Orientation::count; ++orientation.number) {
            if (!plan.origins[orientation.number].empty()) {
                all.push_back({entries.lying(orientation), plan.origins[orientation.number]});
            }
        }
    }
    return all;
}

} // namespace croft
