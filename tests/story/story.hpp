// Small worlds with the story on, in which only what a test asks for happens.
#pragma once

#include <support/colony.hpp>

namespace croft {

/// With no storyteller, weather or newcomers, and with people who are all alike and need no sleep.
inline std::string calm_story(std::string_view toml,
                              std::string_view also_disabled = "'weather', 'characters', 'kinship'") {
    return concat("story = true\namend = true\ndisable = ['storyteller', ", also_disabled, "]\nraid.kind = false\n",
                  "newcomer.kind = false\nthing.colonist.tiredness = false\n", toml);
}

/// Empty if the thing has no such detail.
inline std::string detail_text(const World& world, ThingId thing, std::string_view name) {
    const auto details = world.details(thing);
    const auto found = std::ranges::find(details, name, &Detail::name);
    return found != details.end() ? found->text : "";
}

inline std::string event_text(const World& world, std::string_view kind) {
    const auto found = std::ranges::find(world.events(), kind, &Event::kind);
    return found != world.events().end() ? found->text : "";
}

inline std::string refusal_of(Colony& colony, const std::string& order) {
    const Result<> done = colony.attempt(order);
    return done ? "" : done.error().cause;
}

} // namespace croft
