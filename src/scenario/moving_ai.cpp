#include <croft/core/text_file.hpp>
#include <croft/scenario/moving_ai.hpp>

#include <charconv>
#include <cmath>

namespace croft {
namespace {

class Reader {
public:
    explicit Reader(const std::string& path) : path_(path), text_(or_throw(read_text(path))), lines_(text_) {}

    std::string_view next() { return lines_.next(); }
    int line() const { return lines_.number(); }
    [[noreturn]] void fail(const auto&... cause) const { throw BadInput({concat(cause...), path_, lines_.number()}); }

    template <class Number>
    Number number(std::string_view word, std::string_view what) const {
        Number value{};
        const auto [end, error] = std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), value);
        if (error != std::errc{} || end != std::to_address(word.end()) || !std::isfinite(value) || value < 0) {
            fail(what, " must be a ", std::is_integral_v<Number> ? "whole " : "", "number from 0, not ",
                 in_quotes(word));
        }
        return value;
    }

private:
    std::string path_;
    std::string text_;
    Lines lines_;
};

std::string_view take_first_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line = trimmed(line.substr(word.size()));
    return word;
}

std::string_view take_last_word(std::string_view& line) {
    const std::string_view word = line.substr(line.find_last_of(" \t") + 1);
    line = trimmed(line.substr(0, line.size() - word.size()));
    return word;
}

Size read_header(Reader& reader) {
    Size size;
    for (std::string_view line = reader.next(); folded(line) != "map"; line = reader.next()) {
        const std::string_view whole = line;
        const std::string key = folded(take_first_word(line));
        if (key == "width" || key == "height") {
            const auto side = reader.number<std::int64_t>(line, key);
            if (side < 1 || side > max_map_side) {
                reader.fail("the ", key, " must be from 1 to the limit of ", max_map_side, ", not ", side);
            }
            int& slot = key == "width" ? size.width : size.height;
            if (std::exchange(slot, static_cast<int>(side)) != 0) {
                reader.fail("the ", key, " is given twice");
            }
        } else if (key != "type" || folded(line) != "octile") {
            reader.fail(R"(a map begins with "type octile", "height N", "width N" and "map", but )",
                        whole.empty() ? "the file ends here" : "this is " + in_quotes(whole));
        }
    }
    if (!size.valid()) {
        reader.fail("the ", size.height == 0 ? "height" : "width", " must come before \"map\"");
    }
    return size;
}

Query read_query(const Reader& reader, std::string_view row, std::optional<Size> size) {
    // From the end, because the name of the map may have spaces in it.
    std::string_view rest = row;
    std::array<std::string_view, 7> words;
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        *word = take_last_word(rest);
    }
    const std::string_view bucket = take_first_word(rest);
    if (rest.empty()) {
        reader.fail("a row is \"bucket map width height x0 y0 x1 y1 length\", not ", in_quotes(row));
    }
    reader.number<int>(bucket, "the bucket");
    const Size stated{reader.number<int>(words[0], "the width"), reader.number<int>(words[1], "the height")};
    const Query query{{reader.number<int>(words[2], "x0"), reader.number<int>(words[3], "y0")},
                      {reader.number<int>(words[4], "x1"), reader.number<int>(words[5], "y1")},
                      reader.number<double>(words[6], "the length"),
                      reader.line()};
    if (size && stated != *size) {
        reader.fail("this row is for a map of ", stated.width, " by ", stated.height, ", but the map is ", size->width,
                    " by ", size->height);
    }
    for (const Cell cell : {query.from, query.to}) {
        if (!stated.contains(cell)) {
            reader.fail("the cell ", cell, " is off the map, which runs from [0, 0] to ", stated.area().max);
        }
    }
    return query;
}

} // namespace

Result<Layout> read_moving_ai_map(const std::string& path) {
    return catch_bad_input([&] {
        Reader reader(path);
        Layout layout{read_header(reader)};
        for (int y = 0; y < layout.size.height; ++y) {
            const std::string_view row = reader.next();
            if (row.empty()) {
                reader.fail("the file ends after ", counted(y, "row"), ", but the height is ", layout.size.height);
            }
            if (std::ssize(row) != layout.size.width) {
                reader.fail("this row has ", counted(std::ssize(row), "cell"), ", but the width is ",
                            layout.size.width);
            }
            for (const char& letter : row) {
                const bool walkable = std::string_view(".GSgs").contains(letter);
                if (!walkable && !std::string_view("@OTWotw").contains(letter)) {
                    reader.fail("unknown letter ", in_quotes({&letter, 1}), " in column ", &letter - row.data() + 1,
                                "; the letters are . G S @ O T W");
                }
                layout.letters += walkable ? '.' : 'R';
            }
        }
        if (!reader.next().empty()) {
            reader.fail("there are more rows than the height of ", layout.size.height);
        }
        return layout;
    });
}

Result<std::vector<Query>> read_moving_ai_queries(const std::string& path, std::optional<Size> size) {
    return catch_bad_input([&] {
        Reader reader(path);
        std::string_view row = reader.next();
        if (row.empty()) {
            reader.fail("the file is empty; it should have \"version 1\" and then a row for each query");
        }
        if (std::string_view rest = row; folded(take_first_word(rest)) == "version") {
            if (reader.number<double>(rest, "the version") != 1) {
                reader.fail("only version 1 can be read, not ", in_quotes(rest));
            }
            row = reader.next();
        }
        std::vector<Query> queries;
        for (; !row.empty(); row = reader.next()) {
            queries.push_back(read_query(reader, row, size));
        }
        return queries;
    });
}

} // namespace croft
