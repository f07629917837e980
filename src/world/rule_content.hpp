#pragma once

#include <croft/world/rule.hpp>

namespace croft {

/// A saved world's content, without the built-in keys and sections whose names have since been taken by a rule that it
/// did not have. `had` are the rules that it ran or left out.
Value without_newly_taken_names(Value saved, const Rules& rules, const Keys& had);

} // namespace croft
