#include "worlds.hpp"

#include <croft/ui/window.hpp>

namespace croft {

int play_command(const std::string& world, const JoinOptions& join, const Rules& rules, Console console) {
    const Interruptions interruptions;
    const auto invite = join.invite.empty() ? std::nullopt : std::optional(or_throw(Invite::parse(join.invite)));
    const Result<> played = play({world, invite, join.name, Interruptions::came}, rules);
    if (!played) {
        console.err << "croft: " << played.error().cause
                    << ".\nTo simulate a colony with no window, try:\n  croft run great_forest\n  croft --help\n";
    }
    return played ? 0 : exit_failure;
}

} // namespace croft
