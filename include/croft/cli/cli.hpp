// The `croft` program, for any list of rules. See docs/commands.md.
#pragma once

#include <croft/world/rule.hpp>

#include <iosfwd>

namespace croft {

/// Gives the exit status. `arguments` leaves out the program's name. It changes no setting of the process, and so
/// catches no signal: Ctrl-C does not save, and `serve` runs until the process ends.
int run_cli(std::vector<std::string> arguments, const Rules& rules, std::ostream& out, std::ostream& err);
/// For `main`. While it runs it handles signals, and fills the place of a closed standard stream; it puts both back.
int run_cli(int argc, char** argv, const Rules& rules);

} // namespace croft
