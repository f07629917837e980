#include "time_lapse.hpp"

namespace croft {
namespace {

constexpr float seconds_of_a_time_lapse = 15;
/// The view is never of fewer dots than this, across.
constexpr float closest_view = 24;

} // namespace

void show_time_lapse(Game& game, std::span<const PageRow::Dot> dots) {
    const float played = std::clamp((game.seconds - game.page_opened_at) / seconds_of_a_time_lapse, 0.F, 1.F);
    const float day = std::lerp(static_cast<float>(dots.front().day), static_cast<float>(dots.back().day), played);
    const auto so_far =
        dots.first(std::ranges::find_if(dots, [&](const auto& dot) { return dot.day > day; }) - dots.begin());
    ImGui::SameLine();
    say(muted, concat("Day ", static_cast<int>(day)));
    ImGui::SameLine();
    if (button("Again")) {
        game.page_opened_at = game.seconds;
    }

    // The view is of the whole town as it will be, so that it holds still.
    Area bounds = Area::of({dots.front().x, dots.front().y});
    for (const PageRow::Dot& dot : dots) {
        bounds = {Area::between(bounds.min, {dot.x, dot.y}).min, Area::between(bounds.max, {dot.x, dot.y}).max};
    }
    const Point room{ImGui::GetContentRegionAvail().x, std::max(ImGui::GetContentRegionAvail().y, em(8))};
    const Point extent{static_cast<float>(bounds.width()), static_cast<float>(bounds.height())};
    const float scale = std::min(room.x / std::max(extent.x, closest_view), room.y / std::max(extent.y, closest_view));
    const Point corner = next_corner();
    const Point origin = corner + (room - extent * scale) * 0.5F;
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    const Content& content = game.scene.content();
    ink.AddRectFilled({corner.x, corner.y}, {corner.x + room.x, corner.y + room.y}, packed(Rgba::of(0x26301f)));
    for (const PageRow::Dot& dot : so_far) {
        const Point at =
            origin + Point{static_cast<float>(dot.x - bounds.min.x), static_cast<float>(dot.y - bounds.min.y)} * scale;
        ink.AddRectFilled({at.x, at.y}, {at.x + scale, at.y + scale}, packed(Rgba::of(content[dot.kind].colour)));
    }
    ImGui::Dummy({room.x, room.y});
}

} // namespace croft
