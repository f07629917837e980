#include <croft/core/text.hpp>

#include <charconv>
#include <locale>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

namespace croft {
namespace {

constexpr std::size_t longest_quote = 60;
constexpr std::size_t longest_list = 24;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0U);
    for (const char letter : a) {
        std::size_t corner = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, corner + (letter == b[j - 1] ? 0 : 1)});
            corner = std::exchange(row[j], best);
        }
    }
    return row.back();
}

bool continues_a_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

/// The bytes in the text's first character. It is 0 if that is a control character or is not valid UTF-8.
std::size_t printable_length(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) {
        return first < 0x20 || first == 0x7f ? 0 : 1;
    }
    const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const std::u8string bytes(std::from_range, text.substr(0, 4));
    std::mbstate_t state{};
    const std::size_t length = utf8.length(state, bytes.data(), bytes.data() + bytes.size(), 1);
    const bool is_c1_control = length == 2 && first == 0xc2 && bytes[1] < 0xa0;
    return is_c1_control ? 0 : length;
}

} // namespace

std::string to_text(Cell cell) {
    return concat("[", cell.x, ", ", cell.y, "]");
}

std::string to_text(Area area) {
    return concat("[", area.min.x, ", ", area.min.y, ", ", area.max.x, ", ", area.max.y, "]");
}

std::string printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string safe;
    while (!text.empty()) {
        if (const std::size_t length = printable_length(text); length > 0) {
            safe += text.substr(0, length);
            text.remove_prefix(length);
        } else {
            const auto byte = static_cast<unsigned char>(text[0]);
            safe += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
            text.remove_prefix(1);
        }
    }
    return safe;
}

std::string in_quotes(std::string_view text) {
    std::size_t end = std::min(text.size(), longest_quote);
    while (end > 0 && end < text.size() && continues_a_character(text[end])) {
        --end;
    }
    return concat("\"", printable(text.substr(0, end)), end < text.size() ? "...\"" : "\"");
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string folded(std::string_view text) {
    std::string lower(trimmed(text));
    for (char& letter : lower) {
        // std::tolower would follow the host program's locale.
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::optional<std::uint64_t> whole_number(std::string_view text, int base) {
    text = trimmed(text);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number, base);
    return error == std::errc{} && end == std::to_address(text.end()) ? std::optional(number) : std::nullopt;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> known) {
    std::string text = concat("unknown ", what, " ", in_quotes(name));
    const std::string* nearest = nullptr;
    std::size_t bound = name.size() < 3 ? 2 : 3 + name.size() / 8;
    for (const std::string& candidate : known) {
        const std::size_t distance = edit_distance(name.substr(0, longest_quote), candidate.substr(0, longest_quote));
        if (distance < bound && distance < candidate.size()) {
            nearest = &candidate;
            bound = distance;
        }
    }
    if (nearest != nullptr) {
        return concat(text, "; did you mean ", in_quotes(*nearest), "?");
    }
    for (std::size_t i = 0; i < std::min(known.size(), longest_list); ++i) {
        text += concat(i == 0 ? "; the choices are " : ", ", printable(known[i]));
    }
    return known.size() > longest_list ? text + ", ..." : text;
}

} // namespace croft
