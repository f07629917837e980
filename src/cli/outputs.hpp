// What keeps a report from taking the place of a save.
#pragma once

#include <span>
#include <string>

namespace croft {

/// Refuses any of these files, such as a dump, that would replace a saved world, a world's journal or a server's keys.
/// Empty names are passed over. It throws BadInput.
void protect_saves(std::span<const std::string> reports);

} // namespace croft
