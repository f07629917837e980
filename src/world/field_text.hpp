#pragma once

#include <croft/core/visitor.hpp>

namespace croft {

/// The fields that a visit names, such as "labour 12, cell.x 3", cut short if long.
std::string fields_as_text(const Visit& visit);

} // namespace croft
