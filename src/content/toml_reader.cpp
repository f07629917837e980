// The only file that sees the TOML library.
#include <croft/content/value.hpp>
#include <croft/core/text.hpp>
#include <croft/core/text_file.hpp>

// Some text that the library rightly refuses, such as `a = [}`, first fails an assertion of its. That would abort a
// debug build, and be undefined in an optimised one, which takes each assertion for a fact.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <algorithm>
#include <cmath>
#include <format>
#include <locale>
#include <sstream>

namespace croft {
namespace {

bool is_ascii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

/// The place just past the quoted text that starts at `at`, or of a letter in it that must not follow a backslash.
/// A letter that is not ASCII may resume the text after a backslash that ends a line. Its place is added to `resumes`.
std::size_t past_quotes(std::string_view toml, std::size_t at, std::vector<std::size_t>& resumes) {
    const char quote = toml[at];
    const std::string fence(toml.substr(at, 3) == std::string(3, quote) ? 3 : 1, quote);
    for (at += fence.size(); at < toml.size(); ++at) {
        if (toml[at] == '\\' && quote == '"') {
            const std::size_t next = toml.find_first_not_of(" \t\r\n\v\f", ++at);
            if (next >= toml.size() || is_ascii(toml[next])) {
                continue;
            }
            if (fence.size() == 1 || !toml.substr(at, next - at).contains('\n')) {
                return next;
            }
            resumes.push_back(next);
        } else if (toml[at] == quote && toml.substr(at, fence.size()) == fence) {
            return fence.size() == 1 ? at + 1 : std::min(toml.find_first_not_of(quote, at), toml.size());
        }
    }
    return toml.size();
}

/// The parser recurses once for each dot in a key, and takes a hundred bytes for each value: refuse before it runs.
/// Its test for a space is undefined for many letters that are not ASCII, so it is given none where it would ask.
/// Where TOML allows one, it must be escaped first: this gives those places.
std::vector<std::size_t> check_limits(std::string_view toml, const std::string& file) {
    std::vector<std::size_t> resumes;
    std::size_t structure = 0;
    int brackets = 0;
    int dots = 0;
    for (std::size_t at = toml.starts_with("\xef\xbb\xbf") ? 3 : 0; at < toml.size(); ++structure) {
        const char letter = toml[at];
        const auto fail = [&](std::string cause) {
            throw BadInput(
                {std::move(cause), file, 1 + static_cast<int>(std::ranges::count(toml.substr(0, at), '\n'))});
        };
        if (!is_ascii(letter)) {
            const auto rest = toml.substr(at, 40);
            if (rest.starts_with("\xc2\xa0")) {
                fail("there is a no-break space here, as text pasted from a web page often has; use a plain space");
            }
            fail(concat(in_quotes({rest.begin(), std::ranges::find_if(rest, is_ascii)}),
                        " is not ASCII, as it must be outside quotes and comments, and after a backslash"));
        }
        brackets += static_cast<int>(letter == '[' || letter == '{') - static_cast<int>(letter == ']' || letter == '}');
        dots = letter == '\n' || letter == '=' || letter == ',' ? 0 : dots + static_cast<int>(letter == '.');
        if (brackets + dots > Value::max_nesting) {
            fail(concat("this nests deeper than the limit of ", Value::max_nesting, " levels"));
        }
        if (structure > Value::max_structure_bytes) {
            fail(concat("the keys and values pass the limit of ", Value::max_structure_bytes >> 20, " MB"));
        }
        if (letter == '"' || letter == '\'') {
            at = past_quotes(toml, at, resumes);
        } else {
            at = letter == '#' ? toml.find('\n', at) : at + 1;
        }
    }
    return resumes;
}

/// The same TOML, line for line, with the letter at each of the places written as an escape.
std::string with_escapes(std::string_view toml, std::span<const std::size_t> places) {
    const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    std::string escaped;
    std::size_t copied = 0;
    for (const std::size_t place : places) {
        const std::u8string bytes(std::from_range, toml.substr(place, 4));
        std::mbstate_t state{};
        std::array<char32_t, 1> letter{};
        const char8_t* read = nullptr;
        char32_t* written = nullptr;
        utf8.in(state, bytes.data(), bytes.data() + bytes.size(), read, letter.data(), letter.data() + 1, written);
        // Bytes that are not UTF-8 stay, and the parser refuses them as it decodes.
        if (written != letter.data()) {
            escaped += toml.substr(copied, place - copied);
            escaped += std::format("\\U{:08x}", static_cast<std::uint32_t>(letter[0]));
            copied = place + (read - bytes.data());
        }
    }
    return escaped.append(toml.substr(copied));
}

} // namespace

class TomlReader {
public:
    explicit TomlReader(const std::string& file) : file_(std::make_shared<const std::string>(file)) {}

