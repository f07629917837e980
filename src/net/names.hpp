// Players' names.
#pragma once

#include <croft/core/text.hpp>

namespace croft {

/// Trimmed, printable and at most 24 bytes long. It is never cut inside a character or an escape.
inline std::string player_name(std::string_view given) {
    constexpr std::size_t longest = 24;
    constexpr std::size_t longest_character = 4;
    given = trimmed(given);
    const std::string whole = printable(given.substr(0, longest + longest_character));
    for (std::size_t end = longest;; --end) {
        // Half a character would come out as escapes, which the whole does not begin with.
        if (const std::string start = printable(given.substr(0, end));
            start.size() <= longest && whole.starts_with(start)) {
            return std::string(trimmed(start));
        }
    }
}

} // namespace croft
