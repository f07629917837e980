// Reading the text files that users give.
#pragma once

#include <croft/core/error.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace croft {

/// Enough for the largest map, written as rows.
inline constexpr std::size_t max_file_bytes = std::size_t{128} << 20;

/// Without a byte order mark. Refuses a file that is past the limit or is not text.
Result<std::string> read_text(const std::string& path);

/// Gives the lines of a text one by one, trimmed, leaving out blank ones.
class Lines {
public:
    explicit Lines(std::string_view text) : text_(text) {}

    /// Empty at the end. It is valid for as long as this object.
    std::string_view next();
    /// Of the line last given, from 1.
    int number() const { return number_; }

private:
    std::string text_;
    std::size_t taken_ = 0; ///< bytes
    int passed_ = 0;
    int number_ = 1;
};

} // namespace croft
