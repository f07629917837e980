// The game. Its window only sends orders and draws what comes back, whether the world is in this process or on a
// server.
#pragma once

#include <croft/net/client.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// With neither of the first two, it starts at the menu.
struct WindowOptions {
    std::string world{}; ///< a scenario or a world file
    std::optional<Invite> invite{};
    std::string name{}; ///< in place of the one in the settings
    /// Optional. It is asked on every frame, and closes the window as the player would.
    std::function<bool()> should_quit{};
};

/// Runs until the window is closed. It fails if there is no display or no OpenGL 3.3.
Result<> play(const WindowOptions& options, const Rules& rules);

struct NewColony {
    enum class Difficulty : std::uint8_t { peaceful, normal, hard };

    int seed = 1;
    int side = 192;
    int people = 5;
    Difficulty difficulty = Difficulty::normal;
    bool goals = true;

    /// As a scenario file.
    std::string toml() const;
};

} // namespace croft
