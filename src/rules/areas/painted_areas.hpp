// Which cells are in each faction's areas.
#pragma once

#include <croft/rules/areas.hpp>
#include <croft/world/setup.hpp>

namespace croft {

class PaintedAreas {
public:
    static constexpr std::array<std::string_view, 4> names{"home", "a", "b", "c"};
    static constexpr int home = 0;

    explicit PaintedAreas(Setup& setup);

    /// Its place among the names, or past them.
    static int number_of(std::string_view name) {
        return static_cast<int>(std::ranges::find(names, name) - names.begin());
    }
    bool contains(FactionId faction, int area, Cell cell) const;
    /// None if it has no cells.
    std::optional<WorkBounds> bounds(FactionId faction, int area) const;
    void add(FactionId faction, int area, Area cells);
    /// `react` is called when an area may have gained its first cell, or lost its last.
    void on_change(std::function<void()> react) { react_ = std::move(react); }

    void fields(Visitor& visit);

private:
    struct Extent {
        std::int64_t cells = 0;
        Area box; ///< round them, and perhaps round some that have been erased

        void fields(auto& visit) {
            visit("cells", cells);
            visit("box", box);
        }
    };
    struct Painted {
        explicit Painted(Size size) : bits(size) {}

        CellGrid<std::uint8_t> bits; ///< one for each area
        std::array<Extent, names.size()> extents;
    };

    void erase(FactionId faction, int area, Area cells);
    void sketch(Cell cell, Sketch& sketch) const;

    const World& world_;
    std::map<FactionId, Painted> by_faction_;
    std::function<void()> react_;
};

/// Pawns that are kept to an area.
void install_keeping(Setup& setup, PaintedAreas& areas);
void install_rebuilding(Setup& setup, PaintedAreas& areas);

} // namespace croft
