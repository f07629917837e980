// Saving and loading compare a field's name once for each number. Names are short, so a call to memcmp would be most of
// that work.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace croft {

/// Whether two texts of one length agree in their first word and their last, which may overlap.
template <class Word>
bool have_same_ends(std::string_view a, std::string_view b) {
    const auto word = [](std::string_view text, std::size_t from) {
        Word bits = 0;
        std::memcpy(&bits, &text[from], sizeof bits);
        return bits;
    };
    const std::size_t last = a.size() - sizeof(Word);
    return word(a, 0) == word(b, 0) && word(a, last) == word(b, last);
}

[[gnu::always_inline]] inline bool is_same_name(std::string_view a, std::string_view b) {
    const std::size_t length = a.size();
    if (length != b.size()) {
        return false;
    }
    if (length >= 8) {
        return length <= 16 ? have_same_ends<std::uint64_t>(a, b) : a == b;
    }
    if (length >= 4) {
        return have_same_ends<std::uint32_t>(a, b);
    }
    return length == 0 || (a[0] == b[0] && a[length / 2] == b[length / 2] && a.back() == b.back());
}

} // namespace croft
