// A copy of the buildings and blueprints of an area, to be turned and planned again elsewhere.
#pragma once

#include <croft/view/scene.hpp>

namespace croft {

class PlanStamp {
public:
    struct Piece {
        KindId kind{};
        Footprint footprint{}; ///< from the plan's top left
    };

    /// Of what is in view there, and can be planned by `controls.stamp`.
    PlanStamp(const Scene& scene, Area area);

    std::span<const Piece> pieces() const { return pieces_; }
    /// Round them all, from [0, 0].
    Area area() const { return area_; }
    /// A quarter turn clockwise.
    void turn();
    /// The orders that plan it with its top left on a cell, leaving out what would be off the map.
    Keys orders(const Scene& scene, Cell corner) const;

private:
    std::vector<Piece> pieces_;
    Area area_;
};

} // namespace croft
