#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// Gives the path of a file that a value names.
using Locate = std::function<std::string(const Value&)>;

/// Reads the ground of a scenario's `[map]` or of a town, which messages call `what`. `others` are its keys that the
/// caller reads. It throws BadInput.
Layout read_map_section(const Value& map, std::string_view what, const Keys& others, const Content& content,
                        std::uint64_t seed, const Locate& locate);

} // namespace croft
