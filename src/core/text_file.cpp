#include <croft/core/text.hpp>
#include <croft/core/text_file.hpp>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace croft {

Result<std::string> read_text(const std::string& path) {
    const auto bad = [&](std::string cause) { return std::unexpected(Error{.cause = std::move(cause), .file = path}); };
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::array<char, 1 << 16> piece{};
    while (file.read(piece.data(), piece.size()).gcount() > 0) {
        const std::string_view read(piece.data(), file.gcount());
        if (read.contains('\0')) {
            return bad("this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
        }
        if (text.size() + read.size() > max_file_bytes) {
            return bad(concat("the file is larger than the limit of ", max_file_bytes >> 20, " MB"));
        }
        text += read;
    }
    if (!file.eof()) {
        return bad(concat("cannot read it: ", std::generic_category().message(errno)));
    }
    return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : std::move(text);
}

std::string_view Lines::next() {
    while (taken_ < text_.size()) {
        const std::string_view rest = std::string_view(text_).substr(taken_);
        const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        const std::string_view line = trimmed(rest.substr(0, end));
        taken_ += end + (rest.substr(end, 2) == "\r\n" ? 2 : 1);
        ++passed_;
        if (!line.empty()) {
            number_ = passed_;
            return line;
        }
    }
    return {};
}

} // namespace croft
