#pragma once

#include <croft/world/rule.hpp>

namespace croft {

/// A saved world's content, without the built-in keys and sections whose names have since been taken by a rule that it
/// did not have. `had` are the rules that it ran or left out.
Value without_newly_taken_names(Value saved, const Rules& rules, const Keys& had);
/// A saved world's content, made ready for an option that it did not have. What it says that is only the built-in
/// default is taken out, or it would hide the changes that the option makes.
Value open_to_new_options(Value saved, const Rules& rules);

/// Without the rules whose option is off, or that have one and need a rule which is not there.
Rules rules_in_play(const Rules& rules);
/// The sections and keys of a rule that a user's rule may take, as "need" and "thing.fuel" are written.
Keys names_that_give_way(const Rule& rule);

} // namespace croft
