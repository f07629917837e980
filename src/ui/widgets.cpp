#include "widgets.hpp"

namespace croft {

void set_theme(float scale) {
    ImGuiStyle style;
    style.WindowRounding = style.PopupRounding = 7;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    const auto paint = [&](std::uint32_t rgb, float alpha, std::initializer_list<ImGuiCol> parts) {
        std::ranges::for_each(parts, [&](ImGuiCol part) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(Rgba::of(rgb, alpha)));
        });
    };
    paint(0xf2ecdc, 1, {ImGuiCol_Text});
    paint(0x211e1a, 0.97F, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(0x5c5140, 0.9F, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong, ImGuiCol_TableBorderLight});
    paint(0x3a342b, 1, {ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab});
    paint(0x4d4334, 1,
          {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TitleBgActive, ImGuiCol_FrameBgHovered, ImGuiCol_ResizeGrip});
    paint(0x6e5d42, 1,
          {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive, ImGuiCol_TabHovered,
           ImGuiCol_TabSelected});
    paint(0x9a7428, 1, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg});
    paint(0xf5c95c, 1, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_NavCursor});
    style.ScaleAllSizes(scale);
    style.FontSizeBase = font_pixels;
    style.FontScaleDpi = scale;
    ImGui::GetStyle() = style;
}

float em(float count) {
    return count * ImGui::GetFontSize();
}

