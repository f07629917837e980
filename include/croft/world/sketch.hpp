// Marks to draw over a map, in no renderer's terms. Overlays are made of them.
#pragma once

#include <croft/core/cell.hpp>

#include <vector>

namespace croft {

struct Sketch {
    /// Hues 0 to 6 can be told apart without telling red from green. Higher ones are shades of those.
    struct Mark {
        Cell from{};
        Cell to{};
        std::uint8_t hue = 0;
        std::uint8_t strength = 255;

        void fields(auto& visit) {
            visit("from", from);
            visit("to", to);
            visit("hue", hue);
            visit("strength", strength);
        }
    };

    std::vector<Mark> tints{};
    std::vector<Mark> boxes{};
    std::vector<Mark> lines{};

    /// `percent` is how strongly.
    void tint(Cell cell, std::uint8_t hue, int percent) {
        tints.push_back({cell, cell, hue, static_cast<std::uint8_t>(std::clamp(percent, 0, 100) * 255 / 100)});
    }
    void box(Cell cell, std::uint8_t hue) { boxes.push_back({cell, cell, hue}); }
    void line(Cell from, Cell to, std::uint8_t hue) { lines.push_back({from, to, hue}); }

    void fields(auto& visit) {
        visit("tints", tints);
        visit("boxes", boxes);
        visit("lines", lines);
    }
};

} // namespace croft