    Value convert(const toml::node& node, const std::string& key) const {
        Value value;
        value.key_ = key;
        value.file_ = file_;
        value.line_ = static_cast<int>(node.source().begin.line);
        value.last_line_ = static_cast<int>(node.source().end.line);
        if (const auto* table = node.as_table()) {
            read_table(*table, value);
        } else if (const auto* list = node.as_array()) {
            value.type_ = Value::Type::list;
            for (const toml::node& part : *list) {
                value.parts_.push_back(convert(part, key));
            }
        } else if (const auto* text = node.as_string()) {
            value.type_ = Value::Type::text;
            value.text_ = text->get();
            value.number_ =
                std::max<std::int64_t>(value.line_, node.source().end.line - std::ranges::count(value.text_, '\n'));
        } else {
            read_scalar(node, value);
        }
        return value;
    }

private:
    void read_table(const toml::table& table, Value& value) const {
        for (const auto& [key, member] : table) {
            value.parts_.push_back(convert(member, folded(key.str())));
        }
        std::ranges::stable_sort(value.parts_, {}, &Value::key_);
        if (const auto twice = std::ranges::adjacent_find(value.parts_, {}, &Value::key_);
            twice != value.parts_.end()) {
            std::max(twice[0], twice[1], [](const Value& a, const Value& b) {
                return a.line_ < b.line_;
            }).fail(concat(in_quotes(twice->key_), " is given twice, spelled in different ways"));
        }
    }

    static void read_scalar(const toml::node& node, Value& value) {
        value.type_ = Value::Type::other;
        if (const auto* integer = node.as_integer()) {
            value.type_ = Value::Type::integer;
            value.number_ = integer->get();
            value.text_ = to_text(value.number_);
            return;
        }
        std::ostringstream shown;
        shown << toml::toml_formatter(node, toml::format_flags::relaxed_float_precision);
        value.text_ = shown.str();
        if (const auto* boolean = node.as_boolean()) {
            value.type_ = Value::Type::boolean;
            value.number_ = boolean->get() ? 1 : 0;
        } else if (const double tenths = 10 * node.value_or(0.01);
                   std::abs(tenths) < 1e15 && std::abs(tenths - std::round(tenths)) < 1e-6) {
            const auto whole = std::llround(tenths);
            value.type_ = whole % 10 == 0 ? Value::Type::integer : Value::Type::tenths;
            value.number_ = whole % 10 == 0 ? whole / 10 : whole;
        }
    }

    std::shared_ptr<const std::string> file_;
};

Result<Value> Value::parse(std::string_view toml, const std::string& file) {
    return catch_bad_input([&] {
        std::string escaped;
        if (const auto places = check_limits(toml, file); !places.empty()) {
            escaped = with_escapes(toml, places);
            toml = escaped;
        }
        try {
            return TomlReader(file).convert(toml::parse(toml), "");
        } catch (const toml::parse_error& error) {
            throw BadInput({.cause = printable(error.description()),
                            .file = file,
                            .line = static_cast<int>(error.source().begin.line)});
        }
    });
}

Result<Value> Value::read(const std::string& path) {
    return read_text(path).and_then([&](const std::string& text) { return parse(text, path); });
}

} // namespace croft