void begin_panel(const char* id, ImVec2 anchor, ImVec2 inset, float width, float tallest) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({anchor.x * screen.x + em(inset.x) * (1 - 2 * anchor.x),
                             anchor.y * screen.y + em(inset.y) * (1 - 2 * anchor.y)},
                            ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSizeConstraints(
        {em(width), 0}, {width > 0 ? em(width) : screen.x, tallest > 0 ? tallest * screen.y : screen.y - em(1)});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void say(std::string_view text) {
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopTextWrapPos();
}

void say(ImVec4 colour, std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    say(text);
    ImGui::PopStyleColor();
}

void heading(std::string_view text, float size) {
    ImGui::PushFont(nullptr, font_pixels * size);
    say(gold, text);
    ImGui::PopFont();
}

void tooltip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && ImGui::BeginTooltip()) {
        ImGui::PushTextWrapPos(em(22));
        ImGui::TextUnformatted(std::string(text).c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool tile(const std::string& id, Point size, bool lit) {
    ImGui::PushID(static_cast<int>(hash_bytes(std::as_bytes(std::span(id)))));
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool pressed = ImGui::Button("##", {size.x, size.y});
    ImGui::PopStyleColor();
    ImGui::PopID();
    return pressed;
}

bool button(std::string_view label, bool lit, float width) {
    const std::string text(label);
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const bool pressed = tile(text, {width != 0 ? width : width_of_button(label), 0}, lit);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddText({std::round((low.x + high.x - size.x) / 2), (low.y + high.y - size.y) / 2},
                                        ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
    return pressed;
}

bool choice(std::string_view label, bool chosen) {
    const std::string text(label);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    const bool picked = ImGui::Selectable(
        "##", chosen, 0, {std::max(ImGui::CalcTextSize(text.c_str()).x, ImGui::GetContentRegionAvail().x), 0});
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
    return picked;
}

bool choose(const char* label, std::string& chosen, const Keys& choices) {
    bool changed = false;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(10));
    if (ImGui::BeginCombo(concat("##", label).c_str(), in_words(chosen).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string& each : choices) {
            if (choice(in_words(each), each == chosen)) {
                chosen = each;
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    return changed;
}

void bar(float share, std::string_view label, ImVec4 colour) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, colour);
    ImGui::ProgressBar(std::clamp(share, 0.F, 1.F), {-1, em(1.2F)}, "");
    ImGui::PopStyleColor();
    ImGui::GetWindowDrawList()->AddText({at.x + em(0.4F), at.y + em(0.08F)}, ImGui::GetColorU32(ImGuiCol_Text),
                                        std::string(label).c_str());
}

void flow(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void label_at(Point pixel, std::string_view text, Rgba colour, float size) {
    const std::string whole(text);
    const float height = std::round(em(size));
    const float left = std::round(pixel.x - ImGui::GetFont()->CalcTextSizeA(height, FLT_MAX, 0, whole.c_str()).x / 2);
    for (const auto& [by, ink] : {std::pair{1.F, Rgba::of(0x100c0a, 0.9F)}, {0.F, colour}}) {
        ImGui::GetBackgroundDrawList()->AddText(nullptr, height, {left + by, std::round(pixel.y - height / 2) + by},
                                                packed(ink), whole.c_str());
    }
}

void draw_shapes(ImDrawList& ink, std::span<const Shape> shapes, Point corner, float scale) {
    const auto at = [&](float x, float y) { return ImVec2{corner.x + x * scale, corner.y + y * scale}; };
    for (const Shape& shape : shapes) {
        const auto& [a, b, c, d, e, f] = shape.numbers;
        const ImU32 colour = ImGui::GetColorU32(packed(Rgba::of(shape.colour)));
        switch (shape.figure) {
        case Shape::Figure::disc:
            ink.AddCircleFilled(at(a, b), c * scale, colour);
            break;
        case Shape::Figure::oval:
            ink.AddEllipseFilled(at(a, b), {c * scale, d * scale}, colour);
            break;
        case Shape::Figure::box:
            ink.AddRectFilled(at(a, b), at(c, d), colour, e * scale);
            break;
        case Shape::Figure::line:
            ink.AddLine(at(a, b), at(c, d), colour, 2 * e * scale);
            ink.AddCircleFilled(at(a, b), e * scale, colour);
            ink.AddCircleFilled(at(c, d), e * scale, colour);
            break;
        case Shape::Figure::tri:
            ink.AddTriangleFilled(at(a, b), at(c, d), at(e, f), colour);
            break;
        }
    }
}

void text_within(Point top_middle, float width, std::string_view text, ImVec4 colour, float size) {
    constexpr float smallest = 0.6F;
    const std::string whole(text);
    float height = std::round(em(size));
    while (height > em(smallest) && ImGui::GetFont()->CalcTextSizeA(height, FLT_MAX, 0, whole.c_str()).x > width) {
        --height;
    }
    const char* end = nullptr;
    const float taken = ImGui::GetFont()->CalcTextSizeA(height, width, 0, whole.c_str(), nullptr, &end).x;
    ImGui::GetWindowDrawList()->AddText(nullptr, height,
                                        {std::round(top_middle.x - taken / 2), std::round(top_middle.y)},
                                        ImGui::GetColorU32(colour), whole.c_str(), end);
}

bool begin_window(const char* title, bool& open, ImVec2 size, ImVec2 anchor) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x * anchor.x, screen.y * anchor.y}, ImGuiCond_FirstUseEver, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(size.x), screen.x), std::min(em(size.y), screen.y)}, ImGuiCond_FirstUseEver);
    return ImGui::Begin(title, &open, ImGuiWindowFlags_NoCollapse);
}

void begin_menu_at(const char* id, ImVec2 corner, float width) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 pivot{corner.x + width > screen.x ? 1.F : 0.F, corner.y + em(12) > screen.y ? 1.F : 0.F};
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize({width, 0});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
}

bool text_link(ImVec4 colour, std::string_view text) {
    say(colour, text);
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    return ImGui::IsItemClicked();
}

float width_of_button(std::string_view label) {
    return ImGui::CalcTextSize(std::string(label).c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
}

Point next_corner() {
    return {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
}

std::string filled(std::string_view wording, std::string_view value) {
    const std::size_t gap = wording.find("{}");
    return gap == std::string_view::npos ? std::string(wording)
                                         : concat(wording.substr(0, gap), value, wording.substr(gap + 2));
}

std::string in_game_time(Tick ticks) {
    if (ticks < 1000) {
        return counted(ticks * 60 / 1000, "minute");
    }
    return ticks < 48'000 ? counted((ticks + 500) / 1000, "hour") : counted((ticks + 12'000) / 24'000, "day");
}

ImVec4 as_ink(Rgba colour) {
    return ImGui::ColorConvertU32ToFloat4(packed(colour));
}

ImU32 packed(Rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

} // namespace croft
