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

/// Runs until the window is closed. It fails if there is no display or no OpenGL 3.3. It leaves GLFW, ImGui and the
/// locale as it found them.
Result<> play(const WindowOptions& options, const Rules& rules);

/// The secret by which servers know this user again, from the game's data folder. It is made the first time.
Result<std::string> own_player_key();

} // namespace croft
