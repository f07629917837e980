// A diagram of a world, for `--png`. It starts as the bare terrain, and each call draws over what is there.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

class Picture {
public:
    explicit Picture(const World& world);

    /// A hue for each zone of the first faction's walkers, and within it a shade for each region.
    void tint_zones();
    void draw_things();
    /// The routes that creatures are walking.
    void draw_routes();
    /// A frame round each cell that a job has a claim at.
    void draw_claims();
    /// Paths of different numbers get different colours.
    void draw_path(std::span<const Cell> cells, std::size_t number);

    /// It throws WriteFailure.
    void write(const std::string& path) const;

private:
    using Colour = std::uint32_t;

    Area pixels_of(Cell cell, int inset) const;
    void paint(Area pixels, Colour colour, int percent = 100);
    void draw_thing(ThingId thing, int inset);
    void trace(std::span<const Cell> cells, Colour colour);

    const World& world_;
    int scale_;
    Size size_;
    std::vector<std::uint8_t> rgb_;
};

} // namespace croft
