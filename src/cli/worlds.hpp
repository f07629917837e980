// What a user names as WORLD: a built-in scenario, a scenario file or a saved world.
#pragma once

#include "commands.hpp"

#include <croft/store/world_file.hpp>

namespace croft {

struct OpenWorld {
    std::optional<WorldFile> file; ///< that it came from, and after `save_to` that it goes to
    Scenario scenario;

    /// `save` is where it will be saved, if anywhere. A saved world is opened to write only if that is its own file.
    static OpenWorld open(const std::string& name, const std::string& save, const Rules& rules,
                          const ScenarioOptions& options, Console console);
    /// Refuses to replace any file but its own, unless forced.
    void save_to(const std::string& path, bool force);
};

bool is_same_file(const std::string& a, const std::string& b);
void or_write_failure(const Result<>& result);

/// While one exists, Ctrl-C, SIGTERM and SIGHUP are noted, and do not end the program, unless one of the first two
/// comes twice. From then on, neither does a closed pipe.
class Interruptions {
public:
    Interruptions();
    Interruptions(const Interruptions&) = delete;
    Interruptions& operator=(const Interruptions&) = delete;
    ~Interruptions();

    static bool came();

private:
    void (*on_hangup_)(int) = nullptr; ///< as it was before
};

} // namespace croft
