// Any name in content makes a new entry, so `thing.colonsit.health = 500` is no fault. It is pointed out instead.
#pragma once

#include <croft/world/rule.hpp>

namespace croft {

/// Points out the first 20 entries (kinds, terrains, recipes and so on) that the layers add, that nothing in them names
/// and whose letter is not among `map_letters`, and that are spelled nearly like another entry of their section.
/// `content` is what the layers made.
std::vector<Error> likely_misspellings(const Content& content, const Rules& rules, std::span<const Value> layers,
                                       std::string_view map_letters = {});

} // namespace croft
