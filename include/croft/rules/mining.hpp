// Breaking boulders, rock and ore. The `forestry` rule takes the order, as it marks and works these as it does trees.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

struct Mine {
    static constexpr std::string_view verb = "mine";
    static constexpr Button button{"Break boulders, rock and ore", 'M'};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

/// Terrain that has health, and so can be dug out.
class Rock {
public:
    explicit Rock(Setup& setup);

    const TerrainKind& terrain_at(Cell cell) const { return world_.content()[world_.map().terrain(cell)]; }
    bool is_at(Cell cell) const { return terrain_at(cell).health > 0; }
    /// One turn of digging. When it is done, the terrain has given way to what it `leaves`, and dropped its items; in
    /// a lane, that waits until the lanes have finished.
    Outcome dig(const Turn& turn);

    void visit_as(std::string_view name, Visitor& visit) { visit(name, harm_); }

private:
    World& world_;
    CellGrid<int> harm_;
};

} // namespace croft
