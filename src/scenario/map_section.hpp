#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// Reads a scenario's `[map]`. `locate` gives the path of a file that it names. It throws BadInput.
Layout read_map_section(const Value& map, const Content& content, std::uint64_t seed,
                        const std::function<std::string(const Value&)>& locate);

} // namespace croft
