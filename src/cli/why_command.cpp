#include "worlds.hpp"

namespace croft {
namespace {
/// "3,4" or "[3, 4]".
std::optional<Cell> cell_in(std::string text) {
    std::erase_if(text, [](char letter) { return letter == '[' || letter == ']'; });
    const std::size_t comma = text.find(',');
    const auto x = comma != std::string::npos ? whole_number(text.substr(0, comma)) : std::nullopt;
    const auto y = x ? whole_number(text.substr(comma + 1)) : std::nullopt;
    return y && std::max(*x, *y) <= INT32_MAX ? std::optional(Cell{static_cast<int>(*x), static_cast<int>(*y)})
                                              : std::nullopt;
}

ThingId thing_called(const Things& things, const std::string& subject) {
    const auto number = things.named(subject) ? std::nullopt : whole_number(subject);
    const ThingId thing = number ? ThingId::from_number(*number) : things.named(subject);
    if (things.alive(thing)) {
        return thing;
    }
    Keys names;
    things.each([&](ThingId each) {
        if (!things.name(each).empty()) {
            names.push_back(folded(things.name(each)));
        }
    });
    if (number || names.empty()) {
        throw BadInput({concat("nothing in this world has the ", number ? "id " : "name ", in_quotes(subject))});
    }
    throw BadInput({unknown_name("name", folded(subject), names)});
}

void tell_of(const World& world, ThingId thing, std::ostream& out) {
    const Things& things = world.things();
    const std::string why = world.why(thing);
    out << printable(things.describe(thing))
        << (things.name(thing).empty() ? "" : concat(", ", things.kind(thing).name, " at ", things.cell(thing)))
        << " (id " << thing.number() << "): " << (why.empty() ? "nothing is happening to it" : printable(why)) << '\n';
    for (const ThingId item : things.held_by(thing)) {
        out << "  holds: " << things.count(item) << ' ' << things.kind(item).name << '\n';
    }
    for (const Detail& detail : world.details(thing)) {
        out << "  " << printable(detail.shown()) << '\n';
    }
}

} // namespace

int why_command(const WhyOptions& options, const Rules& rules, Console console) {
    if (options.world.empty()) {
        throw BadInput({"WORLD is empty"});
    }
    OpenWorld opened = OpenWorld::open(options.world, "", rules, {.threads = 0}, console);
    const World& world = opened.scenario.world();
    for (Tick left = options.ticks.value_or(opened.file ? 0 : opened.scenario.ticks()); left > 0; --left) {
        or_throw(opened.scenario.step());
    }
    const auto cell = world.things().named(options.subject) ? std::nullopt : cell_in(options.subject);
    if (!cell) {
        tell_of(world, thing_called(world.things(), options.subject), console.out);
        return 0;
    }
    if (!world.size().contains(*cell)) {
        throw BadInput(
            {concat("the cell ", *cell, " is off the map, which runs from [0, 0] to ", world.size().area().max)});
    }
    const std::string why = world.why(*cell);
    console.out << to_text(*cell) << ", " << world.content()[world.map().terrain(*cell)].name << ": "
                << (why.empty() ? "no order concerns it" : printable(why)) << '\n';
    for (const ThingId thing : world.things().all_at(*cell)) {
        tell_of(world, thing, console.out);
    }
    return 0;
}

} // namespace croft
