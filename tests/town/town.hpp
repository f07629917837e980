#pragma once

#include <story/story.hpp>

namespace croft {

/// The text of the first row with this heading; empty if there is none.
inline std::string row_text(const World& world, const std::string& page, std::string_view heading) {
    const auto rows = world.page(page);
    const auto found = std::ranges::find(rows, heading, &PageRow::heading);
    return found != rows.end() ? found->text : "";
}

inline bool has_mark(const World& world, Cell cell, std::string_view mark) {
    const Keys names = world.mark_names();
    return (world.marks(cell) >> (std::ranges::find(names, mark) - names.begin()) & 1) != 0;
}

} // namespace croft
