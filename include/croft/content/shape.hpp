// The shapes that a sprite is drawn from, on a square of 16 by 16. They have no part in the simulation.
#pragma once

#include <croft/content/value.hpp>

namespace croft {

struct Shape {
    enum class Figure : std::uint8_t { disc, oval, box, line, tri };

    Figure figure = Figure::disc;
    std::array<float, 6> numbers{};
    std::uint32_t colour = 0; ///< 0xRRGGBB

    /// A list such as ["disc 8 8 5 #c68a50"]. It throws BadInput.
    static std::vector<Shape> read(const Value& list);
};

/// "#rrggbb". It throws BadInput about `where`.
std::uint32_t read_colour(std::string_view text, const Value& where);

} // namespace croft
