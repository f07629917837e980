// The simplest view, for a program that has the world on its own thread and draws it itself.
#pragma once

#include <croft/view/footprint.hpp>
#include <croft/world/world.hpp>

namespace croft {

struct Figure {
    ThingId id{};
    KindId kind{};
    /// In cells. A creature is part of the way from its last cell to its own. Of a large thing, its top left.
    float x = 0;
    float y = 0;
    int count = 1;
    int health = 0;
    ThingId holder{};
    FactionId owner{};
    std::optional<Footprint> footprint{};
};

/// Everything in an area, each once, in reading order; what a thing holds comes after it. `between` is how far the
/// picture is from the last step toward the next, from 0 to 1.
std::vector<Figure> figures_in(const World& world, Area area, float between = 0);

} // namespace croft
