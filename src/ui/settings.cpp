#include "settings.hpp"

#include <croft/core/system.hpp>
#include <croft/store/world_file.hpp>
#include <croft/ui/window.hpp>

#include <cstdlib>

namespace croft {
namespace {

namespace fs = std::filesystem;

fs::path data_folder() {
    const auto variable = [](const char* name) {
        return fs::path(std::getenv(name) != nullptr ? std::getenv(name) : "");
    };
#ifdef _WIN32
    return variable("APPDATA") / "croft";
#else
    return (variable("XDG_DATA_HOME").is_absolute() ? variable("XDG_DATA_HOME") : variable("HOME") / ".local/share") /
           "croft";
#endif
}

} // namespace

Result<Settings> Settings::read() {
    return catch_bad_input([] {
        Settings settings;
        if (std::error_code ignored; fs::exists(data_folder() / "settings.toml", ignored)) {
            const Value file = or_throw(Value::read((data_folder() / "settings.toml").string()));
            if (const Value* name = file.find("name")) {
                settings.name = name->text();
            }
            settings.scale = file.number_or("scale", settings.scale, 50, 300);
            settings.full_screen = file.flag("full_screen");
            // Files of 0.1.0 have the name of an alert at the end of this key.
            for (const Value& setting : file.members()) {
                if (setting.key().starts_with("pause_for_")) {
                    settings.pause_for_alerts = setting.boolean();
                }
            }
        }
        return settings;
    });
}

Result<> Settings::write() const {
    const auto flag = [](bool value) { return value ? "true\n" : "false\n"; };
    std::error_code ignored;
    fs::create_directories(data_folder(), ignored);
    return catch_bad_input([&] {
        write_private_file((data_folder() / "settings.toml").string(),
                           concat("name = ", toml_text(name), "\nscale = ", scale, "\nfull_screen = ",
                                  flag(full_screen), "pause_for_alerts = ", flag(pause_for_alerts)));
    });
}

Result<std::string> own_player_key() {
    std::error_code ignored;
    fs::create_directories(data_folder(), ignored);
    return Client::player_key_in((data_folder() / "player.key").string());
}

fs::path worlds_folder() {
    return data_folder() / "worlds";
}

std::vector<fs::path> saved_worlds() {
    std::error_code ignored;
    std::vector<fs::path> worlds;
    for (const fs::directory_entry& entry : fs::directory_iterator(worlds_folder(), ignored)) {
        if (entry.path().extension() == WorldFile::extension) {
            worlds.push_back(entry.path());
        }
    }
    std::ranges::sort(worlds, std::greater{}, [&](const fs::path& path) { return fs::last_write_time(path, ignored); });
    return worlds;
}

std::string new_world_path(const std::string& name) {
    std::string stem(trimmed(name));
    std::erase_if(stem, [](unsigned char letter) {
        return letter < ' ' || std::string_view("/\\:*?\"<>|.").contains(static_cast<char>(letter));
    });
    if (stem.empty() || stem.size() > 100) {
        stem = "World";
    }
    std::error_code ignored;
    fs::create_directories(worlds_folder(), ignored);
    fs::path path = worlds_folder() / concat(stem, WorldFile::extension);
    for (int number = 2; fs::exists(path, ignored); ++number) {
        path = worlds_folder() / concat(stem, " ", number, WorldFile::extension);
    }
    return path.string();
}

} // namespace croft
