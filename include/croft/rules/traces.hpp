// What the ground shows of its past: scorch, blood and worn paths. They fade, and affect nothing. A world with no
// `weather` keeps none.
#pragma once

#include <croft/world/rule.hpp>

namespace croft {

Rule traces_rule();

} // namespace croft
