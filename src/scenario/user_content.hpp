// The content that a user lays over the rules' own, and whose fault it is when the two do not fit.
#pragma once

#include <croft/world/rule.hpp>

namespace croft {

/// Refuses a name with control characters. It throws BadInput about `where`.
void check_printable(const std::string& name, const Value& where);
/// Does that for the name of every entry in the layer.
void check_entry_names(const Value& layer, const Rules& rules);

/// The layers, and then one for each `--set`. Every value keeps its file and line. It throws BadInput.
std::vector<Value> with_settings(const Rules& rules, std::vector<Value> layers, std::span<const Value> settings);

/// `fault`, placed at `culprit`, which brought it about. It still says where it showed.
Error blamed_on(const Error& fault, Error culprit);
/// A fault that showed in the built-in content, placed at the key in `layers` that brought it about. Any other fault is
/// given back as it is. `enabled` are the rules that are not left out.
Error traced_to_user(const Error& fault, const Rules& rules, const Rules& enabled, std::span<const Value> layers);

} // namespace croft
