// A chain of goals, from content, and the end of a colony that has lost everyone. The built-in content has no goals.
#pragma once

#include <croft/world/rule.hpp>

namespace croft {

Rule goals_rule();

} // namespace croft
