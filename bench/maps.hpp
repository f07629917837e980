// The maps that the benchmarks of navigation share.
#pragma once

#include <croft/rules/rules.hpp>
#include <croft/scenario/generator.hpp>
#include <croft/scenario/moving_ai.hpp>

#include <filesystem>

namespace croft::bench {

inline Map map_of(Layout layout) {
    return or_throw(World::create({.rules = builtin_rules(), .layout = std::move(layout)}))->map();
}

inline Map generated_land(int side) {
    return map_of(generate({{side, side}}, 1));
}

inline std::vector<std::filesystem::path> public_maps() {
    const char* folder = std::getenv("CROFT_MAPS");
    std::vector<std::filesystem::path> maps;
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder != nullptr ? folder : CROFT_SOURCE_DIR "/../shared/maps", absent)) {
        if (entry.path().extension() == ".map") {
            maps.push_back(entry.path());
        }
    }
    std::ranges::sort(maps);
    return maps;
}

} // namespace croft::bench
