#include <croft/content/shape.hpp>
#include <croft/core/text.hpp>

#include <sstream>

namespace croft {

std::uint32_t read_colour(std::string_view text, const Value& where) {
    const auto colour =
        text.size() == 7 && text[0] == '#' && !text.contains(' ') ? whole_number(text.substr(1), 16) : std::nullopt;
    if (!colour) {
        where.fail(concat("a colour is written \"#rrggbb\", not ", in_quotes(text)));
    }
    return static_cast<std::uint32_t>(*colour);
}

std::vector<Shape> Shape::read(const Value& list) {
    constexpr std::size_t most_shapes = 64;
    constexpr std::array counts{3, 4, 5, 5, 6};
    const Keys figures{"disc", "oval", "box", "line", "tri"};
    if (list.one_or_more().size() > most_shapes) {
        list.fail(concat("a sprite has at most ", most_shapes, " shapes"));
    }
    std::vector<Shape> shapes;
    for (const Value& text : list.one_or_more()) {
        std::istringstream words(text.name());
        words.imbue(std::locale::classic());
        std::string word;
        words >> word;
        const auto figure = std::ranges::find(figures, word) - figures.begin();
        if (figure == std::ssize(figures)) {
            text.fail(unknown_name("shape", word, figures));
        }
        Shape& shape = shapes.emplace_back(static_cast<Figure>(figure));
        for (float& number : std::span(shape.numbers).first(counts[figure])) {
            if (!(words >> number) || std::abs(number) > 64) {
                text.fail(concat("a ", word, " takes ", counts[figure], " numbers from -64 to 64 and a colour, unlike ",
                                 text.shown()));
            }
        }
        std::string colour;
        std::getline(words, colour);
        shape.colour = read_colour(trimmed(colour), text);
    }
    return shapes;
}

} // namespace croft
