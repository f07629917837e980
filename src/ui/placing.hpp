// Giving orders on the map with the mouse: a drafted order over an area, or a copied plan.
#pragma once

#include "order_draft.hpp"

#include <croft/view/stamp.hpp>

namespace croft {

class Placing {
public:
    explicit Placing(Game& game) : game_(game) {}

    // One of these is called in each frame, after the map is painted.

    void place(const OrderDraft& draft);
    /// Gives the plan once an area has been dragged out.
    std::optional<PlanStamp> copy();
    void stamp(const PlanStamp& plan);

    /// Says whether there was a drag to give up.
    bool cancel() { return std::exchange(dragged_from_, std::nullopt).has_value(); }

private:
    struct Drag {
        Area area;
        bool is_released = false;
    };
    enum class Span : std::uint8_t { cell, area };

    /// None while the mouse is off the map.
    std::optional<Drag> follow_mouse(Span span);
    std::vector<Area> parts_of(const OrderDraft& draft, Area area) const;
    void preview(const OrderDraft& draft, Area area);
    void paint_ghost(KindId kind, Footprint footprint);
    /// Gives how many cells it drew on.
    std::int64_t paint_ghosts(const OrderDraft& draft, Area area);
    void show_costs(std::int64_t cells) const;

    Game& game_;
    std::optional<Cell> dragged_from_;
};

} // namespace croft
