// The `croft` program, for any list of rules. See docs/commands.md.
#pragma once

#include <croft/world/rule.hpp>

#include <iosfwd>

namespace croft {

/// Gives the exit status. `arguments` leaves out the program's name.
int run_cli(std::vector<std::string> arguments, const Rules& rules, std::ostream& out, std::ostream& err);
/// For `main`.
int run_cli(int argc, char** argv, const Rules& rules);

} // namespace croft
