#include "worlds.hpp"

#include <croft/ui/window.hpp>

namespace croft {

int play_command(const std::string& world, const JoinOptions& join, const Rules& rules, Console console) {
    console.note_interruptions();
    const auto invite = join.invite.empty() ? std::nullopt : std::optional(or_throw(Invite::parse(join.invite)));
    const Result<> played = play({world, invite, join.name, [console] { return console.was_interrupted(); }}, rules);
    if (!played) {
        console.err << "croft: " << played.error().text()
                    << ".\nTo simulate a world with no window, try:\n  croft run\n  croft --help\n";
    }
    return played ? 0 : exit_failure;
}

} // namespace croft
