// The look of the interface. Whatever text these are given stays text: it is never a format or an id.
#pragma once

#include <croft/ui/painter.hpp>
#include <croft/view/words.hpp>

#include <imgui.h>

namespace croft {

inline constexpr ImVec4 gold{0.96F, 0.79F, 0.36F, 1};
inline constexpr ImVec4 amber{1, 0.62F, 0.25F, 1};
inline constexpr ImVec4 muted{0.68F, 0.68F, 0.62F, 1};
inline constexpr ImVec4 calm{0.2F, 0.42F, 0.62F, 1};
inline constexpr ImVec4 pressing{0.72F, 0.4F, 0.08F, 1};
inline constexpr ImVec4 alarm_red{1, 0.45F, 0.38F, 1};
inline constexpr ImVec4 healthy_green{0.45F, 0.8F, 0.42F, 1};
inline constexpr ImVec4 news_blue{0.6F, 0.8F, 1, 1};
inline constexpr ImVec4 plain_text{0.95F, 0.93F, 0.86F, 1};
inline constexpr float font_pixels = 16;

void load_fonts();
void set_theme(float scale);
/// In heights of the font.
float em(float count);

/// Begins a panel whose `pivot` is at a place on the screen, both as shares, moved in by `inset` ems. Call ImGui::End.
void begin_panel(const char* id, ImVec2 anchor, ImVec2 inset = {0.5F, 0.5F}, float width = 0, float tallest = 0);
void say(std::string_view text);
void say(ImVec4 colour, std::string_view text);
void heading(std::string_view text, float size = 1.2F);
/// For the last item.
void tooltip(std::string_view text);
/// `lit` shows it as the one in use.
bool button(std::string_view label, bool lit = false, float width = 0);
/// A button with nothing on it, for the caller to draw on.
bool tile(const std::string& id, Point size, bool lit);
/// A row of a list.
bool choice(std::string_view label, bool chosen = false);
bool choose(const char* label, std::string& chosen, const Keys& choices);
void bar(float share, std::string_view label, ImVec4 colour);
/// Stays on the line if something this wide fits there.
void flow(float width);
/// On the map, with a dark edge, centred on a pixel.
void label_at(Point pixel, std::string_view text, Rgba colour = {}, float size = 0.8F);

/// In the window, centred, and made smaller or cut short if it is wider.
void text_within(Point top_middle, float width, std::string_view text, ImVec4 colour, float size);
/// `scale` is in pixels to a unit.
void draw_shapes(ImDrawList& ink, std::span<const Shape> shapes, Point corner, float scale);
/// Begins one that can be moved and closed. `size` is in ems. Call ImGui::End.
bool begin_window(const char* title, bool& open, ImVec2 size, ImVec2 anchor = {0.5F, 0.5F});
/// Begins a small panel at a pixel, or as near as keeps it on the screen. Call ImGui::End.
void begin_menu_at(const char* id, ImVec2 corner, float width);
/// Text that can be clicked.
bool text_link(ImVec4 colour, std::string_view text);
float width_of_button(std::string_view label);
/// Where the next item goes, on the screen.
Point next_corner();

/// With `value` in place of its "{}".
std::string filled(std::string_view wording, std::string_view value);
std::string in_game_time(Tick ticks);
ImU32 packed(Rgba colour);
ImVec4 as_ink(Rgba colour);

} // namespace croft
