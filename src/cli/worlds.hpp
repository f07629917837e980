// What a user names as WORLD: a built-in scenario, a scenario file or a saved world.
#pragma once

#include "commands.hpp"

#include <croft/store/world_file.hpp>

namespace croft {

struct OpenWorld {
    std::optional<WorldFile> file; ///< that it came from, and after `save_to` that it goes to
    Scenario scenario;

    /// An empty name is the rules' new game.
    /// `save` is where it will be saved, if anywhere. A saved world is opened to write only if that is its own file.
    static OpenWorld open(const std::string& name, const std::string& save, const Rules& rules,
                          const ScenarioOptions& options, Console console);
    /// Refuses to replace any file but its own, unless forced.
    void save_to(const std::string& path, bool force);
};

bool is_same_file(const std::string& a, const std::string& b);
void or_write_failure(const Result<>& result);

/// The built-in scenario that the rules declare for a command, if they can run it; or else empty.
std::string default_world(const std::string& declared, const Rules& rules);

} // namespace croft
