// What the game keeps in the user's data folder: settings, and worlds.
#pragma once

#include <croft/ui/sound.hpp>

#include <filesystem>

namespace croft {

struct Settings {
    std::string name = "Player";
    int scale = 100; ///< a percentage, on top of the screen's own
    bool full_screen = false;
    bool pause_for_alerts = true;
    Volumes volumes;
    std::map<std::string, std::string> keys; ///< by action, where that is not as usual

    friend bool operator==(const Settings&, const Settings&) = default;

    /// The usual ones, if there is no file.
    static Result<Settings> read();
    Result<> write() const;
};

std::filesystem::path worlds_folder();
/// The most recently played first.
std::vector<std::filesystem::path> saved_worlds();
/// A file in that folder, named after `name`, that does not exist yet.
std::string new_world_path(const std::string& name);
/// With the files that go with it. One that is open elsewhere is refused.
Result<> delete_world(const std::string& path);

} // namespace croft
