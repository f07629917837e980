#include "settings.hpp"

#include "key_map.hpp"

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

std::map<std::string, std::string> read_keys(const Value& table) {
    std::map<std::string, std::string> keys;
    for (const Value& key : table.members()) {
        std::string name = key.name();
        std::erase(name, ' ');
        if (!is_a_key(name)) {
            key.fail(concat(key.shown(), R"( is no key; one is written as "w", "f3" or "ctrl+z")"));
        }
        keys[key.key()] = name;
    }
    return keys;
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
            const Volumes usual;
            settings.volumes = {file.number_or("volume", usual.all, 0, 100),
                                file.number_or("effects_volume", usual.effects, 0, 100),
                                file.number_or("music_volume", usual.music, 0, 100)};
            if (const Value* keys = file.find("keys")) {
                settings.keys = read_keys(*keys);
            }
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
    std::string text =
        concat("name = ", toml_text(name), "\nscale = ", scale, "\nfull_screen = ", flag(full_screen),
               "pause_for_alerts = ", flag(pause_for_alerts), "volume = ", volumes.all,
               "\neffects_volume = ", volumes.effects, "\nmusic_volume = ", volumes.music, "\n\n[keys]\n");
    for (const auto& [action, key] : keys) {
        text += concat(toml_text(action), " = ", toml_text(key), "\n");
    }
    return catch_bad_input([&] { write_private_file((data_folder() / "settings.toml").string(), text); });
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

Result<> delete_world(const std::string& path) {
    // One that is damaged does not open either, and is still deleted.
    if (const auto opened = WorldFile::open(path, WorldFile::Access::write);
        !opened && opened.error().cause.contains("in use by another process")) {
        return std::unexpected(opened.error());
    }
    std::error_code failure;
    if (!fs::remove(path, failure)) {
        return refuse(concat(printable(path), " could not be deleted: ", failure.message()));
    }
    for (const char* ending : {"-wal", "-shm", ".png", ".keys", ".invite", ".admin-invite"}) {
        fs::remove(path + ending, failure);
    }
    return {};
}

} // namespace croft
