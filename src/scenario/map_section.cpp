#include "map_section.hpp"

#include <croft/core/text_file.hpp>
#include <croft/scenario/generator.hpp>
#include <croft/scenario/moving_ai.hpp>

namespace croft {
namespace {

Size read_size(const Value& value) {
    const auto sides = value.list();
    if (sides.size() != 2) {
        value.fail(concat("\"size\" must be [width, height], not ", value.shown()));
    }
    for (const Value& side : sides) {
        if (side.integer(1, INT64_MAX) > max_map_side) {
            value.fail(concat("the size ", value.shown(), " is past the limit of ", max_map_side, " cells a side"));
        }
    }
    return {sides[0].number(1, max_map_side), sides[1].number(1, max_map_side)};
}

/// Gives what is wrong with the row, if anything.
std::string add_row(Layout& layout, std::string_view row, const Content& content) {
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (!content.lettered(row[x]).terrain) {
            const auto end =
                std::find_if(row.begin() + x + 1, row.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
            return concat("unknown letter ", in_quotes({row.begin() + x, end}), " at ",
                          Cell{static_cast<int>(x), layout.size.height}, "; the letters are ", content.letters());
        }
    }
    if (row.size() > max_map_side || layout.size.height == max_map_side) {
        return concat("the rows pass the limit of ", max_map_side, " cells a side");
    }
    if (layout.size.height > 0 && std::ssize(row) != layout.size.width) {
        return concat("the rows are ragged: ", in_quotes(row), " has ", counted(std::ssize(row), "cell"),
                      ", but the first has ", layout.size.width);
    }
    layout.size = {static_cast<int>(row.size()), layout.size.height + 1};
    layout.letters += row;
    return "";
}

Layout read_rows(const Value& rows, const Content& content) {
    Layout layout;
    for (const Value& text : rows.one_or_more()) {
        Lines lines(text.text());
        for (std::string_view row = lines.next(); !row.empty(); row = lines.next()) {
            if (Error error = text.error(add_row(layout, row, content)); !error.cause.empty()) {
                error.line = std::min(text.text_line() + lines.number() - 1, text.last_line());
                throw BadInput(error);
            }
        }
    }
    if (layout.letters.empty()) {
        rows.fail("\"rows\" is empty");
    }
    return layout;
}

Landscape read_landscape(const Value& table) {
    table.allow({"size", "forest", "rock", "lakes", "rivers", "clearing"});
    Landscape landscape{read_size(table.at("size"))};
    landscape.forest = table.number_or("forest", landscape.forest, 0, 100);
    landscape.rock = table.number_or("rock", landscape.rock, 0, 50);
    landscape.lakes = table.number_or("lakes", landscape.lakes, 0, 50);
    landscape.clearing = table.number_or("clearing", 0, 0, std::min(landscape.size.width, landscape.size.height) / 4);
    if (const Value* rivers = table.find("rivers")) {
        landscape.rivers = rivers->number(0, 64);
    }
    return landscape;
}

} // namespace

Layout read_map_section(const Value& map, std::string_view what, const Keys& others, const Content& content,
                        std::uint64_t seed, const Locate& locate) {
    Keys keys{"rows", "size", "file", "generate"};
    keys.append_range(others);
    std::vector<const Value*> given;
    for (const Value& member : map.allow(keys).members()) {
        if (!std::ranges::contains(others, member.key())) {
            given.push_back(&member);
        }
    }
    if (given.size() != 1) {
        const std::string has =
            given.empty() ? "none" : concat("both ", in_quotes(given[0]->key()), " and ", in_quotes(given[1]->key()));
        map.fail(concat(what, R"( needs exactly one of "rows", "size", "file" and "generate", but has )", has));
    }
    const Value& source = *given[0];
    if (source.key() == "rows") {
        return read_rows(source, content);
    }
    if (source.key() == "size") {
        return {read_size(source)};
    }
    if (source.key() == "file") {
        return or_throw(read_moving_ai_map(locate(source)));
    }
    Layout layout = generate(read_landscape(source), seed);
    // The content may have no trees, say.
    std::ranges::replace_if(layout.letters, [&](char letter) { return !content.lettered(letter).terrain; }, '.');
    return layout;
}

} // namespace croft
