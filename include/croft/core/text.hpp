// Wording for messages and reasons.
#pragma once

#include <croft/core/cell.hpp>

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace croft {

std::string to_text(Cell cell);
std::string to_text(Area area);
inline std::string_view to_text(std::string_view text) {
    return text;
}
std::string to_text(std::integral auto number) {
    return std::to_string(number);
}

std::string concat(const auto&... parts) {
    std::string text;
    ((text += to_text(parts)), ...);
    return text;
}

/// With control characters escaped, so that a user's text cannot act on a terminal.
std::string printable(std::string_view text);
/// Printable, in quotes, and cut short if long.
std::string in_quotes(std::string_view text);
std::string_view trimmed(std::string_view text);
/// Trimmed and in lower case: the form in which names are compared.
std::string folded(std::string_view text);
/// None unless the whole text, but for outer spaces, is one.
std::optional<std::uint64_t> whole_number(std::string_view text, int base = 10);
/// "1 tree", "2 trees".
std::string counted(std::int64_t count, std::string_view noun);
/// `unknown WHAT "NAME"`, followed by the near match among `known` or else by a list of them.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> known);

} // namespace croft
